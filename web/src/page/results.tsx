// How scores are drawn, in the viewer and the editor alike.
import type { Assessment, History, Limit, Palette } from "../documents";
import type { Line } from "./Plot";
import "./results.css";
import { score, spaced } from "./words";

/** Holds 0 and every interval. */
export function rangeOf(tests: Assessment[]): [number, number] {
  const ends = tests.flatMap((test) => test.ci95 ?? test.score);
  return [Math.min(0, ...ends), Math.max(0, ...ends)];
}

/** A bar in the colour of `--colour`. */
export function Interval({ test, range: [least, most] }: { test: Assessment; range: [number, number] }) {
  const at = (value: number) => (100 * (value - least)) / (most - least || 1);
  const span = (from: number, to: number) => ({
    left: `${at(Math.min(from, to))}%`,
    width: `${Math.abs(at(to) - at(from))}%`,
  });
  return (
    <span class="interval" aria-hidden="true">
      <i class="interval-bar" style={span(0, test.score)} />
      {test.ci95 && <i class="interval-whisker" style={span(...test.ci95)} />}
    </span>
  );
}

const figure = (value: number) => Number(value.toPrecision(3));

const limitInWords = ({ upper, bound }: Limit) => `at ${upper ? "most" : "least"} ${bound}`;

/** An activity's share of the time is shown only if `shares` asks, or if it has a limit. */
export function Metrics({ palette, test, shares = false }: { palette: Palette; test: Assessment; shares?: boolean }) {
  const activities = new Set(palette.channels.flatMap((channel) => channel.activities.map(({ name }) => `share_${name}`)));
  return (
    <>
      {palette.metrics.flatMap(({ name, help }) => {
        const value = test.metrics[name];
        const limits = test.limits.filter(({ metric }) => metric === name);
        if (value === undefined || (activities.has(name) && limits.length === 0 && !(shares && value > 0))) return [];
        const missed = limits.find(({ miss }) => miss > 0);
        return (
          <span class={missed ? "missed" : "muted"} title={[help, ...limits.map((limit) => `Limit: ${limitInWords(limit)}.`)].join(" ")}>
            {spaced(name)} <b>{figure(missed?.mean ?? value)}</b>
            {missed && `, ${missed.upper ? "over" : "under"} ${missed.bound}`}
          </span>
        );
      })}
    </>
  );
}

export type NamedLine = Line & { name: string; help?: string };

export const historyLines = (history: History): NamedLine[] => [
  { name: "best", help: "The best chart on training episodes, less the size penalty", colour: "--series-2", values: history.best, width: 1 },
  { name: "mean", help: "All charts on training episodes, less the size penalty", colour: "--faint", values: history.mean, width: 1 },
  { name: "validation", help: "The best chart on validation episodes", colour: "--series-0", values: history.validation, width: 2 },
];

export const sizeLine = (history: History): Line => ({ colour: "--faint", values: history.states, width: 1, area: true });

/** The items of a legend, with each solid line's value and the best chart's size in that generation. */
export function LineKeys({ lines, history, generation }: { lines: NamedLine[]; history: History; generation: number }) {
  return (
    <>
      {lines.map(({ name, help, colour, values, dashed }) => {
        const value = values[generation] ?? null;
        return (
          <li title={help}>
            <i class={dashed ? "key key-dashed" : "key"} style={{ color: `var(${colour})` }} />
            {name} {!dashed && <b>{value === null ? "–" : score(value)}</b>}
          </li>
        );
      })}
      <li>
        <i class="key key-area" />
        states as evolved <b>{history.states[generation] ?? "–"}</b>
      </li>
    </>
  );
}
