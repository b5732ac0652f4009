// The editor's text and files: nothing is lost, and nothing is overwritten unasked.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import type { Page } from "playwright-core";
import { editorBench, pasteText, shownText, statesOnCanvas } from "./page";
import { eventually, evochart } from "../support";

void describe("the editor's files", () => {
  const { folder, serve, open } = editorBench();
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).last().click();
  const expectText = (page: Page, text: string) => eventually(async () => assert.equal(await shownText(page), text));
  const guard = "# Mine.\nGuard:\n    Wait:   # for now\n        - do stand\n";

  void test("the picture follows the text, shows its problems, and a save keeps every comment", async () => {
    write("guard.chart", guard);
    const { page, errors, stop } = await open("guard.chart");
    await pasteText(page, `${guard}        - noise >> Nowhere\n`);
    await page.getByLabel("Problems").getByText(/error, line 5.*Nowhere/).waitFor();
    assert.deepEqual(await statesOnCanvas(page), ["Guard", "Wait"]);

    const longer = `${guard}    "<b>Lost</b>":\n`;
    await pasteText(page, longer);
    await page.getByLabel("Problems").getByText(/warning, line 5.*<b>Lost<\/b>.*unreachable/).waitFor();
    await eventually(async () => assert.deepEqual(await statesOnCanvas(page), ["<b>Lost</b>", "Guard", "Wait"]));
    await page.keyboard.press("ControlOrMeta+s");
    await eventually(() => assert.equal(read("guard.chart"), longer));
    await eventually(() => assert.ok(!existsSync(join(folder, ".guard.chart.draft"))));

    await press(page, "Save as…");
    await page.getByLabel("File name").fill("guard.scxml");
    await page.keyboard.press("Enter");
    await page.getByRole("dialog").getByText(/# Mine\.[^]*# for now/).waitFor();
    await press(page, "Save");
    await eventually(() => assert.equal(evochart("show", join(folder, "guard.scxml")), evochart("show", join(folder, "guard.chart"))));

    write("guard.scxml", "theirs");
    await page.getByText("guard.scxml has changed on disk.").waitFor();
    await press(page, "Save");
    await page.getByRole("dialog").getByText("has changed on disk since it was opened").waitFor();
    await press(page, "Cancel");
    assert.equal(read("guard.scxml"), "theirs");
    assert.deepEqual(errors, []);
    await page.close();
    await stop();
  });

  void test("unsaved work survives a reload, a new server, and a time with none", async () => {
    const first = await open("new.chart");
    const { page } = first;
    page.on("dialog", (dialog) => void dialog.accept());
    await pasteText(page, guard);
    await page.reload();
    await expectText(page, guard);
    await eventually(() => assert.match(read(".new.chart.draft"), /Mine/));

    await first.stop();
    const second = await serve("new.chart");
    await page.goto(second.address);
    await expectText(page, guard);

    await second.stop();
    await pasteText(page, `${guard}# Typed with no server.`);
    await page.getByText("The server does not answer").first().waitFor();
    await page.goto((await serve("new.chart", "--port", new URL(second.address).port)).address);
    await expectText(page, `${guard}# Typed with no server.`);
    assert.ok(!existsSync(join(folder, "new.chart")));

    await press(page, "Start afresh");
    await expectText(page, "Root:\n");
    await press(page, "Undo");
    await expectText(page, `${guard}# Typed with no server.`);
  });
});
