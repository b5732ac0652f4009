// Scoring an edit, evolving from it, and coming to the editor from the viewer.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import type { Index } from "../../../src/documents";
import { editorBench, pasteText, shownText } from "./page";
import { eventually, evochart, startEvochart } from "../support";

const config = `[world]
kind = "chase"
maps = ["generate:rooms:32x32"]
[evolution]
population = 16
[scoring]
episodes = 16
validation_episodes = 512
test_episodes = 64
`;
const runner = "Bob:\n  - do flee\n";
const stalker = "Bob:\n  Listen:\n    - do investigate\n    - ann_reloading >> Hunt\n  Hunt:\n    - do hunt\n    - ann_lost >> Listen\n";

void describe("the editor's scores and runs", () => {
  const { folder, open } = editorBench();
  const run = join(folder, "runs/bob-1");
  writeFileSync(join(folder, "small.toml"), config);
  writeFileSync(join(folder, "bob.chart"), runner);

  void test("an edit is scored and evolved, and the run's charts come back from it and from the viewer", async () => {
    const { page, errors, stop } = await open("bob.chart", "--config", join(folder, "small.toml"), "--threads", "1");
    const scores = page.getByRole("region", { name: "Score" });
    const evolution = page.getByRole("region", { name: "Evolution" });
    const press = (name: string | RegExp) => evolution.getByRole("button", { name }).click();
    const figure = (role: string) => scores.locator(`[data-role=${role}] b`).textContent();
    // A chart that is taken keeps the layout of the text, so `show` rewrites that for comparing.
    const expectChart = (...words: string[]) => {
      const chart = evochart("show", run, ...words);
      return eventually(async () => {
        writeFileSync(join(folder, "shown.chart"), await shownText(page));
        assert.equal(evochart("show", join(folder, "shown.chart")), chart);
      });
    };

    await scores.getByText("Hand-designed").waitFor();
    const before = await figure("chart");
    await pasteText(page, stalker);
    await scores.getByText(/^(Better|Worse)$/).waitFor();
    assert.equal(await figure("last"), before);
    const [now, then] = [await figure("chart"), before].map((text) => Number(text!.replace("−", "-")));
    assert.match((await scores.getByRole("status").textContent())!, now! > then! ? /^Better \+/ : /^Worse −/);

    await evolution.getByLabel("generations").fill("5");
    await press("Evolve");
    await evolution.getByText("runs/bob-1 · 5 generations").waitFor();
    assert.equal(readFileSync(join(run, "start.chart"), "utf8"), stalker);
    await evolution.getByRole("slider").fill("3");
    await press("Take generation 3");
    await expectChart("--generation", "3");
    await page.getByRole("button", { name: "Undo" }).click();
    await eventually(async () => assert.equal(await shownText(page), stalker));

    await evolution.getByLabel("generations").fill("1000000");
    await press("Go on");
    await evolution.getByText(/of 1,000,000/).waitFor();
    await page.reload();
    await press("Stop");
    await evolution.getByText(/stopped after/).waitFor();
    await press(/Take champion/);
    await expectChart();
    await press("Go on");
    await evolution.getByText(/of 1,000,000/).waitFor();
    assert.deepEqual(errors, []);
    await page.goto("about:blank");
    await stop();
    const rows = readFileSync(join(run, "history.csv"), "utf8").trim().split("\n");
    assert.equal(rows.length - 1, (JSON.parse(evochart("history", run, "--json")) as unknown[]).length);

    // The viewer's editor keeps its drafts in the folder that it is started in.
    const home = process.cwd();
    process.chdir(folder);
    const viewer = startEvochart("view", "runs/bob-1", "--no-open");
    process.chdir(home);
    try {
      await eventually(() => assert.match(viewer.output(), /\/\n$/));
      const address = new URL(viewer.output().trim());
      assert.equal((await fetch(`${address.origin}/edit/0/`)).status, 404);
      assert.equal((await fetch(`${address.origin}/edit/0/api/session`, { method: "POST" })).status, 405);
      await page.goto(`${address.origin}/#generation=3`);
      await page.getByRole("button", { name: "Edit" }).click();
      const advice = page.getByText("evochart edit runs/bob-1 --generation 3 --simplified");
      await advice.waitFor();
      // It outlasts news of the run.
      await page.route("**/data/index", async (route) => {
        const json = (await (await route.fetch()).json()) as Index;
        Object.assign(json.runs[0]!, { sample: [0], notices: ["News of the run."] });
        await route.fulfill({ json });
      });
      await page.getByText("News of the run.").waitFor();
      assert.equal(await advice.count(), 1);
      await page.unrouteAll({ behavior: "ignoreErrors" });

      await page.goto(`${address.href}#generation=3`);
      const link = await page.getByRole("link", { name: "Edit" }).getAttribute("href");
      await page.goto(new URL(link!, address).href);
      await expectChart("--generation", "3", "--simplified");
      await page.getByRole("heading", { name: "bob-1-generation-3.chart" }).waitFor();
      await scores.getByText("Starting chart").waitFor();
    } finally {
      await viewer.stop();
    }
  });
});
