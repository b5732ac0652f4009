// What `evochart experiment` puts in its page.

export interface Estimate {
  median: number;
  /** Null for one seed. */
  ci95: [low: number, high: number] | null;
}

export interface Group {
  label: string;
  runs: number;
  reached_target: number;
  /** Only for a config with a [vary], and with limits. */
  worst_score?: Estimate;
  within_limits?: number;
  score: Estimate;
  states: Estimate;
  evaluations: Estimate;
  /** Null for runs that did not count them. */
  ticks: Estimate | null;
  metrics: Record<string, Estimate>;
  /** The champion's validation score. A score is null where charts loop. */
  band: [evaluations: number, median: number | null, low: number | null, high: number | null][];
}

export interface Difference {
  mean: number;
  /** Null for one seed. */
  ci95: [low: number, high: number] | null;
}

/** One group less another, seed by seed. */
export interface Pair {
  group: string;
  against: string;
  score: Difference;
  states: Difference;
  transitions: Difference;
  evaluations: Difference;
  ticks: Difference | null;
}

export interface Results {
  experiment: string;
  /** How many seeds there are, and what the intervals therefore mean. */
  caption: string;
  groups: Group[];
  differences: Pair[];
}
