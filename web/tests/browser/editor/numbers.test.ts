// Senses, when rules and sliders in the editor.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { editorBench, shownText } from "./page";
import { eventually } from "../support";

const { folder, open } = editorBench();

void test("a when rule is built from a sense, and its threshold is dragged in mid-episode as one step to undo", async () => {
  const start = "Bob:\n  Wait:\n    - do stand\n  Hunt:\n    - do hunt\n";
  const withRule = (threshold: number) => start.replace("stand\n", `stand\n    - when health < ${threshold} >> Hunt\n`);
  writeFileSync(join(folder, "hall.txt"), `B${".".repeat(60)}A${".".repeat(60)}$\n`);
  writeFileSync(join(folder, "hall.toml"), '[world]\nkind = "chase"\nmaps = ["hall.txt"]\n[scoring]\nvalidation_episodes = 16\n');
  writeFileSync(join(folder, "rule.chart"), start);
  const { page, errors } = await open("rule.chart", "--config", join(folder, "hall.toml"));
  const expectText = (text: string) => eventually(async () => assert.equal(await shownText(page), text));
  const expectTick = (tick: number) => page.locator('.play-panel[aria-busy="false"]').getByRole("img", { name: `The map at tick ${tick}`, exact: true }).waitFor();

  await page.getByRole("application").focus();
  for (const key of ["Home", "PageDown", "c", "PageDown", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("button", { name: "health <" }).click();
  await page.keyboard.type("(\n");
  await page.getByRole("dialog").getByRole("alert").getByText("In the guard").waitFor();
  await page.keyboard.press("Backspace");
  await page.keyboard.type("9\n");
  await expectText(withRule(9));
  await expectTick(0);

  // Bob has 3 hit points, so the rule holds until its threshold comes down to 3.
  const slider = page.getByRole("slider", { name: "health < in Wait" });
  await slider.press("Home");
  await expectText(withRule(0));
  await expectTick(0);
  await page.keyboard.press(".");
  await expectTick(1);
  await page.keyboard.press("ControlOrMeta+z");
  await expectText(withRule(9));
  await eventually(async () => assert.equal(await slider.getAttribute("max"), "9"));
  const { x, y, width, height } = (await slider.boundingBox())!;
  await page.mouse.move(x + width - 8, y + height / 2);
  await page.mouse.down();
  for (const threshold of [2, 6]) {
    await page.mouse.move(x + 8 + ((width - 16) * threshold) / 9, y + height / 2);
    await expectText(withRule(threshold));
  }
  await page.mouse.up();
  await expectTick(1);
  await page.keyboard.press(".");
  await page.getByLabel("Event log").getByRole("button", { name: /^2 when health < 6 → Hunt health = 3$/ }).waitFor();
  assert.equal(await page.locator('[data-sense="health"][data-fired] dd').textContent(), "3");

  await page.keyboard.press("ControlOrMeta+z");
  await expectText(withRule(9));
  await page.keyboard.press("ControlOrMeta+z");
  await expectText(start);
  assert.deepEqual(errors, []);
});
