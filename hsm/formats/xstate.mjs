// The guards and actions that an XState export uses for what JSON cannot state. Copy this file
// into your project:
//
//   const machine = createMachine(json, implementations({ guards, senses, actions }));
//
// or, to let your game drive time, as `when` rules and a tick length need:
//
//   const { actor, advance, update } = startChart(json, { guards, senses, actions });
import { SimulatedClock, createActor, createMachine, enqueueActions } from "xstate";

// The context holds the chart's variables and named numbers by name, and these.
const ACTIVE = "evochart.active"; // the active states among those that In() asks about
const SENT = "evochart.sent"; // by "#" and label, the delayed sends since it was last cancelled
const STARTED = "evochart.started";

// Several regions may select copies of one transition, whose actions must run once. This holds, by
// event, the transitions that have run since the last selection.
const taken = new WeakMap();

// Added to a count of ticks before it is rounded, since 0.3 / 0.1 is a little under 3 in doubles.
const TICK_SLACK = 1e-9;
const MOST_TICKS = 2e9;

const ARITHMETIC = ["negate", "*", "+", "-"];

const binary = {
  "*": (a, b) => a * b,
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
};

// A sum or a comparison that holds a sense or a fraction is worked out in doubles, all of it.
function needsDoubles(term, context) {
  if (!Array.isArray(term)) return false;
  const [operator, ...operands] = term;
  if (ARITHMETIC.includes(operator)) return operands.some((each) => needsDoubles(each, context));
  if (operator === "number") return !Number.isInteger(context[operands[0]]);
  return operator === "sense" || operator === "fraction";
}

function ask(functions, kind, name, args) {
  if (Object.hasOwn(functions ?? {}, name)) return functions[name](args);
  throw new Error(`The ${kind} '${name}' is not implemented.`);
}

function evaluateInDoubles(term, args, host) {
  if (!Array.isArray(term)) return Number(term);
  const [operator, a, b] = term;
  const value = (operand) => evaluateInDoubles(operand, args, host);
  switch (operator) {
    case "fraction":
      return a;
    case "number":
      return args.context[a];
    case "sense": {
      const reading = ask(host.senses, "sense", a, args);
      if (Number.isFinite(reading)) return reading;
      throw new Error(`The sense '${a}' is ${reading}, but must be a finite number.`);
    }
    case "negate":
      return -value(a);
    case "*":
    case "+":
    case "-":
      return binary[operator](value(a), value(b));
    default:
      return Number(evaluate(term, args, host));
  }
}

// A term is a constant or [operator, ...operands]. Values are 64-bit integers that wrap round, and
// a double that stands as a condition gives whether it is other than 0.
function evaluate(term, args, host) {
  if (!Array.isArray(term)) return BigInt(term);
  const [operator, a, b] = term;
  const value = (operand) => evaluate(operand, args, host);
  const real = (operand) => evaluateInDoubles(operand, args, host);
  if (needsDoubles(term, args.context)) return BigInt(real(term) !== 0);
  switch (operator) {
    case "guard":
      return ask(host.guards, "guard", a, args) ? 1n : 0n;
    case "var":
    case "number":
      return BigInt(args.context[a]);
    case "in":
      return args.context[ACTIVE]?.includes(a) ? 1n : 0n;
    case "timer":
      return BigInt(args.event.type.startsWith("xstate.after."));
    case "!":
      return BigInt(!value(a));
    case "negate":
      return BigInt.asIntN(64, -value(a));
    case "&&":
      return value(a) && value(b) ? 1n : 0n;
    case "||":
      return value(a) || value(b) ? 1n : 0n;
    default: {
      const side = needsDoubles(a, args.context) || needsDoubles(b, args.context) ? real : value;
      return BigInt.asIntN(64, BigInt(binary[operator](side(a), side(b))));
    }
  }
}

// A number, or text where a number would lose bits, so that a snapshot stays JSON.
const stored = (value) => (Number.isSafeInteger(Number(value)) ? Number(value) : String(value));

