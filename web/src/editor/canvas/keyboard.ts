// The canvas's keys: those that move through the chart, and those of the commands.
import { centreOf, type Point } from "../../diagram/geometry";
import type { Keys } from "../../page/hooks";
import { addPiece, type Commands } from "./commands";
import { keyName, nextIn } from "./keyNames";
import type { CanvasModel } from "./model";
import { activityPieces } from "./PaletteBar";
import { stateTowards } from "./picking";
import { indexOf, nameOf, transitionsFrom } from "./queries";

const directions: Record<string, Point> = { "←": { x: -1, y: 0 }, "→": { x: 1, y: 0 }, "↑": { x: 0, y: -1 }, "↓": { x: 0, y: 1 } };

/** The state that a key leads to; `cursor` if there is none that way. */
function destination({ chart, layout, cursor, editor, partOf }: CanvasModel, key: string): string | null | undefined {
  const names = chart.states.map(({ name }) => name);
  if (key === "Home") return names[0];
  if (key === "PageDown" || key === "PageUp") return nextIn(names, cursor, key === "PageDown" ? 1 : -1);
  const direction = directions[key];
  if (!direction) return undefined;
  const from = partOf(cursor, editor.selection.transition);
  return from && layout ? (stateTowards(layout, centreOf(from), direction) ?? cursor) : names[0];
}

function navigation(canvas: CanvasModel, name: string): (() => void) | undefined {
  const { editor, chart, cursor, aimed, choose } = canvas;
  const { states, transition } = editor.selection;
  const [, held, key = ""] = /^(?:(Shift|Ctrl)\+)?(.*)$/.exec(name) ?? [];
  const state = held === "Ctrl" && key.startsWith("Page") ? undefined : destination(canvas, key);
  if (state === null) return () => {};
  if (state !== undefined) {
    if (aimed || held === "Ctrl") return () => canvas.setCursor(state);
    return () => choose(held ? [...states.filter((other) => other !== state), state] : [state]);
  }
  if (name === "Escape") return aimed ? canvas.dismiss : states.length > 0 || transition !== null ? () => choose([]) : undefined;
  if (aimed) return name === "Enter" || name === "Space" ? () => canvas.perform(canvas.drop, canvas.placeOf(cursor)) : undefined;
  if (name === "Space" && cursor !== null) {
    return () => {
      canvas.toggle(cursor);
      canvas.setCursor(cursor);
    };
  }
  if (name === "Ctrl+A") return () => choose(chart.states.filter(({ parent }) => parent === (chart.states[indexOf(chart, cursor)]?.parent ?? 0)).map(({ name }) => name));
  if (name !== "T" && name !== "Shift+T") return undefined;
  // From a state it starts with that state's own, and goes on through all the others.
  const all = [...chart.states.keys()].flatMap((at) => transitionsFrom(chart, at));
  const own = transitionsFrom(chart, indexOf(chart, cursor));
  const next = nextIn(transition === null && own.length > 0 ? own : all, transition, held ? -1 : 1);
  return () => (next === undefined ? choose([cursor ?? nameOf(chart, 0)!]) : choose([], next));
}

/** Those that the canvas offers while it asks for a state to connect to or to move into. */
export function aimingKeys(canvas: CanvasModel): Keys {
  const act = (event: KeyboardEvent) => navigation(canvas, keyName(event))?.();
  return Object.fromEntries(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "Enter", " ", "Escape"].map((key) => [key, act]));
}

/** What a key does on the canvas, if anything. A key that is held down moves, but edits only once. */
export function actionOf(canvas: CanvasModel, commands: Commands, event: KeyboardEvent): (() => void) | undefined {
  const name = keyName(event);
  const move = navigation(canvas, name);
  if (move || canvas.aimed || event.repeat) return move;
  const piece = /^[1-9]$/.test(name) && activityPieces(canvas.editor.session.palette)[Number(name) - 1];
  if (piece) return () => addPiece(canvas, piece);
  const command = Object.values(commands).find(({ key }) => key === name);
  return command && (command.run ?? (() => {}));
}
