// What an edit does to the picture that came before it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { distance } from "../../src/diagram/geometry";
import type { Layout } from "../../src/diagram/layout/layout";
import { layOut } from "../../src/diagram/layout/layoutSearch";
import type { Chart } from "../../src/documents";
import { bob, chartOf, editsOf, evolved, largeChart, randomChart } from "./charts";
import { check } from "./checks";

const view = { width: 700, height: 600 };

function rectsOf({ boxes }: Layout) {
  return boxes.filter(({ box }) => box.state >= 0).map(({ x, y, width, height }) => ({ x, y, width, height }));
}

/** The edits here add states only at the end, so an index means the same state in both. */
function meanMove(before: Layout, after: Layout): number {
  const now = rectsOf(after);
  const moves = rectsOf(before).map((rect, at) => distance(rect, now[at]!));
  return moves.reduce((sum, move) => sum + move) / moves.length;
}

async function edited(chart: Chart, previous: Layout): Promise<Layout> {
  const layout = await layOut(chart, { view, previous });
  check(chart, layout);
  return layout;
}

for (const [name, chart] of Object.entries({ bob, nested: largeChart("nested", 1), flat: largeChart("flat", 3) })) {
  test(`a new arrow, state or name moves the states of ${name} by less than a state's width on average`, async () => {
    let [text, layout] = [chart, await layOut(chart, { view })];
    for (const kind of ["arrow", "state", "rename"] as const) {
      text = editsOf(text, 6)[kind];
      const next = await edited(text, layout);
      assert.ok(meanMove(layout, next) < 80, `${meanMove(layout, next)} pixels for the ${kind}`);
      assert.deepEqual(rectsOf(await edited(text, next)), rectsOf(next), "the same chart again moves nothing");
      layout = next;
    }
  });
}

test("a new name of the same width moves nothing, whichever state has it", async () => {
  const previous = await layOut(evolved, { view });
  for (const renamed of evolved.states.slice(1)) {
    const states = evolved.states.map((state) => (state === renamed ? { ...state, name: state.name.replace("S", "E") } : state));
    assert.deepEqual(rectsOf(await edited({ ...evolved, states }, previous)), rectsOf(previous), renamed.name);
  }
});

function chain(length: number): Chart {
  const names = Array.from({ length }, (_, at) => `S${at}`);
  return chartOf(["R", ...names.map((name) => `R/${name}`)].join(", "), names.slice(1).map((name, at) => `S${at}: shot >> ${name}`));
}

function runsDown(layout: Layout): boolean {
  const [, first, second] = rectsOf(layout);
  return second!.y >= first!.y + first!.height;
}

test("a picture that outgrows the view keeps its direction, until the view is another", async () => {
  let layout = await layOut(chain(2), { view });
  const down = runsDown(layout);
  for (let length = 3; length <= 10; length++) {
    layout = await edited(chain(length), layout);
    assert.equal(runsDown(layout), down, `${length} states`);
  }
  assert.equal(runsDown(await layOut(chain(10), { view: { width: 760, height: 560 }, previous: layout })), down);
  const across = down ? { width: 1600, height: 300 } : { width: 300, height: 1600 };
  assert.equal(runsDown(await layOut(chain(10), { view: across, previous: layout })), !down);
});

test("random charts stay whole and without overlaps through edits", async (context) => {
  for (let seed = 1; seed <= Number(process.env.DIAGRAM_CHARTS ?? 2); seed++) {
    await context.test(`seed ${seed}`, async () => {
      let chart = randomChart(seed);
      let layout = await layOut(chart, { view });
      for (const kind of ["state", "arrow", "rename"] as const) {
        chart = editsOf(chart, seed % chart.states.length)[kind];
        layout = await edited(chart, layout);
      }
      await edited({ ...chart, transitions: chart.transitions.slice(1) }, layout);
    });
  }
});
