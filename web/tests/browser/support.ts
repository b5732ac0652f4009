// Drives the real evochart command and a real browser: Chromium, or the Firefox that EVOCHART_FIREFOX names.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { type Browser, chromium, type Page } from "playwright-core";
import { launchFirefox } from "./firefox";

const command = process.env.EVOCHART_COMMAND ?? resolve("../build/evochart");
const firefox = process.env.EVOCHART_FIREFOX;
const patienceMilliseconds = 30_000;

export const evochart = (...words: string[]) => execFileSync(command, words, { encoding: "utf8", stdio: "pipe" });

/** Leaves the command running until `stop`, which is as Ctrl-C. */
export function startEvochart(...words: string[]) {
  const child = spawn(command, words, { stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(child, "exit");
  let output = "";
  child.stdout.on("data", (bytes) => (output += bytes));
  return {
    output: () => output,
    stop: async () => {
      child.kill("SIGINT");
      await ended;
    },
  };
}

export function launchBrowser(): Promise<Browser> {
  if (firefox) return launchFirefox(firefox);
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")])
    .find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH; run scripts/install-packages test");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page, with every error that it reports and every address that it asks for. */
export async function watchedPage(browser: Browser) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(patienceMilliseconds);
  const errors: string[] = [];
  const requests: string[] = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  return { page, errors, requests };
}

/** Tries `check` until it stops throwing, as the page draws in its own time. */
export async function eventually(check: () => unknown) {
  for (const deadline = Date.now() + patienceMilliseconds; ; await sleep(40)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Reads a report's document with none of the page's code. */
export function documentIn<T>(report: string, path: string): T {
  const [, base64] = new RegExp(`data-path="${path}">([^<]*)<`).exec(readFileSync(report, "utf8"))!;
  return JSON.parse(gunzipSync(Buffer.from(base64!, "base64")).toString()) as T;
}

export async function drawnStates(page: Page, filter = "", figure = 0): Promise<string[]> {
  const states = page.locator(".chart figure").nth(figure).locator(`[data-state]${filter}`);
  return (await states.evaluateAll((all) => all.map((state) => state.getAttribute("data-state")!))).sort();
}

/** The page, and each element in it, that has more to show than its width allows and a bar to scroll there. */
export function sidewaysScrollers(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    [...document.querySelectorAll("*")]
      .filter((element) => element === document.documentElement || ["auto", "scroll"].includes(getComputedStyle(element).overflowX))
      .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1)
      .map(({ localName, className, scrollWidth, clientWidth }) => `${localName}.${className}: ${scrollWidth} in ${clientWidth}`),
  );
}
