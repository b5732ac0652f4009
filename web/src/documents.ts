// The JSON documents that app/view gives the page. The server serves each at `data/<path>`; a
// report embeds each as <script type="application/gzip" data-path="<path>">, gzipped, in base64.

/** A list in which a pair of numbers stands for items of an earlier list: the place of the first, and how many. */
export type Abridged<Item> = (Item | [number, number])[];

/** An entry of a palette, or an operator. */
export interface Word {
  name: string;
  help: string;
}

/** A sense, whose values may lie outside its range, or an argument, whose values may not. */
export interface Quantity extends Word {
  low: number;
  high: number;
  whole: boolean;
}

export interface Activity extends Word {
  colour: string;
  /** `fallback` is its value where a chart gives none. */
  arguments: (Quantity & { fallback: number })[];
}

export interface Palette {
  events: Word[];
  guards: Word[];
  actions: Word[];
  senses: Quantity[];
  channels: { name: string; activities: Activity[] }[];
  metrics: Word[];
  /** How long a tick lasts, if the world knows. */
  tick_seconds?: number;
}

/** A state's name is its identity from one chart to the next. */
export interface State {
  name: string;
  kind: "normal" | "parallel" | "final" | "history" | "deep history";
  /** An index into `states`; -1 for the root. Parents come before their children. */
  parent: number;
  /** The states that its default leads to. */
  initial: number[];
  activities: string[];
  /** What to write inside it, as in the notation: "do hunt", "entry / shout". */
  lines: string[];
}

export interface Transition {
  source: number;
  /** Empty if it only runs actions. */
  targets: number[];
  /** As in the notation, without the targets: "shot [wounded] / shout". */
  label: string;
  /** Whether it is a `when` rule. A state's rules are tried in the order of this list. */
  is_rule?: boolean;
}

export interface Chart {
  states: State[];
  transitions: Transition[];
  /** The whole chart in the notation. */
  text: string;
}

/** Each list is abridged against that of the chart before it in the same form. */
export interface AbridgedChart {
  states: Abridged<State>;
  transitions: Abridged<Transition>;
  /** By line, each with its end. */
  text: Abridged<string>;
}

export type Mark = "added" | "moved" | "redirected" | "changed";

/** How a chart differs from an earlier one. */
export interface Difference {
  /** By state and by transition; null where nothing changed. */
  states: (Mark | null)[];
  transitions: (Mark | null)[];
  /** By name, since they are not in this chart. `parent` is the nearest that still is. */
  removed_states: { name: string; parent: string }[];
  removed_transitions: { source: string; targets: string[]; label: string }[];
  /** The changes in words. */
  summary: string[];
}

export interface Assessment {
  score: number;
  /** Null after one episode of a world with chance in it. */
  ci95: [number, number] | null;
  episodes: number;
  /** The value of the config's objective, unless that is just the score. */
  objective: number | null;
  metrics: Record<string, number>;
  limits: Limit[];
  /** One for each combination of the config's [vary]. */
  scenarios: { label: string; score: number }[];
}

export interface Limit {
  metric: string;
  /** Whether it is from `at_most`, and not `at_least`. */
  upper: boolean;
  bound: number;
  mean: number;
  /** How far the mean lies past the bound, or 0. */
  miss: number;
}

export interface Contender {
  /** "champion", "one_state", "start" or "hand_designed". */
  role: string;
  label: string;
  /** Its key in `plays/` and `exports/`. */
  key: string;
  chart: Chart;
  /** Null where the world cannot be played. */
  test: Assessment | null;
}

export interface Axis {
  metric: string;
  /** Values beyond these fall in the end cells. */
  low: number;
  high: number;
  cells: number;
}

/** The chart in a cell. Its role and its key are "cell-X-Y". */
export interface Holder extends Contender {
  cell: [number, number];
  /** Its means on the two axes, over the episodes that confirmed it. */
  place: [number, number];
  test: Assessment;
}

export interface Roster {
  axes: [Axis, Axis];
  holders: Holder[];
}

/** One entry for each generation. With an objective, the scores are its values. */
export interface History {
  /** On training episodes, after the size penalty. */
  best: number[];
  mean: number[];
  validation: (number | null)[];
  states: number[];
  transitions: number[];
}

export interface Ancestor {
  generation: number;
  /** On that generation's training episodes, before the size penalty. */
  score: number;
  states: number;
  /** Each change in words. Empty for the founder. */
  changes: string[];
}

export interface Run {
  name: string;
  world: string;
  seed: number;
  /** For the commands that the page suggests. Both are as the user typed them, and quoted for a shell. */
  program: string;
  folder: string;
  /** Whether the server has an editor for it, at `edit/<run>/` behind the token. */
  editable: boolean;
  /** Whether its world is a program, so that the only replays are those that the run stored. */
  external: boolean;
  /** Whether a process is still writing to it, or was when the report was made. */
  live: boolean;
  /** Whether it came to a stopping rule after its last generation. */
  finished: boolean;
  /** The generation after its last fork, or 0. */
  rules_since: number;
  /** Whether the search maximises something other than the score. */
  has_objective: boolean;
  /** Whether it has stored its champion's explanation. */
  explained: boolean;
  palette: Palette;
  history: History;
  /** The generations whose best chart is another than in the one before, starting with 0. */
  changes: number[];
  /** Those of them that are in `charts/`, or null if all are. */
  held: number[] | null;
  /** The generations of at most a dozen successive champions, ending with the present one. */
  story: number[];
  /** The episodes in `plays/`, which change with the champion. Empty if those were stored. */
  sample: number[];
  /** The generation that the champion comes from; null while there is none. */
  champion: number | null;
  /** The champion, then the baselines. */
  contenders: Contender[];
  /** Null if the run keeps none. */
  roster: Roster | null;
  /** The champion's line of descent, oldest first. */
  ancestry: Ancestor[];
  operators: (Word & { tried: number; applied: number; helped: number })[];
  /** The keys that have `plays/`, or null if all have. */
  playable: string[] | null;
  /** Things to tell the reader, such as that replays were thinned. */
  notices: string[];
}

