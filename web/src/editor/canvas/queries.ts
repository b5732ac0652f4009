// What the canvas needs to know of a chart: its parents and children, its triggers and where its problems lie.
import type { Chart, Palette, State } from "../../documents";
import type { Problem, TransitionFields } from "../api";
import type { EditorModel } from "../model";

export type Channel = Palette["channels"][number];

export const indexOf = (chart: Chart, name: string | null | undefined) => chart.states.findIndex((state) => state.name === name);

export const nameOf = (chart: Chart, index: number | undefined) => chart.states[index ?? -1]?.name;

export const parentOf = (chart: Chart, name: string | undefined) => nameOf(chart, chart.states[indexOf(chart, name)]?.parent);

export const childrenOf = (chart: Chart, index: number) => chart.states.filter(({ parent }) => parent === index);

export const isHistory = ({ kind }: Pick<State, "kind">) => kind.endsWith("history");

/** Whether it can have children, activities and transitions. */
export const isOrdinary = ({ kind }: { kind: string }) => kind === "normal" || kind === "parallel";

/** Whether it is there to hold states: the root while it is empty, or a region with no activity of its own. */
export function holdsStates(chart: Chart, index: number): boolean {
  const state = chart.states[index];
  if (index === 0) return childrenOf(chart, 0).length === 0;
  return !!state && isOrdinary(state) && state.activities.length === 0 && chart.states[state.parent]!.kind === "parallel";
}

/** Whether `name` is one of `states`, or lies inside one. */
export function isWithin(chart: Chart, name: string | undefined, states: string[]): boolean {
  return name !== undefined && (states.includes(name) || isWithin(chart, parentOf(chart, name), states));
}

/** The transitions from a state, in order of priority. */
export const transitionsFrom = (chart: Chart, state: number) => [...chart.transitions.keys()].filter((at) => chart.transitions[at]!.source === state);

/** The activity that a state names on one of the palette's channels. */
export function activityOn(state: State, channel: Channel): string | undefined {
  return channel.activities.find(({ name }) => state.activities.includes(name))?.name;
}

export function triggerText({ events, delay, when }: TransitionFields): string {
  return when ? "when" : delay ? `after ${delay}` : events.join(", ") || "always";
}

/** The state that a line belongs to, in a text that need not be a chart. */
function stateOfLine(text: string, line: number): string | null {
  for (const above of text.split("\n").slice(0, line).reverse()) {
    const [, quoted, bare] = /^\s*(?:"((?:[^"\\]|\\.)*)"|([^\s:#"-][^\s:#]*))\s*:/.exec(above) ?? [];
    const name = quoted?.replace(/\\(["\\])/g, "$1") ?? bare;
    if (name !== undefined) return name;
  }
  return null;
}

export const isBroken = ({ checkedText, drawn }: EditorModel) => checkedText !== null && checkedText !== drawn?.text;

export function placedProblems(editor: EditorModel): Problem[] {
  if (!isBroken(editor)) return editor.problems;
  return editor.problems.map((problem) => ({ ...problem, state: problem.state ?? stateOfLine(editor.checkedText ?? "", problem.line), transition: null }));
}
