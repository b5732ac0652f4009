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
const { activities, implementations } = await import(pathToFileURL(resolve(project, "xstate.mjs")));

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

function play(job) {
  const config = JSON.parse(job.machine);
  const blank = () => ({ exited: [], entered: [], actions: [] });
  let seen = blank();
  const record = (field, name) => seen[field].push(name);
  watchStates(config, job.states, record);
  const host = {
    guards: Object.fromEntries(looseGuards(job).map(([name, value]) => [name, () => value])),
    actions: Object.fromEntries(job.actions.map((name) => [name, () => record("actions", name)])),
  };
  const clock = new SimulatedClock();
  const machine = createMachine(config, job.needs_module ? implementations(host) : host);
  const actor = createActor(machine, { clock });
  actor.subscribe({
    error: () => {},
    // XState exits the last state and the root when it ends, and a chart stays in them.
    complete: () => seen.exited.splice(-2),
  });

  const finishStep = () => {
    const snapshot = actor.getSnapshot();
    if (snapshot.status === "error") throw snapshot.error;
    const running = activities(snapshot);
    const active = leaves(config, snapshot.value);
    const entry = {
      ...seen,
      active: job.states.filter((name) => active.includes(name)),
      activities: job.channels.flatMap((channel) => running.get(channel) ?? []),
      variables: job.variables.map((name) => snapshot.context[name]),
    };
    seen = blank();
    return entry;
  };

  actor.start();
  const trace = [finishStep()];
  for (const { event, ticks = 0 } of job.steps) {
    if (event !== undefined && actor.getSnapshot().status === "active") {
      actor.send({ type: /^done\.state(\.|$)/.test(event) ? `xstate.${event}` : event });
    }
    // SimulatedClock jumps, so a timer that starts on the way would start late.
    for (let tick = 0; tick < ticks; ++tick) clock.increment(1);
    trace.push(finishStep());
  }
  return trace;
}

await serve(play);
