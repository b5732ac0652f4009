// The commands that take a run on from the editor, to copy into the shell that started it.
import { useState } from "preact/hooks";
import type { Point } from "../../diagram/geometry";
import { messageOf } from "../../page/words";
import { call } from "../api";
import { Popover } from "../canvas/Popover";
import type { EditorModel } from "../model";
import type { EditorRun } from "./run";

/** `run_commands {folder}`: null for one that would not work now. */
type Lines = Record<"view" | "show" | "score" | "resume", string | null>;

/** `goal` is how far `resume` is to go, or null for as far as the run was meant to. */
export function Commands({ editor, run, goal }: { editor: EditorModel; run: EditorRun; goal: number | null }) {
  const [shown, setShown] = useState<{ lines: Lines; at: Point } | null>(null);
  const show = (button: HTMLElement) =>
    call<Lines>("run_commands", { folder: run.folder }).then(
      (lines) => {
        const { x, y } = button.getBoundingClientRect();
        setShown({ lines, at: { x, y } });
      },
      (error: unknown) => editor.say(messageOf(error), true),
    );
  const item = (purpose: string, line: string | null, flags = "") =>
    line && (
      <>
        <dt class="muted">{purpose}</dt>
        <dd>
          <code>{line + flags}</code>
        </dd>
      </>
    );
  return (
    <>
      <button type="button" class="button" title="To view, score or resume this run" onClick={(event) => void show(event.currentTarget)}>
        Commands
      </button>
      {shown && (
        <Popover title="In the folder where you started the editor" at={shown.at} name="run-commands" onClose={() => setShown(null)}>
          <dl>
            {item("Watch its charts play", shown.lines.view)}
            {item("Print its champion", shown.lines.show)}
            {item("Score its champion on the test episodes", shown.lines.score)}
            {item("Go on with it", shown.lines.resume, goal === null ? "" : ` --generations ${goal}`)}
          </dl>
        </Popover>
      )}
    </>
  );
}
