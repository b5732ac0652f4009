// Pans and zooms a picture by pointer, wheel, pinch and keyboard.
import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Camera, croppedEdges, type Edge, edges, fittingScale, framing, readableScale } from "./camera";
import { clamp, distance, type Point, type Rect, shifted, type Size } from "../geometry";
import { useZoomKeys } from "./useZoomKeys";

export type Viewport = ReturnType<typeof useViewport>;

const largestScale = 5;
/** How much of the picture stays in view however far it is dragged, in pixels. */
const leastInView = 60;
const arrowEdges: Record<string, Edge> = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "top", ArrowDown: "bottom" };
const origin = { x: 0, y: 0 };

/** A camera that the reader set stays as it is. Without one, each picture is framed by the other two. */
interface Setting {
  chosen: Camera | null;
  leastScale: number;
  corner: Point;
}

const opening: Setting = { chosen: null, leastScale: readableScale, corner: origin };

/**
 * The camera fits each picture until the reader moves it. A picture that would be too small to read
 * is shown in part, until `fit`.
 */
export function useViewport(element: RefObject<HTMLElement>, picture: Size | null, view: Size | null) {
  const [setting, setSetting] = useState(opening);
  const pointers = useRef(new Map<number, Point>()).current;
  const whole = picture && view ? fittingScale(picture, view) : 1;
  const cameraOf = ({ chosen, leastScale, corner }: Setting) => chosen ?? (picture && view ? framing(picture, view, leastScale, corner) : { ...origin, scale: 1 });
  const camera = cameraOf(setting);
  const cropped = picture && view ? croppedEdges(picture, view, camera) : [];
  const moved = setting.chosen !== null || camera.scale > whole;

  const move = (by: Point, factor = 1, about: Point = origin) =>
    setSetting((now) => {
      if (!picture || !view) return now;
      const from = cameraOf(now);
      if (!now.chosen && factor === 1 && from.scale > whole) return { ...now, corner: shifted(from, by) };
      const scale = clamp(from.scale * factor, whole / 2, largestScale);
      const along = (axis: keyof Point, side: keyof Size) => {
        const place = about[axis] + ((from[axis] - about[axis]) * scale) / from.scale + by[axis];
        return clamp(place, leastInView - picture[side] * scale, view[side] - leastInView);
      };
      return { ...opening, chosen: { x: along("x", "width"), y: along("y", "height"), scale } };
    });
  const zoom = (factor: number) => {
    // Zooming in undoes a fit that is too small to read.
    if (factor > 1 && !setting.chosen && camera.scale < readableScale) setSetting(opening);
    else move(origin, factor, { x: (view?.width ?? 0) / 2, y: (view?.height ?? 0) / 2 });
  };
  const fit = () => setSetting({ ...opening, leastScale: whole < readableScale ? 0 : readableScale });
  /** By that share of the view. */
  const panTo = (edge: Edge, share = 0.6) => view && move({ x: edges[edge].x * share * view.width, y: edges[edge].y * share * view.height });
  const local = (event: MouseEvent): Point => {
    const { left = 0, top = 0 } = element.current?.getBoundingClientRect() ?? {};
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const grab = (event: PointerEvent) => {
    element.current?.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, local(event));
  };
  /** Pans as little as will bring that part of the picture into view. */
  const reveal = (part: Rect) => {
    if (!moved || !view) return;
    const along = (axis: keyof Point, side: keyof Size) => {
      const start = camera[axis] + part[axis] * camera.scale;
      return Math.max(leastInView / 2 - start, Math.min(0, view[side] - leastInView / 2 - start - part[side] * camera.scale));
    };
    move({ x: along("x", "width"), y: along("y", "height") });
  };
  const release = (event: PointerEvent) => void pointers.delete(event.pointerId);

  // A camera that was set for one size of view is wrong for another.
  useEffect(() => setSetting((now) => ({ ...now, chosen: null })), [view?.width]);
  useZoomKeys({ element, zoom, fit });

  const handlers = {
    onPointerUp: release,
    onPointerCancel: release,
    onDblClick: fit,
    onPointerDown(event: PointerEvent) {
      if (event.button === 0) grab(event);
    },
    onPointerMove(event: PointerEvent) {
      const [from, to] = [pointers.get(event.pointerId), local(event)];
      if (!from || distance(from, to) < 1) return;
      pointers.set(event.pointerId, to);
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (other) move(origin, distance(to, other) / (distance(from, other) || 1), other);
      // One finger on a fitted picture scrolls the page.
      else if (moved || event.pointerType !== "touch") move(shifted(to, { x: -from.x, y: -from.y }));
    },
    onWheel(event: WheelEvent) {
      // So does the wheel, until the picture has been clicked. A trackpad's pinch sets ctrlKey.
      if (!event.ctrlKey && !event.metaKey && document.activeElement !== element.current) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      move(origin, Math.exp(-clamp(pixels * (event.ctrlKey ? 0.01 : 0.002), -0.3, 0.3)), local(event));
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      // While all of the picture is in view that way, an arrow key is left to the page.
      const edge = arrowEdges[event.key];
      if (!edge || !(setting.chosen || cropped.some((other) => !edges[other].x === !edges[edge].x))) return;
      panTo(edge, 0.1);
      event.preventDefault();
      event.stopPropagation();
    },
  };
  return { camera, view, cropped, moved: moved, zoom, fit, panTo, grab, reveal, local, handlers };
}
