// Where the live episode stands, and each thing that moves it on.
import type { Version } from "../model";
import { branched, type UserInput, enteredAt, isTooLong, type Order, orderAt, type PlayedScript, type Script } from "./script";

export interface Live {
  /** The newest chart that the world can play. */
  version: Version;
  script: Script;
  /** Of an earlier script while the server is at work, and time stands still. */
  shown: PlayedScript | null;
  tick: number;
  /** The log goes no further, so that it gives nothing away. */
  reached: number;
  playing: boolean;
  steering: boolean;
  /** Ticks that have been asked for, each with its order if the user is steering. */
  owed: (Order | null)[];
  /** How many of the states entered on this tick have been compared with the stops. */
  heeded: number;
  /** Why it paused or restarted by itself. */
  news: string | null;
  /** Why the script could not be played. */
  failure: string | null;
}

export const lastTick = ({ shown }: Live) => Math.max(0, (shown?.moments.length ?? 0) - 1);
export const isWaiting = ({ shown, script }: Live) => shown?.script !== script;

export function begun(version: Version, episode = 0, agent = 0): Live {
  const script = { episode, agent, start: version, interventions: [] };
  return { version, script, shown: null, tick: 0, reached: 0, playing: false, steering: false, owed: [], heeded: 0, news: null, failure: null };
}

export function restarted(live: Live, episode = live.script.episode): Live {
  // Another episode may have other agents.
  const agent = episode === live.script.episode ? live.script.agent : 0;
  return { ...begun(live.version, episode, agent), shown: live.shown, playing: live.playing, steering: live.steering };
}

/** What was to come after this tick is forgotten. */
export function intervened(live: Live, ...inputs: UserInput[]): Live {
  const release: UserInput[] = !live.steering && orderAt(live.script, live.tick) !== "unsteered" ? [{ order: "unsteered" }] : [];
  const script = branched(live.script, live.tick, live.version, [...release, ...inputs]);
  if (isTooLong(script)) return { ...restarted(live), news: "One episode holds no more changes, so it has restarted." };
  return { ...live, script, reached: live.tick, news: null, failure: null };
}

export function edited(before: Live, version: Version): Live {
  if (version.text === before.version.text) return before;
  const live = { ...before, version };
  const untouched = live.tick === 0 && !live.script.interventions.some((input) => input.tick === 0 && "event" in input);
  return untouched || !live.shown?.live || live.shown.moments.length === 0 ? restarted(live) : intervened(live);
}

export function steered(live: Live, steering: boolean): Live {
  const next = { ...live, steering, owed: [] };
  return steering || orderAt(live.script, live.tick) === "unsteered" ? next : intervened(next);
}

export const picked = (live: Live, agent: number): Live => (agent === live.script.agent ? live : { ...live, script: { ...live.script, agent } });

export function sought(live: Live, wanted: number): Live {
  const paused = { ...live, playing: false, owed: [], news: null };
  if (!live.shown) return paused;
  // Only the past is known while the server is at work.
  const tick = Math.max(0, Math.min(wanted, isWaiting(live) ? live.tick : lastTick(live)));
  return { ...paused, tick, reached: Math.max(live.reached, tick), heeded: enteredAt(live.shown, tick).length };
}

export function toggled(live: Live): Live {
  if (live.playing) return { ...live, playing: false, owed: [] };
  const playing = { ...live, playing: true, news: null, failure: null };
  if (live.failure !== null) return { ...playing, script: { ...live.script } };
  return !isWaiting(live) && live.tick === lastTick(live) ? restarted(playing) : playing;
}

function heedingStops(live: Live, stops: string[]): Live {
  const entered = enteredAt(live.shown!, live.tick);
  const stop = entered.slice(live.heeded).find((state) => stops.includes(state));
  const heeded = { ...live, heeded: entered.length };
  return stop === undefined || !live.playing ? heeded : { ...heeded, playing: false, owed: [], news: `Paused on entering ${stop}.` };
}

function paid(live: Live, stops: string[]): Live {
  const [order, ...owed] = live.owed;
  if (order === undefined || isWaiting(live)) return live;
  if (live.tick === lastTick(live)) return { ...live, owed: [] };
  if (order !== null && order !== orderAt(live.script, live.tick)) return intervened(live, { order });
  const tick = live.tick + 1;
  return paid(heedingStops({ ...live, tick, reached: Math.max(live.reached, tick), owed, heeded: 0, news: null }, stops), stops);
}

export const stepped = (live: Live, order: Order | null, stops: string[]) => paid({ ...live, owed: [...live.owed, order] }, stops);

export function answered(live: Live, shown: PlayedScript, stops: string[]): Live {
  if (shown.script !== live.script) return live;
  const next = { ...live, shown, failure: null };
  return paid(heedingStops({ ...next, tick: Math.min(live.tick, lastTick(next)) }, stops), stops);
}

export function failed(live: Live, script: Script, failure: string): Live {
  return script === live.script ? { ...live, failure, playing: false, owed: [] } : live;
}
