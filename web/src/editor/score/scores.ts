// The `score` call, asked again for each playable text until its figures are whole.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Assessment } from "../../documents";
import { messageOf } from "../../page/words";
import { call, retryMilliseconds, ServerGone } from "../api";

export interface Row {
  /** "chart", "last", or a baseline's as in the viewer. */
  role: string;
  label: string;
  result: Assessment;
  /** The mean of the chart's lead over this row, episode by episode, and half its 95% interval. */
  gain: number;
  margin: number | null;
  /** Of the chart, against this row. "same" if no episode told them apart. */
  verdict: "better" | "worse" | "same" | "unclear";
}

/** `score {text, earlier}` plays for a moment, and the next call goes on from there. */
export interface Scored {
  done: boolean;
  /** How many there will be in the end. */
  episodes: number;
  /** The place in `earlier` of the first text that behaves otherwise, which is the last version. */
  last: number | null;
  /** Whether the world is deterministic. */
  exact: boolean;
  /** Whether scores are values of the config's objective. */
  objective: boolean;
  /** Why there are no baselines. */
  trouble: string | null;
  /** The chart, its last version if it has one, and the baselines once they are ready. */
  rows: [Row, ...Row[]];
}

export interface Scoring {
  /** The text that `scored` or `error` is about. */
  text?: string;
  scored?: Scored;
  error?: string;
}

// So that the halves of a word being typed do not each become a version.
const pauseMilliseconds = 200;

export function useScoring(text: string | undefined): Scoring {
  const [scoring, setScoring] = useState<Scoring>({});
  const earlier = useRef<string[]>([]);
  // One call at a time, and a text that was overtaken while it waited is never sent.
  const turn = useRef(Promise.resolve());
  useEffect(() => {
    if (text === undefined) return;
    let wanted = true;
    const advance = async () => {
      if (!wanted) return;
      try {
        const scored = await call<Scored>("score", { text, earlier: earlier.current });
        if (!wanted) return;
        earlier.current = scored.last === null ? [text] : [text, earlier.current[scored.last]!];
        setScoring({ text, scored });
        if (!scored.done) ask();
      } catch (error) {
        if (!wanted) return;
        if (error instanceof ServerGone) timer = setTimeout(ask, retryMilliseconds);
        else setScoring({ text, error: messageOf(error) });
      }
    };
    const ask = () => void (turn.current = turn.current.then(advance));
    let timer = setTimeout(ask, earlier.current.length > 0 ? pauseMilliseconds : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [text]);
  return scoring;
}
