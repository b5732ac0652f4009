// What is dragged to make an arrow or to move its end, and the line or rectangle that a drag draws.
import { arrowPaths, bounds, centreOf, contains, distance, nearestIn, type Point } from "../../diagram/geometry";
import type { Layout, PlacedBox } from "../../diagram/layout/layout";
import type { Aimed, Dragged } from "./drops";
import type { CanvasModel } from "./model";
import { arrowsOf, headOf, stateNamed } from "./picking";
import { isOrdinary } from "./queries";

function handleOf({ x, y, width, height }: PlacedBox): Point {
  return { x: x + width + 3, y: y + Math.min(height / 2, 22) };
}

/** The hovered state has a handle, and for a finger's sake so has the selected one. */
export function Handles({ canvas, layout, hovered }: { canvas: CanvasModel; layout: Layout; hovered: string | null }) {
  const { states, transition } = canvas.editor.selection;
  const handle = (at: Point, dragged: Aimed, help: string) => {
    const press = (event: PointerEvent) => {
      if (event.button !== 0 || !event.isPrimary) return;
      event.stopPropagation();
      canvas.startDrag(event, dragged, () => canvas.ask({ kind: "aim", dragged }));
    };
    const name = dragged.kind === "arrow" ? dragged.source : undefined;
    return (
      // Keeps its size on the screen when the picture is small.
      <g
        key={name ?? help}
        class="handle"
        transform={`translate(${at.x} ${at.y}) scale(${Math.max(0.85, 1 / canvas.camera.scale)})`}
        data-handle={name}
        data-end={dragged.kind === "end" ? dragged.end : undefined}
        onPointerDown={press}
      >
        <title>{help}</title>
        <circle class="handle-reach" r={12} />
        <circle class="handle-knob" r={name === undefined ? 5 : 8} />
        {name !== undefined && <path d="M-4 0h7.5M.5-3.2 3.7 0 .5 3.2" />}
      </g>
    );
  };
  const sources = [...new Set([hovered, states.length === 1 ? states[0] : null])].flatMap((name) => stateNamed(layout, name) ?? []);
  const [arrow, ...branches] = canvas.pending ? [] : arrowsOf(layout, transition);
  return (
    // Hidden and not removed, since a finger's events go to the element that it first touched.
    <g visibility={canvas.drag || canvas.prompt ? "hidden" : undefined}>
      {sources.filter(({ box }) => isOrdinary(box)).map((placed) => handle(handleOf(placed), { kind: "arrow", source: placed.box.name }, "Drag to a state to connect them"))}
      {arrow && transition !== null && branches.length === 0 && (
        <>
          {handle(arrow.points[0]!, { kind: "end", transition, end: "source" }, "Drag to another source")}
          {handle(arrow.points.at(-1)!, { kind: "end", transition, end: "target" }, "Drag to another target")}
        </>
      )}
    </g>
  );
}

function Thread({ from, to }: { from: Point; to: Point }) {
  const { shaft, head } = arrowPaths([from, to], 9);
  return distance(from, to) < 10 ? null : (
    <g class="thread">
      <path class="thread-shaft" d={shaft} />
      <path d={head} />
    </g>
  );
}

export function DragOutline({ canvas, layout }: { canvas: CanvasModel; layout: Layout }) {
  const { drag, prompt, toPicture } = canvas;
  if (drag?.dragged.kind === "rectangle") return <rect class="rubber" {...bounds([drag.from, drag.to].map(toPicture))} rx={8} />;
  const asked = prompt?.kind === "connect" ? prompt.ends : null;
  const dragged: Dragged | null = drag?.dragged ?? (asked ? { kind: "arrow", source: asked.source } : canvas.aimed);
  const target = stateNamed(layout, asked ? asked.target : canvas.cursor);
  const tip = drag ? toPicture(drag.to) : prompt?.kind === "connect" ? toPicture(prompt.at) : target && centreOf(headOf(target));
  if (!tip) return null;
  const source = dragged?.kind === "arrow" && stateNamed(layout, dragged.source);
  if (source) return <Thread from={contains(source, tip) ? handleOf(source) : nearestIn(source, tip)} to={tip} />;
  const points = dragged?.kind === "end" && arrowsOf(layout, dragged.transition)[0]?.points;
  if (!points) return null;
  return dragged.end === "target" ? <Thread from={points[0]!} to={tip} /> : <Thread from={tip} to={points.at(-1)!} />;
}
