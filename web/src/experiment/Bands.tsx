// One band a group, over evaluations: the median as a line, and its interval as a tint.
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { useDarkScheme, useSize } from "../page/hooks";
import { dashes, plotStyle, seriesColour, seriesCount, withMargin } from "../page/Plot";
import type { Group } from "./document";

export const isDashed = (place: number) => Math.floor(place / seriesCount) % 2 === 1;

export function Bands({ groups, hidden }: { groups: Group[]; hidden: ReadonlySet<Group> }) {
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  const dark = useDarkScheme();

  useLayoutEffect(() => {
    if (!size) return;
    const { colour, axis } = plotStyle(element.current!);
    const grid = [...new Set(groups.flatMap(({ band }) => band.map(([at]) => at)))].sort((a, b) => a - b);
    const values = groups.flatMap(({ band }) => {
      const rows = new Map(band.map((row) => [row[0], row]));
      return [1, 2, 3].map((column) => grid.map((at) => rows.get(at)?.[column] ?? null));
    });
    const series = groups.flatMap((group, place): uPlot.Series[] => {
      const edge = { show: !hidden.has(group), stroke: "transparent", points: { show: false } };
      const median = {
        ...edge,
        stroke: colour(seriesColour(place)),
        width: 2,
        points: { show: group.band.length === 1 },
        ...(isDashed(place) && { dash: dashes() }),
      };
      return [median, edge, { ...edge }];
    });
    const plot = new uPlot(
      {
        ...size,
        legend: { show: false },
        padding: [6, 24, 0, 0],
        cursor: { y: false, points: { show: false } },
        scales: { x: { time: false }, y: { range: withMargin } },
        axes: [
          { ...axis, size: 22, space: 90, label: "evaluations", labelFont: axis.font!, labelSize: 18 },
          { ...axis, size: 48, grid: { stroke: colour("--grid"), width: 1 } },
        ],
        series: [{}, ...series],
        bands: groups.map((_, place) => ({
          series: [3 * place + 3, 3 * place + 2],
          fill: `${colour(seriesColour(place))}2e`,
        })),
      },
      [grid, ...values],
      element.current!,
    );
    return () => plot.destroy();
  }, [groups, hidden, size, dark]);

  return <div ref={element} class="plot" role="img" aria-label="The champion's validation score by evaluations" />;
}
