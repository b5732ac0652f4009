// The list of the editor's keys and gestures.
import type { Point } from "../../diagram/geometry";
import type { Commands } from "./commands";
import { Popover } from "./Popover";

type Line = [keys: string, help: string];

const anywhere: Line[] = [
  ["K", "Play or pause"],
  [", .", "The previous or next tick"],
  ["R", "Restart the episode"],
  ["+ - 0", "Zoom in, zoom out, fit"],
  ["Ctrl+Z Ctrl+Y", "Undo, redo"],
  ["Ctrl+S Ctrl+O", "Save, open; in text fields too"],
  ["?", "This list"],
];
const steering: Line[] = [
  ["← ↑ → ↓", "Walk"],
  ["Space", "Shoot"],
  ["Escape", "Hand back"],
];
const inFields: Line[] = [
  ["Enter Tab", "Take the value"],
  ["Escape", "Drop it; again, to the canvas"],
];
const moving: Line[] = [
  ["← ↑ → ↓", "Select the next state that way"],
  ["PageDown PageUp", "The next or previous in the text"],
  ["Home", "The root"],
  ["T Shift+T", "The next or previous transition"],
  ["Shift+→", "Add the next state to the selection"],
  ["Ctrl+→ Space", "Pass over states, and pick one"],
  ["Ctrl+A", "Select the siblings too"],
  ["I", "Go to the selection's fields"],
  ["Escape", "Select nothing, or give up"],
];
const pointing: Line[] = [
  ["Shift+click", "Add a state to the selection"],
  ["Shift+drag", "Select by a rectangle"],
  ["Double-click", "Rename, or choose the trigger"],
  ["Alt+drag", "Pan; so do the other buttons"],
  ["Wheel", "Zoom; two fingers zoom and pan"],
];

function Lines({ title, lines }: { title: string; lines: Line[] }) {
  return (
    <>
      <h4>{title}</h4>
      <dl>
        {lines.map(([keys, help]) => (
          <>
            <dt>{keys.split(" ").map((key) => <kbd>{key}</kbd>)}</dt>
            <dd>{help}</dd>
          </>
        ))}
      </dl>
    </>
  );
}

export function KeyList({ commands, at, onClose }: { commands: Commands; at: Point; onClose: () => void }) {
  const edits = Object.values(commands).filter((command) => command !== commands.keys);
  const editing: Line[] = [["1–9", "New state with that activity"], ...edits.map(({ key, help }): Line => [key, help])];
  return (
    <Popover title="Keys" at={at} name="key-list" onClose={onClose}>
      <div>
        <Lines title="Anywhere but in a text field or a dialog" lines={anywhere} />
        <Lines title="While you steer, in the same places" lines={steering} />
        <Lines title="In the selection's fields and menus" lines={inFields} />
      </div>
      <div>
        <Lines title="Select, while the canvas is outlined" lines={moving} />
        <Lines title="With the pointer" lines={pointing} />
      </div>
      <div>
        <Lines title="Edit, while the canvas is outlined" lines={editing} />
      </div>
    </Popover>
  );
}
