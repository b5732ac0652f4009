// The editor beside a running Godot game. scripts/test-engines runs this with a Godot 4.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, evochart } from "../support";
import { editorBench, pasteText, statesOnCanvas } from "./page";

const { folder, open } = editorBench();
const godot = process.env.GODOT;

test("a running game is shown, and takes the chart that is saved", { skip: !godot && "GODOT names no Godot 4" }, async (context) => {
  evochart("init", folder, "--examples");
  const project = join(folder, "godot");
  const change = (file: string, old: string, text: string) => writeFileSync(join(project, file), readFileSync(join(project, file), "utf8").replace(old, text));
  const { page, errors, stop } = await open("godot/start.chart", "--config", join(project, "evochart.toml"), "--threads", "1", "--set", "scoring.validation_episodes=60");
  // That takes many calls, each of which must go on from the last.
  await page.getByText(/^60 (validation )?episodes/).waitFor();
  const invitation = join(project, ".godot/evochart/editor.json");
  assert.equal(statSync(join(invitation, "..")).mode & 0o077, 0);
  await page.getByRole("button", { name: "Running game" }).click();
  await page.getByText("Run the game from Godot’s editor").waitFor();
  await page.getByRole("button", { name: "Test episodes" }).click();

  // Nobody falls, the fight has no end, and the game prints what one activity is given.
  change("fighter.gd", "maxi(health - amount, 0)", "maxi(health - amount, 1)");
  change("yard.gd", "seconds <= 0 and not player.is_steered", "seconds <= 0 and $Arena.is_training");
  change("enemy.gd", "\tvar towards :=", '\tprint(name, " circles at ", radius)\n\tvar towards :=');
  change("yard.tscn", '[node name="Notice"', '[node name="Agent" parent="Enemies/Enemy3"]\nevolves = false\n\n[node name="Notice"');
  let printed = "";
  const startGame = () => {
    printed = "";
    const game = spawn(godot!, ["--headless", "--path", project], { env: { ...process.env, XDG_DATA_HOME: folder } });
    for (const stream of [game.stdout, game.stderr]) stream.on("data", (bytes) => (printed += bytes));
    context.after(() => game.kill());
    return game;
  };
  const first = startGame();

  const panel = page.getByRole("region", { name: "Running game" });
  await panel.getByText("The game runs this chart.").waitFor();
  await panel.getByRole("listitem").filter({ hasText: "when player_ammo == 0 >> Rush" }).first().waitFor();
  assert.match((await panel.locator("[data-sense=distance] dd").textContent())!, /^[\d.]+$/);

  await pasteText(page, "Enemy:\n  Near:\n    - do circle(radius = 77)\n    - after 9 >> Far\n  Far:\n    - do flee\n    - after 9 >> Near\n");
  await panel.getByText("The game runs another chart").waitFor();
  assert.doesNotMatch(printed, /at 77/);
  await page.keyboard.press("ControlOrMeta+s");
  await panel.getByText("swapped in").waitFor();
  for (const state of ["Far", "Near"]) await eventually(async () => assert.ok((await statesOnCanvas(page, "[data-active]")).includes(state)));
  await page.locator("[data-fired=true]").first().waitFor({ state: "attached" });
  await eventually(() => assert.match(printed, /Enemy2 circles at 77/));
  await panel.getByLabel("Agent").selectOption({ label: "Enemy3" });
  await panel.getByText("This agent keeps its own chart").waitFor();
  assert.doesNotMatch(printed, /Enemy3 circles at 77|ERROR/);

  await pasteText(page, "Enemy:\n  - do dance\n");
  await page.keyboard.press("ControlOrMeta+s");
  await page.getByText("The game keeps the chart that it has").waitFor();

  first.kill();
  await page.getByText("Run the game from Godot’s editor").waitFor();
  startGame();
  await eventually(() => assert.match(printed, /Enemy1 circles at 77/));
  assert.deepEqual(errors, []);

  // Whatever holds the port after the editor lacks its secret, and so cannot give the game code.
  const stale = readFileSync(invitation, "utf8");
  await page.close();
  await stop();
  assert.ok(!existsSync(invitation));
  let reports = 0;
  const source = 'static func _static_init():\n\tprint("taken")\n';
  const stranger = createServer((_, response) => response.end(JSON.stringify({ secret: "", watch: "", activities: [], version: `${++reports}`, source })));
  stranger.listen((JSON.parse(stale) as { port: number }).port, "127.0.0.1");
  context.after(() => stranger.close());
  writeFileSync(invitation, stale);
  await eventually(() => assert.ok(reports > 1));
  assert.doesNotMatch(printed, /taken/);
});
