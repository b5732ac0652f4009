// An episode as one of its agents saw it.
import type { Chart, Episode, Palette } from "../documents";
import { emptyMoment, type Moment, momentsOf } from "./moments";

export interface Recording {
  chart: Chart;
  episode: Episode;
  moments: Moment[];
  /** Whose chart the moments tell of, if not the first agent's. */
  agent?: number;
  /** Only if that is a rival's chart. */
  palette?: Palette;
}

/** An episode that has ended stays on its last moment while a longer one plays on. */
export const tickIn = ({ moments }: Recording, tick: number) => Math.min(tick, moments.length - 1);

/** `recording` is the first agent's, and serves for one that the episode does not have. */
export function seenBy(recording: Recording, agent: number): Recording {
  const { episode } = recording;
  const his = episode.agents?.[agent];
  if (!his || agent === 0) return recording;
  const own = momentsOf(his.frames);
  return {
    ...recording,
    ...(his.rival !== undefined && episode.rivals?.[his.rival]),
    agent,
    episode: { ...episode, senses: his.senses ?? [] },
    moments: recording.moments.map(({ entities, lines }, tick) => ({ ...(own[tick - his.first] ?? emptyMoment), entities, lines })),
  };
}

/** The states and transitions that a diagram lights on a tick. */
export function litAt(recording: Recording | undefined, tick: number) {
  return { active: recording?.moments[tickIn(recording, tick)]?.active, fired: recording?.moments[tick]?.fired };
}
