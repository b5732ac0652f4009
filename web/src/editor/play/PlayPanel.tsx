// The world, running beside the chart.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Word } from "../../documents";
import { Empty, IconButton } from "../../page/controls";
import { Enlarge } from "../../page/Enlarge";
import { useCurrent, useInterval } from "../../page/hooks";
import { messageOf, score } from "../../page/words";
import { EpisodeView } from "../../replay/EpisodeView";
import { paceOf, Transport } from "../../replay/playback";
import { retryMilliseconds } from "../api";
import type { Highlights } from "../highlights";
import type { EditorModel, Version } from "../model";
import { HeldKeys, useSteeringKeys } from "./keys";
import { answered, begun, edited, failed, intervened, isWaiting, lastTick, type Live, picked, restarted, sought, steered, stepped, toggled } from "./live";
import "./play.css";
import { highlightsAt, liveLog, playScript } from "./script";

interface PlayProps {
  editor: EditorModel;
  onHighlights: (highlights: Highlights | null) => void;
}

type Change = (change: (live: Live) => Live) => void;

const lingerMilliseconds = 1000;
const longestRetryMilliseconds = 16_000;

export function PlayPanel({ editor, onHighlights }: PlayProps) {
  if (editor.playable) return <Player editor={editor} version={editor.playable} onHighlights={onHighlights} />;
  return (
    <section class="panel" aria-label="Play">
      <h2>Play</h2>
      <Empty>{editor.checkedText === null ? "Loading…" : "The world will play the chart once its errors are mended."}</Empty>
    </section>
  );
}

/** Keeps the script in step with the chart, and what is played with the script. */
function useLive(version: Version, stops: string[]): [Live, Change] {
  const [live, change] = useState(() => begun(version));
  const currentStops = useCurrent(stops);
  useLayoutEffect(() => change((now) => edited(now, version)), [version]);
  const { script } = live;
  useLayoutEffect(() => {
    let wanted = true;
    // A world that is a program is started at each try, so the tries grow rarer.
    const attempt = (wait: number) =>
      playScript(script).then(
        (shown) => change((now) => answered(now, shown, currentStops.current)),
        (error: unknown) => {
          change((now) => failed(now, script, messageOf(error)));
          setTimeout(() => wanted && attempt(Math.min(2 * wait, longestRetryMilliseconds)), wait);
        },
      );
    void attempt(retryMilliseconds);
    return () => void (wanted = false);
  }, [script]);
  return [live, change];
}

