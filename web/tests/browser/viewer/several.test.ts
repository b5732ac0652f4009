// A report of two forks, one with a roster and one with an objective: what it says of them, and how it fits a small window.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Best, Index, Plays } from "../../../src/documents";
import { documentIn, eventually, evochart, launchBrowser, watchedPage } from "../support";

const folder = mkdtempSync(join(tmpdir(), "evochart-several-"));
const report = join(folder, "forks.html");
// The tests need certain turns of a search, which only the first edition is sure to keep. The ambush has the longest labels.
const keys = ["edition=1", "world.hand_designed=ambush", "evolution.population=32", "scoring.episodes=32", "scoring.validation_episodes=128", "scoring.test_episodes=128"];

/** Runs an example's config to generation `from`, and forks it there onto another map. */
function forkOf(name: string, from: number, generations: number): string {
  const [source, fork] = [join(folder, `${name}-source`), join(folder, name)];
  const settings = keys.flatMap((key) => ["--set", key]);
  evochart("run", resolve(`../configs/${name}.toml`), "--out", source, "--generations", `${from + 1}`, "--threads", "1", ...settings);
  const map = `world.maps=${resolve("../configs/maps/keep.txt")}`;
  evochart("resume", source, "--from", `${from}`, "--out", fork, "--generations", `${generations}`, "--threads", "1", "--set", map);
  return fork;
}

test("several forks in one report", async (suite) => {
  evochart("view", forkOf("roster", 0, 8), forkOf("designed", 15, 18), "--html", report, "--threads", "1");
  const browser = await launchBrowser();
  suite.after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  });
  const { page, errors } = await watchedPage(browser);
  const open = (hash: string) => page.goto(`${pathToFileURL(report).href}#${hash}`);
  const says = (words: string) => page.getByText(words).first().waitFor();
  const { runs } = documentIn<Index>(report, "index");

  await suite.test("say which scores are by the rules before the fork", async () => {
    const { champion, history } = runs[1]!;
    assert.ok(history.validation.some((later) => later! > history.validation[champion!]!), "the curve must seem to belie the champion");
    await open("run=1");
    await says("Forked after generation 15:");
    await says("generation 15, which did best on validation by the present rules. The curve has its score from before the fork.");
    await open(`generation=${runs[0]!.story[1]}&story`);
    await page.getByText(/^Step 2 of .* after \S+ by the rules before the fork\./).waitFor();
  });

  await suite.test("say of a step that changed only dead parts that it behaves alike", async () => {
    const step = documentIn<Best[]>(report, "1/story").findIndex(({ simplified, ancestor }) => ancestor?.is_previous && simplified.difference?.summary.length === 0);
    await open(`run=1&generation=${runs[1]!.story[step]}&story`);
    await says(`It behaves just like step ${step}.`);
  });

  await suite.test("say in how many episodes a part never ran", async () => {
    const { usage } = documentIn<Plays>(report, "1/plays/g0");
    await open("run=1&generation=0&evolved");
    await says(`never ran in ${usage.episodes} episodes`);
  });

  await suite.test("tell the objective's curve from the score's, and keep the measure through a reload", async () => {
    await page.locator(".legend").getByText("designed (objective)").waitFor();
    assert.equal(await page.getByText("The objective, not the score.").count(), 0);
    await page.getByRole("button", { name: "validation", exact: true }).click();
    await page.reload();
    await page.getByRole("button", { name: "validation", exact: true, pressed: true }).waitFor();
  });

  await suite.test("are not swapped in silence when a link names one in words", async () => {
    await open("run=roster");
    await says("A link names a run by its number, from 0, so this is the last one.");
  });

  await suite.test("cut off no control, cell or word in a small window", async () => {
    const cutOff = () =>
      page.locator(".first-screen .panel, .heat-room, .episode-views, .conditions, .event-log button, .event-log button > *").evaluateAll((all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1).map(({ className }) => className),
      );
    await page.setViewportSize({ width: 1024, height: 657 });
    for (const hash of ["", "run=1&generation=99", "run=1&compare=hand_designed"]) {
      await open(hash);
      await eventually(async () => assert.equal(await page.locator('.episode-view[aria-busy="false"]').count(), hash.includes("compare") ? 2 : 1));
      await eventually(async () => assert.deepEqual(await cutOff(), [], hash));
    }
  });

  await suite.test("bring the curve back into view when a comparison ends", async () => {
    await page.setViewportSize({ width: 1366, height: 768 });
    assert.ok((await page.evaluate(() => scrollY)) > 0);
    await page.getByLabel("Compare with").selectOption({ label: "Stop comparing" });
    await eventually(async () => assert.equal(await page.evaluate(() => scrollY), 0));
    assert.deepEqual(errors, []);
  });
});
