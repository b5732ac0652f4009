// The canvas's keys: those that move through the chart, and those of the commands.
import { centreOf, type Point } from "../../diagram/geometry";
import type { Keys } from "../../page/hooks";
import type { Board } from "./board";
import { addPiece, type Commands } from "./commands";
import { activityPieces } from "./PaletteBar";
import { stateTowards } from "./picking";
import { indexOf, nameOf, transitionsFrom } from "./reading";

const aliases: Record<string, string> = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Backspace: "Delete", F2: "Enter", " ": "Space" };
const directions: Record<string, Point> = { "←": { x: -1, y: 0 }, "→": { x: 1, y: 0 }, "↑": { x: 0, y: -1 }, "↓": { x: 0, y: 1 } };

/** Such as "Shift+N". A sign or a digit stands alone, since some keyboards need Shift to type it. */
export function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = aliases[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  const shifted = shiftKey && !/^[^A-Z]$/.test(key.toUpperCase());
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shifted && "Shift", name].filter(Boolean).join("+");
}

/** Round and round. From outside the list it gives the nearer end. */
export function nextIn<T>(list: T[], from: T | null, by: number): T | undefined {
  const at = list.indexOf(from as T);
  return list.at(at < 0 ? Math.min(by, 0) : (at + by) % list.length);
}

/** The state that a key leads to; `cursor` if there is none that way. */
function destination({ chart, layout, cursor, sheet, partOf }: Board, key: string): string | null | undefined {
  const names = chart.states.map(({ name }) => name);
  if (key === "Home") return names[0];
  if (key === "PageDown" || key === "PageUp") return nextIn(names, cursor, key === "PageDown" ? 1 : -1);
  const direction = directions[key];
  if (!direction) return undefined;
  const from = partOf(cursor, sheet.selection.transition);
  return from && layout ? (stateTowards(layout, centreOf(from), direction) ?? cursor) : names[0];
}

function navigation(board: Board, name: string): (() => void) | undefined {
  const { sheet, chart, cursor, aimed, choose } = board;
  const { states, transition } = sheet.selection;
  const [, held, key = ""] = /^(?:(Shift|Ctrl)\+)?(.*)$/.exec(name) ?? [];
  const state = held === "Ctrl" && key.startsWith("Page") ? undefined : destination(board, key);
  if (state === null) return () => {};
  if (state !== undefined) {
    if (aimed || held === "Ctrl") return () => board.setCursor(state);
    return () => choose(held ? [...states.filter((other) => other !== state), state] : [state]);
  }
  if (name === "Escape") return aimed ? board.dismiss : states.length > 0 || transition !== null ? () => choose([]) : undefined;
  if (aimed) return name === "Enter" || name === "Space" ? () => board.perform(board.drop, board.placeOf(cursor)) : undefined;
  if (name === "Space" && cursor !== null) {
    return () => {
      board.toggle(cursor);
      board.setCursor(cursor);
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
export function aimingKeys(board: Board): Keys {
  const act = (event: KeyboardEvent) => navigation(board, keyName(event))?.();
  return Object.fromEntries(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "Enter", " ", "Escape"].map((key) => [key, act]));
}

/** What a key does on the canvas, if anything. A key that is held down moves, but edits only once. */
export function actionOf(board: Board, commands: Commands, event: KeyboardEvent): (() => void) | undefined {
  const name = keyName(event);
  const move = navigation(board, name);
  if (move || board.aimed || event.repeat) return move;
  const piece = /^[1-9]$/.test(name) && activityPieces(board.sheet.session.palette)[Number(name) - 1];
  if (piece) return () => addPiece(board, piece);
  const command = Object.values(commands).find(({ key }) => key === name);
  return command && (command.run ?? (() => {}));
}
