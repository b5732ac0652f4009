// What the editor says of a chart's score, its locks and its runs is true.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import type { Page } from "playwright-core";
import { editorBench, pasteText, shownText } from "./page";
import { eventually, evochart, startEvochart } from "../support";

const bob = readFileSync("../configs/charts/bob.chart", "utf8");
const small = ["evolution.population=16", "scoring.episodes=16", "scoring.validation_episodes=256", "scoring.test_episodes=16"].flatMap((key) => ["--set", key]);
const tuning = ["--config", "../configs/tune-bob.toml", "--threads", "1", ...small];

function panels(page: Page) {
  const scores = page.getByRole("region", { name: /^Score$/ });
  const evolution = page.getByRole("region", { name: /^Evolution$/ });
  const marked = (kind: string) => page.locator(`[data-marked]:has(.mark-${kind})`).evaluateAll((all) => all.map((one) => one.getAttribute("data-marked")).sort());
  return {
    scores,
    evolution,
    press: (name: string | RegExp) => evolution.getByRole("button", { name }).click(),
    figure: (role: string) => scores.locator(`[data-role=${role}] b`).textContent(),
    expectVerdict: (words: RegExp) => eventually(async () => assert.match((await scores.getByRole("status").textContent())!, words)),
    expectMarked: (kind: string, states: string[]) => eventually(async () => assert.deepEqual(await marked(kind), states)),
  };
}

/** Puts the cursor after a name or a number, in the line that holds `words`. */
async function pointAfter(page: Page, word: string, words = `${word}:`) {
  await page.locator(".cm-line", { hasText: words }).getByText(word, { exact: true }).dblclick();
  await page.keyboard.press("ArrowRight");
}

async function enterName(page: Page, button: string, name: string) {
  await page.getByRole("button", { name: button }).click();
  await page.getByLabel("File name").fill(name);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name }).waitFor();
}

