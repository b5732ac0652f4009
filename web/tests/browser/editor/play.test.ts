// The world that runs beside the chart, and all that can be done to it while it runs.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import type { Page } from "playwright-core";
import { editorBench, pasteText } from "./page";
import { eventually } from "../support";

void describe("the editor's live episode", () => {
  const { folder, open, serve } = editorBench();
  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  // Bob is 9 steps from Ann, in her sight but out of her range. Left alone, she walks away to the coin.
  write("hall.txt", `B........A${".".repeat(30)}$\n`);
  write("hall.toml", '[world]\nkind = "chase"\nmaps = ["hall.txt"]\n');
  const waiting = "Bob:\n  Wait:\n    - shot >> Via\n  Via:\n    - always >> Rest\n  Rest:\n    - after 3 >> Via\n";

  async function openHall(name: string) {
    write(name, waiting);
    const opened = await open(name, "--config", join(folder, "hall.toml"));
    const panel = opened.page.getByRole("region", { name: "Play", exact: true });
    return {
      ...opened,
      panel,
      press: (name: string) => panel.getByRole("button", { name, exact: true }).click(),
      expectTick: (tick: number) => panel.getByRole("img", { name: `The map at tick ${tick}`, exact: true }).waitFor(),
      expectNotice: (text: string | RegExp) => panel.getByRole("status").getByText(text).waitFor(),
    };
  }
  const expectActive = (page: Page, state: string) => eventually(async () => assert.equal((await page.locator(".line-active").textContent())?.trim(), `${state}:`));

  void test("an edit changes the running episode, and a broken one does not", async () => {
    const { page, panel, errors, press, expectTick, expectNotice } = await openHall("edited.chart");
    const activity = panel.locator(".condition-activity").first();
    await press("Take over Ann");
    for (const key of ["ArrowLeft", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
    await expectTick(3);
    assert.equal(await activity.textContent(), "stand");

    const hunting = waiting.replace("  Wait:\n", "  First:\n    - do flee\n  Wait:\n    - do hunt\n");
    await pasteText(page, hunting);
    await activity.getByText("hunt").waitFor();
    await expectActive(page, "Wait");
    await expectTick(3);

    await pasteText(page, `${hunting}    - do nonsense\n`);
    await expectNotice("the last valid chart is running");
    await press("Play episode");
    // She took one step towards him and stands there, so from tick 3 he has 8 to walk.
    await expectTick(11);
    await pasteText(page, hunting);
    await expectNotice("Bob caught Ann · 0.989");

    await panel.getByLabel("Event log").getByText("start").click();
    await expectNotice("An earlier chart ran at this tick");
    await press("Restart episode");
    await activity.getByText("flee").waitFor();
    assert.deepEqual(errors, []);
    await page.close();
  });

  void test("events fire by hand, a marked state pauses, and a loop can be mended", async () => {
    const { page, errors, press, expectTick, expectNotice } = await openHall("stopped.chart");
    await press("Next tick");
    await expectTick(1);
    await press("shot");
    await expectActive(page, "Rest");

    await page.getByLabel("The chart's text").getByText("Via", { exact: true }).nth(1).click();
    await page.getByRole("button", { name: "Pause on entry" }).click();
    await press("Play episode");
    await expectNotice("Paused on entering Via.");
    await expectTick(4);

    await pasteText(page, waiting.replace("after 3", "always"));
    await expectNotice(/cannot finish tick 4: a loop of eventless transitions through Via, Rest/);
    await pasteText(page, waiting);
    await press("Next tick");
    await expectTick(4);
    await expectActive(page, "Rest");
    assert.deepEqual(errors, []);
    await page.close();
  });

  void test("a script that makes no sense, or is too long, is refused", async () => {
    const { address } = await serve("refusing.chart", "--config", join(folder, "hall.toml"));
    const many = (count: number, deed: object) => Array.from({ length: count }, () => ({ tick: 1, ...deed }));
    const scripts: [object[], RegExp][] = [
      [[{ tick: -1, event: "shot" }], /'tick' must be a whole number/],
      [[{ tick: 1, event: "nonsense" }], /no event 'nonsense'/],
      [[{ tick: 1, order: "fly" }], /the order 'fly'/],
      [[{ tick: 1, text: "Bob:\n  - do fly" }], /unknown activity 'fly'/],
      [[2, 1].map((tick) => ({ tick, event: "shot" })), /in the order of their ticks/],
      [many(201, { text: waiting }), /200 of them edits/],
      [many(10_001, { order: "wait" }), /10000 interventions/],
    ];
    for (const [interventions, refusal] of scripts) {
      const body = JSON.stringify({ episode: 0, text: waiting, interventions });
      const headers = { "Content-Type": "application/json", Origin: new URL(address).origin };
      const response = await fetch(`${address}api/play`, { method: "POST", headers, body });
      assert.match(((await response.json()) as { refused: string }).refused, refusal);
    }
  });
});
