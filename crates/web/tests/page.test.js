// The real page in a real browser. scripts/test-web.sh builds it and runs these.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { tilekeep, visit } from "./visit.js";

const PHONE = {
  viewport: { width: 390, height: 664 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};

/**
 * A shortest win, as the native program finds it.
 * @param {string} level
 * @returns {string}
 */
function solution(level) {
  return JSON.parse(tilekeep("solve", level, "--json")).moves;
}

test("a level is won by clicks and keys, and reloads keep the game and the win", async (t) => {
  const { page, sees, press } = await visit(t);
  const moves = solution("first-raid");
  await press({ item: "Clash" });
  await press({ item: "1." });
  await page.keyboard.type(moves.slice(0, 3));
  await sees(/Turns 3/);
  await page.reload();
  await sees("Continue");
  await page.keyboard.press("Enter");
  await page.keyboard.type(moves.slice(3));
  await sees("You win!");
  await page.reload();
  await sees(/Clash 1\/\d+ won/);
});

test("the canvas shows the very pixels that the native program draws", async (t) => {
  const viewport = { width: 1000, height: 700 };
  const { page, sees } = await visit(t, "#" + tilekeep("share", "first-raid"), { viewport });
  await page.keyboard.type("?");
  await sees("Help");
  const folder = await mkdtemp(join(tmpdir(), "tilekeep-"));
  t.after(() => rm(folder, { recursive: true }));
  const file = join(folder, "help.png");
  tilekeep("render", "first-raid", "--screen", "1000x700", "--keys", "?", "--out", file);
  const differing = await page.evaluate(
    async (png) => {
      const native = new OffscreenCanvas(1000, 700).getContext("2d");
      native?.drawImage(await createImageBitmap(new Blob([Uint8Array.from(png)])), 0, 0);
      const shown = document
        .querySelector("canvas")
        ?.getContext("2d")
        ?.getImageData(0, 0, 1000, 700);
      return native
        ?.getImageData(0, 0, 1000, 700)
        .data.filter((byte, at) => byte !== shown?.data[at]).length;
    },
    Array.from(await readFile(file)),
  );
  assert.equal(differing, 0);
});

test("a share link with a seed gives the game that the terminal gives", async (t) => {
  const code = tilekeep("share", "rush-hour");
  const { page, sees, press } = await visit(t, `#${code}`);
  await page.keyboard.type(solution(code));
  await sees("You win!");
  await press({ key: "E" });
  const download = page.waitForEvent("download");
  await page.keyboard.press("Enter");
  assert.match(tilekeep("replay", await (await download).path(), "--verify"), /as recorded, won/);
});

test("a share link that is cut short gets an error", async (t) => {
  const { sees } = await visit(t, "#" + tilekeep("share", "first-raid").slice(0, -3));
  await sees(/cut short/);
});

test("a generated level is the one that its seed gives in the terminal", async (t) => {
  const { page, sees, press } = await visit(t);
  await press({ item: "New game" });
  await press({ item: "Labyrinth, hard" });
  await sees(/\(seed \d+\)\s+At /);
  const seed = (await page.locator("#spoken").textContent())?.match(/\(seed (\d+)\)/)?.[1] ?? "";
  await page.keyboard.type("S");
  await sees("Copied");
  const code = await page.evaluate(() => navigator.clipboard.readText());
  const maze = tilekeep("generate", "labyrinth", "--difficulty", "hard", "--seed", seed);
  assert.equal(tilekeep("labyrinth", code, "--line"), maze);
});

test("a long search leaves the page drawing frames, and a key cancels it", async (t) => {
  const { page, sees } = await visit(t);
  // A maze this large and crowded keeps the solver busy for many slices.
  const rows = Array.from({ length: 400 }, (_, row) =>
    (row % 9 === 4 ? "   M    " : "        ").repeat(50),
  );
  const maze = ["@#" + rows[0]?.slice(2), ...rows.slice(1, -1), rows[0]?.slice(1) + "*"].join("\n");
  await page.setInputFiles("#file", {
    name: "vast.txt",
    mimeType: "text/plain",
    buffer: Buffer.from(maze),
  });
  await sees("vast");
  // This runs inside the page, so the search cannot finish between steps, even on a slow machine.
  const said = await page.evaluate(async () => {
    const lines = [];
    for (const key of "hs") {
      dispatchEvent(new KeyboardEvent("keydown", { key }));
      await new Promise(requestAnimationFrame);
      lines.push(document.querySelector("#spoken")?.textContent?.includes("Thinking"));
    }
    return lines;
  });
  assert.deepEqual(said, [true, false]);
});

test("a phone opens a file and wins it by taps on a tile and on the pad", async (t) => {
  const { page, sees, press } = await visit(t, "", PHONE);
  const chooser = page.waitForEvent("filechooser");
  await page.locator("#open").tap();
  const buffer = Buffer.from("\ufeff######\r\n#@  *#\r\n######\r\n", "utf16le");
  await (await chooser).setFiles({ name: "hall.txt", mimeType: "text/plain", buffer });
  await sees("hall");
  await press({ tile: [1, 3] });
  await sees("At 1,3");
  await press({ key: "ArrowRight" });
  await sees("You win!");
  assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 0, ...PHONE.viewport });
});

test("a phone's own keyboard types into a dialog", async (t) => {
  const { page, sees, press } = await visit(t, "", PHONE);
  await press({ item: "Open" });
  await page.locator("#field:focus").waitFor();
  await page.keyboard.insertText(tilekeep("share", "first-raid"));
  await press({ key: "Enter" });
  await sees("Town Hall");
});

test("with storage full the game plays on and says that it cannot save", async (t) => {
  const { page, sees } = await visit(t, "#" + tilekeep("share", "first-raid"));
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`${size}`, "x".repeat(size));
      } catch {
        // That much did not fit, so try half.
      }
    }
  });
  await page.keyboard.type("d");
  await sees(/Turns 1[^]*storage is full/);
});
