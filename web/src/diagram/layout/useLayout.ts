// Keeps a layout in step with the chart that is asked for.
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { messageOf } from "../../page/words";
import type { Size } from "../geometry";
import type { Layout } from "./layout";
import { layOut } from "./layoutSearch";
import type { ChartProps } from "../props";

const mostKept = 300;

/** Coarse, so that resizing a window seldom moves a state. */
function rounded({ width, height }: Size): Size {
  const step = (length: number) => Math.round(1.1 ** Math.round(Math.log(Math.max(length, 100)) / Math.log(1.1)));
  return { width: step(width), height: step(height) };
}

/** A layout with the props that it was made for, since indices belong to one chart. */
export interface Drawing {
  layout: Layout;
  props: ChartProps;
}

/**
 * While `pending`, the drawing is of an earlier chart. One layout runs at a time and runs to its
 * end, so the picture keeps moving even when charts come faster than they can be laid out.
 */
export function useLayout(props: ChartProps, size: Size | null) {
  const { chart, difference } = props;
  const view = size && rounded(size);
  const room = JSON.stringify(view);
  const key = useMemo(() => room + JSON.stringify([chart.states, chart.transitions, difference]), [chart, difference, room]);
  const kept = useRef(new Map<string, Layout>()).current;
  const shown = useRef<Drawing | null>(null);
  const running = useRef<AbortController | null>(null);
  const [last, setLast] = useState<{ key: string; error: string | null } | null>(null);

  const layout = kept.get(key);
  if (layout) shown.current = { layout, props };
  const error = last?.key === key ? last.error : null;
  const pending = !layout && error === null;

  // A plain effect would wait for a frame first.
  useLayoutEffect(() => {
    if (!view || !pending || running.current) return;
    running.current = new AbortController();
    const before = shown.current;
    const previous = before?.layout;
    const finish = (error: string | null) => {
      running.current = null;
      setLast({ key, error });
    };
    layOut(chart, { view, difference, previous, signal: running.current.signal }).then(
      (layout) => {
        for (const oldest of [...kept.keys()].slice(0, -mostKept)) kept.delete(oldest);
        kept.set(key, layout);
        // A chart that was asked for later may have been drawn from `kept` meanwhile.
        if (shown.current === before) shown.current = { layout, props };
        finish(null);
      },
      (error: unknown) => finish(messageOf(error)),
    );
  }, [key, last]);
  useEffect(() => () => running.current?.abort(), []);

  const drawing: Drawing | null = error === null ? shown.current : null;
  return { drawing, pending, error };
}
