// The calls that app/editor answers: each is a POST of JSON to `api/<name>`. The chart's text, in the
// notation, is the whole document; the page holds it, and the server works out all that it means.
import type { Chart, Palette, Word } from "../documents";

/** Unlike any other error, this one may pass, so a call is worth making again. */
export class ServerGone extends Error {}

export const retryMilliseconds = 2000;

/** If the server understands the call and declines it, the error's message is for the user. */
export async function call<Answer>(name: string, request: object = {}): Promise<Answer> {
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  }).catch(() => {
    throw new ServerGone("The server does not answer. Is its command still running?");
  });
  // A server that was started again on this port has another token.
  if (response.status === 403) throw new ServerGone("This address is out of date. Open the one that the command printed.");
  if (!response.ok) throw new Error(await response.text());
  const answer = (await response.json()) as Answer & { refused?: string };
  if (answer.refused !== undefined) throw new Error(answer.refused);
  return answer;
}

/** `session` */
export interface Session {
  /** Absolute. Every other path is relative to it, and lies inside it. */
  folder: string;
  /** The file to show first, which need not exist. */
  path: string;
  /** What it starts with if it does not exist, such as a run's champion. */
  text: string | null;
  world: string;
  palette: Palette;
  /** The palette's guards, senses and actions as the notation spells them, with quotes where it needs them. */
  guard_texts: string[];
  sense_texts: string[];
  action_texts: string[];
  /** Whether the world's charts may use `after`. */
  timers: boolean;
  /** Whether the world is a game that can be watched while it runs. */
  has_game: boolean;
  /** The states that the config locks. */
  locked: string[];
  /** The key that founds the config's own runs, if it has one. Here the chart takes its place. */
  founders_key: string | null;
  operators: Word[];
  /** Those that can be opened and saved, with the dot. */
  extensions: string[];
}

export interface Problem {
  severity: "error" | "warning";
  message: string;
  /** Both count from 1, and are 0 if unknown. */
  line: number;
  column: number;
  /** The state that it lies in, by name, since the text may be too broken to number them. */
  state: string | null;
  /** An index into the chart's transitions. */
  transition: number | null;
}

/** A state, in the parts that can be edited. Actions are in the notation: "shout, n = 0". */
export interface StateParts {
  line: number;
  entry: string;
  exit: string;
  /** Those that its activities are given, each a literal or a number's name. */
  arguments: { activity: string; name: string; value: string }[];
}

export interface TransitionFields {
  /** With none, no delay and no `when`, it is eventless. */
  events: string[];
  /** As the notation has it after "after": "20", "1.5s" or a number's name. "" for none. */
  delay: string;
  /** Whether it is a when rule, whose condition is the guard. */
  when: boolean;
  /** In the notation, without the brackets; "" for none. */
  guard: string;
  actions: string;
  kind: "local" | "external" | "internal";
}

export interface TransitionParts extends TransitionFields {
  line: number;
}

/** A named number, or a literal that is a threshold, a delay or an argument. */
export interface Slider {
  /** Its name, or what stands beside it: "ann_steps <", "after", "speed =". */
  label: string;
  named: boolean;
  value: number;
  low: number;
  high: number;
  whole: boolean;
  in_seconds: boolean;
  /** Where it is written. A named number is the root's. */
  state: number;
  transition: number | null;
}

export interface Parsed extends Chart {
  parts: { states: StateParts[]; transitions: TransitionParts[]; sliders: Slider[] };
}

/** `check {text}` */
export interface Checked {
  /** Null if the text is not a chart. */
  chart: Parsed | null;
  /** Whether the world has every name that the chart uses. */
  playable: boolean;
  problems: Problem[];
}

/** States are named; a transition is an index into the chart that the text holds. */
export type Edit =
  /** Named after its activity unless `name` is given. A leaf `parent` becomes a parent. */
  | { op: "add_state"; parent: string; activity?: string; name?: string; kind?: Chart["states"][number]["kind"] }
  /** Makes `state` parallel, with what it held as the first region, and adds one more. */
  | { op: "add_region"; state: string }
  /** Puts siblings in a new parent, which takes the place of the first. */
  | { op: "enclose"; states: string[] }
  /** Removes a parent, and lifts its children. */
  | { op: "dissolve"; state: string }
  | { op: "move"; states: string[]; parent: string }
  | { op: "set_default"; state: string }
  | { op: "rename"; state: string; name: string }
  /** `channel` is the palette's name for it. Null takes the state's activity off that channel. */
  | { op: "set_activity"; state: string; channel: string; activity: string | null }
  /** A blank value takes the argument away. */
  | { op: "set_argument"; state: string; activity: string; argument: string; value: string }
  /** `slider` is an index into the chart's. It is refused unless that one has the label. */
  | { op: "move_slider"; slider: number; label: string; value: number }
  | { op: "set_actions"; state: string; entry?: string; exit?: string }
  | { op: "remove_states"; states: string[] }
  /** With a null target it only runs its actions. */
  | ({ op: "connect"; source: string; target: string | null } & Partial<TransitionFields>)
  | ({ op: "change_transition"; transition: number; source?: string; target?: string | null } & Partial<TransitionFields>)
  /** Among its source's transitions, where the first that matches wins. */
  | { op: "reorder"; transition: number; by: -1 | 1 }
  | { op: "remove_transition"; transition: number }
  /** One of `Session.operators`, which leaves locked states alone. */
  | { op: "mutate"; operator: string; seed: number; locked: string[] };

export interface Selection {
  states: string[];
  transition: number | null;
}

/** `edit {text, edit}` is refused unless the text is a chart, and the edit leaves one. */
export interface Edited {
  /** The lines that the edit does not concern stay as they were, comments and all. */
  text: string;
  checked: Checked;
  /** What was done, in words. */
  summary: string;
  /** What was made or changed. */
  selection: Selection;
}
