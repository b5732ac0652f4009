// Turns a chart and its difference into what is drawn: nested boxes, and links between them.
import type { Chart, Difference, State } from "../documents";
import type { Size } from "./geometry";
import type { Change } from "./props";
import { lineHeight, textWidth, titleWidth, wrap } from "./text";

/** A line of a state's body or of an arrow's label, before wrapping. */
export interface Entry {
  text: string;
  /** An index into the chart's transitions; -1 for any other line. */
  transition: number;
  change: Change | null;
}

export interface Row extends Entry {
  /** The entry's text on the row that starts it, and null on the rows that continue it. */
  starts: string | null;
}

export interface Box {
  /** The same from one chart to the next. */
  id: string;
  name: string;
  /** A dot marks a default, a fork splits an arrow with several targets, and the page holds the root. */
  kind: State["kind"] | "dot" | "fork" | "page";
  /** An index into the chart's states; -1 for any other box. */
  state: number;
  change: Change | null;
  entries: Entry[];
  parent: Box | null;
  children: Box[];
}

export interface Link {
  id: string;
  from: Box;
  to: Box;
  /** The transitions that it stands for: none for a default. */
  entries: Entry[];
  /** False for the branches after a fork, whose label is on the stem. */
  labelled: boolean;
}

export interface Scene {
  page: Box;
  /** Parents come before their children. */
  boxes: Box[];
  links: Link[];
}

export const inset = 8;
export const titleHeight = 23;
/** The room before a row for a mark's sign or an activity's colour. */
const bulletWidth = 13;
export const symbolSize = 22;

export function rowsOf(entries: Entry[], width: number): Row[] {
  return entries.flatMap((entry) =>
    wrap(entry.text, width).map((text, at) => ({ ...entry, text, starts: at === 0 ? entry.text : null })),
  );
}

export function bodyOf(box: Box): Row[] {
  return rowsOf(box.entries, 170);
}

export function rowIndent(row: Row): number {
  if (row.starts === null) return row.change ? bulletWidth + 4 : 4;
  return row.change || (row.transition < 0 && row.starts.startsWith("do ")) ? bulletWidth : 0;
}

export function rowWidth(row: Row): number {
  return rowIndent(row) + textWidth(row.text);
}

export function hasSymbol(box: Box): boolean {
  return box.kind === "final" || box.kind === "history" || box.kind === "deep history";
}

/** The room that a box's name and body take, at its top left. */
export function headerOf(box: Box): Size {
  if (box.kind === "page") return { width: 0, height: 0 };
  if (box.kind === "dot" || box.kind === "fork") return { width: 10, height: 10 };
  const rows = bodyOf(box);
  const title = titleWidth(box.name) + (hasSymbol(box) ? symbolSize + 2 : 0);
  return {
    width: Math.max(title, ...rows.map(rowWidth)) + 2 * inset,
    height: titleHeight + rows.length * lineHeight + 6,
  };
}

function addBox(scene: Scene, parent: Box, fields: Pick<Box, "id" | "kind"> & Partial<Box>): Box {
  const box: Box = { name: "", state: -1, change: null, entries: [], parent, children: [], ...fields };
  parent.children.push(box);
  scene.boxes.push(box);
  return box;
}

/** Transitions with the same ends share one arrow. */
/** "1. ", "2. " and so on, for the `when` rules of each state that has several: no arrow shows which comes first. */
function ranksOfRules({ transitions }: Chart): Map<number, string> {
  const rules = new Map<number, number[]>();
  for (const [at, { source, is_rule }] of transitions.entries()) {
    if (is_rule && !rules.get(source)?.push(at)) rules.set(source, [at]);
  }
  const rivals = [...rules.values()].filter((own) => own.length > 1);
  return new Map(rivals.flatMap((own) => own.map((at, place) => [at, `${place + 1}. `] as const)));
}

function addLink(scene: Scene, from: Box, to: Box, entries: Entry[], labelled: boolean): void {
  const id = JSON.stringify([from.id, to.id]);
  const twin = scene.links.find((link) => link.id === id);
  if (twin) twin.entries.push(...entries);
  else scene.links.push({ id, from, to, entries: [...entries], labelled });
}

function addTransition(scene: Scene, source: Box, targets: Box[], entry: Entry): void {
  const [first] = targets;
  if (!first) source.entries.push(entry);
  else if (targets.length === 1) addLink(scene, source, first, [entry], true);
  else {
    const id = `fork ${JSON.stringify([source, ...targets].map((box) => box.id))}`;
    const home = source.parent && source.parent !== scene.page ? source.parent : source;
    const fork = scene.boxes.find((box) => box.id === id) ?? addBox(scene, home, { id, kind: "fork" });
    addLink(scene, source, fork, [entry], true);
    for (const target of targets) addLink(scene, fork, target, [entry], false);
  }
}

function addDefault(scene: Scene, box: Box, targets: Box[]): void {
  const shown = box.kind === "parallel" ? targets.filter((target) => target.parent !== box) : targets;
  if (shown.length === 0) return;
  const from = hasSymbol(box) ? box : addBox(scene, box, { id: `dot ${box.id}`, kind: "dot" });
  for (const target of shown) addLink(scene, from, target, [], false);
}

function addRemoved(scene: Scene, root: Box, difference: Difference): void {
  const named = (name: string) => scene.boxes.find((box) => box.id === `state ${name}`);
  for (const { name, parent } of difference.removed_states) {
    if (named(name)) continue;
    addBox(scene, named(parent) ?? root, { id: `state ${name}`, name, kind: "normal", change: "removed" });
  }
  for (const gone of difference.removed_transitions) {
    const source = named(gone.source);
    const targets = gone.targets.flatMap((name) => named(name) ?? []);
    if (source) addTransition(scene, source, targets, { text: gone.label || "always", transition: -1, change: "removed" });
  }
}

export function sceneOf(chart: Chart, difference?: Difference | null): Scene {
  const page: Box = { id: "page", name: "", kind: "page", state: -1, change: null, entries: [], parent: null, children: [] };
  const scene: Scene = { page, boxes: [], links: [] };
  const states: Box[] = [];
  const boxesAt = (indices: number[]) => indices.flatMap((index) => states[index] ?? []);
  for (const [state, { name, kind, parent, lines }] of chart.states.entries()) {
    const entries = lines.map((text) => ({ text, transition: -1, change: null }));
    const change = difference?.states[state] ?? null;
    states.push(addBox(scene, states[parent] ?? page, { id: `state ${name}`, name, kind, state, change, entries }));
  }
  for (const box of states) addDefault(scene, box, boxesAt(chart.states[box.state]?.initial ?? []));
  const ranks = ranksOfRules(chart);
  for (const [transition, { source, targets, label }] of chart.transitions.entries()) {
    const entry = { text: (ranks.get(transition) ?? "") + (label || "always"), transition, change: difference?.transitions[transition] ?? null };
    for (const from of boxesAt([source])) addTransition(scene, from, boxesAt(targets), entry);
  }
  if (difference && states[0]) addRemoved(scene, states[0], difference);
  return scene;
}
