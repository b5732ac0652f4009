// Has ELK arrange the children of one box, whose own insides are already laid out.
import type { ElkExtendedEdge, ElkNode } from "elkjs/lib/elk-api.js";
import { elkLayout } from "./elk";
import { childToward, type Flow } from "./flow";
import { type Point, type Rect, shifted, type Size } from "../geometry";
import { type Box, type Row, rowsOf, rowWidth } from "../scene";
import { lineHeight } from "../text";

export type Direction = "RIGHT" | "DOWN";

/** `centred` gives up straight links to keep the children level with each other. */
export interface Style {
  direction: Direction;
  centred: boolean;
  /** Where labels wrap, in pixels. */
  labelWidth: number;
  /** By child. Those that have a place keep their order across the direction. */
  places?: (Point | null)[];
}

/** A style, and the `wiringOf` the box that it was used for. */
export interface Plan extends Style {
  wiring: string;
}

type Side = "NORTH" | "EAST" | "SOUTH" | "WEST";

export interface Label extends Rect {
  rows: Row[];
}

/** All that lies within a box, relative to one origin. */
export interface Contents {
  boxes: Map<Box, Rect>;
  /** From tail to head. */
  paths: Map<Flow, Point[]>;
  labels: Map<Flow, Label>;
  /** The links that come from the box's border or beyond it, and those that go there. */
  entering: Flow[];
  leaving: Flow[];
}

/** One way to draw a box. Links enter by the side where its direction starts and leave opposite. */
export interface Framed extends Contents, Size {
  box: Box;
  direction: Direction;
}

/** The same, with how it was made. A leaf has no plan. */
export interface Piece extends Framed {
  plan: Plan | null;
  parts: Piece[];
}

/** The part of a link that lies among one box's children. A null end is that box's border. */
interface Leg {
  flow: Flow;
  tail: Box | null;
  head: Box | null;
  label: Label | null;
}

export const labelPadding = { x: 3, y: 1 };
const portGap = 11;
const sides: Record<Direction, Record<"tail" | "head" | "loop", Side>> = {
  RIGHT: { tail: "EAST", head: "WEST", loop: "NORTH" },
  DOWN: { tail: "SOUTH", head: "NORTH", loop: "WEST" },
};

const options = {
  "elk.algorithm": "layered",
  "elk.edgeRouting": "ORTHOGONAL",
  "elk.spacing.nodeNode": "12",
  "elk.spacing.edgeNode": "8",
  "elk.spacing.edgeEdge": "6",
  "elk.spacing.edgeLabel": "2",
  "elk.spacing.labelNode": "6",
  "elk.spacing.nodeSelfLoop": "16",
  "elk.spacing.componentComponent": "12",
  "elk.layered.spacing.nodeNodeBetweenLayers": "12",
  "elk.layered.spacing.edgeNodeBetweenLayers": "10",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "5",
};

/** By input, so that the parts of a chart that an edit left alone are not laid out again. */
const solved = new Map<string, ElkNode>();
const mostSolved = 2000;

async function solve(graph: ElkNode): Promise<ElkNode> {
  const [only, second] = graph.children ?? [];
  if (only && !second && graph.edges?.length === 0) return graph;
  const key = JSON.stringify(graph);
  const result = solved.get(key) ?? (await elkLayout(graph));
  if (solved.size >= mostSolved) solved.clear();
  solved.set(key, result);
  return result;
}

function labelOf(flow: Flow, labelWidth: number): Label {
  const rows = rowsOf(flow.link.entries, labelWidth);
  const width = Math.max(...rows.map(rowWidth)) + 2 * labelPadding.x;
  return { x: 0, y: 0, width, height: rows.length * lineHeight + 2 * labelPadding.y, rows };
}

function legsOf(box: Box, flows: Flow[], labelWidth: number): Leg[] {
  return flows.flatMap((flow) => {
    const [tail, head] = [childToward(box, flow.tail), childToward(box, flow.head)];
    if (tail === head && !(tail === flow.tail && head === flow.head)) return [];
    // The label goes on the outermost leg.
    const outermost = (tail ?? flow.tail === box) && (head ?? flow.head === box);
    return { flow, tail, head, label: outermost && flow.link.labelled ? labelOf(flow, labelWidth) : null };
  });
}

/** What ELK's choice of layers and of their order depends on. Sizes and names are no part of it. */
export function wiringOf(box: Box, flows: Flow[]): string {
  const at = (child: Box | null) => child && box.children.indexOf(child);
  return JSON.stringify([box.children.length, legsOf(box, flows, Infinity).map(({ tail, head, label }) => [at(tail), at(head), !label])]);
}

/** The free place on a side that is nearest to `share` of the way along it. */
function freePlace(size: Size, side: Side, share: number, taken: Point[]): Point {
  const level = side === "NORTH" || side === "SOUTH";
  const length = level ? size.width : size.height;
  const at = (along: number) =>
    level ? { x: along, y: side === "NORTH" ? 0 : size.height } : { x: side === "WEST" ? 0 : size.width, y: along };
  const wanted = Math.round(length * share);
  for (let step = 0; step < length; step++) {
    for (const along of [wanted + step, wanted - step]) {
      const place = at(along);
      const clear = taken.every((other) => Math.hypot(other.x - place.x, other.y - place.y) >= portGap);
      if (clear && along >= portGap && along <= length - portGap) return place;
    }
  }
  return at(wanted);
}

