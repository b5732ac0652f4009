// Resizing and enlarging the editor's panels.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import { editorBench, pasteText, shownText } from "./page";
import { eventually, sidewaysScrollers } from "../support";

const { folder, open } = editorBench();
const boxOf = async (part: Locator) => (await part.boundingBox())!;
const near = (actual: number, expected: number) => assert.ok(Math.abs(actual - expected) <= 1, `${actual}, not ${expected}`);

test("the editor's panels", async (context) => {
  copyFileSync("../configs/charts/bob.chart", join(folder, "bob.chart"));
  const { page, errors } = await open("bob.chart");
  await page.setViewportSize({ width: 1366, height: 657 });
  const panel = (name: string) => page.getByRole("region", { name, exact: true });
  const [text, chart, play] = [panel("Text"), panel("Chart"), panel("Play")];
  const map = page.locator(".world-ground");
  const divider = page.getByRole("separator", { name: "Resize text and score" });
  const textWidth = async () => (await boxOf(text)).width;

  await context.test("the map is large on a small laptop", () => eventually(async () => assert.ok((await boxOf(map)).width >= 250)));

  await context.test("a divider follows the pointer and the keys, stops at a least size, and is remembered until reset", async () => {
    const [start, playBox] = [await textWidth(), await boxOf(play)];
    const { x, y } = await boxOf(divider);
    await page.mouse.move(x + 4, y + 100);
    await page.mouse.down();
    await page.mouse.move(x + 124, y + 130, { steps: 2 });
    await page.mouse.up();
    await page.mouse.move(x + 200, y + 130);
    near(await textWidth(), start + 120);
    near((await boxOf(play)).x, playBox.x);

    await divider.press("Home");
    await divider.press("ArrowLeft");
    near(await textWidth(), 280);
    await divider.press("ArrowRight");
    await divider.press("ArrowRight");
    near(await textWidth(), 328);
    await eventually(async () => assert.equal(await divider.getAttribute("aria-valuenow"), "25"));

    await page.reload();
    near(await textWidth(), 328);
    await divider.dblclick();
    near(await textWidth(), start);
  });

  await context.test("an enlarged panel fills the workspace, and keeps its state", async () => {
    const before = await boxOf(text);
    await text.getByRole("button", { name: "Enlarge" }).click();
    assert.ok((await textWidth()) > 1300);
    assert.deepEqual([await page.locator(".play-panel").isVisible(), await page.locator(".file-bar").isVisible()], [false, true]);
    await page.getByLabel("The chart's text").press("ControlOrMeta+Home");
    await page.keyboard.insertText("# kept\n");
    // Just after typing, an Escape goes to the search for completions.
    await eventually(async () => {
      await page.keyboard.press("Escape");
      assert.deepEqual(await boxOf(text), before);
    });
    assert.match(await shownText(page), /^# kept\n/);

    await play.getByRole("button", { name: "Enlarge" }).click();
    await eventually(async () => assert.ok((await boxOf(map)).width >= 400));
    await play.getByRole("button", { name: "Restore" }).click();
    assert.ok(await chart.isVisible());
  });

  await context.test("Escape restores a panel only when nothing else has a use for it", async () => {
    await chart.getByRole("button", { name: "Enlarge" }).click();
    const restore = chart.getByRole("button", { name: "Restore" });
    await page.locator(".sc-canvas").press("Home");
    for (const [key, opened] of [["?", "dialog[open]"], ["Enter", "input.rename"], ["i", ".inspector :focus"]] as const) {
      await page.keyboard.press(key);
      await page.locator(opened).waitFor();
      await page.keyboard.press("Escape");
      await page.locator(opened).waitFor({ state: "detached" });
      assert.equal(await restore.count(), 1, opened);
    }
    await page.keyboard.press("Escape");
    await page.locator(".mark-chosen").waitFor({ state: "detached" });
    assert.equal(await restore.count(), 1, "the selection");
    await page.keyboard.press("Escape");
    await restore.waitFor({ state: "detached" });
  });

  await context.test("nothing scrolls sideways at 1024 pixels, whatever is selected, nor once the panels stack", async () => {
    await pasteText(page, `# ${"a long comment ".repeat(12)}\nBob:\n  Walk:\n    - do wander\n    - ann_seen [!wounded] >> Hunt\n  Hunt:\n    - do hunt\n`);
    await page.locator('[data-state="Walk"]').waitFor();
    for (const width of [1024, 800]) {
      await page.setViewportSize({ width, height: 768 });
      for (const key of ["Home", "PageDown", "t", "Escape"]) {
        await page.locator(".sc-canvas").press(key);
        await eventually(async () => assert.deepEqual(await sidewaysScrollers(page), [], `${width}, ${key}`));
      }
    }
    assert.ok((await boxOf(text)).y > (await boxOf(play)).y);
  });
  assert.deepEqual(errors, []);
});
