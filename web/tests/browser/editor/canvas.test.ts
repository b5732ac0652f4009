// Drawing on the editor's canvas, by pointer and by keyboard.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, test } from "node:test";
import type { Locator, Page } from "playwright-core";
import type { Point } from "../../../src/diagram/geometry";
import { editorBench, pasteText, shownText, statesOnCanvas } from "./page";
import { eventually, evochart } from "../support";

const bob = resolve("../configs/charts/bob.chart");
const bobsSteps = ["shot", "ann_near", "ann_near", "ann_left", "ann_seen", "ann_seen", "ann_lost", "ann_lost", "arrived", "noise", "+1", "+4", "+9", "+10", "+19"];

function traceOf(file: string, seed: number): string {
  const steps = Array.from({ length: 400 }, () => {
    seed = (seed * 48271) % 2147483647;
    return bobsSteps[seed % bobsSteps.length]!;
  });
  return evochart("trace", file, ...steps);
}

const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });
const chosen = (page: Page) => page.locator("[data-chosen]").evaluateAll((all) => all.map((state) => state.getAttribute("data-marked")!));

/** Does something that changes the text, and waits for its picture. */
async function edit(page: Page, act: () => Promise<unknown>) {
  const text = () => page.evaluate(() => document.querySelector(".cm-content")!.textContent);
  const before = await text();
  await act();
  await page.waitForFunction((old) => document.querySelector(".cm-content")!.textContent !== old && document.querySelector('.surface[aria-busy="false"]'), before);
}

function hand(page: Page) {
  const box = async (selector: string) => (await page.locator(selector).boundingBox())!;
  const middle = async (selector: string) => {
    const { x, y, width, height } = await box(selector);
    return { x: x + width / 2, y: y + height / 2 };
  };
  const nameOf = (state: string) => middle(`[data-state="${state}"] > .sc-name`);
  const drag = async (from: Point, to: Point) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 2 });
    await page.mouse.up();
  };
  const carry = async (from: Point, to: Point) => {
    await edit(page, () => drag(from, to));
    return (await chosen(page))[0]!;
  };
  const piece = (label: string) => middle(`.palette-bar .piece:text-is("${label}")`);
  /** Just inside a state's lower left corner. */
  const roomIn = async (state: string) => {
    const { x, y, height } = await box(`[data-state="${state}"] > .sc-body`);
    return { x: x + 6, y: y + height - 6 };
  };
  const connect = async (source: string, target: string, ...choices: string[]) => {
    const { x, y } = await nameOf(source);
    await page.mouse.move(x, y);
    await drag(await middle(`[data-handle="${source}"]`), await nameOf(target));
    await edit(page, async () => {
      for (const choice of choices) await button(page.getByRole("dialog"), choice).click();
    });
  };
  const enclose = async (states: string[]) => {
    const boxes = await Promise.all(states.map((state) => box(`[data-state="${state}"] > .sc-body`)));
    const from = { x: Math.min(...boxes.map(({ x }) => x)) - 8, y: Math.max(...boxes.map(({ y, height }) => y + height)) + 8 };
    return carry(from, { x: Math.max(...boxes.map(({ x, width }) => x + width)) + 8, y: Math.min(...boxes.map(({ y }) => y)) - 8 });
  };
  return { nameOf, carry, piece, roomIn, connect, enclose };
}

