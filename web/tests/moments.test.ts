import assert from "node:assert/strict";
import { test } from "node:test";
import type { Chart, Episode } from "../src/documents";
import { cellsOf, logOf, momentsOf } from "../src/replay/moments";

const state = (name: string) => ({ name, kind: "normal" as const, parent: -1, initial: [], activities: [], lines: [] });
const chart: Chart = {
  states: [state("Wait"), state("Flee")],
  transitions: [
    { source: 0, targets: [1], label: "shot [wounded]" },
    { source: 1, targets: [0], label: "after 2" },
  ],
  text: "",
};
const episode: Episode = {
  number: 0,
  outcome: "Time ran out",
  score: 0,
  looks: [],
  width: 3,
  height: 2,
  grid: [1, 4, 0, 1, 2, 1],
  texts: ["shot"],
  frames: [{ active: [0] }, { events: [0], fired: [0], active: [1] }, {}, { fired: [1], active: [0] }, {}],
};

test("a frame keeps the last one's states but not its events", () => {
  const { active, events, fired } = momentsOf(episode.frames)[2]!;
  assert.deepEqual({ active, events, fired }, { active: [1], events: [], fired: [] });
});

test("a run of cells goes on past the end of a row", () => {
  assert.deepEqual([...cellsOf(episode)], [1, 1, 1, 1, 0, 2]);
});

test("the log holds the start, events, timers and the outcome, and no quiet tick", () => {
  assert.deepEqual(logOf(episode, momentsOf(episode.frames), chart), [
    { tick: 0, cause: "start", effect: "Wait" },
    { tick: 1, cause: "shot", effect: "Flee" },
    { tick: 3, cause: "after 2", effect: "Wait" },
    { tick: 4, cause: "Time ran out", effect: "" },
  ]);
});

test("the log names only the event that came, of several that a transition hears", () => {
  for (const label of ["shot, noise", "noise, shot [wounded] / shout, duck"]) {
    const hearing = { ...chart, transitions: [{ source: 0, targets: [1], label }] };
    assert.deepEqual(logOf(episode, momentsOf(episode.frames), hearing)[1], { tick: 1, cause: "shot", effect: "Flee" });
  }
});

test("a frame's entities take runs from the frame before, past one that changes nothing", () => {
  const moments = momentsOf([
    { entities: [[0, 1, 1, 0], [0, 2, 2, 0], [0, 3, 3, 0], [1, 0, 0, 0]] },
    {},
    { entities: [[1, 2], [1, 1, 1, 0]] },
  ]);
  assert.deepEqual(moments[2]!.entities, [[0, 2, 2, 0], [0, 3, 3, 0], [1, 1, 1, 0]]);
});
