// Keeps the selection on the same states and transition while the chart changes, or else drops it.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Chart } from "../documents";
import { useCurrent } from "../page/hooks";
import type { Edit, Edited, Selection } from "./api";
import { nameIn } from "./marks/renaming";

export const nothingSelected: Selection = { states: [], transition: null };

/** Each transition as its source, label and targets. */
function partsOf({ states, transitions }: Chart, called = (name: string): string | undefined => name): string[][] {
  const names = states.map(({ name }) => JSON.stringify(called(name) ?? [name]));
  return transitions.map(({ source, label, targets }) => [names[source]!, label, targets.map((target) => names[target]).join()]);
}

/**
 * A transition's index in the later chart. It is the one that reads the same, or else the only one
 * that changed, if two of its source, label and targets are as they were.
 */
function indexIn(after: Chart, before: Chart, transition: number): number | null {
  const [old, now] = [partsOf(before, (name) => nameIn(after, before, name)), partsOf(after)];
  const [oldTexts, texts] = [old.map((parts) => parts.join("\n")), now.map((parts) => parts.join("\n"))];
  const placesIn = (all: string[], wanted: (text: string) => boolean) => [...all.keys()].filter((at) => wanted(all[at]!));
  const isTwin = (text: string) => text === oldTexts[transition];
  const [oldTwins, twins] = [placesIn(oldTexts, isTwin), placesIn(texts, isTwin)];
  if (twins.length > 0) return twins.length === oldTwins.length ? twins[oldTwins.indexOf(transition)]! : null;
  const [gone, come] = [placesIn(oldTexts, (text) => !texts.includes(text)), placesIn(texts, (text) => !oldTexts.includes(text))];
  if (gone.length !== 1 || come.length !== 1) return null;
  return now[come[0]!]!.filter((part, at) => part === old[transition]?.[at]).length === 2 ? come[0]! : null;
}

export function followed(selection: Selection, before: Chart | null, after: Chart | null): Selection {
  if (before === after) return selection;
  if (!before || !after) return nothingSelected;
  return {
    states: [...new Set(selection.states.flatMap((name) => nameIn(after, before, name) ?? []))],
    transition: selection.transition === null ? null : indexIn(after, before, selection.transition),
  };
}

const keysOfStates = ["state", "states", "parent", "source", "target", "locked"];

/** An edit that waited for its turn is still about the states and transition that it was asked for. */
export function followedEdit(edit: Edit, before: Chart | null, after: Chart | null): Edit {
  if (!before || !after || before === after) return edit;
  const renamed = (value: unknown): unknown => (Array.isArray(value) ? value.map(renamed) : ((typeof value === "string" && nameIn(after, before, value)) || value));
  const named = Object.fromEntries(Object.entries(edit).map(([key, value]) => [key, keysOfStates.includes(key) ? renamed(value) : value])) as Edit;
  if (!("transition" in named)) return named;
  const transition = indexIn(after, before, named.transition);
  if (transition === null) throw new Error("That transition is no longer in the chart.");
  return { ...named, transition };
}

export interface TrackedEdit {
  /** In terms of the chart that the text holds by now. */
  edit: (chart: Chart | null) => Edit;
  /** Unless the user has selected something else meanwhile. */
  selectResult: (edited: Edited) => void;
}

export function useSelection(chart: Chart | null) {
  const drawn = useCurrent(chart);
  const [chosen, setChosen] = useState({ selection: nothingSelected, chart });
  const selectCount = useRef(0);
  // One change at a time, since each is easier to follow than their sum.
  useLayoutEffect(() => setChosen((last) => ({ selection: followed(last.selection, last.chart, chart), chart })), [chart]);
  return {
    selection: useMemo(() => followed(chosen.selection, chosen.chart, chart), [chosen, chart]),
    select(selection: Selection) {
      selectCount.current++;
      setChosen({ selection, chart: drawn.current });
    },
    /** For an edit that is asked for now, and made later. */
    track(edit: Edit): TrackedEdit {
      const [asked, count] = [drawn.current, selectCount.current];
      return {
        edit: (now) => followedEdit(edit, asked, now),
        selectResult: ({ selection, checked }) => count === selectCount.current && setChosen({ selection, chart: checked.chart }),
      };
    },
  };
}