function Player({ editor, version, onHighlights }: PlayProps & { version: Version }) {
  const { stops, session } = editor;
  const [live, change] = useLive(version, stops);
  const { shown, playing, steering } = live;
  const [speed, setSpeed] = useState(1);
  const [onward, setOnward] = useState(false);
  const [heldKeys] = useState(() => new HeldKeys());
  const last = lastTick(live);
  const tick = Math.min(live.tick, last);
  const ended = !isWaiting(live) && tick === last;

  const step = (order = steering ? heldKeys.take() : null) => change((now) => stepped(now, order, stops));
  const seek = (wanted: number) => change((now) => sought(now, wanted));
  const stepOnce = () => {
    change((now) => ({ ...now, playing: false }));
    step();
  };
  const goTo = (episode: number) => change((now) => restarted(now, episode));
  const goesOn = onward && !shown?.fault;
  const pace = paceOf(speed, session.palette.tick_seconds);
  useInterval(playing && !ended ? pace.milliseconds : null, () => {
    if (isWaiting(live)) return;
    step();
    // A stop on one of these ticks ends them.
    for (let more = 1; more < pace.ticks; more++) change((now) => (now.playing ? stepped(now, null, stops) : now));
  });
  useInterval(playing && ended && goesOn ? lingerMilliseconds / speed : null, () => goTo(shown?.deterministic ? 0 : live.script.episode + 1));
  useEffect(() => {
    if (playing && ended && !goesOn) change((now) => ({ ...now, playing: false }));
  }, [playing, ended, goesOn]);

  const highlights = useMemo(() => shown && highlightsAt(shown, tick), [shown, tick]);
  useLayoutEffect(() => onHighlights(highlights), [highlights]);
  const log = useMemo(() => shown && liveLog(shown), [shown]);
  const logSoFar = useMemo(() => log?.filter((entry) => entry.tick <= live.reached), [log, live.reached]);

  const restart = () => change(restarted);
  const steer = (wanted: boolean) => change((now) => steered(now, wanted));
  useSteeringKeys(steering, heldKeys, { onOrder: (order) => (playing ? heldKeys.press(order) : step(order)), onEscape: () => steer(false) });

  return (
    <section class="panel play-panel" aria-label="Play" aria-busy={isWaiting(live)}>
      <header>
        <h2>Play</h2>
        {shown?.deterministic === false && (
          <span class="play-episode">
            <IconButton icon="back" label="Previous episode" disabled={live.script.episode === 0} onClick={() => goTo(live.script.episode - 1)} />
            Episode {live.script.episode}
            <IconButton icon="forward" label="Next episode" onClick={() => goTo(live.script.episode + 1)} />
          </span>
        )}
        <label class="push muted" title="At the end of an episode, play the next">
          <input type="checkbox" checked={onward} onChange={(event) => setOnward(event.currentTarget.checked)} /> Keep going
        </label>
        <Enlarge />
      </header>
      <div class="play-stage">
        {shown && shown.moments.length > 0 && <EpisodeView recording={shown} palette={session.palette} tick={tick} title={null} stale={isWaiting(live)} log={logSoFar} onJump={seek} onPick={(agent) => change((now) => picked(now, agent))} />}
        <Notice editor={editor} live={live} highlights={highlights} change={change} />
      </div>
      <div class="play-controls">
        <IconButton icon="previous" label="Restart episode" shortcut="R" onClick={restart} />
        <Transport {...{ tick, last, playing, speed, seek, restart, setSpeed }} subject="episode" toggle={() => change(toggled)} step={stepOnce} />
      </div>
      {shown?.live && <EventButtons events={session.palette.events} disabled={shown.moments.length === 0 || !!shown.palette} change={change} />}
      {shown?.steered && <Steering figure={shown.steered} live={live} onSteer={steer} />}
      {shown?.live === false && <p class="muted">This world cannot be changed while it runs, so an edit restarts the episode.</p>}
    </section>
  );
}

function EventButtons({ events, disabled, change }: { events: Word[]; disabled: boolean; change: Change }) {
  return (
    <div class="play-events" role="group" aria-label="Fire an event">
      {events.map(({ name, help }) => (
        <button key={name} title={`Fire ${name} now. ${help}`} aria-disabled={disabled} onClick={() => disabled || change((now) => intervened(now, { event: name, agent: now.script.agent }))}>
          {name}
        </button>
      ))}
    </div>
  );
}

function Steering({ figure, live: { steering, playing }, onSteer }: { figure: string; live: Live; onSteer: (wanted: boolean) => void }) {
  return (
    <div class="play-steering">
      <button class={steering ? "button primary" : "button"} onClick={() => onSteer(!steering)}>
        {steering ? "Hand back" : "Take over"} {figure}
      </button>
      {steering && (
        <span class="muted">
          <span class="play-keys">Arrows walk, Space shoots, K {playing ? "pauses" : "plays"}.</span>
          <span class="play-away">Click the map to steer.</span>
        </span>
      )}
    </div>
  );
}

/** The one thing that the user most needs to know, if there is any. */
function Notice({ editor, live, highlights, change }: { editor: EditorModel; live: Live; highlights: Highlights | null; change: Change }) {
  const { shown, failure, news } = live;
  const settled = shown && !isWaiting(live);
  const [text, grave] = ((): [ComponentChildren, boolean] => {
    if (failure !== null) return [`${failure} It will be tried again, or at once if you press Play.`, true];
    if (shown?.fault) return [`The chart cannot finish tick ${shown.moments.length}: ${shown.fault}.`, true];
    if (news !== null) return [news, false];
    if (editor.checkedText !== live.version.text && editor.problems.some(({ severity }) => severity === "error")) {
      return ["The text has an error, so the last valid chart is running.", true];
    }
    if (settled && highlights && highlights.text !== live.version.text) {
      const offer = <button onClick={() => change(intervened)}>Use the newest from here</button>;
      return [<>An earlier chart ran at this tick. {offer}</>, false];
    }
    return [settled && live.tick === lastTick(live) && `${shown.episode.outcome} · ${score(shown.episode.score)}`, false];
  })();
  return (
    <p class={grave ? "play-notice grave" : "play-notice"} role="status">
      {text}
    </p>
  );
}
