// The canvas's own state: the picture, the camera, and the gesture or question that is under way.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { centreOf, contains, type Point, shifted } from "../../diagram/geometry";
import type { Layout } from "../../diagram/layout/layout";
import { useLayout } from "../../diagram/layout/useLayout";
import { useViewport } from "../../diagram/viewport/useViewport";
import type { Difference } from "../../documents";
import { useSize } from "../../page/hooks";
import type { Parsed } from "../api";
import type { EditorModel } from "../model";
import { followed } from "../selection";
import { type Aimed, type Drop, dropAt, dropOn, type Ends } from "./drops";
import { headOf, labelOf, stateNamed } from "./picking";
import { indexOf } from "./queries";
import { type Drag, useDrag } from "./useDrag";

/** What the user is being asked. */
export type Prompt =
  | { kind: "aim"; dragged: Aimed }
  | { kind: "rename"; state: string }
  | { kind: "connect"; ends: Ends; at: Point }
  | { kind: "trigger"; transition: number; at: Point }
  | { kind: "mutate" | "keys" };

export type CanvasModel = ReturnType<typeof useCanvasModel>;

const emptyRoot = { width: 400, height: 230 };
/** Kept clear round the picture: room for handles, and to start a rectangle or drop a state. */
const margin = 10;

export const isEmpty = (layout: Layout) => layout.boxes.length === 1 && layout.arrows.length === 0;

/** A root that holds nothing is drawn large enough to drop things in. */
function roomy(layout: Layout): Layout {
  const root = layout.boxes[0];
  if (!root || !isEmpty(layout)) return layout;
  const [width, height] = [Math.max(root.width, emptyRoot.width), root.height + emptyRoot.height];
  return { ...layout, width: width + 2 * root.x, height: height + 2 * root.y, boxes: [{ ...root, width, height }] };
}

function stillApplies(prompt: Prompt, before: Parsed, after: Parsed): boolean {
  const about = prompt.kind === "aim" ? prompt.dragged : prompt.kind === "connect" ? prompt.ends : prompt;
  if ("transition" in about) return followed({ states: [], transition: about.transition }, before, after).transition === about.transition;
  const states = "states" in about ? about.states : "state" in about ? [about.state] : "target" in about ? [about.source, about.target] : "source" in about ? [about.source] : [];
  return states.every((state) => state === null || indexOf(after, state) >= 0);
}

export function useCanvasModel(editor: EditorModel, chart: Parsed, difference: Difference | null) {
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  const { drawing, pending, error } = useLayout({ chart, difference, palette: editor.session.palette, name: "chart" }, size);
  const layout = useMemo(() => drawing && roomy(drawing.layout), [drawing?.layout]);
  const viewport = useViewport(element, layout && { width: layout.width + 2 * margin, height: layout.height + 2 * margin }, size);
  const { scale } = viewport.camera;
  const camera = shifted(viewport.camera, { x: margin * scale, y: margin * scale });
  const [prompt, ask] = useState<Prompt | null>(null);
  /** The state that the keyboard is on, while that is not the last one selected. */
  const [strayCursor, setCursor] = useState<string | null>(null);
  const { selection } = editor;
  const cursor = strayCursor ?? selection.states.at(-1) ?? null;

  const frame = () => element.current?.getBoundingClientRect() ?? new DOMRect();
  const toPicture = ({ x, y }: Point): Point => ({ x: (x - frame().x - camera.x) / scale, y: (y - frame().y - camera.y) / scale });
  const toWindow = ({ x, y }: Point): Point => ({ x: frame().x + camera.x + x * scale, y: frame().y + camera.y + y * scale });
  const partOf = (state: string | null, transition: number | null) => {
    const placed = layout && stateNamed(layout, state);
    return placed ? headOf(placed) : layout && labelOf(layout, transition);
  };
  /** Where in the window to open a menu about a state or a transition. */
  const placeOf = (state: string | null, transition: number | null = null): Point => {
    const part = partOf(state, transition);
    return part ? toWindow({ x: centreOf(part).x, y: part.y + part.height }) : centreOf(frame());
  };
  const focus = () => element.current?.focus({ preventScroll: true });
  const choose = (states: string[], transition: number | null = null) => {
    setCursor(null);
    editor.select({ states, transition });
  };
  const toggle = (state: string) => choose(selection.states.includes(state) ? selection.states.filter((other) => other !== state) : [...selection.states, state]);
  const dismiss = () => {
    ask(null);
    setCursor(null);
  };

  const perform = (drop: Drop | null, at: Point) => {
    dismiss();
    focus();
    if (!drop) return;
    if ("edit" in drop.effect) void editor.apply(drop.effect.edit);
    else if ("select" in drop.effect) choose(drop.effect.select);
    else ask({ kind: "connect", ends: drop.effect.connect, at });
  };
  const dropOf = ({ dragged, from, to }: Drag) =>
    layout && (dragged.kind === "rectangle" || contains(frame(), to)) ? dropAt(chart, layout, dragged, toPicture(from), toPicture(to)) : null;
  const { drag, start: startDrag } = useDrag((ended) => perform(dropOf(ended), ended.to));
  const aimed = prompt?.kind === "aim" ? prompt.dragged : null;
  const drop = drag ? dropOf(drag) : aimed && cursor !== null ? dropOn(chart, aimed, cursor) : null;

  // The chart of a text that was just typed may arrive at any moment, and an undo can take away the
  // part that a question was about. Only that ends the question.
  const lastChart = useRef(chart);
  useLayoutEffect(() => {
    const before = lastChart.current;
    lastChart.current = chart;
    ask((asked) => (asked && stillApplies(asked, before, chart) ? asked : null));
    setCursor((state) => (indexOf(chart, state) < 0 ? null : state));
  }, [chart]);
  useLayoutEffect(() => {
    const part = partOf(cursor, selection.transition);
    if (part && !pending && !drag) viewport.reveal(shifted(part, { x: margin, y: margin }));
  }, [cursor, selection.transition, layout]);

  return {
    ...{ editor, chart, element, drawing, layout, pending, error, viewport, camera, toPicture, partOf, placeOf, focus },
    ...{ prompt, ask, dismiss, cursor, strayCursor, setCursor, choose, toggle, drag, startDrag, aimed, drop, perform },
  };
}
