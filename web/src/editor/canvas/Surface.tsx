// The picture that is drawn on, and what the pointer does to it.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { centreOf, contains, grown } from "../../diagram/geometry";
import type { PlacedBox } from "../../diagram/layout/layout";
import { Picture } from "../../diagram/drawing/Picture";
import { classes } from "../../diagram/props";
import type { Problem } from "../api";
import type { Highlights } from "../highlights";
import { dropOn } from "./drops";
import { Handles, DragOutline } from "./Handles";
import { Glows, Marks, TransitionGlow } from "./Marks";
import { type CanvasModel, isEmpty } from "./model";
import { headOf, stateAt, stateNamed, transitionAt } from "./picking";
import { indexOf, isBroken } from "./queries";
import { pointOf } from "./useDrag";

function Rename({ canvas, placed }: { canvas: CanvasModel; placed: PlacedBox }) {
  const input = useRef<HTMLInputElement>(null);
  const finished = useRef(false);
  useLayoutEffect(() => {
    input.current!.focus({ preventScroll: true });
    input.current!.select();
  }, []);
  const state = placed.box.name;
  const finish = (name: string) => {
    if (finished.current) return;
    finished.current = true;
    canvas.dismiss();
    if (name !== "" && name !== state) void canvas.editor.apply({ op: "rename", state, name });
  };
  const { x, y, scale } = canvas.camera;
  return (
    <input
      ref={input}
      type="text"
      class="rename"
      aria-label="New name"
      defaultValue={state}
      spellcheck={false}
      style={{ left: x + (placed.x + 3) * scale, top: y + (placed.y + 14) * scale, width: Math.max(120, (headOf(placed).width - 6) * scale), fontSize: Math.max(12, 13 * scale) }}
      onBlur={(event) => finish(event.currentTarget.value.trim())}
      onKeyDown={(event) => {
        if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
        event.preventDefault();
        finish(event.key === "Enter" ? event.currentTarget.value.trim() : state);
        canvas.focus();
      }}
    />
  );
}

interface Hit {
  state: string | null;
  transition: number | null;
  /** Whether a drag from here carries the state. */
  grip: boolean;
}

const nothing: Hit = { state: null, transition: null, grip: false };

function usePointer(canvas: CanvasModel) {
  const { layout, viewport, editor, aimed } = canvas;
  const [hover, setHover] = useState(nothing);
  const panning = useRef(false);
  const hitBy = (event: MouseEvent): Hit => {
    if (!layout) return nothing;
    const point = canvas.toPicture(pointOf(event));
    const placed = stateAt(layout, point);
    // Until the new layout comes, the picture's transitions have the old chart's numbers.
    const transition = canvas.pending ? null : transitionAt(layout, point);
    return { state: placed?.box.name ?? null, transition, grip: !!placed && placed.box.state > 0 && contains(headOf(placed), point) };
  };
  const handlers = {
    ...viewport.handlers,
    onKeyDown: undefined,
    onContextMenu: (event: MouseEvent) => event.preventDefault(),
    onPointerLeave: () => setHover(nothing),
    onPointerDown(event: PointerEvent) {
      // A finger would move the focus only after the selection, too late for a field to keep what was typed.
      canvas.focus();
      panning.current = event.button !== 0 || event.altKey || !event.isPrimary;
      if (panning.current || event.pointerType === "touch") viewport.grab(event);
      if (panning.current) return;
      const { state, transition, grip } = hitBy(event);
      const adds = event.shiftKey || event.ctrlKey || event.metaKey;
      const tap = () => {
        if (aimed) canvas.perform(state === null ? null : dropOn(canvas.chart, aimed, state), pointOf(event));
        else if (adds && state !== null) canvas.toggle(state);
        else canvas.choose(state === null || transition !== null ? [] : [state], transition);
      };
      const { states } = editor.selection;
      if (grip && state !== null) canvas.startDrag(event, { kind: "states", states: states.includes(state) ? states : [state] }, tap);
      else canvas.startDrag(event, { kind: "rectangle", selects: adds }, tap);
    },
    onPointerMove(event: PointerEvent) {
      if (panning.current) viewport.handlers.onPointerMove(event);
      if (canvas.drag || (event.target as Element).closest(".handle")) return;
      const hit = hitBy(event);
      if (aimed) canvas.setCursor(hit.state);
      if (JSON.stringify(hit) !== JSON.stringify(hover)) setHover(hit);
    },
    onDblClick(event: MouseEvent) {
      const { state, transition } = hitBy(event);
      if (transition !== null) canvas.ask({ kind: "trigger", transition, at: pointOf(event) });
      else if (state !== null) canvas.ask({ kind: "rename", state });
      else viewport.fit();
    },
  };
  return { hover, handlers };
}

