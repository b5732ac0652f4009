// Where a picture lies in its view, and how large.
import { clamp, type Point, type Size } from "../geometry";
import { fontSize } from "../text";

export interface Camera extends Point {
  scale: number;
}

/** The scale at which labels are 10 pixels. No picture is shown smaller unless the reader asks. */
export const readableScale = 10 / fontSize;
const largestFit = 1.35;

export function fittingScale(picture: Size, view: Size): number {
  return Math.min(largestFit, view.width / picture.width, view.height / picture.height);
}

/** Centres the picture where it fits. Where it does not, it fills the view, with its top left as near `corner` as that allows. */
export function framing(picture: Size, view: Size, leastScale: number, corner: Point): Camera {
  const scale = Math.max(leastScale, fittingScale(picture, view));
  const along = (axis: keyof Point, side: keyof Size) => {
    const spare = view[side] - picture[side] * scale;
    return spare >= 0 ? spare / 2 : clamp(corner[axis], spare, 0);
  };
  return { x: along("x", "width"), y: along("y", "height"), scale };
}

/** Which way the picture moves to show what lies beyond each edge of the view. */
export const edges = { left: { x: 1, y: 0 }, right: { x: -1, y: 0 }, top: { x: 0, y: 1 }, bottom: { x: 0, y: -1 } };
export type Edge = keyof typeof edges;

/** So many pixels of a picture's rim hold nothing but a border. */
const rim = 8;

/** The edges beyond which the picture goes on. */
export function croppedEdges(picture: Size, view: Size, { x, y, scale }: Camera): Edge[] {
  const beyond = { left: -x, right: x + picture.width * scale - view.width, top: -y, bottom: y + picture.height * scale - view.height };
  return (Object.keys(edges) as Edge[]).filter((edge) => beyond[edge] > rim);
}
