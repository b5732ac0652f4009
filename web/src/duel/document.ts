// What `evochart duel` puts in its page. `<side>/<row>/<rival>` is the Plays of one cell.
import type { Chart, Palette } from "../documents";

export interface Test {
  score: number;
  ci95: [low: number, high: number] | null;
}

/** One role's charts, against those of the other. */
export interface Side {
  role: string;
  /** The other role's script, its champions, and last its best reply to the last row. */
  rivals: string[];
  /** Each row has a test for each rival. */
  cross_play: { name: string; tests: Test[] }[];
  /** `loss` is the last row's score against the script less that against the reply, and `ci95` is of that. */
  best_reply: { name: string; score: number; script_score: number; loss: number; ci95: Test["ci95"] };
}

/** `duel` */
export interface Summary {
  duel: string;
  rounds: number;
  episodes: number;
  roles: [Side, Side];
}

/** `<side>/charts` */
export interface Charts {
  palette: Palette;
  /** By row. */
  charts: Chart[];
}
