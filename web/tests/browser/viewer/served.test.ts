// `evochart view` on runs that go on, that stop, and whose world is a program.
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import type { Index } from "../../../src/documents";
import { documentIn, eventually, evochart, launchBrowser, startEvochart, watchedPage } from "../support";
import { drawsGeneration, exported } from "./page";

const folder = mkdtempSync(join(tmpdir(), "evochart-served-"));
const settings = (...all: string[]) => [...all.flatMap((setting) => ["--set", setting]), "--threads", "1"];
const shell = (line: string) => execSync(line, { encoding: "utf8", stdio: "pipe" });

test("the served viewer", async (suite) => {
  const browser = await launchBrowser();
  const { page, errors } = await watchedPage(browser);
  const servers: ReturnType<typeof startEvochart>[] = [];
  const view = async (run: string, hash = "") => {
    const server = startEvochart("view", run, "--no-open", "--threads", "1");
    servers.push(server);
    await eventually(() => assert.match(server.output(), /^http:.*\n/));
    await page.goto(`${server.output().trim()}#${hash}`);
  };
  const replays = async () => (await page.getByLabel("Episode", { exact: true }).locator("option").allTextContents()).join("\n");

  try {
    await suite.test("replays wins and losses of the present champion, after a resume too", async () => {
      const run = join(folder, "chase");
      writeFileSync(join(folder, "chase.toml"), '[world]\nkind = "chase"\nmaps = ["generate:rooms:32x32"]\n');
      const sizes = settings("evolution.population=24", "scoring.episodes=32", "scoring.validation_episodes=128", "scoring.test_episodes=64");
      evochart("run", join(folder, "chase.toml"), "--out", run, "--generations", "1", ...sizes);
      await view(run);
      await eventually(async () => assert.match(await replays(), /^#/));
      const before = await replays();
      evochart("resume", run, "--generations", "40", "--threads", "1");
      evochart("view", run, "--html", join(folder, "fresh.html"), "--threads", "1");
      const { sample } = documentIn<Index>(join(folder, "fresh.html"), "index").runs[0]!;
      await eventually(async () => {
        const after = await replays();
        assert.deepEqual(after.match(/(?<=#)\d+/g)?.map(Number), sample);
        assert.match(after, /^#\d+ Bob caught Ann[^]*Ann (shot|took)/);
        assert.notDeepEqual(after.match(/#\d+/g), before.match(/#\d+/g));
      });
    });

    const forager = join(folder, "the fox's run");
    await suite.test("tells of an interrupted run, and its command goes on with a world that is a program", async () => {
      const sizes = settings("evolution.population=8", "scoring.episodes=4", "scoring.validation_episodes=16", "scoring.test_episodes=16");
      const words = [...sizes, "--set", "objective.weights.score=2", "--generations", "1000000"];
      const search = startEvochart("run", resolve("../examples/forager/forager.toml"), "--out", forager, ...words);
      const generations = () => (JSON.parse(evochart("history", forager, "--json")) as unknown[]).length;
      await eventually(() => assert.ok(generations() > 12)).finally(search.stop);
      await view(forager);
      await page.getByText("interrupted", { exact: true }).waitFor();
      await page.getByText("The champion so far").waitFor();
      assert.match(shell((await page.locator(".replay code").textContent())!), /Test episode \d+:/);
      assert.equal(await page.getByRole("button", { name: "Play replay" }).count(), 0);
      shell(`${await page.locator(".interrupted code").textContent()} --generations ${generations() + 1}`);
      await page.getByText("Simplified and pruned").waitFor();
      assert.equal(await page.getByText("interrupted", { exact: true }).count(), 0);
      await eventually(async () => assert.match(await replays(), /Survived|Starved|Caught/));
    });

    await suite.test("says that the curve is of an objective, and gives the baseline by that measure", async () => {
      await page.locator(".curve").getByText("The objective, not the score.").waitFor();
      const { contenders } = documentIn<Index>(join(forager, "report.html"), "index").runs[0]!;
      const served = ((await (await fetch(new URL("data/index", page.url()))).json()) as Index).runs[0]!.contenders;
      assert.deepEqual(served, contenders);
      assert.equal(served[1]!.test!.objective, 2 * served[1]!.test!.score);
    });

    await suite.test("exports a chart that has no replay, and offers commands that work as copied", async () => {
      await page.goto(page.url().replace(/#.*/, "#generation=5&evolved"));
      await drawsGeneration(page, forager, 5, true);
      assert.equal((await exported(page, "cpp"))[1], evochart("show", forager, "--generation", "5", "--format", "cpp"));
      assert.match(shell((await page.locator(".replay code").textContent())!), /Test episode \d+:/);

      await page.getByRole("button", { name: "Edit" }).click();
      const editor = spawn(`exec ${await page.locator(".chart-remarks code").textContent()} --no-open`, { shell: true, cwd: folder });
      const ended = once(editor, "exit");
      const [first] = await Promise.race([once(editor.stdout, "data"), ended]);
      editor.kill("SIGINT");
      await ended;
      assert.match(String(first), /^http:/);
      assert.deepEqual(errors, []);
    });
  } finally {
    await browser.close();
    for (const server of servers) await server.stop();
    rmSync(folder, { recursive: true });
  }
});
