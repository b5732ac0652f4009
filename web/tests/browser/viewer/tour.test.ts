// The viewer from end to end: each panel once, as a file and when served.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Chart, Episode, Index, Plays } from "../../../src/documents";
import { documentIn, drawnStates, eventually, evochart, launchBrowser, startEvochart, watchedPage } from "../support";
import { drawsGeneration, exported, shown, statesIn } from "./page";

const hostile = "</script><b>";
const folder = mkdtempSync(join(tmpdir(), "evochart-viewer-"));
const config = join(folder, "tiny.toml");
const run = join(folder, "tiny");
const report = join(folder, "tiny.html");

function makeRun() {
  writeFileSync(
    join(folder, "start.chart"),
    `Bob:
  "${hostile}":
    - do wander
    - ann_seen >> Hunt
  Hunt:
    - do hunt
    - after 3 >> "${hostile}"
`,
  );
  writeFileSync(
    config,
    `[world]
kind = "chase"
maps = ["generate:rooms:32x32"]
[evolution]
population = 24
generations = 12
start = "start.chart"
[scoring]
episodes = 32
validation_episodes = 64
test_episodes = 64
[roster]
x = { metric = "catch_rate", high = 0.2, cells = 3 }
y = { metric = "death_rate", cells = 3 }
`,
  );
  evochart("run", config, "--out", run, "--threads", "1");
  // The run's own report.html holds fewer replays.
  evochart("view", run, "--html", report, "--threads", "1");
}

function activeAt(chart: Chart, episode: Episode, tick: number): string[] {
  const names = new Set<string>();
  for (const leaf of episode.frames.slice(0, tick + 1).findLast(({ active }) => active)!.active!) {
    for (let at = leaf; at >= 0; at = chart.states[at]!.parent) names.add(chart.states[at]!.name);
  }
  return [...names].sort();
}

