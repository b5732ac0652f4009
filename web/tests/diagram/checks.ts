// What must hold of every laid-out chart.
import assert from "node:assert/strict";
import { bounds, type Point, type Rect, segments } from "../../src/diagram/geometry";
import type { Layout } from "../../src/diagram/layout/layout";
import { type Box, headerOf } from "../../src/diagram/scene";
import type { Chart } from "../../src/documents";

const slack = 0.6;

function overlap(a: Rect, b: Rect): boolean {
  const along = (axis: "x" | "y", size: "width" | "height") =>
    a[axis] + slack < b[axis] + b[size] && b[axis] + slack < a[axis] + a[size];
  return along("x", "width") && along("y", "height");
}

function contains(outer: Rect, inner: Rect): boolean {
  const both = bounds([outer, inner]);
  return both.width <= outer.width + slack && both.height <= outer.height + slack;
}

function onBorder(rect: Rect, point: Point | undefined): boolean {
  return point !== undefined && contains(rect, bounds([point])) && !overlap(rect, bounds([point]));
}

function rectOf(layout: Layout, box: Box | null): Rect {
  return layout.boxes.find((placed) => placed.box === box) ?? { x: 0, y: 0, width: layout.width, height: layout.height };
}

/** What no label or arrow may cover: all of a leaf, and the header of any other box. */
function solidsOf(layout: Layout): (Rect & { box: Box })[] {
  return layout.boxes.map((placed) => (placed.box.children.length > 0 ? { ...placed, ...headerOf(placed.box) } : placed));
}

function checkBoxes(layout: Layout): void {
  for (const placed of layout.boxes) {
    const { id, parent, kind, children } = placed.box;
    assert.ok(contains(rectOf(layout, parent), placed), `${id} is inside its parent`);
    for (const other of layout.boxes.filter((other) => other !== placed && other.box.parent === parent)) {
      assert.ok(!overlap(placed, other), `${id} is clear of ${other.box.id}`);
    }
    const header = solidsOf(layout).find((solid) => solid.box === parent);
    assert.ok(!header || !overlap(placed, header), `${id} is clear of its parent's header`);
    const regions = children.filter((child) => child.state >= 0).length;
    assert.equal(placed.dividers.length, kind === "parallel" ? Math.max(0, regions - 1) : 0, `dividers of ${id}`);
  }
}

function checkArrows(layout: Layout): void {
  for (const { link, points } of layout.arrows) {
    assert.ok(onBorder(rectOf(layout, link.from), points[0]), `${link.id} starts on its source`);
    assert.ok(onBorder(rectOf(layout, link.to), points.at(-1)), `${link.id} ends on its target`);
    for (const stroke of segments(points).map(bounds)) {
      assert.ok(Math.min(stroke.width, stroke.height) < 1, `${link.id} runs level or upright`);
      for (const solid of solidsOf(layout)) assert.ok(!overlap(stroke, solid), `${link.id} is clear of ${solid.box.id}`);
    }
  }
}

function checkLabels(layout: Layout): void {
  for (const { link, label, points } of layout.arrows) {
    if (!label) continue;
    const near = { x: label.x - 8, y: label.y - 8, width: label.width + 16, height: label.height + 16 };
    const attached = segments(points).some((stroke) => overlap(near, bounds(stroke)));
    assert.ok(attached || link.from === link.to, `the label of ${link.id} is on its arrow`);
    assert.ok(contains(rectOf(layout, null), label), `the label of ${link.id} is in the picture`);
    const clear = (rect: Rect, what: string) => assert.ok(!overlap(label, rect), `the label of ${link.id} is clear of ${what}`);
    for (const solid of solidsOf(layout)) clear(solid, solid.box.id);
    for (const placed of layout.boxes) if (!contains(placed, label)) clear(placed, `the border of ${placed.box.id}`);
    for (const other of layout.arrows.filter((arrow) => arrow.link !== link)) {
      if (other.label) clear(other.label, `that of ${other.link.id}`);
      for (const stroke of segments(other.points)) clear(bounds(stroke), other.link.id);
    }
  }
}

function checkAllIsDrawn(chart: Chart, layout: Layout): void {
  const states = layout.boxes.filter(({ box }) => box.state >= 0);
  assert.deepEqual(states.map(({ box }) => box.name), chart.states.map((state) => state.name));
  for (const [index, { source, targets, label }] of chart.transitions.entries()) {
    const arrows = layout.arrows.filter(({ link }) => link.entries.some((entry) => entry.transition === index));
    const ends = (end: "from" | "to") => new Set(arrows.map(({ link }) => link[end].state).filter((state) => state >= 0));
    assert.deepEqual(ends("to"), new Set(targets));
    assert.deepEqual(ends("from"), new Set(targets.length > 0 ? [source] : []));
    const rows = [...arrows.flatMap((arrow) => arrow.label?.rows ?? []), ...(states[source]?.box.entries ?? [])];
    assert.equal(rows.filter((row) => row.transition === index).map((row) => row.text).join(" "), label);
  }
}

export function check(chart: Chart, layout: Layout): void {
  checkBoxes(layout);
  checkArrows(layout);
  checkLabels(layout);
  checkAllIsDrawn(chart, layout);
}