void describe("the editor's canvas", () => {
  const { folder, open } = editorBench();

  void test("Bob is built from an empty canvas by pointer alone, and behaves as bob.chart does", async () => {
    const { page, errors } = await open("drawn.chart");
    const file = join(folder, "drawn.chart");
    await page.evaluate(() => addEventListener("keydown", () => (document.body.dataset.typed = "yes"), true));
    const { carry, piece, roomIn, connect, enclose, nameOf } = hand(page);
    const add = async (activity: string) => carry(await piece(activity), await roomIn("Root"));

    const [Stand, Roam] = [await add("stand"), await add("wander")];
    const Idle = await enclose([Stand, Roam]);
    const [Alert, Hunt, Search, Flee] = [await add("wander"), await add("hunt"), await add("search"), await add("flee")];
    await connect("Root", Flee, "shot");
    await connect(Idle, Alert, "ann_near");
    await connect(Stand, Roam, "20");
    await connect(Roam, Stand, "10");
    await connect(Alert, Roam, "ann_left");
    await connect(Alert, Hunt, "ann_seen");
    await connect(Hunt, Search, "ann_lost");
    await connect(Search, Hunt, "ann_seen");
    await connect(Search, Alert, "arrived");
    await connect(Flee, Alert, "10");
    await button(page, "Save").click();
    await button(page.getByRole("dialog"), "Save").click();
    await eventually(() => assert.ok(existsSync(file)));
    assert.equal(await page.locator("body").getAttribute("data-typed"), null);

    const seeds = Array.from({ length: 12 }, (_, at) => 7919 * (at + 1));
    const expected = seeds.map((seed) => traceOf(bob, seed));
    const drawnAs = Object.entries({ Bob: "Root", Idle, Stand, Roam, Alert, Hunt, Search, Flee });
    for (const [name] of drawnAs) assert.match(expected.join(), new RegExp(`entered .*${name}`));
    const translated = (trace: string) => trace.replace(/\w+/g, (word) => drawnAs.find(([, drawn]) => drawn === word)?.[0] ?? word);
    assert.deepEqual(seeds.map((seed) => translated(traceOf(file, seed))), expected);

    for (const [name, drawn] of drawnAs.filter(([name, drawn]) => name !== drawn)) {
      const { x, y } = await nameOf(drawn);
      await page.mouse.dblclick(x, y);
      await page.getByLabel("New name").fill(name);
      await edit(page, () => page.keyboard.press("Enter"));
    }
    await button(page, "Save").click();
    await eventually(() => assert.match(readFileSync(file, "utf8"), /^Bob:/));
    assert.deepEqual(seeds.map((seed) => traceOf(file, seed)), expected);
    assert.deepEqual(errors, []);
    await page.close();
  });

  void test("each kind of edit is made by keyboard alone", async () => {
    const { page, errors } = await open("keys.chart");
    const press = async (keys: string) => {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
    };
    /** The keys must leave a text that matches. */
    const change = async (keys: string, expected: RegExp) => {
      await edit(page, () => press(keys));
      assert.match(await shownText(page), expected);
    };
    await page.getByRole("application").focus();
    await change("1", /Stand:\n +- do stand/);
    await change("3", /Hunt:\n +- do hunt/);
    await change("Enter G o Enter", /Go:\n +- do hunt/);
    await change("d", /init >> Go|Root:\n +Go:/);
    await change("i Tab Space ArrowDown Enter", /- do search/);
    await change("Tab Tab r a i s e Space x Enter", /entry \/ raise x/);
    await change("Escape c PageUp Enter s Enter", /- shot >> Stand/);
    await change("Enter n Enter", /- noise >> Stand/);
    await change("i Tab Tab w o u n d e d Enter", /- noise \[wounded\] >> Stand/);
    await change("Escape Home PageUp c Enter 2 Enter", /noise.*\n +- after 20 >> Go/);
    await change("Alt+ArrowUp", /after 20 >> Go\n +- noise/);
    await change("t Delete", /^(?![^]*noise)/);
    await change("Home PageDown Shift+PageDown e", /\n {4}Stand:[^]*\n {4}Go:/);
    await change("Home PageUp m Home Enter", /\n {2}Go:/);
    await change("Home PageDown Shift+E", /\n {2}Stand:/);
    await change("g", /Stand: parallel/);
    await change("Home h", /: history/);
    await change("f", /: final/);
    await change("Delete", /^(?![^]*final)/);
    await change("ControlOrMeta+z", /: final/);
    await press("Home l p");
    await page.locator('[data-marked="Root"]:has(.mark-lock):has(.mark-stop)').waitFor();
    assert.deepEqual(errors, []);
    await page.close();
  });

  void test("a drag moves a state, a mutation is taken back, and a broken line marks its state", async () => {
    const text = "Top:\n  A:\n    - do stand\n    - shot >> B\n  B:\n";
    writeFileSync(join(folder, "small.chart"), text);
    const { page, errors } = await open("small.chart");
    const { carry, piece, nameOf } = hand(page);
    await button(page, "Mutate").click();
    await page.getByRole("button", { name: /^add state/ }).click();
    await eventually(async () => assert.notDeepEqual(await statesOnCanvas(page, ".sc-added"), []));
    await button(page, "Take back").click();
    await eventually(async () => assert.deepEqual(await statesOnCanvas(page), ["A", "B", "Top"]));

    await carry(await piece("flee"), await nameOf("B"));
    await carry(await nameOf("B"), await nameOf("A"));
    assert.match(await shownText(page), /\n {4}B:\n +- do flee/);

    await pasteText(page, text.replace(">> B", ">> ["));
    await page.locator('.last-good [data-marked="A"] .mark-badge.mark-error').waitFor();
    assert.deepEqual(errors, []);
    await page.close();
  });
});
