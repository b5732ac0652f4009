// The editor's keys, menus and focus: a key has one meaning, and nothing is changed in passing.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, before, beforeEach, describe, test } from "node:test";
import type { Page, Route } from "playwright-core";
import { editorBench, pasteText, shownText } from "./page";
import { eventually } from "../support";

const chart = `Top:
  Idle:
    - noise >> Hunt
    Stand:
      - do stand
      - after 20 >> Roam
    Roam:
      - do wander
      - after 10 >> Stand
  Hunt:
    - do hunt
    - ann_lost >> Idle
  Flee:
    - do flee
`;

void describe("the editor's keys", () => {
  const { folder, serve, visit } = editorBench();
  let file: string;
  let page: Page;
  let errors: string[];
  let server: ReturnType<typeof serve> | undefined;
  let files = 0;
  before(() => {
    writeFileSync(join(folder, "hall.txt"), `B${".".repeat(60)}A${".".repeat(60)}$\n`);
    writeFileSync(join(folder, "hall.toml"), '[world]\nkind = "chase"\nmaps = ["hall.txt"]\n');
  });
  // Each test has a page and a file of its own, so that one which fails leaves nothing for the next.
  beforeEach(async () => {
    const name = `keys-${++files}.chart`;
    writeFileSync((file = join(folder, name)), chart);
    const { address } = await (server ??= serve(name, "--config", join(folder, "hall.toml"), "--set", "scoring.validation_episodes=16"));
    ({ page, errors } = await visit(`${address}#file=${name}`));
    await canvas().focus();
    await expectTick(0);
  });
  afterEach(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });

  const press = async (keys: string) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  const canvas = () => page.getByRole("application");
  const control = (label: string) => page.getByLabel(label, { exact: true }).and(page.locator("input, select"));
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const expectTick = (tick: number) => page.locator('.play-panel[aria-busy="false"]').getByRole("img", { name: `The map at tick ${tick}`, exact: true }).waitFor();
  const expectText = (pattern: RegExp) => eventually(async () => assert.match(await shownText(page), pattern));
  const expectRemark = (text: string) => page.locator(".remark").getByText(text).waitFor();
  const expectChosen = (...lines: string[]) => eventually(async () => assert.deepEqual((await page.locator(".line-chosen").allTextContents()).map((line) => line.trim()), lines));
  const expectFocus = (selector: string) => page.locator(`${selector}:focus`).waitFor();
  const point = async (line: string) => {
    await page.locator(".cm-line", { hasText: line }).click();
    await expectChosen(line);
  };
  const paste = async (text: string) => {
    await pasteText(page, text);
    await point("Top:");
  };
  const drawn = () => page.locator('.surface[aria-busy="false"]').waitFor();

  void test("K , . and R work wherever the focus is, but in a text field or a dialog", async () => {
    await point("Hunt:");
    for (const place of [canvas(), button("Undo"), control("Speed"), control("Inside"), control("Tick")]) {
      await place.focus();
      await press(". . ,");
      await expectTick(1);
      await press("R");
      await expectTick(0);
      await press("k");
      await button("Pause episode").waitFor();
      await press("K r");
      await button("Play episode").waitFor();
      await expectTick(0);
    }
    assert.equal(await shownText(page), chart);

    await control("Name").selectText();
    await press("k . r");
    assert.equal(await control("Name").inputValue(), "k.r");
    await press("Escape Escape ? k . Escape .");
    await expectTick(1);
    await point("Flee:");
    await press("End # k , . r");
    await expectText(/Flee:#k,\.r/);
    await page.locator(".play-panel").getByLabel("Enlarge").click();
    await press("?");
    await page.getByRole("dialog").getByText("Restart the episode").waitFor();
    await press("Escape Escape");
    assert.equal(await button("Play episode").getAttribute("title"), "Play episode (K)");
  });

  void test("the chart of a typed text, arriving late, closes only a question about a part that has gone, and loses no click", async () => {
    const held: Route[] = [];
    await page.route("**/api/check", (route) => held.push(route));
    const arriveAfter = async (keys: string, added: string, text = chart) => {
      await pasteText(page, `${text}  ${added}:\n`);
      await canvas().focus();
      await press(keys);
      await page.locator("dialog[open], .rename").waitFor();
      await eventually(() => held.shift()!.continue());
      await page.locator(`[data-state="${added}"]`).waitFor();
      return page.locator("dialog[open], .rename").count();
    };
    assert.equal(await arriveAfter("?", "A"), 1);
    await press("Escape");
    assert.equal(await arriveAfter("Home t Enter", "B"), 1);
    await press("Escape");
    assert.equal(await arriveAfter("Home PageDown Enter", "C", "Top:\n"), 0);

    await pasteText(page, chart);
    await page.locator(".cm-line", { hasText: "Roam:" }).click();
    await eventually(() => held.shift()!.continue());
    await expectChosen("Roam:");
  });

  void test("the arrows steer after any other control was used, and Escape hands back", async () => {
    await button("Take over Ann").click();
    await control("Speed").click();
    await press("ArrowUp Enter");
    await eventually(async () => assert.equal(await control("Speed").inputValue(), "0.5"));
    await press("ArrowLeft ArrowUp");
    await expectTick(2);
    await point("Hunt:");
    await page.getByText("Click the map to steer.").waitFor();
    let tick = 2;
    for (const place of [control("Tick"), page.getByLabel("Keep going"), page.locator(".event-log [aria-current=true]"), control("Inside"), canvas()]) {
      await place.focus();
      await press("ArrowDown ArrowLeft Space");
      await expectTick((tick += 3));
    }
    assert.deepEqual([await control("Speed").inputValue(), await page.getByLabel("Keep going").isChecked(), await shownText(page)], ["0.5", false, chart]);

    // A question on the canvas comes first, for as long as it is asked.
    await press("c ArrowLeft Escape ArrowLeft");
    await expectTick(tick + 1);
    await press("Escape");
    await button("Take over Ann").waitFor();
    await expectChosen("Hunt:");
    await control("Speed").focus();
    await press("ArrowDown");
    assert.equal(await control("Speed").inputValue(), "1");
  });

  void test("a menu applies only the value that is taken, and a move tells of a default that it changes", async () => {
    const edits: string[] = [];
    page.on("request", (request) => request.url().endsWith("/edit") && edits.push(request.postData()!));
    await point("- noise >> Hunt");
    for (const label of ["From", "To", "Kind"]) {
      await control(label).focus();
      await press("ArrowDown End Home Escape");
      await expectFocus(`[aria-label="${label}"]`);
    }
    await point("Stand:");
    for (const label of ["move", "Inside"]) {
      await control(label).focus();
      await press("f Escape Alt+ArrowDown ArrowDown Escape");
    }
    await press("ArrowDown ArrowDown ArrowDown ArrowUp ArrowUp ArrowUp Enter");
    await expectRemark("moved Stand into Top; the default of Idle is now Roam");
    assert.equal(edits.length, 1);
    await expectFocus('[aria-label="Inside"]');
    await press("i Tab");
    await expectRemark("moved Stand into Idle");

    await control("move").click();
    await page.getByRole("option", { name: "hunt", exact: true }).click();
    await expectText(/Stand:\n +- do hunt/);
    await expectFocus('[role="application"]');
    assert.equal(edits.length, 3);

    await control("move").focus();
    await press("f ControlOrMeta+s");
    await eventually(() => assert.match(readFileSync(file, "utf8"), /Stand:\n +- do flee/));
    await expectFocus('[aria-label="move"]');
  });

  void test("the selection stays on the same thing, or on nothing, however the text changes", async () => {
    await point("Idle:");
    await canvas().focus();
    await press("c Enter s Enter");
    await expectChosen("- shot >> Idle");
    await press("ControlOrMeta+z");
    await expectText(/^(?![^]*shot)/);
    await page.locator(".hints").waitFor();

    await point("- ann_lost >> Idle");
    await canvas().focus();
    // An edit finds its transition even before the page has learnt what the redo did.
    const checks: Route[] = [];
    await page.route("**/api/check", (route) => checks.push(route), { times: 1 });
    await press("ControlOrMeta+y");
    await expectText(/shot/);
    await eventually(() => assert.equal(checks.length, 1));
    await expectChosen("- ann_lost >> Idle");
    await control("Guard").fill("wounded");
    await press("Enter");
    await expectChosen("- ann_lost [wounded] >> Idle");
    await checks[0]!.continue();
    await press("Escape ControlOrMeta+z");
    await expectChosen("- ann_lost >> Idle");

    await point("Hunt:");
    await control("Name").fill("Chase");
    await press("Enter");
    await expectChosen("Chase:");
    await press("Escape ControlOrMeta+z");
    await expectChosen("Hunt:");
    await eventually(async () => assert.equal(await control("Name").inputValue(), "Hunt"));

    // The answer to an edit does not take away what was selected while it was awaited.
    const held: Route[] = [];
    await page.route("**/api/edit", (route) => held.push(route), { times: 1 });
    await control("On entry").fill("raise x");
    await canvas().focus();
    await press("Home");
    await eventually(() => held[0]!.continue());
    await expectText(/entry \/ raise x/);
    await expectChosen("Top:");
  });

  void test("dialogs, and controls that vanish, give the focus back", async () => {
    for (const [opener, keys] of [["Open…", "Enter"], ["Save as…", "Enter"], ["Undo", "?"], ["Mutate", "Enter"], ["Keys", "Enter"]] as const) {
      await button(opener).focus();
      await press(keys);
      await page.locator("dialog:focus-within").waitFor();
      await press("Escape");
      await expectFocus(`button:text-is("${opener}")`);
    }
    await canvas().focus();
    await press("ControlOrMeta+o");
    await button("Cancel").click();
    await expectFocus('[role="application"]');

    await press("n");
    await expectChosen("State:");
    await control("Inside").focus();
    await press("ControlOrMeta+z");
    await page.locator(".hints").waitFor();
    await expectFocus('[role="application"]');

    await press(". .");
    await expectTick(2);
    await paste(chart.replace("do stand", "do flee"));
    await button("Previous tick").click();
    await button("Use the newest from here").click();
    await expectFocus(".play-panel *");
  });

  void test("two activities dropped into a new region make two states", async () => {
    await point("Flee:");
    await button("Add region").click();
    await expectText(/Flee: parallel/);
    const region = await control("Name").inputValue();
    for (const activity of ["search", "wander"]) {
      await drawn();
      await page.locator(`.palette-bar .piece:text-is("${activity}")`).dragTo(page.locator(`[data-state="${region}"] > .sc-name`), { force: true });
      await expectRemark(`to ${region}`);
      await expectText(new RegExp(`\\n {6}\\w+:\\n +- do ${activity}\\n$`));
    }
    await expectText(new RegExp(`${region}:\\n {6}\\w+:\\n +- do search\\n {6}\\w+:\\n +- do wander\\n$`));

    // The first state fills the region, so the second drop in its middle lands on that.
    await point("Hunt:");
    await button("Add region").click();
    await expectText(/Hunt: parallel/);
    const other = await control("Name").inputValue();
    for (const [activity, target] of [["hide", other], ["investigate", "Hide"]]) {
      await drawn();
      await page.locator(`.palette-bar .piece:text-is("${activity}")`).dragTo(page.locator(`[data-state="${target}"] > .sc-name`), { force: true });
      await expectText(new RegExp(`- do ${activity}`));
    }
    await expectText(/ {6}Hide:\n +- do hide\n {6}Investigate:\n +- do investigate/);
  });

  void test("Undo takes back what is being typed in a field, and not the edit before it", async () => {
    await point("Flee:");
    await control("Name").fill("Run");
    await press("Enter");
    await expectText(/Run:/);
    await control("On exit").fill("raise done");
    await button("Undo").click();
    await page.locator('button[aria-disabled="false"]', { hasText: "Redo" }).click();
    await expectText(/Run:\n[^]*exit \/ raise done/);
  });

  void test("what is typed in the trigger menu is read as people type it, and kept when the menu is left", async () => {
    const type = async (line: string, label: string, text: string) => {
      await point(line);
      await page.getByRole("button", { name: /^Trigger/ }).click();
      await control(label).fill(text);
    };
    await type("- after 20 >> Roam", "Ticks", "2.5");
    await press("Enter");
    await page.getByRole("dialog").getByRole("alert").getByText("whole number of ticks").waitFor();
    await control("Ticks").fill(" 1e2 ");
    await press("Enter");
    await expectText(/after 100 >> Roam/);

    await type("- after 10 >> Stand", "Ticks", "7");
    await press("Escape");
    await type("- after 10 >> Stand", "Ticks", "1 500");
    await page.mouse.click(2, 2);
    await expectText(/after 1500 >> Stand/);

    await type("- noise >> Hunt", "Events, with commas between", "shot, arrived");
    await press("ControlOrMeta+s");
    await eventually(() => assert.match(readFileSync(file, "utf8"), /shot, arrived >> Hunt/));
    await expectFocus(".inspector button");
  });

  void test("Play drops its error once the world answers again", async () => {
    const error = page.locator(".play-notice").getByText("The world has stopped.");
    // Later answers wait until the error has been seen, as they would clear it at once.
    const seen = error.waitFor();
    let calls = 0;
    await page.route("**/api/play", (route) => (calls++ === 0 ? route.fulfill({ json: { refused: "The world has stopped." } }) : seen.then(() => route.continue())));
    await press("r");
    await seen;
    await error.waitFor({ state: "detached" });
    await press(".");
    await expectTick(1);
  });
});
