// The chosen chart and its replay on one clock, with a second pair to compare them to.
import type { Index } from "../documents";
import { Pane, Split } from "../page/Split";
import { useLatest } from "../page/store";
import { usePlayback } from "../replay/playback";
import { ChartPanel } from "./chart/ChartPanel";
import type { Go, Place } from "./choice/place";
import { ReplayPanel } from "./ReplayPanel";
import { useSide } from "./choice/sides";
import { useShowing } from "./choice/subject";

export function ChartAndReplay({ index, place, go }: { index: Index; place: Place; go: Go }) {
  const run = index.runs[place.run]!;
  const showing = useShowing(index, place, place.choice);
  const rival = useShowing(index, { ...place, story: false }, place.rival);
  // Every chart has the same episodes, so that only the behaviour differs. The champion's best comes first.
  const episodes = useLatest(showing.plays?.episodes ?? rival.plays?.episodes) ?? [];
  const episode = (episodes.find(({ number }) => number === place.episode) ?? episodes[0])?.number;

  const first = useSide(showing, episode, place.agent);
  const second = useSide(rival, episode, place.agent);
  const sides = place.rival === null ? [first] : [first, second];
  const last = Math.max(...sides.map(({ recording }) => (recording?.moments.length ?? 1) - 1));
  // A chart's two versions behave alike, so the clock goes on from one to the other.
  const playback = usePlayback(`${first.subject?.since ?? first.subject?.key} ${episode}`, last, run.palette.tick_seconds);

  return (
    <Split name={place.rival === null ? "chart-and-replay" : "chart-and-replay of-two"} direction="row">
      <Pane label="chart" share={place.rival === null ? 70 : 62} least={380}>
        <ChartPanel {...{ run, place, sides, go }} formats={index.formats} tick={playback.tick} />
      </Pane>
      <Pane label="replay" share={place.rival === null ? 30 : 38} least={330}>
        <ReplayPanel {...{ run, place, sides, episodes, episode, playback, go }} />
      </Pane>
    </Split>
  );
}
