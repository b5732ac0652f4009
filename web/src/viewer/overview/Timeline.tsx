// The controls that go through the generations: by each new best chart, or by the steps of the story.
import { useRef, useState } from "preact/hooks";
import type { Run } from "../../documents";
import { IconButton } from "../../page/controls";
import { useInterval, useKeys } from "../../page/hooks";
import { served } from "../../page/store";
import { whole } from "../../page/words";
import type { Go, Place } from "../choice/place";

// Long enough to see what changed, and to read a step.
const changeMilliseconds = 700;
const stepMilliseconds = 3000;

interface TimelineProps {
  run: Run;
  place: Place;
  /** The one that is marked, which is the champion's if no generation is chosen. */
  generation: number;
  go: Go;
}

function Slider({ generation, last, onChoose }: { generation: number; last: number; onChoose: (to: number, continuing: boolean) => void }) {
  const dragging = useRef(false);
  const move = (to: number) => {
    onChoose(to, dragging.current);
    dragging.current = true;
  };
  return (
    <input
      type="range"
      aria-label="Generation"
      min={0}
      max={last}
      value={generation}
      onInput={(event) => move(event.currentTarget.valueAsNumber)}
      onChange={() => (dragging.current = false)}
    />
  );
}

export function Timeline({ run, place: { choice, story }, generation, go }: TimelineProps) {
  // Where playing last went: any other choice stops it.
  const [playedTo, setPlayedTo] = useState<number | null>(null);
  const last = run.history.best.length - 1;
  const stops = story ? run.story : run.changes;
  const previous = stops.findLast((stop) => stop < generation);
  const next = stops.find((stop) => stop > generation);
  const choose = (to: number, continuing = false) => go({ choice: Math.max(0, Math.min(last, to)), story }, continuing);

  const playing = playedTo === choice;
  const playTo = (to: number, continuing: boolean) => {
    setPlayedTo(to);
    choose(to, continuing);
  };
  useInterval(playedTo === null ? null : story ? stepMilliseconds : changeMilliseconds, () => {
    if (playing && next !== undefined) playTo(next, true);
    else if (playing && served && run.live) playTo(story ? generation : last, true);
    else setPlayedTo(null);
  });
  const play = () => playTo(next === undefined || choice !== generation ? 0 : generation, false);
  useKeys({
    ArrowLeft: ({ shiftKey, repeat }) => choose(story || shiftKey ? (previous ?? 0) : generation - 1, repeat),
    ArrowRight: ({ shiftKey, repeat }) => choose(story ? (next ?? generation) : shiftKey ? (next ?? last) : generation + 1, repeat),
  });

  const unit = story ? "step" : "change";
  return (
    <div class="transport">
      <IconButton icon="previous" label={`Previous ${unit}`} disabled={previous === undefined} onClick={() => choose(previous!)} />
      <IconButton
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause generations" : "Play generations"}
        onClick={() => (playing ? setPlayedTo(null) : play())}
      />
      <IconButton icon="next" label={`Next ${unit}`} disabled={next === undefined} onClick={() => choose(next!)} />
      {story ? (
        <div class="switch story" role="group" aria-label="Steps of the story">
          {run.story.map((step, at) => (
            <button title={`Generation ${whole(step)}`} aria-pressed={step === generation} onClick={() => choose(step)}>
              {at + 1}
            </button>
          ))}
        </div>
      ) : (
        <Slider generation={generation} last={last} onChoose={choose} />
      )}
      <output aria-live="off" style={{ minWidth: `${2 * whole(last).length + 2}ch` }}>
        {whole(generation)} / {whole(last)}
      </output>
      <button
        class="button story-button"
        title="Walk through the successive champions, in a dozen steps at most"
        aria-pressed={story}
        onClick={() => go(story ? { story: false } : { choice: run.story[0]!, story: true })}
      >
        Story<span> of champions</span>
      </button>
    </div>
  );
}
