// Restores the lists that a document gives by their changes from an earlier list.
import type { Abridged, AbridgedChart, Chart, State, Transition } from "../documents";

const isRun = (item: unknown): item is [number, number] => Array.isArray(item) && item.length === 2;

export function restored<Item>(list: Abridged<Item>, earlier: Item[]): Item[] {
  return list.flatMap((item) => (isRun(item) ? earlier.slice(item[0], item[0] + item[1]) : [item]));
}

export function restoredCharts(series: AbridgedChart[]): Chart[] {
  let states: State[] = [];
  let transitions: Transition[] = [];
  let lines: string[] = [];
  return series.map((chart) => {
    states = restored(chart.states, states);
    transitions = restored(chart.transitions, transitions);
    lines = restored(chart.text, lines);
    return { states, transitions, text: lines.join("") };
  });
}
