import assert from "node:assert/strict";
import { test } from "node:test";
import { followed, markOn } from "../src/editor/marks/renaming";

/** Each state is "Name activity event", and lies in the root. */
function chart(...states: string[]) {
  const parts = states.map((state) => state.split(" "));
  const state = (name: string, parent: number, lines: string[]) => ({ name, kind: "normal" as const, parent, initial: [], activities: [], lines });
  return {
    states: [state("Root", -1, []), ...parts.map(([name, activity]) => state(name!, 0, activity ? [`do ${activity}`] : []))],
    transitions: parts.flatMap(([, , label], at) => (label ? [{ source: at + 1, targets: [1], label }] : [])),
  };
}

function namesAfter(names: string[], first: ReturnType<typeof chart>, ...later: ReturnType<typeof chart>[]): string[] {
  let marks = names.map((name) => markOn(first, name));
  later.forEach((next, at) => (marks = followed(marks, later[at - 1] ?? first, next)));
  return marks.map(({ name }) => name);
}

const bob = chart("Idle stand", "Flee flee shot", "Hunt hunt noise");

void test("marks follow states that are renamed together, and moved", () => {
  assert.deepEqual(namesAfter(["Flee", "Hunt"], bob, chart("Idle stand", "Chase hunt noise", "Run flee shot")), ["Run", "Chase"]);
});

void test("a mark follows a state that is renamed and changed in one respect", () => {
  assert.deepEqual(namesAfter(["Flee"], bob, chart("Idle stand", "Run flee arrived", "Hunt hunt noise")), ["Run"]);
});

void test("of two states that are alike, each keeps its own mark", () => {
  assert.deepEqual(namesAfter(["B"], chart("Idle stand", "A flee", "B flee"), chart("Idle stand", "C flee", "D flee")), ["D"]);
});

void test("a mark does not pass to another state that takes the place of its own", () => {
  assert.deepEqual(namesAfter(["Flee"], bob, chart("Idle stand", "Hide hide arrived", "Hunt hunt noise")), ["Flee"]);
  assert.deepEqual(namesAfter(["A"], chart("Idle stand", "A flee", "B flee"), chart("Idle stand", "B flee")), ["A"]);
  assert.deepEqual(namesAfter(["A"], chart("Idle stand", "A"), chart("Idle stand"), chart("Idle stand", "B")), ["A"]);
});

void test("a mark returns to a former name, however much changed since", () => {
  const renamed = chart("Idle stand", "Run flee shot", "Hunt hunt noise");
  assert.deepEqual(namesAfter(["Flee"], bob, renamed, chart("Idle stand", "Hunt hunt noise", "Run hide arrived"), bob), ["Flee"]);
});

void test("a state that is cut, and pasted under another name, has its mark again", () => {
  assert.deepEqual(namesAfter(["Flee"], bob, chart("Idle stand", "Hunt hunt noise"), chart("Idle stand", "Hunt hunt noise", "Run flee shot")), ["Run"]);
});
