// One side of the theatre: a chart on show, and its recording of the chosen episode.
import { useMemo } from "preact/hooks";
import { momentsOf } from "../replay/moments";
import type { Take } from "../replay/Stage";
import { type Showing, titleOf } from "./subject";

export interface Side extends Showing {
  take?: Take;
}

export function useSide(showing: Showing, number: number | undefined): Side {
  const chart = showing.subject?.chart;
  const episode = showing.plays?.episodes.find((each) => each.number === number);
  const take = useMemo(
    () => (chart && episode ? { chart, episode, moments: momentsOf(episode.frames) } : undefined),
    [chart, episode],
  );
  return { ...showing, take };
}

export const titleOfSide = ({ subject, leftOut }: Side) => (leftOut ? titleOf(leftOut.choice) : subject?.title);
