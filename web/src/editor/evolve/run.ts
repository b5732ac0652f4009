// The editor's latest run, which lives in the server and so outlasts the page.
import { useEffect, useRef, useState } from "preact/hooks";
import type { History } from "../../documents";
import { useInterval } from "../../page/hooks";
import { messageOf } from "../../page/words";
import { call, retryMilliseconds } from "../api";

export interface EditorRun {
  /** Relative to the session's. The other calls name the run by it. */
  folder: string;
  /** The folder as it is typed in the shell that started the command. */
  path: string;
  /** What it began with, and goes on under. */
  origin: { text: string; locked: string[] };
  /** While "finishing", it prunes the champion and writes the report. */
  phase: "running" | "finishing" | "stopped" | "failed" | "finished" | "timed_out" | "on_target";
  failure: string;
  /** The generations that it is to have in all. */
  goal: number;
  /** The starting chart's validation score. */
  start: number | null;
  champion: { generation: number; validation: number } | null;
  history: History;
}

/** `run {folder, known}` */
interface News {
  /** How many the config asks for. */
  generations: number;
  /** Its history leaves out the first `known` generations. */
  run: (EditorRun & { known: number }) | null;
}

export const isBusy = (run: EditorRun | null) => run?.phase === "running" || run?.phase === "finishing";

function joined(before: History | undefined, known: number, news: History): History {
  if (before && news.best.length === 0 && known === before.best.length) return before;
  const column = <Key extends keyof History>(key: Key) => [...(before?.[key].slice(0, known) ?? []), ...news[key]] as History[Key];
  return { best: column("best"), mean: column("mean"), validation: column("validation"), states: column("states"), transitions: column("transitions") };
}

const pollMilliseconds = 400;

export function useRun() {
  const [state, setState] = useState<{ run: EditorRun | null; generations?: number; error?: string }>({ run: null });
  const latest = useRef<EditorRun | null>(null);
  const pending = useRef({ count: 0, last: Promise.resolve() });
  const ask = async () => {
    const before = latest.current;
    try {
      const { run, generations } = await call<News>("run", { folder: before?.folder ?? null, known: before?.history.best.length ?? 0 });
      latest.current = run && { ...run, history: joined(before?.history, run.known, run.history) };
      setState({ run: latest.current, generations });
    } catch (error) {
      setState((old) => ({ ...old, error: messageOf(error) }));
    }
    pending.current.count--;
  };
  const refresh = () => {
    pending.current.count++;
    return (pending.current.last = pending.current.last.then(ask));
  };
  useEffect(() => void refresh(), []);
  // At rest too, since an error may pass, and another tab may start a run.
  useInterval(isBusy(state.run) ? pollMilliseconds : retryMilliseconds, () => void (pending.current.count === 0 && refresh()));
  return { ...state, refresh };
}
