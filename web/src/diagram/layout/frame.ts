// Puts a box's border and header round its arranged children.
import { bounds, corners, type Point, type Rect, segments } from "../geometry";
import { type Contents, type Direction, type Framed, moveContents } from "./level";
import { type Box, headerOf } from "../scene";

const boxPadding = 9;
/** Leaves room for the badge on the root's corner. */
const pagePadding = 6;
/** Leaves room for an arrowhead between a label and the border. */
const arrowPadding = 14;
const far = 1e6;

/** Extends the paths that enter and leave to the given places along the direction. */
function reachBorder(contents: Contents, direction: Direction, start: number, end: number): Contents {
  const paths = new Map(contents.paths);
  const onBorder = (point: Point, place: number) =>
    direction === "RIGHT" ? { x: place, y: point.y } : { x: point.x, y: place };
  for (const [flow, path] of paths) {
    const index = contents.entering.includes(flow) ? 0 : contents.leaving.includes(flow) ? path.length - 1 : -1;
    paths.set(flow, path.map((point, at) => (at === index ? onBorder(point, at === 0 ? start : end) : point)));
  }
  return { ...contents, paths };
}

function extentOf(contents: Contents, direction: Direction): Rect {
  const solid = [...contents.boxes.values(), ...contents.labels.values()];
  const core = bounds(solid);
  const middle = direction === "RIGHT" ? core.x : core.y;
  return bounds([...solid, ...[...reachBorder(contents, direction, middle, middle).paths.values()].flat()]);
}

/** A link may meet the border anywhere, so a sidestep between the border and the contents is dropped. */
function straightened(contents: Contents, direction: Direction): Contents {
  const [axis, size] = direction === "RIGHT" ? (["x", "width"] as const) : (["y", "height"] as const);
  const core = bounds([...contents.boxes.values(), ...contents.labels.values()]);
  const outside = (point: Point) => point[axis] < core[axis] || point[axis] > core[axis] + core[size];
  const trimmed = (path: Point[]): Point[] => {
    const [, first, second, third] = path;
    return first && second && third && outside(first) && outside(second) && Math.abs(first[axis] - second[axis]) < 0.01
      ? path.slice(2)
      : path;
  };
  const paths = new Map(contents.paths);
  for (const flow of contents.entering) paths.set(flow, trimmed(corners(paths.get(flow) ?? [])));
  for (const flow of contents.leaving) paths.set(flow, trimmed(corners(paths.get(flow) ?? []).reverse()).reverse());
  return { ...contents, paths };
}

/** The header goes above the contents or, where that is smaller, into their empty top left corner. */
export function frame(box: Box, arranged: Contents, direction: Direction): Framed {
  const contents = straightened(arranged, direction);
  const header = headerOf(box);
  const extent = extentOf(contents, direction);
  const padding = box.kind === "page" ? pagePadding : boxPadding;
  const before = contents.entering.length > 0 ? arrowPadding : padding;
  const after = contents.leaving.length > 0 ? arrowPadding : padding;
  const [left, right, top, bottom] =
    direction === "RIGHT" ? [before, after, padding, padding] : [padding, padding, before, after];
  const paths = [...reachBorder(contents, direction, -far, far).paths.values()];
  const obstacles = [...contents.boxes.values(), ...contents.labels.values(), ...paths.flatMap(segments).map(bounds)];

  const placed = (above: number) => {
    const y = above - extent.y;
    const beside = obstacles.filter((obstacle) => obstacle.y + y < header.height);
    const x = Math.max(left - extent.x, ...beside.map((obstacle) => header.width - obstacle.x));
    const width = Math.max(header.width, x + extent.x + extent.width + right);
    return { x, y, width, height: Math.max(header.height, above + extent.height + bottom) };
  };
  const below = placed(Math.max(top, header.height + (box.kind === "parallel" ? 8 : 0)));
  const tucked = placed(top);
  const { x, y, width, height } =
    box.kind !== "parallel" && tucked.width * tucked.height < below.width * below.height ? tucked : below;
  const moved = moveContents(contents, { x, y });
  return { ...reachBorder(moved, direction, 0, direction === "RIGHT" ? width : height), box, direction, width, height };
}
