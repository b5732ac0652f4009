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
  score: Estimate;
  states: Estimate;
  evaluations: Estimate;
  metrics: Record<string, Estimate>;
  /** The best validation score so far. A score is null where charts loop. */
  band: [evaluations: number, median: number | null, low: number | null, high: number | null][];
}

export interface Results {
  experiment: string;
  /** How many seeds there are, and what the intervals therefore mean. */
  caption: string;
  groups: Group[];
}
