// Reads what the viewer shows.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { drawnStates, eventually, evochart } from "../support";

export const shown = (directory: string, ...options: string[]) => evochart("show", directory, "--format", "chart", ...options);

/** In the notation, a state is a line that is not a "-" line or a comment. */
export function statesIn(text: string): string[] {
  const names = [...text.matchAll(/^ *(?:"(.*)"|([^-# ][^:\n]*)):/gm)];
  return names.map(([, quoted, bare]) => quoted ?? bare!).sort();
}

export function drawsGeneration(page: Page, directory: string, generation: number, evolved = false) {
  const expected = statesIn(shown(directory, "--generation", String(generation), ...(evolved ? [] : ["--simplified"])));
  return eventually(async () => {
    assert.equal(await page.locator(".chart h2").textContent(), `Generation ${generation.toLocaleString("en")}`);
    assert.deepEqual(await drawnStates(page), expected);
  });
}

/** The name and the text of the file that the Export menu saves. */
export async function exported(page: Page, format: string): Promise<[string, string]> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByLabel("Export", { exact: true }).selectOption(format)]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}