function nodeOf(piece: Piece, id: string, legs: Leg[], direction: Direction): ElkNode {
  const { box, width, height } = piece;
  const ends = legs.flatMap((leg, at) =>
    (["tail", "head"] as const)
      .filter((end) => leg[end] === box)
      .map((end) => {
        const through = leg.flow[end] === box ? undefined : piece.paths.get(leg.flow)?.at(end === "tail" ? -1 : 0);
        const side = through ? sides[piece.direction][end] : sides[direction][leg.tail === leg.head ? "loop" : end];
        return { id: `${end}${at}`, side, through };
      }),
  );
  const fixed = ends.some((end) => end.through);
  if (!fixed) {
    // A plain state grows until its arrowheads have room; ELK chooses where they go.
    const room = (...among: Side[]) =>
      box.children.length > 0 || box.kind === "dot" || box.kind === "fork"
        ? 0
        : portGap * (1 + Math.max(...among.map((side) => ends.filter((end) => end.side === side).length)));
    return {
      id,
      width: Math.max(width, room("NORTH", "SOUTH")),
      height: Math.max(height, room("EAST", "WEST")),
      ports: ends.map((end) => ({ id: end.id, width: 0, height: 0, layoutOptions: { "elk.port.side": end.side } })),
      layoutOptions: { "elk.portConstraints": "FIXED_SIDE" },
    };
  }
  const taken = [...piece.paths.values()].flat();
  const ports = ends.map((end) => {
    const peers = ends.filter((other) => !other.through && other.side === end.side);
    const place = end.through ?? freePlace(piece, end.side, (peers.indexOf(end) + 1) / (peers.length + 1), taken);
    taken.push(place);
    return { id: end.id, ...place, width: 0, height: 0, layoutOptions: { "elk.port.side": end.side } };
  });
  return { id, width, height, ports, layoutOptions: { "elk.portConstraints": "FIXED_POS" } };
}

function graphOf(box: Box, pieces: Piece[], legs: Leg[], { direction, centred, places }: Style): ElkNode {
  const children = pieces.map((piece, at): ElkNode => {
    const node = nodeOf(piece, `child${at}`, legs, direction);
    const place = places?.[at];
    // Priorities add up, so the part with most states is packed first and a new state goes after it.
    const layoutOptions = { ...node.layoutOptions, "elk.priority": "1", ...(place && { "elk.position": `(${place.x},${place.y})` }) };
    return { ...node, layoutOptions };
  });
  const edges = legs.map(({ tail, head, label }, at): ElkExtendedEdge => {
    const border = (id: string, layer: string) =>
      children.push({ id, width: 0, height: 0, layoutOptions: { "elk.layered.layering.layerConstraint": layer } });
    if (!tail) border(`tail${at}`, "FIRST_SEPARATE");
    if (!head) border(`head${at}`, "LAST_SEPARATE");
    const layoutOptions = { "elk.edgeLabels.inline": String(tail !== head) };
    const labels = label ? [{ text: "label", width: label.width, height: label.height, layoutOptions }] : [];
    return { id: `leg${at}`, sources: [`tail${at}`], targets: [`head${at}`], labels };
  });
  // Packing unconnected parts could put one between a link and the border, or break a row of regions.
  const packed = box.kind !== "parallel" && children.length === pieces.length;
  const layoutOptions = {
    ...options,
    "elk.direction": direction,
    "elk.layered.nodePlacement.strategy": centred ? "SIMPLE" : "NETWORK_SIMPLEX",
    "elk.separateConnectedComponents": String(packed),
    "elk.aspectRatio": direction === "RIGHT" ? "2.5" : "1.2",
    ...(places && { "elk.layered.crossingMinimization.semiInteractive": "true", "elk.layered.thoroughness": "3" }),
  };
  return { id: "level", children, edges, layoutOptions };
}

/** Paths to and from the border stop short of it, since where it lies is not yet known. */
export async function arrange(box: Box, pieces: Piece[], flows: Flow[], style: Style): Promise<Contents> {
  const legs = legsOf(box, flows, style.labelWidth);
  const graph = await solve(graphOf(box, pieces, legs, style));
  const contents: Contents = { boxes: new Map(), paths: new Map(), labels: new Map(), entering: [], leaving: [] };
  const inner = new Map<Box | null, Map<Flow, Point[]>>();
  for (const [at, piece] of pieces.entries()) {
    const { x = 0, y = 0, width = 0, height = 0 } = graph.children?.[at] ?? {};
    const moved = moveContents(piece, { x, y });
    contents.boxes.set(piece.box, { x, y, width, height });
    moved.boxes.forEach((rect, key) => contents.boxes.set(key, rect));
    moved.labels.forEach((label, key) => contents.labels.set(key, label));
    moved.paths.forEach((path, key) => contents.paths.set(key, path));
    inner.set(piece.box, moved.paths);
  }
  for (const [at, { flow, tail, head, label }] of legs.entries()) {
    const edge = graph.edges?.[at];
    const route = (edge?.sections ?? []).flatMap((part) => [part.startPoint, ...(part.bendPoints ?? []), part.endPoint]);
    contents.paths.set(flow, [...(inner.get(tail)?.get(flow) ?? []), ...route, ...(inner.get(head)?.get(flow) ?? [])]);
    if (label) contents.labels.set(flow, { ...label, x: edge?.labels?.[0]?.x ?? 0, y: edge?.labels?.[0]?.y ?? 0 });
    if (!tail) contents.entering.push(flow);
    if (!head) contents.leaving.push(flow);
  }
  return contents;
}

export function moveContents(contents: Contents, by: Point): Contents {
  const each = <Key, Value>(map: Map<Key, Value>, move: (value: Value) => Value) =>
    new Map([...map].map(([key, value]) => [key, move(value)]));
  return {
    ...contents,
    boxes: each(contents.boxes, (rect) => shifted(rect, by)),
    labels: each(contents.labels, (label) => shifted(label, by)),
    paths: each(contents.paths, (path) => path.map((point) => shifted(point, by))),
  };
}
