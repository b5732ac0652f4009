// Finds the dashed lines between the regions of a parallel state.
import type { Point, Rect } from "../geometry";

const across = { axis: "x", size: "width", other: "y", span: "height" } as const;
const down = { axis: "y", size: "height", other: "x", span: "width" } as const;
type Way = typeof across | typeof down;

const clearance = 4;
/** What a pixel away from the middle of a gap costs, beside a pixel of line that is hidden. */
const offCentreCost = 0.05;

/** The length of a cut at `place` that would run through a label or along an arrow. */
function hidden(area: Rect, { axis, size, other, span }: Way, place: number, obstacles: Rect[]): number {
  let length = 0;
  for (const obstacle of obstacles) {
    if (place < obstacle[axis] - clearance || place > obstacle[axis] + obstacle[size] + clearance) continue;
    const end = Math.min(obstacle[other] + obstacle[span], area[other] + area[span]);
    length += Math.max(0, end - Math.max(obstacle[other], area[other]));
  }
  return length;
}

/** Lines that cut `area` until each region has a cell of its own. */
export function dividers(area: Rect, regions: Rect[], obstacles: Rect[]): [Point, Point][] {
  let best: { way: Way; place: number; cost: number } | undefined;
  for (const way of [across, down]) {
    const { axis, size } = way;
    for (const next of regions) {
      const earlier = regions.filter((region) => region[axis] < next[axis]);
      if (earlier.length === 0) continue;
      const end = Math.max(...earlier.map((region) => region[axis] + region[size]));
      for (let place = end + clearance; place <= next[axis] - clearance; place += 2) {
        const cost = hidden(area, way, place, obstacles) + offCentreCost * Math.abs(place - (end + next[axis]) / 2);
        if (!best || cost < best.cost) best = { way, place, cost };
      }
    }
  }
  if (!best) return [];
  const { place, way } = best;
  const { axis, size } = way;
  const first = { ...area, [size]: place - area[axis] };
  const second = { ...area, [axis]: place, [size]: area[axis] + area[size] - place };
  return [
    [
      { x: second.x, y: second.y },
      { x: first.x + first.width, y: first.y + first.height },
    ],
    ...dividers(first, regions.filter((region) => region[axis] < place), obstacles),
    ...dividers(second, regions.filter((region) => region[axis] > place), obstacles),
  ];
}
