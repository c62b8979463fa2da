// Visits the page in Chromium.

import assert from "node:assert/strict";
import { after } from "node:test";

import { chromium } from "playwright-core";

import { PATIENCE, serve } from "./site.js";

export const PHONE = {
  viewport: { width: 390, height: 664 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};
/** Presses are dated this many seconds ahead, so that a slow machine turns no tap into a hold. */
export const AHEAD = 600;
export const HALL = "######\n#@  *#\n######\n";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {{ tile?: [number, number], key?: string, item?: string, button?: string }} Target
 */

/**
 * A new profile and a site of its own. The test fails on any error, or any request to another host.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} device
 */
export async function prepare(test, device = {}) {
  const site = await serve();
  const context = await browser.newContext({
    permissions: ["clipboard-read", "clipboard-write"],
    serviceWorkers: "block",
    ...device,
  });
  context.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const faults = [];
  /** @type {RegExp[]} The errors that the test brings about on purpose. */
  const expected = [];
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  const { origin } = new URL(site.address);
  context.on("request", (request) => request.url().includes(origin) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    site.close();
    assert.deepEqual(
      faults.filter((fault) => !expected.some((it) => it.test(fault))),
      [],
    );
  });

  /** Opens a tab. */
  async function open(hash = "") {
    const page = await context.newPage();
    await page.goto(site.address + hash);
    const tab = helpers(page, device.hasTouch ?? false);
    await tab.sees(/\S/);
    return tab;
  }
  return { site, context, expected, open };
}

/**
 * @param {import("node:test").TestContext} test
 * @param {string} hash
 * @param {import("playwright-core").BrowserContextOptions} device
 */
export async function visit(test, hash = "", device = {}) {
  const profile = await prepare(test, device);
  return { ...profile, ...(await profile.open(hash)) };
}

/**
 * @param {Page} page
 * @param {boolean} byFinger
 */
export function helpers(page, byFinger) {
  const spoken = page.locator("#spoken");
  let presses = 0;
  const frame = () => page.evaluate(() => new Promise(requestAnimationFrame));

  /**
   * Waits for the screen to say `text`.
   * @param {string | RegExp} text
   */
  async function sees(text) {
    try {
      await spoken.filter({ hasText: text }).waitFor({ state: "attached" });
    } catch {
      assert.fail(`expected ${text} in:\n${await spoken.textContent()}`);
    }
  }

  /**
   * Where a tile, a key's button, a named button or a menu's item is, if it is in sight.
   * @param {Target | "menu"} target
   * @returns {Promise<[number, number] | undefined>}
   */
  async function find(target) {
    await frame();
    const [x, y] = await page.evaluate(async (target) => {
      /** @type {typeof import("../page/page.js")} */
      const { game } = await import(new URL("page.js", location.href).href);
      let point;
      if (target === "menu") point = game.find_menu();
      else if (target.tile) point = game.find_tile(...target.tile);
      else if (target.key) point = game.find_key(target.key);
      else if (target.button) point = game.find_button(target.button);
      else point = game.find_item(target.item ?? "");
      return Array.from(point ?? [], (pixels) => pixels / devicePixelRatio);
    }, target);
    return x === undefined || y === undefined ? undefined : [x, y];
  }

  /** @param {Target | "menu"} target */
  async function place(target) {
    return (await find(target)) ?? assert.fail(`${JSON.stringify(target)} is not in sight`);
  }

  /**
   * Clicks or taps. The game drops a press that follows another or a new screen too closely, so
   * each is dated a second after the last.
   * @param {Target | "menu"} target
   */
  async function press(target) {
    const [x, y] = await place(target);
    const timestamp = Date.now() / 1000 + AHEAD + ++presses;
    const session = await page.context().newCDPSession(page);
    for (const down of [true, false]) {
      if (byFinger) {
        const type = down ? "touchStart" : "touchEnd";
        const touchPoints = down ? [{ x, y }] : [];
        await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
      } else {
        const type = down ? "mousePressed" : "mouseReleased";
        const click = { x, y, timestamp, clickCount: 1 };
        await session.send("Input.dispatchMouseEvent", { type, button: "left", ...click });
      }
    }
  }

  /**
   * Chooses a menu's item by the keyboard, wherever it is in the list.
   * @param {string} label
   */
  async function choose(label) {
    await frame();
    await page.locator("nav").getByRole("button", { name: label }).first().press("Enter");
  }

  /**
   * @param {string} name
   * @param {string | Buffer} content
   */
  async function openFile(name, content) {
    const buffer = Buffer.from(content);
    await page.setInputFiles("#file", { name, mimeType: "text/plain", buffer });
  }

  /** Presses Enter in a dialog that writes a file, and gives that file's path. */
  async function download() {
    const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
    return file.path();
  }

  return { page, frame, sees, find, place, press, choose, openFile, download };
}
