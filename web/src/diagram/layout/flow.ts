// Orders each box's children and points every link along that order. ELK then sees no cycle, so no
// arrow that runs backwards is led round the picture; it is drawn forwards with its head swapped.
import type { Box, Link, Scene } from "../scene";

/** A link from its earlier end to its later one. */
export interface Flow {
  link: Link;
  tail: Box;
  head: Box;
}

/** The child of `parent` that is or encloses `box`. */
export function childToward(parent: Box, box: Box): Box | null {
  let at: Box | null = box;
  while (at && at.parent !== parent) at = at.parent;
  return at;
}

/** Breadth first from the default, which keeps the layers few. */
function freshOrder(parent: Box, links: Link[]): Box[] {
  const reached = new Set<Box>();
  const isDot = (box: Box) => Number(box.kind === "dot");
  for (const start of [...parent.children].sort((a, b) => isDot(b) - isDot(a))) {
    reached.add(start);
    for (const box of reached) {
      for (const link of links) {
        const next = childToward(parent, link.from) === box && childToward(parent, link.to);
        if (next) reached.add(next);
      }
    }
  }
  return [...reached];
}

/** Children that were there before keep their order, in the places that the fresh order gives them. */
function steadyOrder(fresh: Box[], rankOf: (box: Box) => number | null): Box[] {
  const known = fresh.filter((box) => rankOf(box) !== null).sort((a, b) => (rankOf(a) ?? 0) - (rankOf(b) ?? 0));
  return fresh.map((box) => (rankOf(box) === null ? box : (known.shift() ?? box)));
}

/** Sorts the scene's children in place. `rankOf` gives a box's place among them in the last picture. */
export function sortChildren(scene: Scene, rankOf: (box: Box) => number | null): void {
  for (const parent of scene.boxes) parent.children = steadyOrder(freshOrder(parent, scene.links), rankOf);
}

/** An order in which the later half of the layers runs back beside the earlier half, so that a long chain is drawn as a U. */
export function foldedOrder(parent: Box, links: Link[]): Box[] {
  const pairs = links.map(({ from, to }) => [childToward(parent, from), childToward(parent, to)]);
  const layers = new Map<Box, number>();
  for (const child of parent.children) {
    const earlier = [...layers].filter(([other]) => pairs.some((ends) => ends.includes(child) && ends.includes(other)));
    layers.set(child, child.kind === "dot" ? -1 : Math.max(0, ...earlier.map(([, layer]) => layer + 1)));
  }
  const turn = Math.ceil(Math.max(...layers.values()) / 2);
  return [...layers].sort(([, a], [, b]) => Math.abs(turn - b) - Math.abs(turn - a)).map(([child]) => child);
}

export function flowsOf(scene: Scene, orderOf: (parent: Box) => Box[]): Flow[] {
  const backwards = new Set<Link>();
  for (const parent of scene.boxes) {
    const order = orderOf(parent);
    for (const link of scene.links) {
      const [from, to] = [childToward(parent, link.from), childToward(parent, link.to)];
      if (from && to && order.indexOf(from) > order.indexOf(to)) backwards.add(link);
    }
  }
  return scene.links.map((link) =>
    backwards.has(link) ? { link, tail: link.to, head: link.from } : { link, tail: link.from, head: link.to },
  );
}
