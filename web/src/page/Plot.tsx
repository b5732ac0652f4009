// Lines over generations, with one generation marked and any other a click away.
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { binned } from "./bins";
import { useCurrent, useDarkScheme, useSize } from "./hooks";

export interface Line {
  /** The name of a CSS variable. */
  colour: string;
  values: (number | null)[];
  width: number;
  dashed?: boolean;
  /** Drawn as steps, with the area below filled. */
  area?: boolean;
}

interface PlotProps {
  label: string;
  /** The plot is made again when this is another array. */
  lines: Line[];
  generations: number;
  marked: number | null;
  /** A strip has the generations' axis and counts from 0; it goes below a plot that has neither. */
  strip?: boolean;
  /** `dragging` is true for each choice after the first of one press. */
  onChoose: (generation: number, dragging: boolean) => void;
  onHover: (generation: number | null) => void;
}

export const seriesCount = 8;

/** The CSS variable for the line at this place among several. */
export const seriesColour = (place: number) => `--series-${place % seriesCount}`;

export const dashes = () => [5 * devicePixelRatio, 4 * devicePixelRatio];

const wholeSteps = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((unit) => [unit, 2 * unit, 5 * unit]);

export function withMargin(_plot: uPlot, least: number, most: number): [number, number] {
  const margin = (most - least) * 0.06 || 1;
  return [least - margin, most + margin];
}

export function plotStyle(element: HTMLElement) {
  const style = getComputedStyle(element);
  const colour = (name: string) => style.getPropertyValue(name).trim();
  const axis: uPlot.Axis = {
    stroke: colour("--muted"),
    font: `11px ${style.fontFamily}`,
    ticks: { show: false },
    grid: { show: false },
    gap: 4,
  };
  return { colour, axis };
}

function appearance(element: HTMLElement, { lines, generations, strip }: PlotProps) {
  const { colour, axis } = plotStyle(element);
  return {
    legend: { show: false },
    padding: [6, 14, strip ? 0 : 6, 0],
    cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
    scales: {
      x: { time: false, range: [0, Math.max(1, generations - 1)] },
      y: strip ? { range: (_plot, _least, most) => [0, Math.ceil(most) || 1] } : { range: withMargin },
    },
    axes: [
      { ...axis, show: Boolean(strip), size: 18, incrs: wholeSteps, space: 70 },
      strip
        ? { ...axis, size: 42, splits: (_plot, _axis, _least, most) => [most] }
        : { ...axis, size: 42, space: 17, grid: { stroke: colour("--grid"), width: 1 } },
    ],
    series: [
      {},
      ...lines.map((line) => ({
        stroke: colour(line.colour),
        width: line.width,
        spanGaps: true,
        points: { show: generations === 1 },
        ...(line.dashed && { dash: dashes() }),
        ...(line.area && { fill: `${colour(line.colour)}30`, paths: uPlot.paths.stepped!({ align: 1 }) }),
      })),
    ],
  } satisfies Partial<uPlot.Options>;
}

export function Plot(props: PlotProps) {
  const { label, lines, generations, marked, strip } = props;
  const element = useRef<HTMLDivElement>(null);
  const marker = useRef(document.createElement("div"));
  const current = useCurrent(props);
  const size = useSize(element);
  const dark = useDarkScheme();

  useLayoutEffect(() => {
    if (!size) return;
    const numbers = Array.from({ length: generations }, (_, generation) => generation);
    const plot = new uPlot(
      { ...size, ...appearance(element.current!, props) },
      [binned(numbers, generations) as number[], ...lines.map(({ values }) => binned(values, generations))],
      element.current!,
    );
    const under = (event: MouseEvent) => {
      const { left, width } = plot.over.getBoundingClientRect();
      const share = Math.min(1, Math.max(0, (event.clientX - left) / width));
      return Math.round(share * (generations - 1));
    };
    let dragging = false;
    plot.over.onpointerdown = () => void (dragging = false);
    const choose = (event: MouseEvent) => {
      current.current.onChoose(under(event), dragging);
      dragging = true;
    };
    plot.over.onclick = choose;
    plot.over.onpointerleave = () => current.current.onHover(null);
    plot.over.onpointermove = (event) => {
      current.current.onHover(under(event));
      if (event.buttons === 1 && event.pointerType === "mouse") choose(event);
    };
    marker.current.className = "plot-marker";
    plot.over.append(marker.current);
    return () => plot.destroy();
  }, [lines, generations, size, dark]);

  useLayoutEffect(() => {
    marker.current.hidden = marked === null;
    marker.current.style.left = `${(100 * (marked ?? 0)) / Math.max(1, generations - 1)}%`;
  }, [marked, generations]);

  return <div ref={element} class={strip ? "plot plot-strip" : "plot"} role="img" aria-label={label} />;
}
