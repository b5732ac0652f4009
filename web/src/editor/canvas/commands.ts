// Everything that a key or a button does to the selection. One table serves both, and the list of keys.
import type { State } from "../../documents";
import type { Edit } from "../api";
import { adding, type Piece } from "./drops";
import type { CanvasModel } from "./model";
import type { Mutating } from "./Mutate";
import { childrenOf, holdsStates, indexOf, isHistory, isOrdinary, nameOf, parentOf, transitionsFrom } from "./queries";

export interface Command {
  label: string;
  /** As `keyName` gives it. */
  key: string;
  help: string;
  /** Null while it does not apply. */
  run: (() => void) | null;
  /** For one that is on or off. */
  pressed?: boolean;
}

export type Commands = ReturnType<typeof commandsOf>;

/** Beside a selected leaf, inside a selected parent or region, and else in the root. */
export function addPiece({ editor, chart }: CanvasModel, piece: Pick<Piece, "kind" | "doing">): void {
  const at = Math.max(0, indexOf(chart, editor.selection.states.at(-1)));
  const parent = holdsStates(chart, at) || childrenOf(chart, at).length > 0 ? at : chart.states[at]!.parent;
  void editor.apply(adding(piece, nameOf(chart, parent)!));
}

export function commandsOf(canvas: CanvasModel, { operator, mutate }: Mutating) {
  const { editor, chart, ask } = canvas;
  const { states, transition } = editor.selection;
  const index = states.length === 1 ? indexOf(chart, states[0]) : -1;
  const one = chart.states[index];
  const ordinary = one && isOrdinary(one) && one;
  const parent = chart.states[one?.parent ?? -1];
  const movable = states.length > 0 && !states.includes(nameOf(chart, 0)!);
  const siblings = movable && new Set(states.map((state) => parentOf(chart, state))).size === 1;
  const rivals = transitionsFrom(chart, chart.transitions[transition ?? -1]?.source ?? -1);

  const command = (label: string, key: string, help: string, run: (() => void) | false | undefined): Command => ({ label, key, help, run: run || null });
  const edit = (made: Edit) => () => void editor.apply(made);
  const add = (kind: State["kind"]) => () => addPiece(canvas, { kind });
  const mark = (label: string, key: string, help: string, marks: string[], set: (marks: string[]) => void): Command => {
    const pressed = states.length > 0 && states.every((state) => marks.includes(state));
    const others = marks.filter((state) => !states.includes(state));
    return { ...command(label, key, help, states.length > 0 && (() => set(pressed ? others : [...others, ...states]))), pressed };
  };
  const reorder = (by: -1 | 1) => transition !== null && rivals[rivals.indexOf(transition) + by] !== undefined && edit({ op: "reorder", transition, by });
  const askTrigger = transition !== null && (() => ask({ kind: "trigger", transition, at: canvas.placeOf(null, transition) }));
  const remove = transition !== null ? edit({ op: "remove_transition", transition }) : movable && edit({ op: "remove_states", states });

  return {
    add: command("State", "N", "New state", add("normal")),
    child: command("Add child", "Shift+N", "New state inside this one", ordinary && edit(adding({}, ordinary.name))),
    history: command("History", "H", "New history state", add("history")),
    deepHistory: command("Deep history", "Shift+H", "New deep history state", add("deep history")),
    final: command("Final", "F", "New final state", add("final")),
    region: command("Add region", "G", "Add a parallel region", ordinary && edit({ op: "add_region", state: ordinary.name })),
    open: command("Rename", "Enter", "Rename, or choose the trigger", askTrigger || (one && (() => ask({ kind: "rename", state: one.name })))),
    connect: command("Connect", "C", "Connect to a state", ordinary && (() => ask({ kind: "aim", dragged: { kind: "arrow", source: ordinary.name } }))),
    move: command("Move", "M", "Move into a state", movable && (() => ask({ kind: "aim", dragged: { kind: "states", states } }))),
    enclose: command("Enclose", "E", "Enclose in a new parent", siblings && edit({ op: "enclose", states })),
    dissolve: command("Dissolve", "Shift+E", "Remove a parent, keeping its children", one && movable && childrenOf(chart, index).length > 0 && edit({ op: "dissolve", state: one.name })),
    setDefault: {
      ...command("Default", "D", "Make it its parent's default", one && !isHistory(one) && parent?.kind === "normal" && edit({ op: "set_default", state: one.name })),
      pressed: parent?.kind === "normal" && parent.initial.includes(index),
    },
    lock: mark("Lock", "L", "Lock against evolution and mutation", editor.locked, editor.setLocked),
    stop: mark("Pause on entry", "P", "Pause the episode on entering", editor.stops, editor.setStops),
    earlier: command("Earlier", "Alt+↑", "Try this transition earlier", reorder(-1)),
    later: command("Later", "Alt+↓", "Try this transition later", reorder(1)),
    remove: command("Delete", "Delete", "Delete", remove),
    mutate: command("Mutate", "U", "Apply a mutation operator", () => ask({ kind: "mutate" })),
    again: command("Again", "Shift+U", "Apply the last operator again", operator !== undefined && (() => void mutate(operator))),
    keys: command("Keys", "?", "List the keys and gestures", () => ask({ kind: "keys" })),
  };
}
