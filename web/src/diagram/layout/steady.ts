// Relates a chart to the last picture, so that an edit keeps the choices that were made for it.
import { childToward, type Flow } from "./flow";
import { bounds, type Point, type Rect, type Size } from "../geometry";
import type { Layout } from "./layout";
import type { Piece, Plan } from "./level";
import type { Box, Link, Scene } from "../scene";

/** How a picture came about. */
export interface Choices {
  plans: Map<Box, Plan>;
  /** The view that its shape was chosen for, and the `misfit` that it had then. */
  view: Size;
  misfit: number;
}

/** What the last picture says of a box of this one. */
export interface Past extends Rect {
  /** Its place among its siblings; null if it has changed parents. */
  rank: number | null;
  /** Whether an arrow joined it to a sibling. If not, its place was only where there was room. */
  linked: boolean;
  plan: Plan | undefined;
}

/** A view may grow or shrink by this factor before the picture is shaped anew. */
const mostResizing = 1.25;
/** A chart is an edit of another while they differ in so many boxes and links, or in this share. */
const mostEdited = { count: 6, share: 1 / 3 };

export function plansOf(piece: Piece): [Box, Plan][] {
  return piece.plan ? [[piece.box, piece.plan], ...piece.parts.flatMap(plansOf)] : [];
}

export function isSimilar(a: Size, b: Size): boolean {
  return Math.max(a.width / b.width, b.width / a.width, a.height / b.height, b.height / a.height) <= mostResizing;
}

/** How many times larger the picture could be shown if it had the view's shape. */
export function misfit(picture: Size, view: Size): number {
  const [across, down] = [picture.width / view.width, picture.height / view.height];
  return Math.max(across, down, 1) / Math.max(Math.sqrt(across * down), 1);
}

/** Each box's former self. A new name in the place of one that has gone is a renaming. */
export function formerBoxes(scene: Scene, previous: Layout | null): Map<Box, Box> {
  const earlier = previous?.boxes.map(({ box }) => box) ?? [];
  const ids = new Set(scene.boxes.map((box) => box.id));
  const gone = earlier.filter((box) => !ids.has(box.id));
  const former = new Map<Box, Box>();
  if (earlier[0]?.parent) former.set(scene.page, earlier[0].parent);
  for (const box of scene.boxes) {
    const home = box.parent && former.get(box.parent);
    const self =
      earlier.find((old) => old.id === box.id) ??
      gone.find((old) => old.parent === home && old.state === box.state && old.kind === box.kind);
    if (self) former.set(box, self);
    if (self && gone.includes(self)) gone.splice(gone.indexOf(self), 1);
  }
  return former;
}

export function isEdit(scene: Scene, previous: Layout, former: Map<Box, Box>): boolean {
  const boxes = scene.boxes.filter((box) => former.has(box));
  const links = scene.links.filter(({ from, to }) =>
    previous.arrows.some(({ link }) => link.from === former.get(from) && link.to === former.get(to)),
  );
  const [now, then] = [scene.boxes.length + scene.links.length, previous.boxes.length + previous.arrows.length];
  return now + then - 2 * (boxes.length + links.length) <= Math.max(mostEdited.count, mostEdited.share * then);
}

function joinsSibling({ from, to }: Link, box: Box): boolean {
  const ends = [from, to].map((end) => box.parent && childToward(box.parent, end));
  return ends.includes(box) && ends.some((end) => end && end !== box);
}

export function pastsOf(previous: Layout | null, former: Map<Box, Box>, choices?: Choices): Map<Box, Past> {
  const rects = new Map(previous?.boxes.map((placed) => [placed.box, placed]));
  return new Map(
    [...former].map(([box, old]) => {
      const { x, y, width, height } = rects.get(old) ?? { x: 0, y: 0, width: 0, height: 0 };
      const rank = box.parent && old.parent && former.get(box.parent) === old.parent ? old.parent.children.indexOf(old) : null;
      const linked = previous?.arrows.some(({ link }) => joinsSibling(link, old)) ?? false;
      return [box, { x, y, width, height, rank, linked, plan: choices?.plans.get(old) }];
    }),
  );
}

/** Where a box's middle was within its parent, or for a new parent that of the states that it encloses. */
function placeOf(box: Box, pasts: Map<Box, Past>, linked: boolean): Point | null {
  const past = pasts.get(box);
  const rects = past ? (past.rank !== null && (past.linked || !linked) ? [past] : []) : box.children.flatMap((child) => pasts.get(child) ?? []);
  if (rects.length === 0) return null;
  const { x, y, width, height } = bounds(rects);
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}

/** A child that gets its first arrow is free to go where that leads. */
export function placesOf(box: Box, pasts: Map<Box, Past>, flows: Flow[]): (Point | null)[] {
  return box.children.map((child) => placeOf(child, pasts, flows.some(({ link }) => joinsSibling(link, child))));
}

/** The children as they lay along the box's direction, so that a new arrow need not swap two. Newcomers go last. */
export function orderAsDrawn(box: Box, pasts: Map<Box, Past>): Box[] {
  const direction = pasts.get(box)?.plan?.direction;
  if (!direction) return box.children;
  const last = Number.MAX_SAFE_INTEGER;
  const along = (child: Box) => (child.kind === "dot" ? -1 : (placeOf(child, pasts, true)?.[direction === "RIGHT" ? "x" : "y"] ?? last));
  return [...box.children].sort((a, b) => along(a) - along(b));
}
