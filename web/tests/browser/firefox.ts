// Drives a stock Firefox through Playwright's WebDriver BiDi client, and stands in for what that
// client lacks. Tests still fail that wait for a download, press keys in a menu's open list, or
// select a word by a double click.
import { tmpdir } from "node:os";
import playwright, { type Browser, type Page } from "playwright-core";

/** Playwright's fresh profile already asks for no updates and sends no health reports. */
const firefoxUserPrefs = {
  "network.captive-portal-service.enabled": false,
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.unified": false,
  "app.normandy.enabled": false,
  "browser.download.folderList": 2,
  "browser.download.dir": tmpdir(),
  // As in the tests' Chromium, nothing glides and a scroll bar takes no room.
  "ui.prefersReducedMotion": 1,
  "ui.useOverlayScrollbars": 1,
};

function adapt(page: Page): void {
  // The client waits for a new document even when only the fragment changes.
  const goto = page.goto.bind(page);
  page.goto = (url, options) =>
    url.startsWith(`${page.url().split("#")[0]}#`) ? page.evaluate((to) => location.assign(to), url).then(() => null) : goto(url, options);

  // It types text key by key, which the text pane would indent.
  page.keyboard.insertText = (text) =>
    page.evaluate((pasted) => {
      const event = new ClipboardEvent("paste", { bubbles: true, cancelable: true });
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.activeElement!.dispatchEvent(Object.defineProperty(event, "clipboardData", { value: clipboardData }));
    }, text);
}

/** Runs in the page. The client sends each click alone, and Firefox then never counts two as a double click. */
function joinClicks(): void {
  let last: MouseEvent | undefined;
  addEventListener("click", (click) => {
    const again = click.detail === 1 && last?.x === click.x && last.y === click.y && click.timeStamp - last.timeStamp < 500;
    last = again ? undefined : click;
    if (again) click.target!.dispatchEvent(new MouseEvent("dblclick", click));
  });
}

export async function launchFirefox(executablePath: string): Promise<Browser> {
  const browser = await playwright._bidiFirefox.launch({ executablePath, firefoxUserPrefs });
  // The browser's `newPage` calls this too.
  const newContext = browser.newContext.bind(browser);
  browser.newContext = async (options) => {
    const context = await newContext(options);
    await context.on("page", adapt).addInitScript(joinClicks);
    return context;
  };
  return browser;
}
