// What can be dragged, and what letting go of it would do.
import { bounds, contains, type Point } from "../../diagram/geometry";
import type { Layout } from "../../diagram/layout/layout";
import type { Activity, Chart, State } from "../../documents";
import type { Edit } from "../api";
import { headOf, siblingsIn, stateAt, statesOf } from "./picking";
import { activityOn, type Channel, childrenOf, holdsStates, indexOf, isOrdinary, isWithin, parentOf } from "./queries";

/** Something on the palette. */
export interface Piece {
  label: string;
  help: string;
  kind?: State["kind"];
  doing?: { channel: Channel; activity: Activity };
}

/** Those that end on a state, which a pointer or the keyboard can aim at. */
export type Aimed =
  | { kind: "states"; states: string[] }
  | { kind: "arrow"; source: string }
  | { kind: "end"; transition: number; end: "source" | "target" };

export type Dragged = Aimed | { kind: "piece"; piece: Piece } | { kind: "rectangle"; selects: boolean };

export interface Ends {
  source: string;
  target: string | null;
}

export interface Drop {
  caption: string;
  /** The states to light. */
  targets: string[];
  effect: { edit: Edit } | { connect: Ends } | { select: string[] };
}

export function adding({ kind, doing }: Pick<Piece, "kind" | "doing">, parent: string): Edit {
  return { op: "add_state", parent, kind, activity: doing?.activity.name };
}

/** Null where it would do nothing. */
export function dropOn(chart: Chart, dragged: Aimed, target: string): Drop | null {
  const targets = [target];
  if (dragged.kind === "arrow") return { caption: `${dragged.source} → ${target}`, targets, effect: { connect: { source: dragged.source, target } } };
  if (dragged.kind === "end") {
    const edit: Edit = { op: "change_transition", transition: dragged.transition, [dragged.end]: target };
    return { caption: `${dragged.end === "source" ? "From" : "To"} ${target}`, targets, effect: { edit } };
  }
  const states = dragged.states.filter((state) => !isWithin(chart, parentOf(chart, state), dragged.states));
  if (isWithin(chart, target, states) || states.every((state) => parentOf(chart, state) === target)) return null;
  return { caption: `Move into ${target}`, targets, effect: { edit: { op: "move", states, parent: target } } };
}

/** A region's only state fills it, so a second activity that is aimed at the region lands there. */
function fillsRegion(chart: Chart, index: number, channel: Channel): boolean {
  const state = chart.states[index];
  return !!state && holdsStates(chart, state.parent) && childrenOf(chart, state.parent).length === 1 && activityOn(state, channel) !== undefined;
}

/** On a leaf or on a parent's name an activity is given to that state. Elsewhere, and anywhere in a region, it makes a new one. */
function dropPiece(chart: Chart, layout: Layout, piece: Piece, at: Point): Drop {
  const placed = stateAt(layout, at) ?? statesOf(layout)[0]!;
  const { box } = placed;
  const index = indexOf(chart, box.name);
  const newStateIn = (parent: string) => ({ caption: `New state in ${parent}`, targets: [parent], effect: { edit: adding(piece, parent) } });
  if (piece.doing && isOrdinary(box) && !holdsStates(chart, index) && contains(headOf(placed), at)) {
    const { channel, activity } = piece.doing;
    if (fillsRegion(chart, index, channel)) return newStateIn(parentOf(chart, box.name)!);
    const edit: Edit = { op: "set_activity", state: box.name, channel: channel.name, activity: activity.name };
    return { caption: `${box.name} does this`, targets: [box.name], effect: { edit } };
  }
  return newStateIn(isOrdinary(box) ? box.name : box.parent?.name || box.name);
}

/** For a drag between two points of the picture. Around the root counts as in it, but for an arrow. */
export function dropAt(chart: Chart, layout: Layout, dragged: Dragged, from: Point, to: Point): Drop | null {
  if (dragged.kind === "piece") return dropPiece(chart, layout, dragged.piece, to);
  if (dragged.kind === "rectangle") {
    const states = siblingsIn(layout, bounds([from, to]));
    if (states.length === 0) return null;
    if (dragged.selects) return { caption: "Select", targets: states, effect: { select: states } };
    return { caption: "Enclose in a new parent", targets: states, effect: { edit: { op: "enclose", states } } };
  }
  const target = stateAt(layout, to) ?? (dragged.kind === "states" ? statesOf(layout)[0] : undefined);
  return target ? dropOn(chart, dragged, target.box.name) : null;
}
