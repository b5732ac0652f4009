// What a selection, or an edit that waited, refers to once the chart has changed.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Chart } from "../src/documents";
import type { Edit } from "../src/editor/api";
import { followed, followedEdit } from "../src/editor/selection";

/** From states such as "R A B", the first being the root, and transitions such as "A shot B". */
function chartOf(states: string, ...transitions: string[]): Chart {
  const names = states.split(" ");
  return {
    states: names.map((name, at) => ({ name, kind: "normal", lines: [] as string[], parent: at === 0 ? -1 : 0 })),
    transitions: transitions.map((text) => text.split(" ")).map(([source, label, target]) => ({ source: names.indexOf(source!), label, targets: [names.indexOf(target!)] })),
  } as Chart;
}

const before = chartOf("R A B", "A shot B", "A noise B", "B shot A");

void test("a transition is followed through others' changes and through one change of its own", () => {
  const cases: [Chart, number | null][] = [
    [chartOf("R A B", "A noise B", "B shot A"), 0],
    [chartOf("R B A", "B shot A", "A shot B", "A noise B"), 2],
    [chartOf("R A B", "A shot B", "A noise[wounded] B", "B shot A"), 1],
    [chartOf("R A B", "A shot B", "B shot A", "B noise B"), 2],
    [chartOf("R A C", "A shot C", "A noise C", "C shot A"), 1],
    [chartOf("R A B", "A shot B", "B shot A"), null],
    [chartOf("R A B", "A shot B", "B arrived B", "B shot A"), null],
    [chartOf("R A B", "A noise B", "A noise B"), null],
  ];
  assert.deepEqual(cases.map(([after]) => followed({ states: [], transition: 1 }, before, after).transition), cases.map(([, index]) => index));
});

void test("a state is followed by its name, or through a renaming", () => {
  const afters = [chartOf("R B C A"), chartOf("R Z B", "Z shot B", "Z noise B", "B shot Z"), chartOf("R B"), chartOf("R B Z")];
  assert.deepEqual(afters.map((after) => followed({ states: ["A"], transition: null }, before, after).states), [["A"], ["Z"], [], []]);
});

void test("an edit that waited for a renaming names the renamed state", () => {
  const after = chartOf("R Z B", "Z shot B", "Z noise B", "B shot Z");
  const editsOf = (state: string): Edit[] => [
    { op: "remove_states", states: [state, "B"] },
    { op: "add_state", parent: state, name: "A" },
    { op: "connect", source: state, target: null, events: ["A"] },
    { op: "change_transition", transition: 0, target: state },
    { op: "mutate", operator: "A", seed: 1, locked: [state] },
  ];
  assert.deepEqual(editsOf("A").map((edit) => followedEdit(edit, before, after)), editsOf("Z"));
});

void test("an edit that waited never falls on another transition", () => {
  const after = chartOf("R A B", "A noise B", "B shot A");
  assert.deepEqual(followedEdit({ op: "remove_transition", transition: 1 }, before, after), { op: "remove_transition", transition: 0 });
  assert.throws(() => followedEdit({ op: "remove_transition", transition: 0 }, before, after), /no longer in the chart/);
});
