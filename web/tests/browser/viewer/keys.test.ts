// The viewer's keys, after its menus and sliders have been used.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { eventually, evochart, launchBrowser, watchedPage } from "../support";

void test("the page keeps its arrows after a menu or a slider was clicked, and the keyboard alone still works both", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "evochart-keys-"));
  const browser = await launchBrowser();
  context.after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  });
  const scoring = "[scoring]\nepisodes = 4\nvalidation_episodes = 8\ntest_episodes = 8\n";
  writeFileSync(join(folder, "tiny.toml"), `[world]\nkind = "chase"\n[evolution]\npopulation = 8\ngenerations = 5\n${scoring}`);
  evochart("run", join(folder, "tiny.toml"), "--out", join(folder, "tiny"), "--threads", "1");
  evochart("view", join(folder, "tiny"), "--html", join(folder, "tiny.html"), "--threads", "1");
  const { page, errors } = await watchedPage(browser);
  await page.goto(`${pathToFileURL(join(folder, "tiny.html")).href}#generation=3`);

  const control = (label: string) => page.getByLabel(label, { exact: true });
  const expectValue = (label: string, value: string) => eventually(async () => assert.equal(await control(label).inputValue(), value));
  const press = async (keys: string) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  const replayLoaded = () => page.locator('.episode-view[aria-busy="false"]').waitFor();

  await replayLoaded();
  await control("Speed").click();
  await press("ArrowDown Enter");
  await expectValue("Speed", "2");
  await press("ArrowLeft");
  await expectValue("Generation", "2");
  await replayLoaded();
  await control("Tick").click();
  await press("ArrowLeft");
  await expectValue("Generation", "1");
  await replayLoaded();
  await press("r . . ,");
  await expectValue("Tick", "1");
  await expectValue("Speed", "2");

  await press("Tab ArrowDown Shift+Tab ArrowRight");
  await expectValue("Speed", "4");
  await expectValue("Tick", "2");
  await expectValue("Generation", "1");
  assert.deepEqual(errors, []);
});
