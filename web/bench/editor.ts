// Times edits in Chromium against `evochart edit`, and prints the milliseconds as JSON.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import type { Chart } from "../src/documents";
import { eventually, launchBrowser, startEvochart, watchedPage } from "../tests/browser/support";
import { editsOf, largeChart } from "../tests/diagram/charts";

const activities = ["hunt", "wander", "search", "flee", "stand"];
/** The states at which one edit of each kind is made, each to the chart that the last one left. */
const editedStates = [6, 9, 11, 14, 18];

function textOf({ states, transitions }: Chart, at = 0, indent = ""): string {
  const { name, kind } = states[at]!;
  const children = [...states.keys()].filter((child) => states[child]!.parent === at);
  const lines = [
    ...(children.length === 0 ? [`do ${activities[at % activities.length]}`] : []),
    ...transitions.filter(({ source }) => source === at).map(({ label, targets }) => `${label} >> ${states[targets[0]!]!.name}`),
  ];
  return [
    `${indent}${name}:${kind === "parallel" ? " parallel" : ""}\n`,
    ...lines.map((line) => `${indent}  - ${line}\n`),
    ...children.map((child) => textOf({ text: "", states, transitions }, child, `${indent}  `)),
  ].join("");
}

/** In the page: from the next paste to the frame after the element has changed and is no longer busy. */
function watch(selector: string) {
  const target = document.querySelector(selector)!;
  const time = new Promise<number>((resolve) => {
    const begin = ({ timeStamp }: Event) => {
      let wasBusy = false;
      const observer = new MutationObserver((changes) => {
        wasBusy ||= changes.some(({ oldValue }) => oldValue === "true");
        if (!wasBusy || target.getAttribute("aria-busy") === "true") return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(target, { attributeFilter: ["aria-busy"], attributeOldValue: true });
    };
    addEventListener("paste", begin, { capture: true, once: true });
  });
  return { time };
}

/** What is timed, by the element that is `aria-busy` until then. */
const panels = { drawn: ".surface", scored: ".score-panel" };

async function timeEdit(page: Page, text: string): Promise<Record<string, number>> {
  const pane = page.getByLabel("The chart's text");
  await pane.focus();
  await page.keyboard.press("ControlOrMeta+a");
  const watches = await Promise.all(Object.values(panels).map((selector) => page.evaluateHandle(watch, selector)));
  // Chromium itself would take 100 ms to put a whole chart into the pane as typed text.
  await pane.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
  const times = await Promise.all(watches.map((handle) => handle.evaluate(({ time }) => time)));
  return Object.fromEntries(Object.keys(panels).map((name, at) => [name, times[at]!]));
}

async function timeEdits(browser: Browser, file: string, chart: Chart): Promise<Record<string, number>[]> {
  writeFileSync(file, textOf(chart));
  const server = startEvochart("edit", file, "--no-open");
  try {
    await eventually(() => assert.match(server.output(), /\/\n$/));
    const { page, errors } = await watchedPage(browser);
    await page.goto(server.output().trim());
    await page.locator("[data-state]").first().waitFor();
    for (const selector of Object.values(panels)) await page.locator(`${selector}[aria-busy=false]`).waitFor();
    const times = [];
    for (const at of editedStates) {
      for (const kind of ["arrow", "state", "rename"] as const) {
        chart = editsOf(chart, at)[kind];
        times.push(await timeEdit(page, textOf(chart)));
        assert.equal(await page.locator("[data-state]").count(), chart.states.length);
      }
    }
    assert.deepEqual(errors, []);
    await page.close();
    return times;
  } finally {
    await server.stop();
  }
}

const folder = mkdtempSync(join(tmpdir(), "evochart-bench-"));
const browser = await launchBrowser();
try {
  const results: Record<string, unknown> = {};
  for (const [seed, shape] of (["nested", "parallel", "flat"] as const).entries()) {
    results[shape] = await timeEdits(browser, join(folder, `${shape}.chart`), largeChart(shape, seed + 1));
  }
  console.log(JSON.stringify(results));
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