function Invitation({ root }: { root: PlacedBox }) {
  const { x, y } = centreOf(root);
  return (
    <g class="invitation" transform={`translate(${x} ${y})`}>
      <rect x={-44} y={-62} width={88} height={44} rx={8} />
      <path d="M-7-40H7M0-47v14" />
      <text class="invitation-lead" y={12}>
        Drag an activity here to make the first state
      </text>
      <text y={34}>Then drag from a state's handle to connect it,</text>
      <text y={50}>and draw a rectangle round states to enclose them.</text>
    </g>
  );
}

interface SurfaceProps {
  canvas: CanvasModel;
  highlights: Highlights | null;
  problems: Problem[];
  onKeyDown: (event: KeyboardEvent) => void;
  /** Laid over the picture. */
  children: ComponentChildren;
}

export function Surface({ canvas, highlights, problems, onKeyDown, children }: SurfaceProps) {
  const { drawing, layout, camera, pending, prompt, editor } = canvas;
  const { hover, handlers } = usePointer(canvas);
  const active = drawing && highlights ? highlights.active.map((name) => indexOf(drawing.props.chart, name)) : [];
  const fired = !pending && highlights?.text === editor.drawn?.text ? (highlights?.fired ?? []) : [];
  const picture = useMemo(() => drawing && layout && <Picture {...drawing.props} {...{ layout, active, fired }} />, [layout, drawing?.props.chart, active.join(), fired.join()]);
  const renamed = layout && prompt?.kind === "rename" && stateNamed(layout, prompt.state);
  const cursor = canvas.aimed ? "crosshair" : hover.transition !== null ? "pointer" : hover.grip ? "grab" : "default";
  return (
    <div class="sc surface" aria-busy={pending}>
      <div
        class={classes("sc-canvas", canvas.viewport.moved && "sc-roaming", isBroken(editor) && "last-good")}
        style={{ cursor: canvas.drag ? "grabbing" : cursor }}
        ref={canvas.element}
        tabIndex={0}
        role="application"
        aria-label="Canvas. The arrow keys choose a state, and a question mark lists the keys."
        {...handlers}
        onKeyDown={onKeyDown}
      >
        {canvas.error && <p role="alert">This chart could not be drawn, but its text can be edited. {canvas.error}</p>}
        {layout && (
          <svg>
            <g class="sc-camera" style={{ transform: `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale})` }}>
              <rect class="backing" {...grown(layout.boxes[0]!, 0)} rx={11} />
              <g>
                {!pending && <Glows {...{ canvas, layout, problems }} />}
                {!pending && !canvas.drag && !prompt && <TransitionGlow layout={layout} transition={hover.transition} name="mark-hovered" />}
              </g>
              <g class="picture">{picture}</g>
              {isEmpty(layout) && <Invitation root={layout.boxes[0]!} />}
              <Marks {...{ canvas, layout, problems }} timers={highlights?.timers ?? []} />
              <DragOutline canvas={canvas} layout={layout} />
              <Handles canvas={canvas} layout={layout} hovered={hover.state} />
            </g>
          </svg>
        )}
      </div>
      {renamed && <Rename key={renamed.box.id} canvas={canvas} placed={renamed} />}
      {children}
    </div>
  );
}
