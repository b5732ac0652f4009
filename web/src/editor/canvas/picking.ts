// Finds states and transitions in a layout: under a point, inside a rectangle, or next in a direction.
import { bounds, centreOf, clamp, contains, distance, grown, type Point, type Rect, segments, shifted } from "../../diagram/geometry";
import type { Arrow, Layout, PlacedBox } from "../../diagram/layout/layout";
import { labelPadding } from "../../diagram/layout/level";
import { bodyOf, headerOf, inset, type Row, rowWidth, titleHeight } from "../../diagram/scene";
import { lineHeight } from "../../diagram/text";

/** How near an arrow a point must be to pick it. */
const arrowReach = 5;

/** Parents come before their children. */
export const statesOf = (layout: Layout) => layout.boxes.filter(({ box }) => box.state >= 0);

export const stateNamed = (layout: Layout, name: string | null | undefined) => statesOf(layout).find(({ box }) => box.name === name);

/** The innermost. */
export const stateAt = (layout: Layout, point: Point) => statesOf(layout).findLast((placed) => contains(grown(placed, 2), point));

/** The part that stands for the state itself, and not for the room inside it. */
export function headOf(placed: PlacedBox): Rect {
  const { x, y, width, height } = placed.box.children.length === 0 ? placed : { ...placed, ...headerOf(placed.box) };
  return { x, y, width, height };
}

/** Each written row of a transition: on an arrow's label or, if it has no target, in its state. */
function transitionRows(layout: Layout): (Rect & { transition: number })[] {
  const placed = (rows: Row[], { x, y }: Point) =>
    rows.map((row, at) => ({ x: x - 3, y: y + at * lineHeight, width: rowWidth(row) + 6, height: lineHeight, transition: row.transition }));
  return [
    ...statesOf(layout).flatMap((state) => placed(bodyOf(state.box), shifted(state, { x: inset, y: titleHeight }))),
    ...layout.arrows.flatMap(({ label }) => (label ? placed(label.rows, shifted(label, labelPadding)) : [])),
  ].filter(({ transition }) => transition >= 0);
}

export function labelOf(layout: Layout, transition: number | null): Rect | null {
  const rows = transitionRows(layout).filter((row) => row.transition === transition);
  return rows.length > 0 ? bounds(rows) : null;
}

export function arrowsOf(layout: Layout, transition: number | null): Arrow[] {
  return layout.arrows.filter(({ link }) => link.entries.some((entry) => entry.transition === transition));
}

function distanceToSegment(point: Point, [a, b]: [Point, Point]): number {
  const along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / (distance(a, b) ** 2 || 1);
  const share = clamp(along, 0, 1);
  return distance(point, { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
}

function least<T>(things: T[], cost: (thing: T) => number): T | undefined {
  const costs = things.map(cost);
  const lowest = Math.min(...costs);
  return lowest === Infinity ? undefined : things[costs.indexOf(lowest)];
}

/** An arrow that stands for several transitions gives its first. */
export function transitionAt(layout: Layout, point: Point): number | null {
  const row = transitionRows(layout).find((rect) => contains(grown(rect, 1), point));
  if (row) return row.transition;
  const arrow = least(layout.arrows, ({ points }) => {
    const gap = Math.min(...segments(points).map((segment) => distanceToSegment(point, segment)));
    return gap <= arrowReach ? gap : Infinity;
  });
  return arrow?.link.entries.find(({ transition }) => transition >= 0)?.transition ?? null;
}

/** The outermost siblings that the rectangle holds, give or take a clipped edge. Never the root. */
export function siblingsIn(layout: Layout, rectangle: Rect): string[] {
  const depth = ({ box }: Pick<PlacedBox, "box">): number => (box.parent ? 1 + depth({ box: box.parent }) : 0);
  const held = statesOf(layout).filter((placed) => placed.box.state > 0 && contains(rectangle, grown(placed, -6)));
  const parent = least(held, depth)?.box.parent;
  return held.filter(({ box }) => box.parent === parent).map(({ box }) => box.name);
}

/** The state whose name is next in that direction. Straight ahead counts as nearer than aslant. */
export function stateTowards(layout: Layout, from: Point, direction: Point): string | undefined {
  return least(statesOf(layout), (placed) => {
    const { x, y } = shifted(centreOf(headOf(placed)), { x: -from.x, y: -from.y });
    const [ahead, aside] = [x * direction.x + y * direction.y, Math.abs(x * direction.y - y * direction.x)];
    return ahead > 1 ? ahead + 2 * aside + (aside > 2 * ahead ? 1000 : 0) : Infinity;
  })?.box.name;
}
