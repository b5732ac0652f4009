// A live episode is a script: a chart, and what the user did to it on which tick. The server plays
// all of it again whenever it changes.
import type { Chart, Episode } from "../../documents";
import { emptyMoment, logOf, type LogEntry, momentsOf } from "../../replay/moments";
import { type Recording, seenBy } from "../../replay/recording";
import { call } from "../api";
import type { Highlights } from "../highlights";
import type { Version } from "../model";

/** What the steered figure does on every tick, until the next order. */
export type Order = "unsteered" | "wait" | "north" | "east" | "south" | "west" | "shoot";

export type UserInput = { version: Version } | { event: string; agent: number } | { order: Order };

/** It comes at the end of its tick, whose frame shows what it did to the chart. */
export type Intervention = UserInput & { tick: number };

export interface Script {
  /** Its place among the test episodes. */
  episode: number;
  /** Whose chart is lit, where several play. */
  agent: number;
  start: Version;
  interventions: Intervention[];
}

/**
 * `play {episode, agent, text, interventions: ({tick, text} | {tick, event, agent} | {tick, order})[]}`
 *
 * Each version's states and transitions are numbered on from those of the one before.
 */
interface Played {
  episode: Episode;
  /** One for each frame. `version` counts the edits so far. */
  beats: { version: number; entered: number[]; timers: Highlights["timers"] }[];
  /** "", or how the chart looped. The frames then end before that tick, and may be none. */
  fault: string;
  /** Whether the world takes interventions. */
  live: boolean;
  /** Who takes orders, or "". */
  steered: string;
  deterministic: boolean;
}

export interface PlayedScript extends Played, Recording {
  script: Script;
}

// The server's limits, and half of the bytes that it takes in a request.
const most = { interventions: 10_000, edits: 200, bytes: 2 << 20 };

const versionsOf = ({ start, interventions }: Script) => [start, ...interventions.flatMap((input) => ("version" in input ? [input.version] : []))];

const requestFor = ({ episode, agent, start, interventions }: Script) => ({
  episode,
  agent,
  text: start.text,
  interventions: interventions.map((input) => ("version" in input ? { tick: input.tick, text: input.version.text } : input)),
});

export function isTooLong(script: Script): boolean {
  const bytes = new TextEncoder().encode(JSON.stringify(requestFor(script))).length;
  return script.interventions.length > most.interventions || versionsOf(script).length - 1 > most.edits || bytes > most.bytes;
}

export function orderAt({ interventions }: Script, tick: number): Order {
  return interventions.flatMap((input) => ("order" in input && input.tick <= tick ? [input.order] : [])).at(-1) ?? "unsteered";
}

/** The script up to `tick`, going on from there with `version` and then the inputs. */
export function branched(script: Script, tick: number, version: Version, inputs: UserInput[]): Script {
  const interventions = script.interventions.filter((input) => input.tick <= tick);
  const isRunning = () => versionsOf({ ...script, interventions }).at(-1)!.text === version.text;
  // Edits in a row count as one, so that a half-typed delay or an undone removal leaves no trace.
  const last = interventions.at(-1);
  if (!isRunning() && last?.tick === tick && "version" in last) interventions.pop();
  if (!isRunning()) interventions.push({ tick, version });
  return { ...script, interventions: [...interventions, ...inputs.map((input) => ({ tick, ...input }))] };
}

function joined(versions: Version[]): Chart {
  const all: Chart = { states: [], transitions: [], text: "" };
  for (const { chart } of versions) {
    const shifted = (state: number) => all.states.length + state;
    for (const { source, targets, label } of chart.transitions) all.transitions.push({ source: shifted(source), targets: targets.map(shifted), label });
    all.states.push(...chart.states);
  }
  return all;
}

export async function playScript(script: Script): Promise<PlayedScript> {
  const played = await call<Played>("play", requestFor(script));
  const first = { episode: played.episode, chart: joined(versionsOf(script)), moments: momentsOf(played.episode.frames) };
  return { ...played, script, ...seenBy(first, script.agent) };
}

export const enteredAt = ({ beats, chart }: PlayedScript, tick: number) => beats[tick]?.entered.map((state) => chart.states[state]!.name) ?? [];

export function highlightsAt({ script, beats, moments, chart, palette: rivals }: PlayedScript, tick: number): Highlights | null {
  const [beat, moment] = [beats[tick], rivals ? emptyMoment : moments[tick]];
  if (!beat || !moment) return null;
  const versions = versionsOf(script);
  const first = versions.slice(0, beat.version).reduce((count, earlier) => count + earlier.chart.transitions.length, 0);
  return {
    text: versions[beat.version]!.text,
    active: moment.active.map((state) => chart.states[state]!.name),
    fired: moment.fired.filter((transition) => transition >= first).map((transition) => transition - first),
    timers: beat.timers,
  };
}

/** A replay's log, with the user's own edits and events marked. Of edits in a row it has the first. */
export function liveLog({ episode, moments, chart, script }: PlayedScript): LogEntry[] {
  const entries = new Map(logOf(episode, moments, chart).map((entry) => [entry.tick, entry]));
  const mark = (word: string, inputs: Intervention[]) => {
    for (const tick of new Set(inputs.map((input) => input.tick))) {
      const entry = entries.get(tick) ?? { tick, cause: "", effect: "" };
      entries.set(tick, { ...entry, cause: entry.cause ? `${entry.cause} (${word})` : word });
    }
  };
  mark("by hand", script.interventions.filter((input) => "event" in input && input.agent === script.agent));
  mark("edited", script.interventions.filter((input) => "version" in input));
  const log = [...entries.values()].sort((a, b) => a.tick - b.tick);
  // A drag edits on tick after tick.
  return log.filter(({ cause }, at) => cause !== "edited" || log[at - 1]?.cause !== "edited");
}
