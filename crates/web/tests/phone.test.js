// Fingers on an emulated phone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { tilekeep } from "./site.js";
import { AHEAD, HALL, PHONE, visit } from "./visit.js";

/** Too large for a phone to show whole, with the player at 20,20. */
const FIELD = Array.from({ length: 41 }, (_, row) => {
  if (row === 0 || row === 40) return "#".repeat(41);
  return `#${row === 1 ? "*" : " "}${" ".repeat(18)}${row === 20 ? "@" : " "}${" ".repeat(19)}#`;
}).join("\n");

/**
 * A phone with a level open, and real touches to put on it.
 * @param {import("node:test").TestContext} t
 */
async function holding(t, level = FIELD, device = PHONE) {
  const phone = await visit(t, "", device);
  await phone.openFile("level.txt", level);
  await phone.sees("At ");
  const session = await phone.context.newCDPSession(phone.page);
  const start = Date.now() / 1000 + AHEAD;
  /**
   * Puts down, moves or lifts fingers. `when` is in seconds from the start.
   * @param {"touchStart" | "touchMove" | "touchEnd"} type
   * @param {number} when
   * @param {[number, number][]} fingers
   */
  async function touch(type, when, ...fingers) {
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + when });
  }
  /** The width of a tile, in CSS pixels. */
  async function tileWidth() {
    return (await phone.place({ tile: [20, 21] }))[0] - (await phone.place({ tile: [20, 20] }))[0];
  }
  return { ...phone, touch, tileWidth };
}

test("a phone opens a file and wins it by taps on a tile and on the pad", async (t) => {
  const { page, sees, press } = await visit(t, "", PHONE);
  const chooser = page.waitForEvent("filechooser");
  await press({ item: "Open a file" });
  const buffer = Buffer.from(`\ufeff${HALL.replaceAll("\n", "\r\n")}`, "utf16le");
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
  await press({ item: "Open a link" });
  await page.locator("#field:focus").waitFor();
  await page.keyboard.insertText(tilekeep("share", "first-raid"));
  await press({ key: "Enter" });
  await sees("Shared level");
});

for (const viewport of [PHONE.viewport, { width: 844, height: 390 }]) {
  test(`at ${viewport.width}x${viewport.height} a swipe pans and walks nobody`, async (t) => {
    const { touch, place, sees, tileWidth } = await holding(t, FIELD, { ...PHONE, viewport });
    assert.ok((await tileWidth()) >= 32);
    const [x, y] = await place({ tile: [20, 22] });
    await touch("touchStart", 0, [x, y]);
    for (const step of [1, 2, 3]) await touch("touchMove", step / 20, [x - 30 * step, y]);
    await touch("touchEnd", 0.2);
    const [panned] = await place({ tile: [20, 22] });
    assert.ok(x - panned > 50, `the tile went from ${x} to ${panned}`);
    await sees(/At 20,20[^]*(Rounds|Turns) 0/);
  });
}

test("a pinch zooms and walks nobody", async (t) => {
  const { touch, place, sees, tileWidth } = await holding(t);
  const [[x, y], before] = [await place({ tile: [20, 20] }), await tileWidth()];
  await touch("touchStart", 0, [x - 40, y], [x + 40, y]);
  for (const gap of [50, 60, 70, 80])
    await touch("touchMove", gap / 400, [x - gap, y], [x + gap, y]);
  await touch("touchEnd", 0.3);
  assert.ok((await tileWidth()) > 1.4 * before);
  await sees(/At 20,20[^]*(Rounds|Turns) 0/);
});

test("a double tap on a far tile walks all the way", async (t) => {
  const { touch, place, sees } = await holding(t);
  const point = await place({ tile: [23, 23] });
  for (const when of [0, 0.15]) {
    await touch("touchStart", when, point);
    await touch("touchEnd", when + 0.05);
  }
  await sees(/At 23,23[^]*(Rounds|Turns) 6/);
});

test("holding an arrow repeats, and one tap too many does not undo the win", async (t) => {
  const { page, touch, place, press, sees, frame } = await holding(t, HALL);
  const now = -AHEAD;
  await touch("touchStart", now, await place({ key: "ArrowRight" }));
  await sees("At 1,3");
  await touch("touchEnd", now);
  await page.keyboard.press("ArrowRight");
  await sees("You win!");
  await touch("touchStart", now, await place({ button: "undo" }));
  await touch("touchEnd", now);
  await frame();
  assert.equal(await page.getByRole("dialog", { name: "You win!" }).count(), 1);
  await press({ button: "undo" });
  await sees("At 1,3");
});

test("Back closes the menu of buttons before it leaves the level", async (t) => {
  const { page, press, find, sees } = await holding(t);
  await press("menu");
  assert.ok(await find({ button: "share" }));
  await page.evaluate(
    () =>
      new Promise((returned) => {
        addEventListener("popstate", ({ state }) => state.depth === 1 && returned(true));
        history.back();
      }),
  );
  assert.equal(await find({ button: "share" }), undefined);
  await sees("At 20,20");
});
