// One side of a comparison, or the only one: a chart on show, and its recording of the chosen episode.
import { useMemo } from "preact/hooks";
import { momentsOf } from "../../replay/moments";
import { type Recording, seenBy } from "../../replay/recording";
import { type Showing, titleOf } from "./subject";

export interface Side extends Showing {
  recording?: Recording;
}

export function useSide(showing: Showing, number: number | undefined, agent: number): Side {
  const chart = showing.subject?.chart;
  const episode = showing.plays?.episodes.find((each) => each.number === number);
  const recording = useMemo(
    () => (chart && episode ? seenBy({ chart, episode, moments: momentsOf(episode.frames) }, agent) : undefined),
    [chart, episode, agent],
  );
  return { ...showing, recording };
}

export const titleOfSide = ({ subject, leftOut }: Side) => (leftOut ? titleOf(leftOut.choice) : subject?.title);
