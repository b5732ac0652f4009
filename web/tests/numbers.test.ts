// The editor's sliders, conditions and completions.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Palette } from "../src/documents";
import type { Parsed } from "../src/editor/api";
import { withGuardTurned } from "../src/editor/canvas/trigger/conditions";
import { scaleOf } from "../src/editor/numbers/scale";
import { offersAfter } from "../src/editor/text/completion";

void test("a slider stops at round values, and at both ends of its range", () => {
  const values = (low: number, high: number, whole = false) => {
    const { first, last, valueAt } = scaleOf({ low, high, whole });
    return [first, first + 1, first + 3, last].map(valueAt);
  };
  assert.deepEqual(values(0, 6), [0, 0.1, 0.3, 6]);
  assert.deepEqual(values(-0.125, 0.555), [-0.125, -0.12, -0.1, 0.555]);
  assert.deepEqual(values(0.5, 10.5, true), [1, 2, 4, 10]);
});

void test("a guard joins a condition, turns into its opposite, and leaves", () => {
  assert.equal(withGuardTurned("a < 1 || b", "hurt"), "(a < 1 || b) && hurt");
  assert.equal(withGuardTurned("hurt && !(a && hurt)", "hurt"), "!hurt && !(a && hurt)");
  assert.equal(withGuardTurned("a < 1 && !hurt", "hurt"), "a < 1");
});

void test("completion offers senses, numbers and arguments only where they may stand", () => {
  const named = (name: string) => [{ name, help: "" }];
  const channels = [{ name: "move", activities: [{ name: "charge", arguments: named("speed") }] }];
  const palette = { events: named("shot"), guards: named("hurt"), senses: named("health"), actions: named("shout"), channels } as Palette;
  const chart = { parts: { sliders: [{ label: "reach", named: true }, { label: "after", named: false }] } } as Parsed;
  const expected = {
    "when ": "hurt health reach",
    "shot [2 * ": "hurt health reach",
    "when hurt / ": "shout",
    "after ": "reach",
    "sense a, ": "health",
    "do charge(": "speed",
    "do charge(speed = ": "reach",
    "do charge(speed = 1) on ": "move",
  };
  for (const [item, names] of Object.entries(expected)) {
    assert.equal(offersAfter(`  - ${item}`, palette, chart).map(({ name }) => name).join(" "), names, item);
  }
});
