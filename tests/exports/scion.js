// Plays exported SCXML on SCION with a simulated clock, and returns its traces.
import { createContext } from "node:vm";
import scion from "@scion-scxml/scxml";
import { looseGuards, serve } from "./harness.js";

const { HISTORY, PARALLEL } = scion.core.STATE_TYPES;

function unescapeName(spelt) {
  const bytes = Buffer.from(spelt).toString("latin1");
  const byte = (_, hex) => String.fromCharCode(parseInt(hex, 16));
  return Buffer.from(bytes.replace(/_x([0-9A-F]{2})_/g, byte), "latin1").toString();
}

function compile(text, context) {
  return new Promise((resolve, reject) => {
    let failed = false; // SCION calls back a second time after an error
    const fail = (error) => {
      failed = true;
      reject(error.stack ?? JSON.stringify(error));
    };
    scion.documentStringToModel("chart.scxml", text, (error, model) => {
      if (error) fail(error);
      if (failed) return;
      model.prepare((later, factory) => (later ? fail(later) : resolve(factory)), context);
    });
  });
}

/** Events that fall on one tick come in the order they were sent. */
class Clock {
  now = 0;
  waiting = [];

  add(event, delay) {
    this.waiting.push({ event, due: this.now + (delay || 0) });
    this.waiting.sort((a, b) => a.due - b.due);
  }

  cancel(id) {
    this.waiting = this.waiting.filter(({ event }) => event.sendid !== id);
  }

  advance(ticks, deliver) {
    const until = this.now + ticks;
    while (this.waiting.length > 0 && this.waiting[0].due <= until) {
      const { event, due } = this.waiting.shift();
      this.now = due;
      deliver(event);
    }
    this.now = until;
  }
}

// SCION stops a transition at a parallel state, and measures it by its first target alone, even
// where that is a history state which stands for something nearer to the source.
function departsFromStandard({ source, scope, targets }) {
  if (!targets) return false;
  const isHistoryAbove = (to) => to.typeEnum === HISTORY && to.parent.descendants.includes(source);
  if (targets.some(isHistoryAbove)) return true;
  return scope.typeEnum === PARALLEL || targets.some((to) => !scope.descendants.includes(to));
}

/** The trace ends before the first step that SCION is known not to take as the standard does. */
async function play(job) {
  const senses = job.senses.map((name) => [name, 0]);
  const context = createContext(Object.fromEntries([...looseGuards(job), ...senses]));
  const offer = /<scxml [^>]*evochart:when="(\w+)"/.exec(job.text)?.[1];
  const clock = new Clock();
  let entry = { exited: [], entered: [], actions: [] };
  let departed = false;
  const log = (label, text) => label === "action" && entry.actions.push(unescapeName(text));
  const machine = new scion.core.Statechart(await compile(job.text, context), {
    console: { log },
    customSend: (event, { delay }) => clock.add(event, Math.round(delay / job.tick_milliseconds)),
    customCancel: (id) => clock.cancel(id),
  });
  const state = (id) => machine._model.$idToStateMap.get(id);
  const errors = [];
  // <scxml> and its <initial> get ids of SCION's making.
  const name = (id) => (id.startsWith("$generated-scxml") ? job.states[0] : unescapeName(id));
  const record = (list, id) => {
    const standsIn = id.startsWith("$generated-scxml") && !job.text.includes("evochart:root");
    if (standsIn || !id.startsWith("$")) entry[list].push(name(id));
  };
  machine.registerListener({
    onEntry: (id) => record("entered", id),
    onExit: (id) => record("exited", id),
    onTransition: (id, _, index) => (departed ||= departsFromStandard(state(id).transitions[index])),
    onError: (error) => errors.push(error),
  });

  const trace = [];
  const deliver = (event) => machine.gen(event);
  const place = (each) => job.states.indexOf(each);
  for (const step of [null, ...job.steps]) {
    if (step === null) machine.start();
    else if (step.event) machine.gen({ name: step.event });
    else if (step.sense) context[step.sense] = step.value;
    clock.advance(0, deliver);
    for (let tick = 0; tick < (step?.ticks ?? 0); ++tick) {
      clock.advance(1, deliver);
      if (offer) deliver({ name: offer });
      clock.advance(0, deliver);
    }
    if (errors.length > 0) throw JSON.stringify(errors[0]);
    const variables = job.variables.map((each) => Number(context[each]));
    if (departed || !variables.every(Number.isSafeInteger)) break;
    const active = machine.getConfiguration().map(name);
    trace.push({ ...entry, variables, active: active.sort((a, b) => place(a) - place(b)) });
    entry = { exited: [], entered: [], actions: [] };
  }
  return trace;
}

await serve(play);