void describe("the editor's verdicts, locks and runs", () => {
  const { folder, open } = editorBench();

  void test("a chart that breaks a limit is worse than one that keeps it, whatever their scores", async () => {
    writeFileSync(join(folder, "limited.chart"), "Bob:\n  - do stand\n");
    const { page, errors, stop } = await open("limited.chart", "--threads", "1", ...small, "--set", "objective.at_least.still_share=0.9");
    await pasteText(page, bob);
    await page.getByRole("status").getByText("Worse by the limits vs reference").waitFor();
    assert.deepEqual(errors, []);
    await stop();
  });

  void test("a chart is judged against a reference that moves only when it is pinned", async () => {
    writeFileSync(join(folder, "judged.chart"), bob);
    const { page, errors, stop } = await open("judged.chart", "--threads", "1", "--set", "scoring.validation_episodes=8192");
    const { scores, figure, expectVerdict } = panels(page);
    await expectVerdict(/^No difference/);
    await scores.getByText("8,192 episodes, 95% interval").waitFor();
    const opened = await figure("chart");

    await pointAfter(page, "10", "after 10 >> Alert");
    await page.keyboard.press("Backspace");
    await expectVerdict(/^Worse −/);
    await page.keyboard.press("Backspace");
    await expectVerdict(/the text has an error/);
    assert.equal(await figure("chart"), "–");
    await page.keyboard.press("3");
    await expectVerdict(/^Worse −/);
    assert.equal(await figure("last"), opened);

    await page.keyboard.press("End");
    await page.keyboard.type(" # soon");
    await scores.getByText("The last edit changed no figure").waitFor();
    await page.reload();
    await expectVerdict(/^Worse −/);
    await scores.getByRole("button", { name: /Reference as opened: \d+ change/ }).click();
    assert.equal(await page.getByRole("dialog").locator("pre").textContent(), bob);
    await page.getByRole("dialog").getByRole("listitem").getByText("after 3").waitFor();
    await page.getByRole("button", { name: "Go back to it" }).click();
    await expectVerdict(/^No difference/);
    assert.equal(await shownText(page), bob);

    await page.getByRole("button", { name: "Undo" }).click();
    await expectVerdict(/^Worse −/);
    await scores.getByRole("button", { name: "Pin", exact: true }).click();
    await expectVerdict(/^No difference/);
    await page.reload();
    await scores.getByText("Reference as pinned: this chart").waitFor();
    await pasteText(page, bob);
    await expectVerdict(/^Better \+/);

    // The pin goes with the work to its new name.
    await enterName(page, "Save as…", "moved.chart");
    await enterName(page, "Open…", "judged.chart");
    await scores.getByText("Reference as opened: this chart").waitFor();
    await pasteText(page, bob.replaceAll("Flee", "Run").replace("after 20", "after 21"));
    await scores.getByRole("button", { name: /2 changes since/ }).click();
    await page.getByRole("dialog").getByText("renamed Flee to Run").waitFor();
    await page.keyboard.press("Escape");
    await page.evaluate(() => (location.hash = "file=moved.chart"));
    await page.getByRole("heading", { name: "moved.chart" }).waitFor();
    await scores.getByText("Reference as pinned").waitFor();
    assert.deepEqual(errors, []);
    await page.close();
    await stop();
  });

  void test("the config's locks are shown, follow renamings, and bind Mutate and Evolve", async () => {
    writeFileSync(join(folder, "bob.chart"), bob);
    const { page, errors, stop } = await open("bob.chart", ...tuning, "--set", "objective.targets.catch_rate=0.3", "--set", "objective.weights.death_rate=-0.1");
    const { scores, evolution, press, expectMarked } = panels(page);
    const run = join(folder, "runs/bob-1");
    await expectMarked("lock", ["Flee", "Hunt"]);
    await scores.getByText("Objective = − |catch rate − 0.3| − 0.1 × death rate").waitFor();
    await evolution.getByText("in place of evolution.start, keeping Flee and Hunt").waitFor();
    assert.ok(!existsSync(join(folder, ".bob.chart.draft")));

    await pointAfter(page, "Flee");
    await page.getByRole("button", { name: "Pause on entry" }).click();
    await pointAfter(page, "Flee");
    await page.keyboard.type("ing");
    await page.locator(".problem-error").waitFor();
    await pointAfter(page, "Flee", ">> Flee");
    await page.keyboard.type("ing");
    await expectMarked("lock", ["Fleeing", "Hunt"]);
    await expectMarked("stop", ["Fleeing"]);
    await pasteText(page, bob.replaceAll("Flee", "Run").replaceAll("Hunt", "Chase"));
    await expectMarked("lock", ["Chase", "Run"]);
    await page.keyboard.press("ControlOrMeta+z");
    await expectMarked("lock", ["Fleeing", "Hunt"]);
    await page.getByRole("button", { name: "Redo" }).click();
    await expectMarked("stop", ["Run"]);
    await pasteText(page, "Bob:\n  Hunt:\n    - do hunt\n");
    await evolution.getByText("The lock on Run is lost").waitFor();
    await pasteText(page, bob);
    await expectMarked("lock", ["Flee", "Hunt"]);

    await page.getByRole("button", { name: "Mutate" }).click();
    const mutation = page.waitForRequest(/api\/edit$/);
    await page.getByRole("button", { name: /^remove state/ }).click();
    assert.deepEqual(((await mutation).postDataJSON() as { edit: { locked: string[] } }).edit.locked, ["Flee", "Hunt"]);
    await page.getByRole("button", { name: "Take back" }).click();

    await evolution.getByLabel("generations").fill("2.5");
    await press("Evolve");
    await evolution.getByRole("alert").getByText("a whole number").waitFor();
    await evolution.getByLabel("generations").fill("1e1");
    await evolution.getByRole("alert").waitFor({ state: "detached" });
    await press("Evolve");
    await evolution.getByText(`${run} · 10 generations`).waitFor();
    assert.match(readFileSync(join(run, "config.toml"), "utf8"), /locked = \[ ?"Flee", "Hunt" ?\]/);
    // A champion's other states may be renamed for what they have come to do.
    assert.match(evochart("show", run), /Flee:\n +- do flee\n +- after 10 >> \w+/);
    assert.match(evochart("show", run, "--generation", "9"), /Flee:\n +- do flee\n +- after 10 >> Alert/);

    await pointAfter(page, "Search");
    await page.getByRole("button", { name: "Lock", exact: true }).click();
    await evolution.getByText("Go on ignores the newer lock on Search. Evolve anew does not.").waitFor();
    await pasteText(page, bob.replaceAll("Flee", "Run"));
    await evolution.getByText("Go on ignores the newer lock on Search and the present chart.").waitFor();
    await expectMarked("lock", ["Hunt", "Run", "Search"]);
    await pasteText(page, bob);
    await expectMarked("lock", ["Flee", "Hunt", "Search"]);
    await pointAfter(page, "Hunt");
    await page.getByRole("button", { name: "Lock", exact: true }).click();
    await page.reload();
    await expectMarked("lock", ["Flee", "Search"]);
    await evolution.getByText("The config locks Hunt, which you have unlocked here.").waitFor();
    await expectMarked("stop", ["Flee"]);

    await pointAfter(page, "Search");
    for (const [width, height] of [[1366, 657], [1024, 768]] as const) {
      await page.setViewportSize({ width, height });
      await eventually(async () => {
        const hidden = await page.locator("html, .canvas-panel, .inspector, .evolve").evaluateAll((all) => all.map((part) => part.scrollHeight - part.clientHeight));
        assert.deepEqual(hidden, [0, 0, 0, 0], `at ${width}`);
        assert.ok((await page.locator(".sc-canvas").boundingBox())!.height >= 100, `at ${width}`);
      });
    }
    assert.deepEqual(errors, []);
    await page.goto("about:blank");
    await stop();

    for (const [command, place] of [["edit", ""], ["view", "edit/0/"]] as const) {
      const home = process.cwd();
      process.chdir(folder);
      const server = startEvochart(command, "runs/bob-1", "--no-open", "--threads", "1");
      process.chdir(home);
      try {
        await eventually(() => assert.match(server.output(), /\/\n$/));
        await page.goto(`${server.output().trim()}${place}#file=bob.chart`);
        await evolution.getByText("keeping Flee, Hunt and Search").waitFor();
        await page.goto("about:blank");
      } finally {
        await server.stop();
      }
    }
    await page.close();
  });

  void test("a world's failure is forgotten once it recovers, and a run's commands work as copied", async () => {
    const game = join(folder, "it's a game");
    mkdirSync(game);
    copyFileSync("../tests/external/mock.py", join(game, "mock.py"));
    writeFileSync(
      join(game, "mock.toml"),
      `world = { kind = "external", command = ["python3", "-S", "mock.py"], parameters = { fault = "crash" } }
evolution = { population = 4, generations = 2 }
scoring = { episodes = 2, validation_episodes = 4, test_episodes = 4 }
`,
    );
    writeFileSync(join(game, "a b.chart"), "Root:\n");
    const home = process.cwd();
    process.chdir(folder);
    const opening = open("it's a game/a b.chart", "--config", join(game, "mock.toml"), "--threads", "1");
    process.chdir(home);
    const { page } = await opening;
    const { scores, evolution, press, expectVerdict } = panels(page);
    await scores.getByText(/^No score: .*the game broke/s).waitFor();
    writeFileSync(join(game, "fuse"), "1000000");
    await expectVerdict(/^No difference/);

    await press("Evolve");
    await evolution.getByText("· 2 generations").waitFor();
    const typed = (line: string) => execSync(line, { cwd: folder, encoding: "utf8", stdio: "pipe" });
    const shown = (await evolution.locator("form code").textContent())!;
    assert.equal(typed(`printf %s ${shown}`), "it's a game/runs/a b-1");
    await press("Commands");
    await page.getByRole("dialog").waitFor();
    const [view, ...others] = await page.getByRole("dialog").locator("code").allTextContents();
    assert.equal(others.length, 3);
    for (const line of [`${view} --html seen.html`, ...others]) typed(line);
    assert.equal((JSON.parse(evochart("history", join(game, "runs/a b-1"), "--json")) as unknown[]).length, 4);
    await page.close();
  });
});
