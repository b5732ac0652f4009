// The live episode's clock, with a stand-in for the server's answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HeldKeys } from "../src/editor/play/keys";
import { answered, begun, edited, failed, intervened, isWaiting, type Live, sought, steered, stepped, toggled } from "../src/editor/play/live";
import type { PlayedScript } from "../src/editor/play/script";
import type { Version } from "../src/editor/model";

const version = (text: string) => ({ text }) as Version;

/** An episode of ten frames, in which the one state, "Via", is entered on those ticks. */
function answer(live: Live, entries: number[] = [], more: Partial<PlayedScript> = {}): Live {
  const beats = Array.from({ length: 10 }, (_, tick) => ({ entered: entries.filter((at) => at === tick).map(() => 0) }));
  const shown = { script: live.script, live: true, beats, moments: beats, chart: { states: [{ name: "Via" }] }, ...more };
  return answered(live, shown as PlayedScript, ["Via"]);
}
const atTick = (tick: number) => sought(answer(begun(version("first"))), tick);

void test("a stop pauses on its tick, and once for each entry", () => {
  let live = toggled(answer(begun(version("first")), [2]));
  for (let tick = 0; tick < 2; tick++) live = stepped(live, null, ["Via"]);
  assert.deepEqual([live.tick, live.playing], [2, false]);
  assert.equal(answer(intervened(toggled(live), { event: "noise", agent: 0 }), [2]).playing, true);
  assert.equal(answer(intervened(toggled(live), { event: "shot", agent: 0 }), [2, 2]).playing, false);
});

void test("edits on one tick count as one, and forget what came later", () => {
  const twice = edited(edited(atTick(5), version("second")), version("third"));
  assert.deepEqual(twice.script.interventions, [{ tick: 5, version: version("third") }]);
  assert.deepEqual(edited(twice, version("first")).script.interventions, []);
  assert.deepEqual(intervened(sought(answer(twice), 3), { event: "shot", agent: 0 }).script.interventions, [
    { tick: 3, version: version("third") },
    { tick: 3, event: "shot", agent: 0 },
  ]);
});

void test("an edit restarts an episode that has not begun, cannot be changed, or is full", () => {
  const fixed = sought(answer(begun(version("first")), [], { live: false }), 5);
  for (const [live, text] of [[atTick(0), "second"], [fixed, "second"], [atTick(5), "#".repeat(3 << 20)]] as const) {
    const { tick, script } = edited(live, version(text));
    assert.deepEqual([tick, script.start.text === text, script.interventions], [0, true, []]);
  }
});

void test("orders wait for the server in turn, and none is lost", () => {
  let live = steered(atTick(0), true);
  for (const order of ["west", "west", "shoot"] as const) live = stepped(live, order, []);
  while (isWaiting(live)) live = answer(live);
  assert.deepEqual(steered(live, false).script.interventions, [
    { tick: 0, order: "west" },
    { tick: 2, order: "shoot" },
    { tick: 3, order: "unsteered" },
  ]);
});

void test("after a failure, playing asks again", () => {
  const live = begun(version("first"));
  const again = toggled(failed(live, live.script, "No server."));
  assert.notEqual(again.script, live.script);
  assert.equal(again.failure, null);
});

void test("a tap counts for one tick, and a held arrow for every tick", () => {
  const heldKeys = new HeldKeys();
  heldKeys.press("west");
  heldKeys.press("north");
  heldKeys.release("north");
  assert.deepEqual([heldKeys.take(), heldKeys.take(), heldKeys.take()], ["north", "west", "west"]);
  heldKeys.release("west");
  assert.equal(heldKeys.take(), "wait");
});
