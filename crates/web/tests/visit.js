// Serves the built page on loopback, and visits it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

const SITE = new URL("../../../dist/web/", import.meta.url);
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const server = createServer((request, response) => {
  const name = basename(request.url ?? "");
  readFile(new URL(name, SITE)).then(
    (bytes) => response.writeHead(200, { "Content-Type": TYPES[extname(name)] }).end(bytes),
    () => response.writeHead(404).end(),
  );
}).listen(0, "127.0.0.1");
await once(server, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
const ORIGIN = `http://127.0.0.1:${port}/`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  server.close();
});

/**
 * Runs the native program, and returns what it prints.
 * @param {string[]} args
 */
export function tilekeep(...args) {
  return execFileSync(process.env.TILEKEEP ?? "tilekeep", args, { encoding: "utf8" }).trim();
}

/**
 * Opens the page in a new profile. The test fails on any error, or any request to another host.
 * @param {import("node:test").TestContext} test
 * @param {string} hash
 * @param {import("playwright-core").BrowserContextOptions} device
 */
export async function visit(test, hash = "", device = {}) {
  const context = await browser.newContext({
    permissions: ["clipboard-read", "clipboard-write"],
    ...device,
  });
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  page.on("request", (request) => request.url().includes(ORIGIN) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });

  /**
   * Waits for the screen to say `text`.
   * @param {string | RegExp} text
   */
  async function sees(text) {
    const spoken = page.locator("#spoken");
    try {
      await spoken.filter({ hasText: text }).waitFor({ state: "attached", timeout: 60_000 });
    } catch {
      assert.fail(`expected ${text} in:\n${await spoken.textContent()}`);
    }
  }

  /**
   * Clicks or taps a tile, a key's button, or a menu's item.
   * @param {{ tile?: [number, number], key?: string, item?: string }} target
   */
  async function press(target) {
    const [x = NaN, y = NaN] = await page.evaluate(async ({ tile, key, item = "" }) => {
      await new Promise(requestAnimationFrame);
      /** @type {typeof import("../page/page.js")} */
      const { game } = await import(new URL("page.js", location.href).href);
      const point = tile
        ? game.find_tile(...tile)
        : key
          ? game.find_key(key)
          : game.find_item(item);
      return Array.from(point ?? [], (pixels) => pixels / devicePixelRatio);
    }, target);
    assert.ok(x >= 0, `${JSON.stringify(target)} is not in sight`);
    await (device.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  }

  await page.goto(`${ORIGIN}index.html${hash}`);
  await sees(/\S/);
  return { page, sees, press };
}
