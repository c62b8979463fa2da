// What a screen reader and the Tab key get.

import assert from "node:assert/strict";
import { test } from "node:test";

import { tilekeep } from "./site.js";
import { HALL, visit } from "./visit.js";

/** The Barbarian starts at 5,0, in range of a Cannon. */
const RAID = "5 0\nc 4 1\nt 5 3\ne\n";
/** The expedition under rules 2, with seed 2. */
const RUN = "tk1-expedition-r2-4RAjO6msaxw";

test("a game is found, played and won through the outline alone", async (t) => {
  const { page, sees, openFile } = await visit(t);
  const activate = (/** @type {string | RegExp} */ name) =>
    page.getByRole("button", { name }).first().dispatchEvent("click");
  await activate(/^Labyrinth/);
  await activate(/^2\./);
  await page.getByRole("table").waitFor();
  await openFile("hall.txt", HALL);
  await page.getByRole("heading", { name: /hall/, level: 1 }).waitFor();
  assert.match(await page.title(), /hall.* - Tilekeep/);
  await activate(/^right/);
  await sees("At 1,2");
  await page.getByRole("row").nth(2).getByRole("button", { name: /chest/i }).dispatchEvent("click");
  const dialog = page.getByRole("dialog", { name: "You win!" });
  await dialog.getByText("3 of 3 stars").waitFor();
  assert.ok(await page.getByRole("table").getByRole("button").first().isDisabled());
  await dialog.getByRole("button", { name: "undo" }).dispatchEvent("click");
  await sees("At 1,3");
});

test("the board, the forecasts and the log are elements, and a move says what is new", async (t) => {
  const { page, sees, openFile } = await visit(t);
  await openFile("raid.in", RAID);
  await sees("At 5,0");
  const lines = (/** @type {string} */ name) =>
    page.getByRole("region", { name }).getByRole("listitem");
  assert.equal(await page.getByRole("table").getByRole("button").count(), 100);
  assert.match(
    await page.getByRole("row").nth(5).getByRole("button").nth(1).innerText(),
    /^Cannon.*health/,
  );
  assert.match(await lines("Board").first().innerText(), /^Cannon.*: 1 up, 1 right$/);
  assert.match((await lines("Next move").allInnerTexts()).join("\n"), /^right: .*take \d+/m);
  assert.equal(
    await page.getByRole("button", { name: "redo" }).getAttribute("aria-disabled"),
    "true",
  );

  const added = await page.evaluate(async () => {
    const before = new Set(document.querySelectorAll("#spoken > *"));
    dispatchEvent(new KeyboardEvent("keydown", { key: "d" }));
    await new Promise(requestAnimationFrame);
    const lines = [...document.querySelectorAll("#spoken > *")];
    return lines
      .filter((line) => !before.has(line))
      .map((line) => line.textContent)
      .join("");
  });
  const newest = await lines("Log").last().innerText();
  assert.match(newest, /Cannon/);
  assert.ok(added.includes(newest) && added.includes("At 5,1") && !added.includes("raid"), added);
});

test("chapters and months are headings, and a run's offers say what they bring", async (t) => {
  const { page, sees, choose, open } = await visit(t);
  const heading = (/** @type {RegExp} */ name) =>
    page.locator("nav").getByRole("heading", { name }).first().waitFor();
  await choose("Clash");
  await heading(/^First Steps, 0\/\d+ stars/);
  await page.keyboard.press("Escape");
  await choose("Daily");
  await choose("Calendar");
  await heading(/ 20\d\d, 0\/\d+ days/);
  await sees("Calendar");

  const run = await open(`#${RUN}`);
  await run.page.keyboard.type("wdwbwdawwf");
  await run.sees("Throw which way?");
  await run.page.getByRole("button", { name: "left: slay Goblin" }).press("Enter");
  await run.page.keyboard.type("gg");
  await run.sees(/Which door\?[^]*Heart: Adds 2/);
  await run.page.getByRole("dialog").getByRole("button", { name: "Heart" }).press("Enter");
  await run.sees("room 2/3");
});

test("a file's name stays text", async (t) => {
  const { page, openFile } = await visit(t);
  await openFile("<img src=x>.txt", HALL);
  await page.getByRole("heading", { name: "<img src=x>" }).waitFor();
  assert.equal(await page.locator("img").count(), 0);
});

test("Tab shows each button in turn and then leaves, from every kind of screen", async (t) => {
  const { page, frame, choose } = await visit(t, `#${tilekeep("share", "first-raid")}`);
  await page.evaluate(() => document.body.append(document.createElement("textarea")));
  async function tabsOut() {
    await frame();
    await page.locator("canvas").focus();
    for (let stops = 0; stops < 50; stops++) {
      await page.keyboard.press("Tab");
      const { tag, opacity } = await page.evaluate(() => {
        const focused = document.activeElement ?? document.body;
        return { tag: focused.localName, opacity: getComputedStyle(focused).opacity };
      });
      if (tag === "textarea") return page.locator("canvas").focus();
      if (tag === "button") assert.equal(opacity, "1");
    }
    assert.fail("Tab is trapped");
  }
  for (const keys of ["", "E", "\x1b?", "q"]) {
    for (const key of keys) await page.keyboard.press(key === "\x1b" ? "Escape" : key);
    await tabsOut();
  }
  await choose("Editor");
  await choose("An empty Clash");
  await tabsOut();
});

test("the focus follows a menu's selection, and stays on a button that is pressed", async (t) => {
  const { page, sees, openFile } = await visit(t);
  const focused = (/** @type {RegExp} */ name) =>
    page.getByRole("button", { name }).and(page.locator(":focus")).waitFor();
  await page.keyboard.press("Tab");
  await focused(/^Clash/);
  await page.keyboard.press("ArrowDown");
  await focused(/^Labyrinth/);
  await openFile("hall.txt", HALL);
  await page.locator("canvas:focus").waitFor();
  await page.getByRole("button", { name: /^right/ }).press("Enter");
  await page.keyboard.press("Space");
  await sees("At 1,3");
  await focused(/^right/);
});