/** `index` */
export interface Index {
  runs: Run[];
  formats: { name: string; extension: string }[];
  charts_per_page: number;
}

/** A generation's best chart, as evolved or simplified. */
export interface BestForm {
  /** "g" as evolved or "s" simplified, and the generation. */
  key: string;
  chart: AbridgedChart;
  /** From its ancestor in the same form; null if it has none. */
  difference: Difference | null;
}

/**
 * `<run>/charts/<page>` is a list of these, each compared with its parent: entry i of all pages together is for
 * `(held ?? changes)[i]`. `<run>/story` has one for each step, compared with the last ancestor that it shares with the
 * step before.
 */
export interface Best extends BestForm {
  simplified: BestForm;
  /** `is_previous` if it is the entry before this one. */
  ancestor: { born: number; is_previous: boolean } | null;
}

/** `<run>/exports/<key>`, by format name. */
export type Exports = Record<string, { text: string; notes: string[] }>;

/** How much of a chart ran, over a sample of test episodes. */
export interface Usage {
  episodes: number;
  /** By state: the ticks that it was active for, or 1 if it was only passed through. */
  states: number[];
  /** By transition: the times that it fired. */
  transitions: number[];
}

/** Look, x, y, and an index into `texts` for its label; then an index into `agents`, if it is one. A position may lie between cells. */
export type Entity = [look: number, x: number, y: number, label: number, agent?: number];

/** A member that is left out is empty (`lines`, `events`, `fired`, `readings`), or else as in the last frame. */
export interface Frame {
  /** Against the last frame's. */
  entities?: Abridged<Entity>;
  /** Look, then x and y of each end. */
  lines?: [number, number, number, number, number][];
  /** Indices into `texts`. */
  events?: number[];
  activities?: number[];
  /** Transitions. */
  fired?: number[];
  /** Leaf states. */
  active?: number[];
  /** One value for each of the episode's `senses`. */
  senses?: number[];
  /** For each of `fired`, the senses that it reads: an index into the episode's `senses`, and the value when it fired. */
  readings?: [number, number][][];
  /** For each of `activities`, such as "speed = 0.8". */
  arguments?: string[];
}

export interface Episode {
  /** Its place among the test episodes. Every chart of a run is recorded on the same ones. */
  number: number;
  outcome: string;
  score: number;
  looks: { name: string; glyph: string; colour: string }[];
  width: number;
  height: number;
  /** Runs of cells, row by row: a look, then how many cells have it. */
  grid: number[];
  texts: string[];
  /** The names of those that its frames hold, if any: in the editor all, and else those that the chart reads. */
  senses?: string[];
  /** The first is the start, before any tick. */
  frames: Frame[];
  /** Only if several charts play. The frames above tell of the first agent's. */
  agents?: Agent[];
  rivals?: { chart: Chart; palette: Palette }[];
}

export interface Agent {
  name: string;
  /** "" in a world without roles. */
  role: string;
  /** An index into `rivals`, unless he runs the chart that is being scored. */
  rival?: number;
  senses?: string[];
  /** His chart's part of the frames, from the one at `first` until he stops. The first agent has none. */
  first: number;
  frames: Frame[];
}

/** `<run>/plays/<key>` */
export interface Plays {
  usage: Usage;
  episodes: Episode[];
}

/** What one change of a chart or of its world does. */
export interface Effect {
  score: number;
  /** Of the score that it loses. */
  ci95: [number, number] | null;
  /** The metrics whose limits only the changed chart breaks. */
  breaks: string[];
}

/** A number, and how the score follows it. */
export interface Sweep {
  value: number;
  /** The value next to it that loses more. */
  worst_step: number;
  knife_edge: boolean;
  trials: (Effect & { value: number; loss: number })[];
}

/** Where something is in a chart. */
export interface Places {
  states: number[];
  transitions: number[];
}

export type Part = Effect & Places & { name: string; worth: number } & ({ kind: "state" | "transition" } | ({ kind: "number" } & Sweep));

/** `<run>/explanations/<key>`. Texts have pieces of the notation in backquotes. */
export interface Explanation {
  /** Null if no part was tried. */
  score: number | null;
  episodes: number;
  recorded_episodes: number;
  states: { name: string; state: number; share: number; sentence: string }[];
  parts: Part[];
  rule_episodes: number;
  /** Those that the chart leans on most come first. */
  rules: (Effect & Sweep & { key: string; help: string; loss: number })[];
  warnings: string[];
  advice: string;
  notes: string[];
}