const actions = (test, value) => ({
  "evochart.raise": ({ enqueue }, { event }) => enqueue.raise({ type: event }),
  "evochart.send": ({ context, enqueue, self }, { event, delay, label }) => {
    if (label === undefined) return enqueue.sendTo(self, { type: event }, { delay });
    // XState cancels one send an id, and a label may stand for several.
    const count = context[SENT]?.[`#${label}`] ?? 0;
    enqueue.assign({ [SENT]: { ...context[SENT], [`#${label}`]: count + 1 } });
    enqueue.sendTo(self, { type: event }, { delay, id: `${count}#${label}` });
  },
  "evochart.cancel": ({ context, enqueue }, { label }) => {
    const count = context[SENT]?.[`#${label}`] ?? 0;
    for (let i = 0; i < count; ++i) enqueue.cancel(`${i}#${label}`);
    enqueue.assign({ [SENT]: { ...context[SENT], [`#${label}`]: 0 } });
  },
  "evochart.assign": (args, params) =>
    args.enqueue.assign({ [params.name]: stored(value(args, params.value)) }),
  "evochart.if": (args, params) => {
    for (const action of test(args, params.test) ? params.then : params.else) args.enqueue(action);
  },
  "evochart.mark": ({ context, enqueue }, { state, active }) => {
    const others = (context[ACTIVE] ?? []).filter((name) => name !== state);
    enqueue.assign({ [ACTIVE]: active ? [...others, state] : others });
  },
  "evochart.once": ({ event, enqueue }, params) => {
    if (taken.get(event).has(params.id)) return;
    taken.get(event).add(params.id);
    for (const action of params.actions) enqueue(action);
  },
  "evochart.start": ({ context, enqueue }, list) => {
    if (context[STARTED]) return;
    enqueue.assign({ [STARTED]: true });
    for (const action of list) enqueue(action);
  },
});

/** Adds the export's guards and actions to the host's. Guards and senses are plain functions. */
export function implementations(host = {}) {
  const value = ({ context, event }, term) => evaluate(term, { context, event }, host);
  const test = (args, term) => value(args, term) !== 0n;
  const offer = (args, term) => {
    taken.set(args.event, new Set());
    return test(args, term);
  };
  const own = Object.entries(actions(test, value)).map(([id, run]) => [id, enqueueActions(run)]);
  return {
    ...host,
    guards: { ...host.guards, "evochart.test": test, "evochart.offer": offer },
    actions: { ...host.actions, ...Object.fromEntries(own) },
  };
}

/**
 * Starts an actor whose time passes only when you say. `advance(ticks)` runs that many ticks, and
 * `update(seconds)` runs those that are due, keeping what is left over for its next call. `options`
 * are those of createActor.
 */
export function startChart(json, host = {}, options = {}) {
  const { tick, when } = json.meta ?? {};
  const clock = new SimulatedClock();
  const actor = createActor(createMachine(json, implementations(host)), { ...options, clock });
  let spareSeconds = 0;

  function advance(ticks = 1) {
    // The clock jumps, so in a longer step a timer that starts on the way would start late.
    for (let left = ticks; left > 0 && actor.getSnapshot().status === "active"; --left) {
      clock.increment(1);
      if (when && actor.getSnapshot().status === "active") actor.send({ type: when });
    }
  }

  function update(seconds) {
    if (!tick) throw new Error("update() needs a tick length; add '- tick 0.1s' to the chart.");
    const ticks = Math.floor((spareSeconds + seconds) / tick + TICK_SLACK);
    if (!(Number.isFinite(seconds) && seconds >= 0 && ticks <= MOST_TICKS)) {
      throw new RangeError(`update() cannot let ${seconds} seconds pass.`);
    }
    spareSeconds += seconds;
    if (ticks < 1) return;
    spareSeconds -= ticks * tick;
    advance(ticks);
  }

  return { actor: actor.start(), advance, update };
}

function byChannel(snapshot) {
  const running = new Map();
  const owners = Object.values(snapshot.getMeta()).filter((meta) => meta.activities);
  for (const meta of owners.sort((a, b) => a.rank - b.rank)) {
    for (const activity of meta.activities) {
      if (!running.has(activity.channel ?? "")) running.set(activity.channel ?? "", activity);
    }
  }
  return running;
}

/** A Map from each channel ("" is the main one) to the activity that runs on it. */
export function activities(snapshot) {
  return new Map([...byChannel(snapshot)].map(([channel, { name }]) => [channel, name]));
}

/** The arguments of the activity that runs on a channel, as in `{ speed: 0.8 }`. */
export function activityArguments(snapshot, channel = "") {
  const given = Object.entries(byChannel(snapshot).get(channel)?.arguments ?? {});
  const value = (written) => (typeof written === "string" ? snapshot.context[written] : written);
  return Object.fromEntries(given.map(([name, written]) => [name, value(written)]));
}
