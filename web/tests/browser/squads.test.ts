// Several agents in the viewer and the editor, and a duel's page.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Locator } from "playwright-core";
import type { Summary } from "../../src/duel/document";
import { editorBench, statesOnCanvas } from "./editor/page";
import { drawnStates, eventually, evochart, sidewaysScrollers } from "./support";

void describe("squads and rivals", () => {
  const { folder, open, visit } = editorBench();
  const write = (name: string, text: string) => (writeFileSync(join(folder, name), text), join(folder, name));
  write("hall.txt", `B........A${".".repeat(10)}$\n`);
  write("her.chart", "Ann:\n  Walk:\n    - after 2 >> Rest\n  Rest:\n    - do wait\n");
  const pair = write("pair.chart", "Bob:\n  Stay:\n    - when member > 1 >> Follow\n    - noise >> Follow\n  Follow:\n    - do hunt\n    - after 50 >> Stay\n");
  const search = "evolution = { population = 4, generations = 2 }\nscoring = { episodes = 4, validation_episodes = 4, test_episodes = 8 }\n";
  const config = write("pair.toml", `world = { maps = "hall.txt", bobs = 2, ann.chart = "her.chart" }\n${search}`);
  const agent = (within: Locator, name: string) => within.getByRole("group", { name: "Agent" }).getByRole("button", { name });

  void test("picking an agent, by his name or on the map, lights his chart in the viewer", async () => {
    const run = join(folder, "run");
    evochart("run", config, "--out", run, "--set", `evolution.start=${pair}`);
    const { page, errors } = await visit(`${pathToFileURL(join(run, "report.html")).href}#chart=start`);
    const replay = page.getByRole("region", { name: "Replay" });
    const expectLit = (...states: string[]) => eventually(async () => assert.deepEqual(await drawnStates(page, "[data-active]"), states));
    for (let tick = 0; tick < 3; tick++) await replay.getByRole("button", { name: "Next tick" }).click();
    await expectLit("Bob", "Stay");
    await agent(replay, "Bob 2").click();
    await expectLit("Bob", "Follow");
    await agent(replay, "Ann").click();
    await expectLit("Ann", "Rest");
    assert.match(page.url(), /agent=2/);
    const map = replay.locator(".world-map canvas").last();
    const { width, height } = (await map.boundingBox())!;
    await map.click({ position: { x: width / 42, y: height / 2 } });
    await expectLit("Bob", "Stay");
    assert.deepEqual(errors, []);
  });

  void test("a person plays Ann against the squad, and fires an event at one member", async () => {
    const { page, errors } = await open("pair.chart", "--config", config);
    const panel = page.getByRole("region", { name: "Play", exact: true });
    const expectLit = (...states: string[]) => eventually(async () => assert.deepEqual(await statesOnCanvas(page, "[data-active]"), states));
    await panel.getByRole("button", { name: "Take over Ann" }).click();
    await page.keyboard.press("ArrowLeft");
    await panel.getByRole("img", { name: "The map at tick 1", exact: true }).waitFor();
    await expectLit("Bob", "Stay");
    await agent(panel, "Bob 2").click();
    await expectLit("Bob", "Follow");
    await agent(panel, "Ann").click();
    await expectLit();
    await agent(panel, "Bob 1").click();
    await expectLit("Bob", "Stay");
    await panel.getByRole("button", { name: "noise", exact: true }).click();
    await expectLit("Bob", "Follow");
    await panel.getByRole("button", { name: "Play episode" }).click();
    await panel.getByRole("status").getByText("The squad caught Ann").waitFor();
    assert.deepEqual(errors, []);
  });

  void test("a cell of a duel's heat map opens that match, with both charts", async () => {
    const out = join(folder, "duel");
    const plain = write("duel.toml", `world = { maps = "hall.txt", bobs = 2, score.by = "coins" }\n${search}`);
    const summary = JSON.parse(evochart("duel", plain, "--rounds", "2", "--out", out, "--json")) as Summary;
    const { page, errors } = await visit(pathToFileURL(join(out, "duel.html")).href);
    await page.setViewportSize({ width: 1366, height: 768 });
    const cells = page.getByRole("region", { name: "Cross-play" }).locator("td button");
    const titles = () => page.locator(".player h2").allTextContents();
    const expectMatch = (...names: string[]) => eventually(async () => assert.deepEqual(await titles(), names));
    assert.deepEqual(await cells.allTextContents(), summary.roles[0].cross_play.flatMap(({ tests }) => tests.map(({ score }) => score.toFixed(3))));
    await expectMatch("bob-2", "ann-2");
    await eventually(async () => assert.equal(await page.locator(".player:has([data-active])").count(), 2));

    await page.getByRole("button", { name: "hand-designed against ann-1" }).click();
    await expectMatch("Bob: hand-designed", "ann-1");
    await page.locator('.player [data-state="Close"][data-active]').waitFor();
    await page.keyboard.press("ArrowLeft");
    await page.getByText("the world's own script does").waitFor();
    await page.goBack();
    await expectMatch("Bob: hand-designed", "ann-1");

    await page.getByRole("group", { name: "Role" }).getByRole("button", { name: "Ann" }).click();
    await page.getByRole("button", { name: "ann-1 against script" }).click();
    await expectMatch("Bob: script", "ann-1");
    await agent(page.locator("main"), "Bob 2").click();
    await page.getByText("lit for Bob 2").waitFor();
    assert.deepEqual(await sidewaysScrollers(page), []);
    assert.deepEqual(errors, []);
  });
});
