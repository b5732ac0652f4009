// A chart's picture once it is laid out: where each box and each arrow lies.
import type { Point, Rect, Size } from "../geometry";
import type { Label } from "./level";
import type { Box, Link } from "../scene";

export interface PlacedBox extends Rect {
  box: Box;
  /** The lines between its regions. */
  dividers: [Point, Point][];
}

export interface Arrow {
  link: Link;
  /** From the source's border to the target's. */
  points: Point[];
  label: Label | null;
}

export interface Layout extends Size {
  /** Parents come before their children. */
  boxes: PlacedBox[];
  arrows: Arrow[];
}
