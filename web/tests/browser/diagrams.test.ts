// How large diagrams are drawn and how they zoom, and the width of the pages that are files.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { editorBench, shownText } from "./editor/page";
import { eventually, evochart, sidewaysScrollers } from "./support";

const { folder, open } = editorBench();
const states = Array.from({ length: 30 }, (_, at) => `  Step${at}:\n    - do wander\n    - after ${at + 1} >> Step${(at + 1) % 30}\n`);

/** In pixels on the screen, for each diagram. */
const labelSizes = (page: Page) =>
  page.locator(".sc-camera").evaluateAll((all) =>
    all.map((camera) => {
      const text = camera.querySelector<SVGTextElement>(".sc-line text, .sc-name")!;
      return Math.round(100 * parseFloat(getComputedStyle(camera).fontSize) * text.getScreenCTM()!.a) / 100;
    }),
  );

async function isInView(page: Page, state: string): Promise<boolean> {
  const [view, box] = [(await page.locator(".sc-canvas").boundingBox())!, (await page.locator(`[data-state="${state}"]`).boundingBox())!];
  return box.x >= view.x && box.y >= view.y && box.x + box.width <= view.x + view.width && box.y + box.height <= view.y + view.height;
}

test("diagrams", async (context) => {
  writeFileSync(join(folder, "long.chart"), `Bob:\n${states.join("")}`);
  const { page, errors } = await open("long.chart");
  const more = page.getByRole("button", { name: "Show more" });
  const sizesAre = (...sizes: number[]) => eventually(async () => assert.deepEqual(await labelSizes(page), sizes));

  await context.test("a large chart opens at a readable size, and its edges lead to the rest", async () => {
    await sizesAre(10);
    assert.deepEqual([await isInView(page, "Step0"), await isInView(page, "Step29")], [true, false]);
    const onward = page.getByRole("button", { name: /Show more at the (right|bottom)/ });
    while ((await onward.count()) > 0) await onward.first().click();
    assert.deepEqual([await isInView(page, "Step0"), await isInView(page, "Step29")], [false, true]);
    await page.locator(".sc-canvas").press("Home");
    await page.keyboard.press("PageDown");
    await eventually(async () => assert.ok(await isInView(page, "Step0"), "what is selected comes into view"));
    await sizesAre(10);
  });

  await context.test("the zoom keys work outside the canvas, and are typed in the text", async () => {
    await page.getByRole("button", { name: "Restart episode" }).focus();
    await page.keyboard.press("0");
    await more.first().waitFor({ state: "detached" });
    assert.deepEqual([await isInView(page, "Step0"), await isInView(page, "Step29")], [true, true]);
    await page.keyboard.press("+");
    await sizesAre(10);
    await page.keyboard.press("+");
    await sizesAre(13);
    await page.keyboard.press("-");
    await sizesAre(10);
    await page.getByLabel("The chart's text").press("ControlOrMeta+Home");
    await page.keyboard.type("# +-0+\n");
    assert.match(await shownText(page), /^# \+-0\+\n/);
    await sizesAre(10);
  });

  const config = join(folder, "tiny.toml");
  writeFileSync(config, `[world]\nkind = "chase"\n[evolution]\npopulation = 8\ngenerations = 2\n[scoring]\nepisodes = 4\nvalidation_episodes = 4\ntest_episodes = 4\n`);

  await context.test("compared charts are readable, and the keys zoom the one focused or pointed at, or else both", async () => {
    evochart("run", config, "--out", join(folder, "run"), "--threads", "1");
    await page.setViewportSize({ width: 1024, height: 657 });
    await page.goto(`${pathToFileURL(join(folder, "run", "report.html"))}#chart=hand_designed`);
    await page.getByLabel("Compare with").selectOption({ label: "Champion" });
    const canvases = page.locator(".sc-canvas");
    await eventually(async () => assert.equal(await page.locator(".sc[aria-busy=false] .sc-camera").count(), 2));
    await eventually(async () => assert.deepEqual(await sidewaysScrollers(page), []));
    assert.ok((await labelSizes(page)).every((size) => size >= 10));
    const grows = async (...expected: boolean[]) => {
      const before = await labelSizes(page);
      await page.keyboard.press("+");
      await eventually(async () => assert.deepEqual((await labelSizes(page)).map((size, at) => size > before[at]!), expected));
    };
    await page.locator("h1").click();
    await grows(true, true);
    await canvases.nth(1).hover();
    await grows(false, true);
    await canvases.nth(0).focus();
    await grows(true, false);
  });

  await context.test("a replay's map stays large once the panels stack", async () => {
    await page.getByLabel("Compare with").selectOption({ index: 0 });
    await page.setViewportSize({ width: 900, height: 657 });
    await page.locator(".episode-view-wide").waitFor();
    await eventually(async () => assert.ok((await page.locator(".world-map").boundingBox())!.height > 300));
    await page.setViewportSize({ width: 1024, height: 657 });
  });

  await context.test("an experiment's page fits 1024 pixels, and its plot can fill them", async () => {
    const out = join(folder, "experiment");
    evochart("experiment", config, "--out", out, "--seeds", "1,2", "--vary", "evolution.weights.add_region+remove_region=0", "--threads", "1");
    await page.goto(pathToFileURL(join(out, "experiment.html")).href);
    await page.getByRole("columnheader", { name: "catch rate" }).waitFor();
    assert.deepEqual(await sidewaysScrollers(page), []);
    await page.getByRole("button", { name: "Enlarge" }).click();
    await eventually(async () => assert.ok((await page.locator(".uplot").boundingBox())!.height > 550));
  });
  assert.deepEqual(errors, []);
});
