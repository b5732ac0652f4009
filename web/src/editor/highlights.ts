// What the running episode shows on the canvas and in the text.

export interface Highlights {
  /** The text of the chart that is running, which `fired` indexes. */
  text: string;
  /** Leaf states, by name. */
  active: string[];
  /** The transitions that have just fired. */
  fired: number[];
  /** The `after` timers that are counting down. */
  timers: { state: string; after: number; remaining: number }[];
}
