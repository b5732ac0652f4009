// What the diagram and the tree are given, and the readings of it that they share.
import type { Chart, Difference, Mark, Palette, State, Usage } from "../documents";

export interface ChartProps {
  chart: Chart;
  palette: Palette;
  difference?: Difference | null;
  usage?: Usage | null;
  /** Leaf states. */
  active?: number[];
  /** Transitions. */
  fired?: number[];
  /** The name of a downloaded picture, without the extension. */
  name: string;
}

export type Change = Mark | "removed";

/** A sign for each change, so that none is told by colour alone. */
export const signs: Record<Change, string> = {
  added: "+",
  moved: "↕",
  redirected: "»",
  changed: "~",
  removed: "×",
};

/** The given states and all that enclose them. */
export function withAncestors(chart: Chart, leaves: number[] = []): Set<number> {
  const found = new Set<number>();
  for (const leaf of leaves) {
    for (let at = leaf; at >= 0; at = chart.states[at]?.parent ?? -1) found.add(at);
  }
  return found;
}

/** The colours of a state's activities, in the order of the palette's channels. */
export function coloursOf(state: State, palette: Palette): string[] {
  return palette.channels
    .flatMap((channel) => channel.activities)
    .filter((activity) => state.activities.includes(activity.name))
    .map((activity) => activity.colour);
}

/** The colour of the activity that a line such as "do hunt" or "do hunt(speed = 2)" starts, if it starts one. */
export function colourOfLine(line: string, palette: Palette): string | undefined {
  return palette.channels
    .flatMap((channel) => channel.activities)
    .find((activity) => `${line.replace("(", " ")} `.startsWith(`do ${activity.name} `))?.colour;
}

export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}
