// Turns an episode's stored frames, which leave out what they can, into whole ones.
import type { Chart, Entity, Episode, Frame } from "../documents";
import { restored } from "../page/abridged";

export type Moment = Required<Omit<Frame, "entities">> & { entities: Entity[] };

export const emptyMoment: Moment = { entities: [], lines: [], events: [], activities: [], fired: [], active: [], senses: [], readings: [], arguments: [] };

export function momentsOf(frames: Frame[]): Moment[] {
  let last = emptyMoment;
  return frames.map((frame) => {
    const entities = frame.entities ? restored(frame.entities, last.entities) : last.entities;
    return (last = { ...last, lines: [], events: [], fired: [], readings: [], ...frame, entities });
  });
}

/** The look of each cell, row by row. */
export function cellsOf({ grid, width, height }: Episode): Uint32Array {
  const cells = new Uint32Array(width * height);
  for (let i = 0, at = 0; i < grid.length; at += grid[i + 1]!, i += 2) {
    cells.fill(grid[i]!, at, at + grid[i + 1]!);
  }
  return cells;
}

export interface LogEntry {
  tick: number;
  cause: string;
  effect: string;
  /** The senses that the fired transitions read, if any, such as "ann_steps = 3". */
  readings?: string;
}

/** What a label starts with: "shot" and "noise" for "shot, noise [wounded] / shout". */
const triggersOf = (label: string) => label.split(/ [[/(]/)[0]!.split(", ");

/** The chart's start, each tick in which it heard or did something, its stop, and the episode's end. */
export function logOf(episode: Episode, moments: Moment[], chart: Chart): LogEntry[] {
  const names = (states: number[]) => [...new Set(states)].map((state) => chart.states[state]?.name).join(", ");
  return moments.flatMap((moment, tick) => {
    const fired = moment.fired.flatMap((transition) => chart.transitions[transition] ?? []);
    const events = moment.events.map((text) => episode.texts[text] ?? "");
    // A timer is no event of the world's, so it is known only by the transition that it fired.
    const unprompted = fired.map(({ label }) => label).filter((label) => !triggersOf(label).some((event) => events.includes(event)));
    const causes = [...events, ...unprompted];
    const isOut = (at: number) => moment.active.length > 0 && moments[at]?.active.length === 0;
    const starts = episode.agents ? moment.active.length > 0 && (tick === 0 || isOut(tick - 1)) : tick === 0;
    if (starts) causes.unshift("start");
    if (isOut(tick + 1)) causes.push("gone");
    if (tick === moments.length - 1) causes.push(episode.outcome);
    const effect = names(starts ? moment.active : fired.flatMap(({ targets }) => targets));
    const readings = [...new Set(moment.readings.flat().map(([sense, value]) => `${episode.senses?.[sense]} = ${value}`))].join(", ");
    return causes.length > 0 || effect ? [{ tick, cause: causes.join(", "), effect, ...(readings && { readings }) }] : [];
  });
}
