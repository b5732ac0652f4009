// Hands the chart to evolution: a bar that starts and stops a run, and opens into its curve.
import { useState } from "preact/hooks";
import { IconButton } from "../../page/controls";
import { Enlarge } from "../../page/Enlarge";
import { useCurrent } from "../../page/hooks";
import { counted, messageOf, whole } from "../../page/words";
import { call, ServerGone } from "../api";
import { countIn, countRule } from "../count";
import type { EditorModel } from "../model";
import { Caveats, keeping } from "./Caveats";
import { Commands } from "./Commands";
import "./evolve.css";
import { type EditorRun, isBusy, useRun } from "./run";
import { RunCurve } from "./RunCurve";

function progress({ phase, goal, history }: EditorRun): string {
  const made = counted(history.best.length, "generation");
  return {
    running: `${whole(history.best.length)} of ${whole(goal)}`,
    finishing: "simplifying the champion…",
    stopped: `stopped after ${made}`,
    failed: `failed after ${made}`,
    finished: made,
    timed_out: `out of time after ${made}`,
    on_target: `on target after ${made}`,
  }[phase];
}

function plan({ locked, session }: EditorModel): string {
  return `From this chart${session.founders_key ? ` in place of ${session.founders_key}` : ""}, ${keeping(locked)}`;
}

export function EvolvePanel({ editor }: { editor: EditorModel }) {
  const { run, generations: usual, error, refresh } = useRun();
  const [typed, setTyped] = useState<string | null>(null);
  const [open, setOpen] = useState<boolean | null>(null);
  const [waiting, setWaiting] = useState(false);
  const [taken, setTaken] = useState<string | null>(null);
  // It stands for as long as all that was asked does.
  const [refusal, setRefusal] = useState<{ of: string; why: string } | null>(null);
  const busy = isBusy(run);
  const asked = typed ?? String(run?.goal ?? usual ?? "");
  const count = countIn(asked);
  const shown = run !== null && (open ?? true);
  const question = JSON.stringify([editor.text, editor.locked, asked, run?.folder, busy]);
  const current = useCurrent({ editor, question });
  const trouble = error ?? (refusal?.of === question ? refusal.why : run?.failure);

  const refuse = (why: string) => setRefusal({ of: current.current.question, why });
  const command = async (name: string, request: object) => {
    if (waiting) return;
    setWaiting(true);
    setRefusal(null);
    // The news of the run tells of a server that is gone, and of its return.
    await call(name, request).catch((failure: unknown) => failure instanceof ServerGone || refuse(messageOf(failure)));
    await refresh();
    setWaiting(false);
  };
  const evolve = async () => {
    if (count === null) return refuse(countRule);
    // A field that this press has just left may still be making its edit.
    if (busy || !(await editor.settled())) return;
    const { text, locked, file } = current.current.editor;
    setOpen(true);
    await command("evolve", { file: file.path, text, locked, generations: count });
  };
  const submit = (event: Event) => {
    event.preventDefault();
    void evolve();
  };
  const take = async (generation: number | null) => {
    try {
      const { text, lost } = await call<{ text: string; lost: string }>("take_chart", { folder: run?.folder, generation, text: editor.text });
      setTaken(text);
      editor.replace(text, `Took ${generation === null ? "the champion" : `generation ${whole(generation)}`} of ${run?.path}${lost}. Undo brings your chart back.`);
    } catch (failure) {
      editor.say(messageOf(failure), true);
    }
  };
  const made = run?.history.best.length ?? 0;
  // A number that the run has already reached asks for that many more.
  const goal = count === null || count > made ? count : made + count;
  const goOn = () => (goal === null ? refuse(countRule) : command("resume_run", { folder: run?.folder, generations: goal }));

  return (
    <section class={shown ? "panel evolve open" : "panel evolve"} aria-label="Evolution">
      <form onSubmit={submit}>
        {run && <IconButton icon="forward" label={shown ? "Hide the curve" : "Show the curve"} onClick={() => setOpen(!shown)} />}
        <h2>Evolution</h2>
        {run ? (
          <p class="muted" title={`It began ${keeping(run.origin.locked)}`}>
            <code>{run.path}</code> · {progress(run)}
          </p>
        ) : (
          <p class="muted">{plan(editor)}</p>
        )}
        {!busy && (
          <label class="muted">
            <input type="text" inputMode="numeric" aria-invalid={typed !== null && count === null} value={asked} onInput={(event) => setTyped(event.currentTarget.value)} /> generations
          </label>
        )}
        {run && run.phase !== "on_target" && (
          <button
            type="button"
            class="button"
            aria-disabled={waiting}
            title={busy ? "Every finished generation is kept" : `Go on with this run as it began, ${keeping(run.origin.locked)}`}
            onClick={() => void (busy ? command("stop_run", { folder: run.folder }) : goOn())}
          >
            {busy ? "Stop" : goal === null ? "Go on" : `Go on to ${whole(goal)}`}
          </button>
        )}
        {!busy && (
          <button class={run ? "button" : "button primary"} aria-disabled={waiting} title={`${plan(editor)}, in a new folder`}>
            {run ? "Evolve anew" : "Evolve"}
          </button>
        )}
        {shown && <Enlarge />}
      </form>
      {trouble && (
        <p class="notice" role="alert">
          {trouble}
        </p>
      )}
      <Caveats editor={editor} run={run} taken={taken} />
      {shown && (
        <RunCurve key={run.folder} run={run} onTake={(generation) => void take(generation)}>
          <Commands editor={editor} run={run} goal={goal} />
        </RunCurve>
      )}
    </section>
  );
}
