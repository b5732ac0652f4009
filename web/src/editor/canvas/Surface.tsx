// The picture that is drawn on, and what the pointer does to it.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { centreOf, contains, grown } from "../../diagram/geometry";
import type { PlacedBox } from "../../diagram/layout";
import { Picture } from "../../diagram/Picture";
import { classes } from "../../diagram/props";
import type { Problem } from "../api";
import type { Lights } from "../lights";
import { type Board, isEmpty } from "./board";
import { dropOn } from "./drops";
import { Handles, Sketch } from "./Handles";
import { Glows, Marks, TransitionGlow } from "./Marks";
import { headOf, stateAt, stateNamed, transitionAt } from "./picking";
import { indexOf, isBroken } from "./reading";
import { pointOf } from "./useDrag";

function Rename({ board, placed }: { board: Board; placed: PlacedBox }) {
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
    board.dismiss();
    if (name !== "" && name !== state) void board.sheet.apply({ op: "rename", state, name });
  };
  const { x, y, scale } = board.camera;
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
        board.focus();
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

function usePointer(board: Board) {
  const { layout, viewport, sheet, aimed } = board;
  const [hover, setHover] = useState(nothing);
  const panning = useRef(false);
  const hitBy = (event: MouseEvent): Hit => {
    if (!layout) return nothing;
    const point = board.toPicture(pointOf(event));
    const placed = stateAt(layout, point);
    // Until the new layout comes, the picture's transitions have the old chart's numbers.
    const transition = board.pending ? null : transitionAt(layout, point);
    return { state: placed?.box.name ?? null, transition, grip: !!placed && placed.box.state > 0 && contains(headOf(placed), point) };
  };
  const handlers = {
    ...viewport.handlers,
    onKeyDown: undefined,
    onContextMenu: (event: MouseEvent) => event.preventDefault(),
    onPointerLeave: () => setHover(nothing),
    onPointerDown(event: PointerEvent) {
      // A finger would move the focus only after the selection, too late for a field to keep what was typed.
      board.focus();
      panning.current = event.button !== 0 || event.altKey || !event.isPrimary;
      if (panning.current || event.pointerType === "touch") viewport.grab(event);
      if (panning.current) return;
      const { state, transition, grip } = hitBy(event);
      const adds = event.shiftKey || event.ctrlKey || event.metaKey;
      const tap = () => {
        if (aimed) board.perform(state === null ? null : dropOn(board.chart, aimed, state), pointOf(event));
        else if (adds && state !== null) board.toggle(state);
        else board.choose(state === null || transition !== null ? [] : [state], transition);
      };
      const { states } = sheet.selection;
      if (grip && state !== null) board.startDrag(event, { kind: "states", states: states.includes(state) ? states : [state] }, tap);
      else board.startDrag(event, { kind: "rectangle", selects: adds }, tap);
    },
    onPointerMove(event: PointerEvent) {
      if (panning.current) viewport.handlers.onPointerMove(event);
      if (board.drag || (event.target as Element).closest(".handle")) return;
      const hit = hitBy(event);
      if (aimed) board.setCursor(hit.state);
      if (JSON.stringify(hit) !== JSON.stringify(hover)) setHover(hit);
    },
    onDblClick(event: MouseEvent) {
      const { state, transition } = hitBy(event);
      if (transition !== null) board.ask({ kind: "trigger", transition, at: pointOf(event) });
      else if (state !== null) board.ask({ kind: "rename", state });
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
  board: Board;
  lights: Lights | null;
  problems: Problem[];
  onKeyDown: (event: KeyboardEvent) => void;
  /** Laid over the picture. */
  children: ComponentChildren;
}

export function Surface({ board, lights, problems, onKeyDown, children }: SurfaceProps) {
  const { drawing, layout, camera, pending, prompt, sheet } = board;
  const { hover, handlers } = usePointer(board);
  const active = drawing && lights ? lights.active.map((name) => indexOf(drawing.props.chart, name)) : [];
  const fired = !pending && lights?.text === sheet.drawn?.text ? (lights?.fired ?? []) : [];
  const picture = useMemo(() => drawing && layout && <Picture {...drawing.props} {...{ layout, active, fired }} />, [layout, drawing?.props.chart, active.join(), fired.join()]);
  const renamed = layout && prompt?.kind === "rename" && stateNamed(layout, prompt.state);
  const cursor = board.aimed ? "crosshair" : hover.transition !== null ? "pointer" : hover.grip ? "grab" : "default";
  return (
    <div class="sc surface" aria-busy={pending}>
      <div
        class={classes("sc-canvas", board.viewport.moved && "sc-roaming", isBroken(sheet) && "last-good")}
        style={{ cursor: board.drag ? "grabbing" : cursor }}
        ref={board.element}
        tabIndex={0}
        role="application"
        aria-label="Canvas. The arrow keys choose a state, and a question mark lists the keys."
        {...handlers}
        onKeyDown={onKeyDown}
      >
        {board.error && <p role="alert">This chart could not be drawn, but its text can be edited. {board.error}</p>}
        {layout && (
          <svg>
            <g class="sc-camera" style={{ transform: `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale})` }}>
              <rect class="backing" {...grown(layout.boxes[0]!, 0)} rx={11} />
              <g>
                {!pending && <Glows {...{ board, layout, problems }} />}
                {!pending && !board.drag && !prompt && <TransitionGlow layout={layout} transition={hover.transition} name="mark-hovered" />}
              </g>
              <g class="picture">{picture}</g>
              {isEmpty(layout) && <Invitation root={layout.boxes[0]!} />}
              <Marks {...{ board, layout, problems }} timers={lights?.timers ?? []} />
              <Sketch board={board} layout={layout} />
              <Handles board={board} layout={layout} hovered={hover.state} />
            </g>
          </svg>
        )}
      </div>
      {renamed && <Rename key={renamed.box.id} board={board} placed={renamed} />}
      {children}
    </div>
  );
}
