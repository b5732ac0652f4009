// Lays a chart out from the leaves up. Each box is tried in both directions and offers its parent a
// wide, a middling and a tall drawing of itself; the root takes what best fits the view. After an
// edit there is no such search: each box is drawn as it was last time, which is quick and steady.
import type { Chart, Difference } from "../../documents";
import { fittingScale } from "../viewport/camera";
import { dividers } from "./dividers";
import { type Flow, flowsOf, foldedOrder, sortChildren } from "./flow";
import { frame } from "./frame";
import { bounds, corners, distance, overlaps, type Point, segments, type Size } from "../geometry";
import type { Arrow, Layout, PlacedBox } from "./layout";
import { arrange, type Piece, type Plan, type Style, wiringOf } from "./level";
import { type Box, headerOf, type Scene, sceneOf } from "../scene";
import { takeShortcuts } from "./shortcuts";
import { type Choices, formerBoxes, isEdit, isSimilar, misfit, orderAsDrawn, type Past, pastsOf, placesOf, plansOf } from "./steady";

interface Search {
  flows: Flow[];
  view: Size;
  before: Map<Box, Past>;
  /** Whether a box must keep the direction that it had. */
  held: (box: Box) => boolean;
  /** Whether to try other widths of labels too. */
  cramped: boolean;
  signal: AbortSignal | undefined;
}

/** The shapes that a box is drawn for, as multiples of the view's aspect ratio. */
const stretches = [1, 3, 1 / 3];
/**
 * What one of each costs, beside a pixel of the side of the view that a piece needs. The root's side
 * counts for more, since it alone decides how small the text gets.
 */
const weights = { rootSide: 4, area: 0.3, arrowLength: 0.02, corner: 2, movement: 0.9, crossedLabel: 1000 };

/** Where labels wrap, in pixels. The first is usual. */
const labelWidths = [110, 64, 220];
/** A picture that fits at this scale is not compacted. Nor is one with more links, as that takes up to six times the work. */
const comfortableScale = 0.95;
const mostCompactedLinks = 24;

/** How much worse edits may make a picture's `misfit` before the boxes within the root may turn. */
const mostDrift = 1.3;

const choicesOf = new WeakMap<Layout, Choices>();

/** How far the piece's states lie from where they were within it, on average. */
function movement(piece: Piece, before: Map<Box, Past>): number {
  const origin = before.get(piece.box) ?? { x: 0, y: 0 };
  const moves = [...piece.boxes].flatMap(([box, now]) => {
    const then = before.get(box);
    return then ? distance(now, { x: then.x - origin.x, y: then.y - origin.y }) : [];
  });
  return moves.reduce((sum, move) => sum + move, 0) / (moves.length || 1);
}

/** ELK may put a label between a box and the turn of a link that leaves by the box's flank. */
function crossedLabels({ labels, paths }: Piece): number {
  const strokes = [...paths].flatMap(([flow, path]) => segments(path).map((ends) => ({ flow, rect: bounds(ends) })));
  return [...labels].filter(([own, label]) => strokes.some(({ flow, rect }) => flow !== own && overlaps(rect, label))).length;
}

function isWhole(box: Box): boolean {
  return box.kind === "page" || box.parent?.kind === "page";
}

function cost(piece: Piece, stretch: number, { view, before }: Search): number {
  const skew = Math.sqrt((stretch * view.width) / view.height);
  // Once the whole picture fits at full size, a better shape gains nothing.
  const whole = isWhole(piece.box);
  const enough = whole ? Math.sqrt(view.width * view.height) : 0;
  const strokes = [...piece.paths.values()].map(corners).flatMap(segments);
  const length = strokes.reduce((sum, [a, b]) => sum + distance(a, b), 0);
  return (
    (whole ? weights.rootSide : 1) * Math.max(piece.width / skew, piece.height * skew, enough) +
    weights.area * Math.sqrt(piece.width * piece.height) +
    weights.arrowLength * length +
    weights.corner * strokes.length +
    weights.crossedLabel * crossedLabels(piece) +
    weights.movement * movement(piece, before)
  );
}

/** Straight links between large children would set them out as a staircase. */
function stylesFor(box: Box, { before, held, cramped }: Search): Style[] {
  const large = box.children.filter((child) => child.children.length > 0).length;
  const centrings = box.kind !== "page" && large > 0 ? [false, true] : [false];
  const plan = held(box) && before.get(box)?.plan;
  const directions = plan ? [plan.direction] : (["RIGHT", "DOWN"] as const);
  const widths = cramped ? labelWidths : labelWidths.slice(0, 1);
  return centrings.flatMap((centred) => directions.flatMap((direction) => widths.map((labelWidth) => ({ direction, centred, labelWidth }))));
}

function leafOf(box: Box): Piece {
  const empty = { boxes: new Map(), paths: new Map(), labels: new Map(), entering: [], leaving: [] };
  return { ...empty, ...headerOf(box), box, direction: "RIGHT", plan: null, parts: [] };
}

async function pieceOf(box: Box, parts: Piece[], style: Style, { flows, signal }: Search): Promise<Piece> {
  signal?.throwIfAborted();
  const plan: Plan = { ...style, wiring: wiringOf(box, flows) };
  return { ...frame(box, await arrange(box, parts, flows, style), style.direction), plan, parts };
}

function cheapest(tried: Piece[], stretch: number, search: Search): Piece {
  const costed = tried.map((piece) => ({ piece, cost: cost(piece, stretch, search) }));
  return costed.reduce((best, next) => (next.cost < best.cost ? next : best)).piece;
}

