// Saving and drafts: what a save would lose is told first, and unsaved work outlives whatever happens to its file.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import type { BrowserContext, Page, Route } from "playwright-core";
import { editorBench, pasteText, shownText } from "./page";
import { eventually } from "../support";

void describe("saving in the editor", () => {
  const { folder, serve, newContext } = editorBench();
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).last().click();
  const expectText = (page: Page, text: string) => eventually(async () => assert.equal(await shownText(page), text));
  const expectState = (page: Page, state: string) => eventually(async () => assert.equal(await page.locator(".file-state").textContent(), state));
  const draftsOf = (name: string) => readdirSync(folder).filter((each) => each.startsWith(`.${name}.`) && each.endsWith(".draft")).map(read).join();
  const chart = "Guard:\n  Wait:\n";

  let address: string;
  let browser: BrowserContext;
  before(async () => ([{ address }, browser] = await Promise.all([serve("first.chart"), newContext()])));
  /** Tabs share one browser's storage. */
  const tab = async (file: string, at = address) => {
    const page = await browser.newPage();
    await page.goto(`${at}#${new URLSearchParams({ file }).toString()}`);
    await page.locator("[data-state]").first().waitFor();
    return page;
  };
  const saveAs = async (page: Page, name: string) => {
    await press(page, "Save as…");
    await page.getByLabel("File name").fill(name);
    await page.keyboard.press("Enter");
  };
  /** Waits for the question, and answers it. */
  const answer = async (page: Page, question: RegExp, button: string) => {
    await page.getByRole("dialog").getByText(question).waitFor();
    await press(page, button);
  };
  /** As when the user comes back from another program. */
  const comeBack = (page: Page) => page.evaluate(() => dispatchEvent(new Event("focus")));

  void test("a document keeps all but its diagram, though its prose changes meanwhile", async () => {
    const above = "\uFEFF# Guard\r\n\r\n```mermaid\r\npie\r\n```\r\n1. States\r\n\r\n   ~~~mermaid\r\n";
    const below = "   ~~~\r\n\r\nThe end.";
    write("README.md", `${above}   stateDiagram-v2\r\n   [*] --> Wait\r\n${below}`);
    const page = await tab("README.md");
    await pasteText(page, `${chart}  Run:\n`);
    write("README.md", `${read("README.md")} Or not.`);
    await page.keyboard.press("ControlOrMeta+s");
    await answer(page, /will still show the same[^]*its layout/, "Save");
    await expectState(page, "saved");
    assert.ok(read("README.md").startsWith(`${above}   stateDiagram-v2\r\n     state Guard {\r\n`));
    assert.ok(read("README.md").endsWith(`\r\n${below} Or not.`));

    write("notes.md", "# Notes\n");
    await saveAs(page, "notes.md");
    await answer(page, /Add the chart at its end/, "Save");
    await eventually(() => assert.match(read("notes.md"), /^# Notes\n\n```mermaid\n[^]*Run[^]*```\n$/));
    await page.close();
  });

  void test("every loss is listed before a save, also when the file has changed on disk", async () => {
    const door = (comment: string) => `<scxml><!-- ${comment} -->\n<state id="Shut"><invoke src="x"/></state></scxml>`;
    write("door.scxml", door("first"));
    const page = await tab("door.scxml");
    await press(page, "Save");
    await page.getByText("door.scxml has no changes to save").waitFor();
    await pasteText(page, "Door: # mine\n  Shut:\n");
    write("door.scxml", door("theirs"));
    const losses = /will not behave the same in an SCXML engine[^]*<invoke>[^]*theirs[^]*# mine/;
    for (const choice of ["Cancel", "Save"]) {
      assert.equal(read("door.scxml"), door("theirs"));
      await page.keyboard.press("ControlOrMeta+s");
      await answer(page, /has changed on disk/, "Save");
      await answer(page, losses, choice);
    }
    await expectState(page, "saved");
    assert.ok(await page.getByLabel("The chart's text").evaluate((text) => text === document.activeElement));

    await pasteText(page, "Door:\n  Open:\n");
    await page.keyboard.press("ControlOrMeta+s");
    await eventually(() => assert.match(read("door.scxml"), /Open/));
    await page.close();
  });

  void test("what is being typed in a field is saved, or the save is refused", async () => {
    write("typed.chart", "Guard:\n  Wait:\n    - entry / raise a # why\n");
    const page = await tab("typed.chart");
    await page.locator(".cm-line").nth(1).click();
    const entry = page.getByLabel("On entry");
    await entry.fill("raise b, raise a");
    await page.keyboard.press("ControlOrMeta+s");
    await eventually(() => assert.match(read("typed.chart"), /raise b\n.*raise a # why/));

    await entry.fill("raise (");
    for (const save of [() => page.keyboard.press("ControlOrMeta+s"), () => press(page, "Save")]) {
      await save();
      await page.getByText(/^Not saved: what was typed was refused.*entry actions/).waitFor();
    }
    const expectAskedToStay = async () => {
      const asked = page.waitForEvent("dialog");
      await page.evaluate(() => void setTimeout(() => location.reload()));
      await (await asked).dismiss();
    };
    await expectAskedToStay();
    // Nor is the page left unasked while the server has yet to answer.
    await page.locator('[aria-invalid="true"]').waitFor();
    const held: Route[] = [];
    await page.route("**/api/edit", (route) => held.push(route), { times: 1 });
    await entry.press("Enter");
    await expectAskedToStay();
    await eventually(() => held[0]!.continue());
    await page.locator('[aria-invalid="true"]').press("Escape");

    await page.locator('[data-state="Wait"]').dblclick({ force: true, position: { x: 20, y: 12 } });
    await page.getByLabel("New name").fill("Rest");
    await page.keyboard.press("ControlOrMeta+s");
    await eventually(() => assert.match(read("typed.chart"), /Rest:/));

    await pasteText(page, "Guard:\n  Wait:\n    - after 10 >> Run\n  Run:\n");
    await page.locator(".canvas-panel svg").getByText("after 10").dblclick({ force: true });
    await page.getByLabel("Ticks", { exact: true }).fill("7");
    await page.keyboard.press("ControlOrMeta+s");
    await eventually(() => assert.match(read("typed.chart"), /after 7 >> Run/));
    await page.close();
  });

  void test("two tabs on one file each keep their own work", async () => {
    write("both.chart", chart);
    const [a, b] = [await tab("both.chart"), await tab("both.chart")];
    await pasteText(a, `${chart}# A`);
    await pasteText(b, `${chart}x`);
    await eventually(() => assert.match(draftsOf("both.chart"), /\\nx/));
    await b.keyboard.press("Backspace");
    await eventually(() => assert.doesNotMatch(draftsOf("both.chart"), /\\nx/));
    await Promise.all([a.reload(), b.reload()]);
    await expectText(a, `${chart}# A`);
    await expectText(b, chart);
    await b.getByText("both.chart has other unsaved work").waitFor();

    // The focus was nowhere, and a dialog leaves it there.
    await a.keyboard.press("ControlOrMeta+o");
    await press(a, "Cancel");
    await a.getByRole("dialog").waitFor({ state: "detached" });
    assert.equal(await a.locator(":focus").count(), 0);

    // A new tab starts from the newest work, and takes none away by going on from it.
    const c = await tab("both.chart");
    await expectText(c, `${chart}# A`);
    await pasteText(c, `${chart}# C`);
    await eventually(() => assert.match(draftsOf("both.chart"), /# C/));
    await c.close();
    await comeBack(a);
    await eventually(() => assert.match(draftsOf("both.chart"), /# A/));
    await press(a, "Save");
    await expectState(a, "saved");
    await press(a, "Switch to it");
    await expectText(a, `${chart}# C`);
    await Promise.all([a.close(), b.close()]);
  });

  void test("Save as leaves alone a draft of that name, even one in the first format", async () => {
    write(".taken.chart.draft", JSON.stringify({ text: "Earlier:\n", locked: [], version: null, time: 1 }));
    const page = await tab("source.chart");
    await pasteText(page, chart);
    await saveAs(page, "taken.chart");
    await page.getByText("taken.chart has other unsaved work").waitFor();
    assert.equal(read("taken.chart"), chart);
    assert.match(draftsOf("taken.chart"), /Earlier/);
    await eventually(() => assert.equal(draftsOf("source.chart"), ""));
    await press(page, "Discard…");
    await answer(page, /Earlier/, "Discard");
    await eventually(() => assert.equal(draftsOf("taken.chart"), ""));
    await page.close();
  });

  void test("work that cannot be kept beside its file is not left unasked, and comes back", async () => {
    // The name that a draft is first written under is taken, so writing fails as in a read-only folder.
    mkdirSync(join(folder, "..stuck.chart.draft.new"));
    const page = await tab("stuck.chart");
    await pasteText(page, chart);
    await page.getByText("Unsaved work cannot be kept beside the file").waitFor();
    const open = async (name: string) => {
      await press(page, "Open…");
      await page.getByLabel("File name").fill(name);
      await page.keyboard.press("Enter");
    };
    await open("other.chart");
    await answer(page, /Only this browser has your work on stuck.chart/, "Open");
    await page.getByText("Your unsaved work on stuck.chart is kept").waitFor();
    await open("stuck.chart");
    await expectText(page, chart);
    await page.locator('button:text-is("Open…"):focus').waitFor();

    // Work that is typed after the old has been taken back is not "from before".
    await pasteText(page, "Root:\n");
    await expectState(page, "new");
    await pasteText(page, chart);
    await expectState(page, "unsaved");
    assert.equal(await page.getByText("from before").count(), 0);
    await page.close();
  });

  void test("a file that is changed, deleted or spoilt on disk is not called saved, and its work stays within reach", async () => {
    write("frail.chart", chart);
    const page = await tab("frail.chart");
    write("frail.chart", "Theirs:\n");
    await comeBack(page);
    await expectState(page, "changed on disk");
    rmSync(join(folder, "frail.chart"));
    await comeBack(page);
    await expectState(page, "deleted on disk");

    write("frail.chart", "\0\0\0");
    await page.reload();
    await page.getByText(/The file cannot be opened.*NUL/).waitFor();
    await expectText(page, chart);
    await page.close();

    rmSync(join(folder, "frail.chart"));
    mkdirSync(join(folder, "frail.chart"));
    const anew = await tab("frail.chart", (await serve("frail.chart")).address);
    await expectText(anew, chart);
    await press(anew, "Save");
    await anew.getByText(/^Not saved: .*not a plain file/).waitFor();
    await saveAs(anew, "rescued.chart");
    await expectState(anew, "saved");
    assert.ok(existsSync(join(folder, "rescued.chart")));
    await anew.close();
  });
});
