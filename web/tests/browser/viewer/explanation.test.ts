// The viewer's explanation, beside the diagram.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Explanation } from "../../../src/documents";
import { drawnStates, eventually, evochart, launchBrowser, sidewaysScrollers, startEvochart, watchedPage } from "../support";

const config = `
world.maps = "generate:rooms:24x24"
evolution = { population = 16, generations = 3 }
scoring = { racing = false, episodes = 4000, test_episodes = 100 }
objective.at_most.still_share = 0.01
vary.world.ann.hit_chance = [0.8, 0.9]
`;

test("the explanation", async (suite) => {
  const folder = mkdtempSync(join(tmpdir(), "evochart-why-"));
  const run = join(folder, "run");
  writeFileSync(join(folder, "chase.toml"), config);
  const summary = evochart("tune", "../configs/charts/ambush.chart", "--config", join(folder, "chase.toml"), "--out", run, "--json");
  const { explanation } = JSON.parse(summary) as { explanation: Explanation };
  const browser = await launchBrowser();
  const { page, errors } = await watchedPage(browser);
  const panel = page.getByLabel("Explanation");
  const line = (text: string) => panel.locator(".why-line", { hasText: text }).first();
  const litTransitions = () => page.locator(".chart [data-fired]").evaluateAll((all) => all.map((one) => one.getAttribute("data-transition")));
  let server: ReturnType<typeof startEvochart> | undefined;

  try {
    await suite.test("is in a report, and lights the part that is pointed at or has the focus", async () => {
      await page.goto(pathToFileURL(join(run, "report.html")).href);
      const sentence = explanation.states[1]!.sentence.replaceAll("`", "");
      await eventually(async () => assert.deepEqual(await drawnStates(page, "[data-active]"), ["Ambush", "Creep"]));
      await line(sentence).hover();
      await eventually(async () => assert.deepEqual(await drawnStates(page, "[data-active]"), ["Ambush", "Pounce"]));
      await line("Pounce: arrived").hover();
      await eventually(async () => assert.deepEqual([await litTransitions(), await drawnStates(page, "[data-active]")], [["1"], []]));
      await page.mouse.move(0, 0);
      await eventually(async () => assert.deepEqual(await drawnStates(page, "[data-active]"), ["Ambush", "Creep"]));
      await panel.locator(".why-line:has(.why-curve)").focus();
      await eventually(async () => assert.deepEqual(await litTransitions(), ["0"]));
      assert.match((await panel.textContent())!, /Varied rules.*ann\.hit_chance = 0\.8/);
      assert.match((await page.locator(".scores .missed").textContent())!, /still share 0\.\d+, over 0\.01/);
      assert.deepEqual(await sidewaysScrollers(page), []);
    });

    await suite.test("stays hidden through a reload", async () => {
      await page.getByRole("button", { name: "Explain" }).click();
      await eventually(() => assert.match(page.url(), /why=hidden/));
      await page.reload();
      await eventually(async () => assert.equal((await drawnStates(page)).length, 3));
      assert.equal(await panel.count(), 0);
    });

    await suite.test("is made for any other chart by a server", async () => {
      const started = (server = startEvochart("view", run, "--no-open", "--threads", "1"));
      await eventually(() => assert.match(started.output(), /^http:.*\n/));
      await page.goto(`${started.output().trim()}#chart=one_state`);
      await page.getByRole("button", { name: "Explain" }).click();
      await eventually(async () => assert.match((await panel.textContent())!, /Fixed 100% of the time\. Starts here\..*until the episode ends/));
      assert.deepEqual(errors, []);
    });
  } finally {
    await browser.close();
    await server?.stop();
    rmSync(folder, { recursive: true });
  }
});
