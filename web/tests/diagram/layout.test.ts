// The geometry of laid-out charts.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fittingScale, readableScale } from "../../src/diagram/viewport/camera";
import { distance } from "../../src/diagram/geometry";
import { layOut } from "../../src/diagram/layout/layoutSearch";
import { sceneOf } from "../../src/diagram/scene";
import { textWidth, wrap } from "../../src/diagram/text";
import { bob, chartOf, everyKind, evolved, randomChart, twoRegions } from "./charts";
import { check } from "./checks";

const laptop = { width: 900, height: 560 };
const phone = { width: 380, height: 520 };

for (const [name, chart] of Object.entries({ bob, everyKind, evolved, lone: chartOf("Only", []) })) {
  test(`${name} is drawn whole and without overlaps, on a laptop and on a phone`, async () => {
    for (const view of [laptop, phone]) check(chart, await layOut(chart, { view }));
  });
}

test("random charts are drawn whole and without overlaps", async (context) => {
  // ELK's most compact drawing of seed 18 has an arrow through another's label.
  const seeds = new Set([18, ...Array.from({ length: Number(process.env.DIAGRAM_CHARTS ?? 2) }, (_, at) => at + 1)]);
  for (const seed of seeds) {
    const chart = randomChart(seed);
    await context.test(`seed ${seed}`, async () => check(chart, await layOut(chart, { view: laptop })));
  }
});

test("a chart of 12 states and 18 transitions fits a laptop with text of at least 9 pixels", async () => {
  const { width, height } = await layOut(evolved, { view: laptop });
  assert.ok(Math.min(laptop.width / width, laptop.height / height) >= 9 / 12, `${width} by ${height}`);
});

test("regions that would lie in a thin strip are stacked, at nearly full size", async () => {
  const panel = { width: 970, height: 450 };
  const { width, height } = await layOut(twoRegions, { view: panel });
  assert.ok(Math.min(panel.width / width, panel.height / height) >= 0.85, `${width} by ${height}`);
});

test("transitions with the same ends share an arrow", async () => {
  const { arrows } = await layOut(chartOf("R, R/A, R/B", ["A: one >> B", "A: two >> B"]), { view: laptop });
  const labels = arrows.flatMap(({ label }) => (label ? [label.rows.map((row) => row.text)] : []));
  assert.deepEqual(labels, [["one", "two"]]);
});

test("what was removed is given room of its own", async () => {
  const difference = {
    states: [],
    transitions: [],
    removed_states: [{ name: "Nap", parent: "Idle" }],
    removed_transitions: [{ source: "Nap", targets: ["Hunt"], label: "noise" }],
    summary: [],
  };
  const layout = await layOut(bob, { view: laptop, difference });
  check(bob, layout);
  const { from, to } = layout.arrows.find(({ link }) => link.entries[0]?.change === "removed")?.link ?? {};
  assert.deepEqual([from?.name, from?.change, from?.parent?.name, to?.name], ["Nap", "removed", "Idle", "Hunt"]);
});

test("removing any one transition moves states by less than a state's width on average", async () => {
  const previous = await layOut(bob, { view: laptop });
  for (const gone of bob.transitions) {
    const chart = { ...bob, transitions: bob.transitions.filter((transition) => transition !== gone) };
    const { boxes } = await layOut(chart, { view: laptop, previous });
    const moves = boxes.map((placed, at) => distance(placed, previous.boxes[at] ?? placed));
    const mean = moves.reduce((sum, move) => sum + move) / moves.length;
    assert.ok(mean < 100, `${mean} pixels without ${gone.label}`);
  }
});

test("a layout that is no longer wanted stops", async () => {
  await assert.rejects(layOut(bob, { view: laptop, signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("a long label breaks before its guard and its actions", () => {
  assert.deepEqual(wrap("ann_seen [!wounded] / shout", textWidth("[!wounded]")), ["ann_seen", "[!wounded]", "/ shout"]);
  assert.deepEqual(wrap("when hurt && ann_steps <= 12", textWidth("when hurt && ann_steps")), ["when hurt &&", "ann_steps <= 12"]);
});

test("a chain too long for its view in either direction is folded, and stays so through an edit", async () => {
  const names = Array.from({ length: 10 }, (_, at) => `Step${at}`);
  const chart = chartOf(["R", ...names.map((name) => `R/${name}`)].join(", "), names.slice(1).map((name, at) => `Step${at}: no_food / left >> ${name}`));
  const view = { width: 450, height: 480 };
  const folded = await layOut(chart, { view });
  check(chart, folded);
  assert.ok(fittingScale(folded, view) >= readableScale, `${folded.width} by ${folded.height}`);
  const renamed = { ...chart, states: chart.states.map((state) => ({ ...state, name: state.name.replace("Step9", "Stop9") })) };
  const { boxes } = await layOut(renamed, { view, previous: folded });
  assert.deepEqual(boxes.map(({ x, y }) => [x, y]), folded.boxes.map(({ x, y }) => [x, y]));
});

test("a state's when rules are numbered in the order that they are tried, if it has several", () => {
  const rule = (source: number, label: string) => ({ source, targets: [2], label, is_rule: true });
  const transitions = [rule(0, "when a"), { source: 0, targets: [1], label: "e" }, rule(0, "when b"), rule(1, "when c")];
  const { links } = sceneOf({ ...bob, transitions });
  const texts = links.flatMap(({ entries }) => entries.map(({ text }) => text));
  assert.deepEqual(texts.filter((text) => text.includes("when")).sort(), ["1. when a", "2. when b", "when c"]);
});