/** The best drawing of a box for each of `stretches`. */
async function piecesOf(box: Box, search: Search): Promise<Piece[]> {
  if (box.children.length === 0) return Array<Piece>(stretches.length).fill(leafOf(box));
  const offers: Piece[][] = [];
  for (const child of box.children) offers.push(await piecesOf(child, search));
  const tried: Piece[] = [];
  for (const shape of stretches.keys()) {
    const children = offers.flatMap((offer) => offer[shape] ?? []);
    if (shape > 0 && children.every((child, at) => child === offers[at]?.[0])) continue;
    for (const style of stylesFor(box, search)) tried.push(await pieceOf(box, children, style, search));
  }
  return stretches.map((stretch) => cheapest(tried, stretch, search));
}

/** A box drawn by its last plan. Others are tried only if it has none, or that puts an arrow through a label. */
async function steadyPieceOf(box: Box, search: Search): Promise<Piece> {
  if (box.children.length === 0) return leafOf(box);
  const parts: Piece[] = [];
  for (const child of box.children) parts.push(await steadyPieceOf(child, search));
  const tried: Piece[] = [];
  const plan = search.before.get(box)?.plan;
  if (plan) {
    const rewired = plan.wiring !== wiringOf(box, search.flows);
    const piece = await pieceOf(box, parts, rewired ? { ...plan, places: placesOf(box, search.before, search.flows) } : plan, search);
    if (crossedLabels(piece) <= parts.reduce((sum, part) => sum + crossedLabels(part), 0)) return piece;
    tried.push(piece);
  }
  for (const style of stylesFor(box, search)) tried.push(await pieceOf(box, parts, style, search));
  return cheapest(tried, 1, search);
}

/** `last` is given if the chart is an edit of the one that those choices were made for. */
async function pageOf(box: Box, search: Search, last: Choices | undefined): Promise<[Piece, Choices]> {
  const { view } = search;
  if (last) {
    const page = await steadyPieceOf(box, { ...search, held: () => true });
    if (misfit(page, view) <= mostDrift * last.misfit) return [page, { ...last, plans: new Map(plansOf(page)) }];
  }
  const page = cheapest(await piecesOf(box, last ? { ...search, held: isWhole } : search), 1, search);
  return [page, { plans: new Map(plansOf(page)), view, misfit: misfit(page, view) }];
}

/** For a picture that is too large for its view, tries other widths of labels, and then folding its chains too. */
async function compacted(scene: Scene, search: Search, plain: [Piece, Choices]): Promise<[Piece, Choices]> {
  if (scene.links.length > mostCompactedLinks) return plain;
  let best = plain;
  for (const flows of [search.flows, flowsOf(scene, (box) => foldedOrder(box, scene.links))]) {
    if (fittingScale(best[0], search.view) >= comfortableScale) break;
    const other = await pageOf(scene.page, { ...search, flows, cramped: true }, undefined);
    if (cost(other[0], 1, search) < cost(best[0], 1, search)) best = other;
  }
  return best;
}

function dividersOf(placed: PlacedBox, boxes: PlacedBox[], arrows: Arrow[]): [Point, Point][] {
  const regions = boxes.filter(({ box }) => box.parent === placed.box && ["normal", "parallel"].includes(box.kind));
  const top = headerOf(placed.box).height;
  const obstacles = arrows.flatMap(({ label, points }) => [...(label ? [label] : []), ...segments(points).map(bounds)]);
  return dividers({ ...placed, y: placed.y + top, height: placed.height - top }, regions, obstacles);
}

export interface LayoutOptions {
  /** The room that the picture should fit. */
  view: Size;
  /** What it removed is given room too. */
  difference?: Difference | null;
  /** A picture to stay close to, unless it was made for quite another view. */
  previous?: Layout | null;
  signal?: AbortSignal;
}

export async function layOut(chart: Chart, { view, difference, previous, signal }: LayoutOptions): Promise<Layout> {
  const scene = sceneOf(chart, difference);
  const last = previous ? choicesOf.get(previous) : undefined;
  const guide = previous && last && isSimilar(last.view, view) ? previous : null;
  const former = formerBoxes(scene, guide);
  const before = pastsOf(guide, former, last);
  const edited = guide !== null && isEdit(scene, guide, former);
  sortChildren(scene, (box) => before.get(box)?.rank ?? null);
  const flows = flowsOf(scene, (box) => (edited ? orderAsDrawn(box, before) : box.children));
  const search = { flows, view, before, held: () => false, cramped: false, signal };
  const plain = await pageOf(scene.page, search, edited ? last : undefined);
  const [page, choices] = edited ? plain : await compacted(scene, search, plain);
  const boxes = scene.boxes.flatMap((box): PlacedBox[] => {
    const rect = page.boxes.get(box);
    return rect ? [{ ...rect, box, dividers: [] }] : [];
  });
  const routes = new Map([...page.paths].map((route) => [route[0].link, route]));
  const arrows = scene.links.map((link) => {
    const [flow, path] = routes.get(link)!;
    const points = corners(path);
    if (flow.tail !== link.from) points.reverse();
    return { link, points, label: page.labels.get(flow) ?? null };
  });
  takeShortcuts(arrows, boxes);
  for (const placed of boxes) if (placed.box.kind === "parallel") placed.dividers = dividersOf(placed, boxes, arrows);
  const layout = { width: page.width, height: page.height, boxes, arrows };
  choicesOf.set(layout, choices);
  return layout;
}
