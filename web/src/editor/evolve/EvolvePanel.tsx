// Hands the chart to evolution: a bar that starts and stops a run, and opens into its curve.
import { useState } from "preact/hooks";
import { IconButton } from "../../page/controls";
import { Enlarge } from "../../page/Enlarge";
import { counted, messageOf, whole } from "../../page/words";
import { call } from "../api";
import { pathInAddress } from "../files/opening";
import type { Sheet } from "../sheet";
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

function locks(locked: string[]): string {
  return locked.length > 0 ? `From this chart, keeping ${locked.join(", ")}` : "From this chart, with no state locked";
}

export function EvolvePanel({ sheet }: { sheet: Sheet }) {
  const { run, generations: usual, error, refresh } = useRun();
  const [typed, setTyped] = useState<string | null>(null);
  const [open, setOpen] = useState<boolean | null>(null);
  const [waiting, setWaiting] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const busy = isBusy(run);
  const asked = typed ?? String(run?.goal ?? usual ?? "");
  const count = /^\d{1,9}$/.test(asked) ? Number(asked) : 0;
  const shown = run !== null && (open ?? true);
  const trouble = refusal ?? error ?? run?.failure;

  const command = async (name: string, request: object) => {
    if (waiting) return;
    setWaiting(true);
    setRefusal(await call(name, request).then(() => null, messageOf));
    await refresh();
    setWaiting(false);
  };
  const evolve = (event: Event) => {
    event.preventDefault();
    if (busy) return;
    setOpen(true);
    void command("evolve", { file: pathInAddress() ?? sheet.session.path, text: sheet.text, locked: sheet.locked, generations: count });
  };
  const take = async (generation: number | null) => {
    try {
      const { text } = await call<{ text: string }>("take_chart", { folder: run?.folder, generation, text: sheet.text });
      sheet.replace(text, `Took ${generation === null ? "the champion" : `generation ${whole(generation)}`} of ${run?.folder}. Undo brings your chart back.`);
    } catch (failure) {
      sheet.say(messageOf(failure), true);
    }
  };
  const made = run?.history.best.length ?? 0;
  // A number that the run has already reached asks for that many more.
  const goal = count > made ? count : made + count;

  return (
    <section class={shown ? "panel evolve open" : "panel evolve"} aria-label="Evolution">
      <form onSubmit={evolve}>
        {run && <IconButton icon="forward" label={shown ? "Hide the curve" : "Show the curve"} onClick={() => setOpen(!shown)} />}
        <h2>Evolution</h2>
        {run ? (
          <p class="muted" title={`${sheet.session.folder}/${run.folder}`}>
            <code>{run.folder}</code> · {progress(run)}
          </p>
        ) : (
          <p class="muted">{locks(sheet.locked)}</p>
        )}
        {!busy && (
          <label class="muted">
            <input type="number" required min={1} max={999_999_999} value={asked} onInput={(event) => setTyped(event.currentTarget.value)} /> generations
          </label>
        )}
        {run && run.phase !== "on_target" && (
          <button
            type="button"
            class="button"
            aria-disabled={waiting}
            title={busy ? "Every finished generation is kept" : `Go on with this run, up to ${counted(goal, "generation")} in all`}
            onClick={() => void (busy ? command("stop_run", { folder: run.folder }) : command("resume_run", { folder: run.folder, generations: goal }))}
          >
            {busy ? "Stop" : `Go on to ${whole(goal)}`}
          </button>
        )}
        {!busy && (
          <button class={run ? "button" : "button primary"} aria-disabled={waiting} title={`${locks(sheet.locked)}, in a new folder`}>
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
      {shown && <RunCurve key={run.folder} run={run} onTake={(generation) => void take(generation)} />}
    </section>
  );
}
