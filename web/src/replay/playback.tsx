// The clock of a replay, and its controls.
import { useState } from "preact/hooks";
import { IconButton } from "../page/controls";
import { useInterval, useKeys } from "../page/hooks";

const leastTicksPerSecond = 8;
const shortestMilliseconds = 15;
const speeds = [0.25, 0.5, 1, 2, 4, 8];

/** How often to move on, and by how many ticks. A game with short ticks goes at its own pace. */
export function paceOf(speed: number, tickSeconds = Infinity) {
  const each = Math.min(1000 / leastTicksPerSecond, 1000 * tickSeconds) / speed;
  const ticks = Math.ceil(shortestMilliseconds / each);
  return { milliseconds: each * ticks, ticks };
}

export interface Playback {
  tick: number;
  last: number;
  playing: boolean;
  speed: number;
  /** Pauses there. */
  seek: (tick: number) => void;
  toggle: () => void;
  restart: () => void;
  setSpeed: (speed: number) => void;
}

/** Goes back to the start whenever `subject` changes. */
export function usePlayback(subject: string, last: number, tickSeconds: number | undefined): Playback {
  const [place, setPlace] = useState({ subject, tick: 0 });
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const tick = place.subject === subject ? Math.min(place.tick, last) : 0;
  const moveTo = (wanted: number) => setPlace({ subject, tick: Math.max(0, Math.min(last, wanted)) });

  const { milliseconds, ticks } = paceOf(speed, tickSeconds);
  useInterval(playing && last > 0 ? milliseconds : null, () => {
    moveTo(tick + ticks);
    if (tick + ticks >= last) setPlaying(false);
  });
  const seek = (wanted: number) => {
    setPlaying(false);
    moveTo(wanted);
  };
  const toggle = () => {
    if (!playing && tick === last) moveTo(0);
    setPlaying(!playing);
  };
  return { tick, last, playing, speed, seek, toggle, restart: () => moveTo(0), setSpeed };
}

export function PlaybackControls(playback: Playback) {
  return <Transport {...playback} subject="replay" step={() => playback.seek(playback.tick + 1)} />;
}

/** With keys that work anywhere on the page. */
export function Transport({ tick, last, playing, speed, seek, toggle, restart, setSpeed, subject, step }: Playback & { subject: string; step: () => void }) {
  const back = () => seek(tick - 1);
  useKeys({ ",": back, ".": step, k: ({ repeat }) => repeat || toggle(), r: ({ repeat }) => repeat || restart() });
  return (
    <div class="transport">
      <IconButton icon="back" label="Previous tick" shortcut="," disabled={tick === 0} onClick={back} />
      <IconButton icon={playing ? "pause" : "play"} label={`${playing ? "Pause" : "Play"} ${subject}`} shortcut="K" onClick={toggle} />
      <IconButton icon="forward" label="Next tick" shortcut="." disabled={tick === last} onClick={step} />
      <input
        type="range"
        aria-label="Tick"
        min={0}
        max={last}
        value={tick}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <output aria-live="off" style={{ minWidth: "8ch" }}>
        {tick} / {last}
      </output>
      <select aria-label="Speed" value={speed} onChange={(event) => setSpeed(Number(event.currentTarget.value))}>
        {speeds.map((choice) => (
          <option key={choice} value={choice}>
            {choice}×
          </option>
        ))}
      </select>
    </div>
  );
}
