// Plays exported machines on XState, for xstate_test.cpp.
import { copyFileSync, symlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { SimulatedClock, createActor, createMachine } from "xstate";

import { looseGuards, serve } from "./harness.js";

// The module is used as the manual says: copied into a project that has XState.
const project = dirname(process.argv[2]);
symlinkSync(resolve("tests/exports/node_modules"), resolve(project, "node_modules"));
copyFileSync("hsm/formats/xstate.mjs", resolve(project, "xstate.mjs"));
const { activities, activityArguments, implementations, startChart } = await import(
  pathToFileURL(resolve(project, "xstate.mjs"))
);

function watchStates(node, states, record) {
  if (node.type === "history") return;
  if (states.includes(node.id)) {
    node.entry = [() => record("entered", node.id), ...(node.entry ?? [])];
    node.exit = [...(node.exit ?? []), () => record("exited", node.id)];
  }
  for (const child of Object.values(node.states ?? {})) watchStates(child, states, record);
}

function leaves(node, value) {
  if (!node.states) return [node.id];
  if (typeof value === "string") return [node.states[value].id];
  return Object.entries(value).flatMap(([key, inner]) => leaves(node.states[key], inner));
}

// A machine that counts no ticks needs only XState's own calls.
function startPlain(config, host) {
  const clock = new SimulatedClock();
  const actor = createActor(createMachine(config, host), { clock });
  // SimulatedClock jumps, so a timer that starts on the way would start late.
  const advance = (ticks) => {
    for (let tick = 0; tick < ticks; ++tick) clock.increment(1);
  };
  return { actor: actor.start(), advance };
}

function play(job) {
  const config = JSON.parse(job.machine);
  const blank = () => ({ exited: [], entered: [], actions: [] });
  let seen = blank();
  const record = (field, name) => seen[field].push(name);
  watchStates(config, job.states, record);
  const readings = new Map();
  const host = {
    senses: Object.fromEntries(job.senses.map((name) => [name, () => readings.get(name) ?? 0])),
    guards: Object.fromEntries(looseGuards(job).map(([name, value]) => [name, () => value])),
    actions: Object.fromEntries(job.actions.map((name) => [name, () => record("actions", name)])),
  };
  const { actor, advance, update } = job.counts_ticks
    ? startChart(config, host)
    : startPlain(config, job.needs_module ? implementations(host) : host);
  actor.subscribe({ error: () => {} });
  let ended = false;

  const finishStep = () => {
    const snapshot = actor.getSnapshot();
    if (snapshot.status === "error") throw snapshot.error;
    // XState exits the last state and the root when it ends, and a chart stays in them.
    if (snapshot.status === "done" && !ended) seen.exited.splice(-2);
    ended = snapshot.status === "done";
    const running = activities(snapshot);
    const active = leaves(config, snapshot.value);
    const given = [...running].map(([channel, name]) => [name, activityArguments(snapshot, channel)]);
    const entry = {
      ...seen,
      active: job.states.filter((name) => active.includes(name)),
      activities: job.channels.flatMap((channel) => running.get(channel) ?? []),
      arguments: Object.fromEntries(given.filter(([, values]) => Object.keys(values).length > 0)),
      variables: job.variables.map((name) => snapshot.context[name]),
    };
    seen = blank();
    return entry;
  };

  const trace = [finishStep()];
  for (const { event, ticks = 0, seconds, sense, value } of job.steps) {
    if (sense !== undefined) readings.set(sense, value);
    if (event !== undefined && actor.getSnapshot().status === "active") {
      actor.send({ type: /^done\.state(\.|$)/.test(event) ? `xstate.${event}` : event });
    }
    if (seconds === undefined) advance(ticks);
    else update(seconds);
    trace.push(finishStep());
  }
  return trace;
}

await serve(play);
