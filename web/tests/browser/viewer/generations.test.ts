// Each generation's chart in the report that a run leaves, and the addresses that lead to them.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import type { Best, Index } from "../../../src/documents";
import { documentIn, drawnStates, eventually, evochart, launchBrowser, sidewaysScrollers, watchedPage } from "../support";
import { drawsGeneration, exported, shown } from "./page";

const folder = mkdtempSync(join(tmpdir(), "evochart-generations-"));
const [ant, chase] = [join(folder, "an ant's run"), join(folder, "chase")];
const reportOf = (run: string) => join(run, "report.html");
const address = (run: string, hash = "") => `${pathToFileURL(reportOf(run)).href}#${hash}`;

const chaseConfig = `[world]
kind = "chase"
maps = ["generate:rooms:32x32"]
[evolution]
population = 32
generations = 30
[scoring]
episodes = 32
validation_episodes = 128
test_episodes = 64
[roster]
x = { metric = "catch_rate", high = 10, cells = 3 }
y = { metric = "death_rate", cells = 3 }
`;

test("each generation's chart", async (suite) => {
  writeFileSync(join(folder, "chase.toml"), chaseConfig);
  evochart("run", resolve("../bench/tuned/santa-fe.toml"), "--out", ant, "--threads", "1");
  evochart("run", join(folder, "chase.toml"), "--out", chase, "--threads", "1");
  const browser = await launchBrowser();
  const { page, errors } = await watchedPage(browser);
  await page.setViewportSize({ width: 1366, height: 768 });
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const control = (label: string) => page.getByLabel(label, { exact: true });
  const title = (text: string) => page.locator(".chart h2").getByText(text, { exact: true }).waitFor();
  const showsText = (text: string) => eventually(async () => assert.equal(await page.locator(".picture pre").textContent(), text));
  const { story, changes, history } = documentIn<Index>(reportOf(ant), "index").runs[0]!;

  try {
    await suite.test("is its own, simplified and named, and as evolved after a click", async () => {
      await page.goto(address(ant, "generation=821&form=text"));
      await showsText(shown(ant, "--generation", "821", "--simplified"));
      writeFileSync(join(folder, "821.chart"), (await page.locator(".picture pre").textContent())!);
      const { score } = JSON.parse(evochart("score", join(folder, "821.chart"), "--config", resolve("../bench/tuned/santa-fe.toml"), "--json"));
      assert.equal(score, 85);
      await page.locator(".curve .legend").getByText("validation 85.000").waitFor();
      await press("As evolved");
      await showsText(shown(ant, "--generation", "821"));
      await press("Diagram");
      await drawsGeneration(page, ant, 821, true);
      await press("Simplified");
      await drawsGeneration(page, ant, 821);
      assert.deepEqual((await drawnStates(page)).filter((name) => /^S\d+$/.test(name)), []);
    });

    await suite.test("can be saved as notation, and in any format by the command that is offered", async () => {
      const name = "an ant's run-generation-821";
      assert.deepEqual(await exported(page, "chart"), [`${name}.chart`, shown(ant, "--generation", "821", "--simplified")]);
      await control("Export").selectOption("scxml");
      const line = (await page.locator(".chart-remarks code").textContent())!;
      assert.equal(execSync(line, { encoding: "utf8" }), evochart("show", ant, "--generation", "821", "--simplified", "--format", "scxml"));
      await press("As evolved");
      await drawsGeneration(page, ant, 821, true);
      assert.deepEqual(await exported(page, "chart"), [`${name}-evolved.chart`, shown(ant, "--generation", "821")]);
    });

    await suite.test("lists a few of its changes from its parent, and hides them on request", async () => {
      const bests = documentIn<Best[]>(reportOf(ant), "0/charts/0");
      const at = bests.findIndex(({ simplified }) => (simplified.difference?.summary.length ?? 0) > 4);
      const { ancestor, simplified } = bests[at]!;
      const count = simplified.difference!.summary.length;
      await page.goto(address(ant, `generation=${changes[at]}`));
      await page.getByText(`${count} changes from its parent, born in generation ${ancestor!.born}.`).waitFor();
      const tree = evochart("show", ant, "--generation", String(changes[at]), "--simplified", "--tree");
      const items = control("Changes").getByRole("listitem");
      assert.equal(await items.count(), 4);
      await press(`${count - 3} more`);
      const listed = (await items.allTextContents()).slice(0, -1);
      assert.equal(listed.length, count);
      for (const change of listed) assert.ok(tree.replaceAll("`", "").includes(change.slice(1)), change);

      const marks = page.locator(".picture .sc-sign");
      await marks.first().waitFor();
      await control("Show changes").uncheck();
      await eventually(async () => assert.deepEqual([await marks.count(), await items.count()], [0, 0]));
      await page.reload();
      await drawsGeneration(page, ant, changes[at]!);
      assert.equal(await marks.count(), 0);
    });

    await suite.test("is one of a dozen steps from the first champion to the last, each with its replay", async () => {
      await page.goto(address(ant));
      await press("Story of champions");
      assert.deepEqual([story.length, story[0], story.at(-1)], [12, 0, 822]);
      for (const [step, generation] of story.entries()) {
        await title(`Generation ${generation}`);
        await page.getByText(`Step ${step + 1} of 12: ${history.validation[generation]!.toFixed(3)} on validation`).waitFor();
        await eventually(async () => assert.match((await control("Episode").textContent())!, new RegExp(`ate ${history.validation[generation]} of`)));
        await (step % 2 ? page.keyboard.press("ArrowRight") : press("Next step"));
      }
      await drawsGeneration(page, ant, 822);
    });

    await suite.test("is said to be missing from a report that had no room for it", async () => {
      const index = documentIn<Index>(reportOf(ant), "index");
      index.runs[0]!.held = changes.slice(0, 32);
      const packed = gzipSync(JSON.stringify(index)).toString("base64");
      const thinned = join(folder, "thinned.html");
      writeFileSync(thinned, readFileSync(reportOf(ant), "utf8").replace(/(?<=data-path="index">)[^<]*/, packed));
      await page.goto(`${pathToFileURL(thinned).href}#generation=3`);
      await drawsGeneration(page, ant, 3);
      await control("Generation").fill("821");
      await title("Generation 821");
      assert.deepEqual(await drawnStates(page), []);
      const line = (await page.locator(".picture code").textContent())!;
      assert.equal(execSync(line, { encoding: "utf8" }), shown(ant, "--generation", "821", "--simplified"));
    });

    await suite.test("comes back with Back, where a drag counts as one step", async () => {
      await page.goto(address(ant));
      await title("Champion");
      await control("Generation").fill("100");
      const { x, y, width, height } = (await control("Generation").boundingBox())!;
      await page.mouse.move(x + width / 4, y + height / 2);
      await page.mouse.down();
      await page.mouse.move(x + width - 1, y + height / 2, { steps: 6 });
      await page.mouse.up();
      await title("Generation 822");
      await press("Previous change");
      await title(`Generation ${changes.at(-2)}`);
      for (const before of ["Generation 822", "Generation 100", "Champion"]) {
        await page.goBack();
        await title(before);
      }
      await page.goForward();
      await title("Generation 100");
    });

    await suite.test("keeps its episode and its rival through a reload, with labels that can be read", async () => {
      const { sample, story: steps } = documentIn<Index>(reportOf(chase), "index").runs[0]!;
      await page.goto(address(chase, `generation=${steps.at(-1)}`));
      await control("Episode").selectOption(String(sample[2]));
      await control("Compare with").selectOption({ label: "Champion" });
      await page.reload();
      await eventually(async () => {
        assert.equal(await page.locator(".world-map").count(), 2);
        assert.equal(await control("Episode").inputValue(), String(sample[2]));
        assert.equal(await page.locator(".chart h3").textContent(), "Champion");
        const sizes = await page.locator(".picture svg text").evaluateAll((all) =>
          all.map((text) => parseFloat(getComputedStyle(text).fontSize) * (text as SVGTextElement).getScreenCTM()!.a),
        );
        assert.ok(sizes.length > 0 && Math.min(...sizes) >= 9.5, sizes.join());
      });
    });

    await suite.test("needs no sideways scrolling at 1024 pixels, and has panels that can be resized and enlarged", async () => {
      await page.setViewportSize({ width: 1024, height: 657 });
      for (const hash of ["", "generation=0&story", "generation=29&evolved&form=tree", "generation=0&compare=champion&form=text"]) {
        await page.goto(address(chase, hash));
        await page.locator(".picture > :not(.empty)").first().waitFor();
        await eventually(async () => assert.deepEqual(await sidewaysScrollers(page), [], hash));
      }
      await page.goto(address(chase));
      const chart = page.getByRole("region", { name: "Chart" });
      const { width } = (await chart.boundingBox())!;
      await control("Resize chart").press("ArrowLeft");
      await eventually(async () => assert.ok((await chart.boundingBox())!.width < width));
      await chart.getByRole("button", { name: "Enlarge" }).click();
      await eventually(async () => assert.ok((await chart.boundingBox())!.width > 1000));
      await page.keyboard.press("Escape");
    });

    await suite.test("is never swapped for another in silence", async () => {
      for (const [hash, words, heading] of [
        ["cell=2,0", "Cell 2,0 of the roster holds no chart, so this is the champion.", "Champion"],
        ["generation=30", "This run has no generation 30, so this is the last one.", "Generation 29"],
        ["generation=x", "This run has no chart “generation x”, so this is the champion.", "Champion"],
        ["chart=start", "This run has no chart “start”, so this is the champion.", "Champion"],
        ["generation=3&compare=99", "This run has no generation 99, so nothing is compared.", "Generation 3"],
        ["run=1", "There is no run 1, so this is the last one.", "Champion"],
        ["episode=999", "Episode 999 is not among the replays", "Champion"],
      ] as const) {
        await page.goto(address(chase, hash));
        await page.getByText(words).waitFor();
        await title(heading);
      }
    });

    await suite.test("has scores that say what they measure", async () => {
      await page.locator(".curve").getByText("Best and mean are in training, less the size penalty.").waitFor();
      await page.getByRole("region", { name: "Ancestry" }).getByText("before the size penalty").waitFor();
      assert.deepEqual(errors, []);
    });
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
});
