// Says where the locks on the canvas, the config's and the run's part ways.
import type { EditorModel } from "../model";
import { type EditorRun, isBusy } from "./run";

const listed = (names: string[]) => new Intl.ListFormat("en-GB").format(names);

export const keeping = (locked: string[]) => (locked.length > 0 ? `keeping ${listed(locked)}` : "with no state locked");

/** What has changed on the canvas since the run began. A chart that was taken from it is no change. */
function changesSince({ origin }: EditorRun, { locked, lostLocks, text }: EditorModel, taken: string | null): string[] {
  const added = locked.filter((name) => !origin.locked.includes(name));
  const lifted = origin.locked.filter((name) => !locked.includes(name) && !lostLocks.includes(name));
  return [
    ...(added.length > 0 ? [`the newer lock on ${listed(added)}`] : []),
    ...(lifted.length > 0 ? [`the unlocking of ${listed(lifted)}`] : []),
    ...(text === origin.text || text === taken ? [] : ["your edits"]),
  ];
}

export function Caveats({ editor, run, taken }: { editor: EditorModel; run: EditorRun | null; taken: string | null }) {
  const { lostLocks, unlocked } = editor;
  const changes = run && run.phase !== "on_target" ? changesSince(run, editor, taken) : [];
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
      {run && changes.length > 0 && (
        <p class="notice">
          {isBusy(run) ? "This run" : "Go on"} ignores {listed(changes)}. Evolve anew does not.
        </p>
      )}
    </div>
  );
}
