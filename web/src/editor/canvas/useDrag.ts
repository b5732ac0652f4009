// Follows one pointer from a press to its release, wherever on the page it goes.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { distance, type Point } from "../../diagram/geometry";
import { useCurrent } from "../../page/hooks";
import type { Dragged } from "./drops";

/** The points are the window's. */
export interface Drag {
  dragged: Dragged;
  from: Point;
  to: Point;
}

export type StartDrag = (press: PointerEvent, dragged: Dragged, onTap: () => void) => void;

/** A press that strays less than this is a tap. */
const slack = { mouse: 5, touch: 10 };

export const pointOf = (event: MouseEvent): Point => ({ x: event.clientX, y: event.clientY });

/** Escape or a second finger gives the drag up. */
export function useDrag(onDrop: (drag: Drag) => void) {
  const [drag, setDrag] = useState<Drag | null>(null);
  const drop = useCurrent(onDrop);
  const listening = useRef<AbortController | null>(null);
  const stop = () => {
    listening.current?.abort();
    setDrag(null);
  };
  useLayoutEffect(() => stop, []);

  const start: StartDrag = (press, dragged, onTap) => {
    stop();
    listening.current = new AbortController();
    const options = { signal: listening.current.signal, capture: true };
    const from = pointOf(press);
    let strayed = false;
    const follow = (event: PointerEvent) => {
      if (event.pointerId !== press.pointerId) return;
      const to = pointOf(event);
      strayed ||= distance(from, to) > slack[press.pointerType === "touch" ? "touch" : "mouse"];
      if (event.type === "pointermove") return setDrag(strayed ? { dragged, from, to } : null);
      stop();
      if (strayed) drop.current({ dragged, from, to });
      else onTap();
    };
    const escape = (event: KeyboardEvent) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      stop();
    };
    addEventListener("pointermove", follow, options);
    addEventListener("pointerup", follow, options);
    addEventListener("pointercancel", stop, options);
    addEventListener("pointerdown", stop, options);
    addEventListener("keydown", escape, options);
  };
  return { drag, start };
}
