// Shortens the detours that come of laying out one box at a time, where a link must leave each box
// by a given side. Only arrows change: boxes and labels stay where they are.
import { bounds, corners, distance, grown, overlaps, type Point, type Rect, segments } from "../geometry";
import type { Arrow, PlacedBox } from "./layout";
import { type Box, headerOf } from "../scene";

const clearance = 6;
/** The least run between a turn and a border, which an arrowhead needs. */
const approach = 12;
/** In pixels of length. */
const costs = { corner: 22, crossing: 30 };

/** What one arrow must keep off, may only cross at right angles, and must stay within. */
interface Obstacles {
  solids: Rect[];
  lines: Rect[];
  limit: Rect;
}

function encloses(outer: Box, inner: Box | null): boolean {
  return inner !== null && (inner === outer || encloses(outer, inner.parent));
}

function sidesOf(rect: Rect): Rect[] {
  const [level, upright] = [{ ...rect, height: 0 }, { ...rect, width: 0 }];
  return [level, { ...level, y: rect.y + rect.height }, upright, { ...upright, x: rect.x + rect.width }];
}

function plainCost(path: Point[]): number {
  return segments(path).reduce((sum, [a, b]) => sum + distance(a, b) + costs.corner, 0);
}

function crossings(path: Point[], { lines }: Obstacles): number {
  return segments(path)
    .map(bounds)
    .reduce((sum, stroke) => sum + lines.filter((line) => overlaps(stroke, line)).length, 0);
}

function isClear(path: Point[], goal: Rect, { solids, lines, limit }: Obstacles): boolean {
  return segments(path).every((ends, at) => {
    const stroke = bounds(ends);
    const last = at === path.length - 2;
    const lane = grown(stroke, clearance);
    const alongside = (line: Rect) => line.width > line.height === stroke.width > stroke.height && overlaps(lane, line);
    return (
      overlaps(bounds([ends[1]]), limit) &&
      !overlaps(last ? stroke : grown(stroke, approach - 1), goal) &&
      !solids.some((solid) => overlaps(lane, solid)) &&
      !lines.some(alongside)
    );
  });
}

/** Ways from a point to the sides of a box that face it, with up to two turns. */
function* waysTo(from: Point, goal: Rect): Generator<Point[]> {
  for (const [axis, size, other, span] of [["x", "width", "y", "height"], ["y", "height", "x", "width"]] as const) {
    const side = from[axis] < goal[axis] ? goal[axis] : goal[axis] + goal[size];
    const room = Math.max(goal[axis] - from[axis], from[axis] - goal[axis] - goal[size]) - approach;
    const at = (along: number, across: number): Point => (axis === "x" ? { x: along, y: across } : { x: across, y: along });
    const spots = [0.5, 0.3, 0.7].map((share) => Math.round(goal[other] + goal[span] * share));
    if (Math.abs(from[other] - goal[other] - goal[span] / 2) <= goal[span] / 2 - 9) spots.unshift(from[other]);
    for (const spot of spots) {
      for (let run = 0; run <= room; run += Math.max(8, room / 12)) {
        const turn = from[axis] + Math.sign(side - from[axis]) * Math.round(run);
        yield corners([from, at(turn, from[other]), at(turn, spot), at(side, spot)]);
      }
    }
  }
}

function turnsBack(path: Point[]): boolean {
  const level = segments(path).map(([a, b]) => Math.abs(a.x - b.x) > Math.abs(a.y - b.y));
  return level.some((way, at) => way === level[at + 1]);
}

function within({ solids, lines, limit }: Obstacles, area: Rect): Obstacles {
  return { solids: solids.filter((solid) => overlaps(solid, area)), lines: lines.filter((line) => overlaps(line, area)), limit };
}

/** The cheapest path that starts as `path` does and ends on `goal`. */
function shortened(path: Point[], goal: Rect, obstacles: Obstacles): Point[] {
  let best = path;
  let least = plainCost(path) + costs.crossing * crossings(path, obstacles) - costs.corner / 2;
  for (const [at, from] of path.slice(0, -1).entries()) {
    if (at === 0) continue;
    const nearby = within(obstacles, grown(bounds([from, goal]), clearance + 1));
    for (const way of waysTo(from, goal)) {
      if (!isClear(way, goal, nearby)) continue;
      const whole = corners([...path.slice(0, at), ...way]);
      if (plainCost(whole) >= least || turnsBack(whole)) continue;
      const cost = plainCost(whole) + costs.crossing * crossings(whole, obstacles);
      if (cost < least) [best, least] = [whole, cost];
    }
  }
  return best;
}

function obstaclesOf(arrow: Arrow, goal: Box, arrows: Arrow[], boxes: PlacedBox[]): Obstacles | null {
  const { from, to } = arrow.link;
  const around = boxes.filter(({ box }) => box !== goal && (encloses(box, from.parent) || encloses(box, to.parent)));
  const home = around.findLast(({ box }) => encloses(box, from) && encloses(box, to));
  if (!home) return null;
  const headers = around.map((placed) => ({ ...placed, ...headerOf(placed.box) }));
  const rules = around.filter(({ box }) => box.kind === "parallel").map((placed) => {
    return { ...placed, y: placed.y + headerOf(placed.box).height, height: 0 };
  });
  const strangers = boxes.filter((placed) => placed.box !== goal && !around.includes(placed));
  const strokes = arrows.filter((other) => other !== arrow).flatMap((other) => segments(other.points).map(bounds));
  return {
    solids: [...headers, ...strangers, ...arrows.flatMap((other) => other.label ?? [])],
    lines: [...around.flatMap(sidesOf), ...rules, ...strokes],
    limit: home,
  };
}

/** Reroutes, in place, the parts of each arrow between its label and its ends. */
export function takeShortcuts(arrows: Arrow[], boxes: PlacedBox[]): void {
  for (const arrow of arrows) {
    const { label, link } = arrow;
    if (!label || link.from === link.to) continue;
    // Each pass treats the last end and then turns the arrow round, so two leave it as it was.
    for (const [goal, start] of [[link.to, link.from], [link.from, link.to]] as const) {
      const { points } = arrow;
      const labelled = segments(points).findLastIndex((ends) => overlaps(bounds(ends), label));
      const rect = boxes.find(({ box }) => box === goal);
      const winding = labelled >= 0 && points.length - labelled >= 4 && !encloses(goal, start);
      const obstacles = winding && obstaclesOf(arrow, goal, arrows, boxes);
      if (rect && obstacles) {
        const kept = points.slice(0, labelled);
        obstacles.lines.push(...segments(points.slice(0, labelled + 1)).map(bounds));
        arrow.points = [...kept, ...shortened(points.slice(labelled), rect, obstacles)];
      }
      arrow.points.reverse();
    }
  }
}
