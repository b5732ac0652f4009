// Drives `evochart edit` in a scratch folder.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import type { Browser, Page } from "playwright-core";
import { eventually, launchBrowser, startEvochart, watchedPage } from "../support";

/** Call it once, at the top of a file of tests. What it starts ends after them. */
export function editorBench() {
  const folder = mkdtempSync(join(tmpdir(), "evochart-editor-"));
  const stops: (() => Promise<void>)[] = [];
  let browser: Browser;
  before(async () => void (browser = await launchBrowser()));
  after(async () => {
    await browser.close();
    for (const stop of stops) await stop();
    rmSync(folder, { recursive: true });
  });

  /** Runs `evochart edit` on a file of the folder, which need not exist. */
  const serve = async (file: string, ...words: string[]) => {
    const server = startEvochart("edit", join(folder, file), "--no-open", ...words);
    stops.push(server.stop);
    await eventually(() => assert.match(server.output(), /\/\n$/));
    return { address: server.output().trim(), stop: server.stop };
  };
  /** A page that shares nothing with any other, and has drawn its chart. */
  const visit = async (address: string) => {
    const watched = await watchedPage(browser);
    await watched.page.goto(address);
    await watched.page.locator("[data-state]").first().waitFor();
    return watched;
  };
  const open = async (file: string, ...words: string[]) => {
    const server = await serve(file, ...words);
    return { ...server, ...(await visit(server.address)) };
  };
  /** For tabs that share their storage. */
  const newContext = () => browser.newContext({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
  return { folder, serve, visit, open, newContext };
}

/** The lines in view, which for a short chart are all. */
export async function shownText(page: Page): Promise<string> {
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

/** Replaces the whole text, as a paste does. */
export async function pasteText(page: Page, text: string): Promise<void> {
  await page.getByLabel("The chart's text").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function statesOnCanvas(page: Page, filter = ""): Promise<string[]> {
  const states = page.locator(`[data-state]${filter}`);
  return (await states.evaluateAll((all) => all.map((state) => state.getAttribute("data-state")!))).sort();
}
