// Says where the locks on the canvas, the config's and the run's part ways.
import { useEffect, useState } from "preact/hooks";
import type { Chart } from "../../documents";
import { call, type Checked } from "../api";
import { nameIn } from "../marks/renaming";
import type { EditorModel } from "../model";
import { type EditorRun, isBusy } from "./run";

const listed = (names: string[]) => new Intl.ListFormat("en-GB").format(names);

export const keeping = (locked: string[]) => (locked.length > 0 ? `keeping ${listed(locked)}` : "with no state locked");

/** Null until the server has read it. */
function useChartOf(text: string | undefined): Chart | null {
  const [known, setKnown] = useState<{ text: string; chart: Chart | null } | null>(null);
  useEffect(() => {
    if (text === undefined) return;
    call<Checked>("check", { text }).then(
      ({ chart }) => setKnown({ text, chart }),
      () => undefined,
    );
  }, [text]);
  return known && known.text === text ? known.chart : null;
}

/** How the locks differ from those that the run began with, on a chart whose states may have had other names. */
function lockChanges({ origin }: EditorRun, start: Chart, chart: Chart, locked: string[]): string[] {
  const kept = origin.locked.flatMap((name) => nameIn(chart, start, name) ?? []);
  const added = locked.filter((name) => !kept.includes(name));
  const lifted = kept.filter((name) => !locked.includes(name));
  return [...(added.length > 0 ? [`the newer lock on ${listed(added)}`] : []), ...(lifted.length > 0 ? [`the unlocking of ${listed(lifted)}`] : [])];
}

/** `taken` is the text last taken from the run, which counts as no change. */
export function Caveats({ editor, run, taken }: { editor: EditorModel; run: EditorRun | null; taken: string | null }) {
  const { locked, lostLocks, unlocked, drawn, text } = editor;
  const start = useChartOf(run?.origin.text);
  const changes = run && start && drawn ? lockChanges(run, start, drawn.chart, locked) : [];
  if (text !== run?.origin.text && text !== taken) changes.push("the present chart");
  return (
    <div class="evolve-caveats" role="status">
      {lostLocks.length > 0 && (
        <p class="notice">
          {lostLocks.length > 1 ? `The locks on ${listed(lostLocks)} are lost: this chart has no such states.` : `The lock on ${lostLocks[0]} is lost: this chart has no such state.`}
          <button class="button" title="Until then, a state that comes back is locked again" onClick={editor.forgetLostLocks}>
            Forget
          </button>
        </p>
      )}
      {unlocked.length > 0 && <p class="notice">The config locks {listed(unlocked)}, which you have unlocked here.</p>}
      {run && run.phase !== "on_target" && changes.length > 0 && (
        <p class="notice">
          {isBusy(run) ? "This run" : "Go on"} ignores {listed(changes)}. Evolve anew does not.
        </p>
      )}
    </div>
  );
}
