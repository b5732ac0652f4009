// From a choice to the chart that it stands for, and that chart's recordings.
import { useMemo } from "preact/hooks";
import type { Best, Chart, Difference, Index, Plays, Run } from "../../documents";
import { restoredCharts } from "../../page/abridged";
import { isAvailable, type Reference, served, useDocument, useLatest } from "../../page/store";
import { capitalised, whole } from "../../page/words";
import type { Choice, Place } from "./place";
import { chartsWithRoles } from "./within";

/** One chart of a run, as a command would name it. */
export interface NamedChart {
  choice: Choice;
  /** Whether it is a generation's chart as it evolved. */
  evolved: boolean;
}

export interface Subject extends NamedChart {
  title: string;
  /** For the files that it is saved as. */
  fileName: string;
  key: string;
  chart: Chart;
  /** The rest is for a generation's best only. */
  difference: Difference | null;
  ancestor: Best["ancestor"];
  /** The generation in which it took the lead. */
  since: number | null;
  /** Its place in the story, if it is shown as a step of that. */
  step: number | null;
  /** Null where they were thinned away. */
  plays: Reference | null;
  exports: Reference | null;
  /** Null where there is none, and none can be made. */
  explanation: Reference | null;
}

export interface Showing {
  /** While the chosen chart loads, the one before it. */
  subject?: Subject;
  /** In place of a subject, a generation whose chart the report had no room for. */
  leftOut?: NamedChart;
  plays?: Plays;
  chartError?: string;
  playsError?: string;
}

export const titleOf = (generation: Choice) => `Generation ${whole(Number(generation))}`;

export const hasPlays = (run: Run, key: string) => run.playable?.includes(key) ?? true;

export const bestKey = (generation: number, evolved: boolean) => `${evolved ? "g" : "s"}${generation}`;

/** The document that has the best chart from generation `since` on, and its place there. */
function findBest(index: Index, { run: runNumber, story }: Place, since: number) {
  const run = index.runs[runNumber]!;
  const held = run.held ?? run.changes;
  const [perPage, at] = [index.charts_per_page, held.indexOf(since)];
  // A live run's last document grows, and another run may take the folder: both change its last entry.
  const version = (newest: number) => `${run.rules_since} ${newest} ${run.history.mean[newest]}`;
  if ((story || at < 0) && run.story.includes(since)) {
    return { reference: { path: `${runNumber}/story`, version: version(run.story.at(-1)!) }, at: run.story.indexOf(since), inStory: true };
  }
  if (at < 0) return null;
  const page = Math.floor(at / perPage);
  const newest = held[Math.min((page + 1) * perPage, held.length) - 1]!;
  return { reference: { path: `${runNumber}/charts/${page}`, version: version(newest) }, at: at % perPage, inStory: false };
}

const scrubMilliseconds = 120;

/** `choice` stands in for the place's own. */
export function useShowing(index: Index, place: Place, choice: Choice | null): Showing {
  const run = index.runs[place.run]!;
  const isStep = run.story.some((step) => step === choice) && place.story;
  const since = typeof choice !== "number" ? null : isStep ? choice : run.changes.findLast((first) => first <= choice)!;
  const found = since === null ? null : findBest(index, place, since);
  const charts = useDocument<Best[]>(found?.reference ?? null);
  const best = found ? charts.value?.[found.at] : undefined;
  const restored = useMemo(
    () => charts.value && restoredCharts(charts.value.map((one) => (place.evolved ? one : one.simplified).chart)),
    [charts.value, place.evolved],
  );
  const contender = chartsWithRoles(run).find(({ role }) => role === choice);

  const chosen = useMemo((): Subject | undefined => {
    const form = place.evolved ? best : best?.simplified;
    const source = contender ?? (form && { key: form.key, chart: restored![found!.at]! });
    if (!source || choice === null) return undefined;
    const { key, chart } = source;
    const evolved = !contender && place.evolved;
    // A live run's champion changes under the same key, and the episodes change with it.
    const version = `${run.rules_since} ${run.sample.join()} ${run.contenders[0]?.chart.text} ${chart.text}`;
    const reference = (folder: string) => ({ path: `${place.run}/${folder}/${key}`, version });
    return {
      choice,
      evolved,
      title: contender ? capitalised(contender.label) : titleOf(choice),
      fileName: `${run.name}-${contender ? choice : `generation-${choice}`}${evolved ? "-evolved" : ""}`,
      key,
      chart,
      difference: form?.difference ?? null,
      ancestor: best?.ancestor ?? null,
      since,
      step: found?.inStory ? found.at : null,
      plays: hasPlays(run, key) ? reference("plays") : null,
      exports: isAvailable(reference("exports").path) ? reference("exports") : null,
      explanation: (served ? run.editable || (run.explained && key === "champion") : isAvailable(reference("explanations").path)) ? reference("explanations") : null,
    };
  }, [contender, best, choice, place.run, place.evolved, run.playable, run.sample, run.contenders, run.explained]);

  const latest = useLatest(chosen);
  const leftOut = since !== null && !found ? { choice: choice!, evolved: place.evolved } : undefined;
  const subject = choice === null || charts.error || leftOut ? undefined : latest;
  const plays = useDocument<Plays>(subject?.plays ?? null, scrubMilliseconds);
  return { subject, leftOut, plays: plays.value, chartError: charts.error, playsError: plays.error };
}
