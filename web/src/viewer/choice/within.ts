// Fits a place, which any link may ask for, to what the runs have.
import type { Contender, Holder, Index, Run } from "../../documents";
import { whole } from "../../page/words";
import type { Choice, Place } from "./place";

/** Every chart that is chosen by its role. */
export const chartsWithRoles = (run: Run): Contender[] => [...run.contenders, ...(run.roster?.holders ?? [])];

export const holderOf = (run: Run, choice: Choice): Holder | undefined => run.roster?.holders.find(({ role }) => role === choice);

/** Null if the run has it. */
function whyMissing(run: Run, choice: Choice): string | null {
  if (typeof choice === "number") return choice < run.history.best.length ? null : `This run has no generation ${whole(choice)}`;
  if (chartsWithRoles(run).some(({ role }) => role === choice)) return null;
  if (!choice.startsWith("cell-")) return `This run has no chart “${choice}”`;
  const cell = choice.split("-").slice(1).join();
  return run.roster ? `Cell ${cell} of the roster holds no chart` : `There is no roster here, and so no cell ${cell}`;
}

/** The nearest place that can be shown, and a sentence for each thing in which that differs. */
export function placeWithin({ runs }: Index, asked: Place): { place: Place; misses: string[] } {
  const place = { ...asked, run: Math.min(asked.run, runs.length - 1) };
  const run = runs[place.run]!;
  const last = run.history.best.length - 1;
  const runMissing = Number.isFinite(asked.run) ? `There is no run ${asked.run}` : "A link names a run by its number, from 0";
  const misses = place.run === asked.run ? [] : [`${runMissing}, so this is the last one.`];
  if (last < 0) return { place, misses };

  const choiceMissing = whyMissing(run, asked.choice);
  if (choiceMissing) {
    place.choice = typeof asked.choice === "number" ? last : "champion";
    misses.push(`${choiceMissing}, so this is ${place.choice === last ? "the last one" : "the champion"}.`);
  }
  const rivalMissing = asked.rival === null ? null : whyMissing(run, asked.rival);
  if (rivalMissing) {
    place.rival = null;
    misses.push(`${rivalMissing}, so nothing is compared.`);
  }
  place.story &&= run.story.some((step) => step === place.choice);
  return { place, misses };
}