test("the viewer", async (suite) => {
  makeRun();
  const browser = await launchBrowser();
  const { page, errors, requests } = await watchedPage(browser);
  const address = pathToFileURL(report).href;
  const ownReport = pathToFileURL(join(run, "report.html")).href;
  const { contenders, changes, roster } = documentIn<Index>(report, "index").runs[0]!;
  const control = (label: string) => page.getByLabel(label, { exact: true });
  const press = (name: string) => page.getByRole("button", { name }).click();
  const start = contenders.find(({ role }) => role === "start")!;
  const episode = documentIn<Plays>(report, `0/plays/${start.key}`).episodes.reduce((a, b) =>
    a.frames.filter(({ fired }) => fired).length >= b.frames.filter(({ fired }) => fired).length ? a : b,
  );
  const firings = episode.frames.flatMap(({ fired }, tick) => (fired?.length ? [tick] : []));

  try {
    await suite.test("opens on the champion, with the test score that `score` gives", async () => {
      await page.goto(ownReport);
      await eventually(async () => assert.deepEqual(await drawnStates(page), statesIn(shown(run))));
      const { score } = JSON.parse(evochart("score", run, "--episodes", "64", "--json")) as { score: number };
      const written = await page.locator(".contender[aria-pressed=true] b").textContent();
      assert.equal(written?.replace("−", "-"), score.toFixed(3));
    });

    await suite.test("draws the states that `show --generation --simplified` prints", async () => {
      await page.goto(address);
      assert.ok(changes.length > 2, "the run is too dull to tell generations apart");
      for (const generation of [...changes.slice(0, 2), 11]) {
        await control("Generation").fill(String(generation));
        await drawsGeneration(page, run, generation);
        assert.equal(new URL(page.url()).hash, `#generation=${generation}`);
      }
    });

    await suite.test("takes the generation from the URL, the keys, the buttons and the curve", async () => {
      await page.goto(`${address}#generation=5`);
      await drawsGeneration(page, run, 5);
      await page.reload();
      await drawsGeneration(page, run, 5);
      await page.keyboard.press("ArrowLeft");
      await drawsGeneration(page, run, 4);
      await page.locator(".u-over").first().click({ position: { x: 2, y: 20 } });
      await drawsGeneration(page, run, 0);
      await press("Next change");
      await drawsGeneration(page, run, changes[1]!);
      await page.goto(`${address}#generation=999`);
      await drawsGeneration(page, run, 11);
    });

    await suite.test("saves an export as `show` prints it", async () => {
      const expected = evochart("show", run, "--generation", "11", "--simplified", "--format", "scxml");
      assert.deepEqual(await exported(page, "scxml"), ["tiny-generation-11.scxml", expected]);
      assert.equal((await exported(page, "xstate"))[0], "tiny-generation-11.xstate.json");
    });

    await suite.test("opens a cell of the roster by its link, a key or a click, as `--cell` gives it", async () => {
      const cells = roster!.holders.map(({ cell }) => cell);
      const first = cells[0]!;
      const nextColumn = cells.find(([x]) => x > first[0])![0];
      const opens = (cell: string) => {
        const expected = statesIn(shown(run, "--cell", cell));
        const { score } = JSON.parse(evochart("score", run, "--cell", cell, "--json")) as { score: number };
        return eventually(async () => {
          assert.equal(await page.locator(".chart h2").textContent(), `Cell ${cell}`);
          assert.deepEqual(await drawnStates(page), expected);
          assert.equal((await page.locator(".heat [aria-pressed=true]").textContent())?.replace("−", "-"), score.toFixed(3));
          assert.notDeepEqual(await drawnStates(page, "[data-active=true]"), []);
        });
      };
      await page.goto(`${address}#cell=${first}`);
      await opens(first.join());
      await page.locator(".heat [tabindex='0']").press("ArrowRight");
      assert.match(page.url(), new RegExp(`#cell=${nextColumn},\\d$`));
      await page.locator(".heat").getByLabel(`Cell ${cells.at(-1)}:`).click();
      await opens(cells.at(-1)!.join());
    });

    await suite.test("lights the states and transitions of the recording", async () => {
      await press("Starting chart");
      await control("Episode").selectOption(String(episode.number));
      await eventually(async () => assert.equal(await control("Tick").getAttribute("max"), `${episode.frames.length - 1}`));
      assert.ok(firings.length > 1, "the episode is too dull to tell ticks apart");
      for (const tick of firings.slice(0, 2).flatMap((firing) => [firing - 1, firing])) {
        await control("Tick").fill(String(tick));
        await eventually(async () => {
          assert.deepEqual(await drawnStates(page, "[data-active=true]"), activeAt(start.chart, episode, tick));
          const lit = await page
            .locator("[data-fired=true]")
            .evaluateAll((all) => all.map((each) => Number(each.getAttribute("data-transition"))));
          assert.deepEqual(new Set(lit), new Set(episode.frames[tick]!.fired));
        });
      }
    });

    await suite.test("jumps to the tick of an entry in the log", async () => {
      await page.locator(".event-log button", { hasText: "→ Hunt" }).first().click();
      assert.equal(await control("Tick").inputValue(), String(firings[0]));
    });

    await suite.test("plays the replay to its end", async () => {
      const last = episode.frames.length - 1;
      await control("Tick").fill(String(last - 2));
      await press("Play replay");
      await eventually(async () => assert.equal(await control("Tick").inputValue(), String(last)));
      await control("Play replay").waitFor();
      await control("Tick").fill(String(firings[0]));
    });

    await suite.test("keeps a state's name as text in every form", async () => {
      for (const form of ["Text", "Tree", "Diagram"]) {
        await page.getByRole("group", { name: "Form" }).getByText(form).click();
        await page.locator(".picture").getByText(hostile).first().waitFor({ state: "attached" });
        assert.equal(await page.locator("b b, .picture b:empty, body > b").count(), 0);
      }
      assert.ok((await page.locator(".event-log").textContent())?.includes(hostile));
    });

    await suite.test("plays a second chart on the same episode", async () => {
      const champion = contenders[0]!;
      const plays = documentIn<Plays>(report, `0/plays/${champion.key}`);
      const same = plays.episodes.find(({ number }) => number === episode.number)!;
      await control("Compare with").selectOption({ label: "Champion" });
      const expected = activeAt(champion.chart, same, firings[0]!);
      await eventually(async () => assert.deepEqual(await drawnStates(page, "[data-active=true]", 1), expected));
      assert.equal(await page.locator(".world-map").count(), 2);
    });

    await suite.test("fits a phone's width", async () => {
      await page.setViewportSize({ width: 360, height: 740 });
      await eventually(async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360));
    });

    await suite.test("as a file, reports no error and asks for nothing else", () => {
      assert.deepEqual(errors, []);
      const own = [address, ownReport, "blob:", "data:"];
      assert.deepEqual(requests.filter((url) => !own.some((start) => url.startsWith(start))), []);
    });

    await suite.test("when served, follows a live run beside a finished one, and outlives the server", async () => {
      const live = join(folder, "live");
      const search = startEvochart("run", config, "--out", live, "--generations", "1000000", "--threads", "1");
      let server: ReturnType<typeof startEvochart> | undefined;
      try {
        await eventually(() => assert.ok(existsSync(live) && shown(live)));
        server = startEvochart("view", live, run, "--no-open", "--threads", "1");
        await eventually(() => assert.match(server!.output(), /^http:.*\n/));
        await page.setViewportSize({ width: 1440, height: 900 });
        await page.goto(server.output().trim());
        await page.locator(".live").waitFor();
        const last = async () => Number(await control("Generation").getAttribute("max"));
        const first = await last();
        await control("Generation").fill(String(first));
        await drawsGeneration(page, live, first);
        await eventually(async () => assert.ok((await last()) > first));

        await search.stop();
        await page.locator(".live").waitFor({ state: "detached" });
        await page.getByText("interrupted", { exact: true }).waitFor();
        const final = (JSON.parse(evochart("history", live, "--json")) as unknown[]).length - 1;
        assert.equal(await last(), final);
        await control("Generation").fill(String(final));
        await drawsGeneration(page, live, final);

        await control("Run").selectOption({ label: "tiny" });
        await drawsGeneration(page, run, Math.min(final, 11));
        assert.deepEqual(errors, []);

        await server.stop();
        await page.getByRole("alert").getByText("The server does not answer").waitFor();
        await drawsGeneration(page, run, Math.min(final, 11));
      } finally {
        await search.stop();
        await server?.stop();
      }
    });
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
});
