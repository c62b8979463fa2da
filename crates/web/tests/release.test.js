// What the first release's page left in a browser's storage.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { HALL, prepare } from "./visit.js";

const ROOT = new URL("../../../", import.meta.url);
/** Names as that release gave them, the oldest first, and files that it wrote. */
const STORED = {
  "settings.toml": "crates/app/tests/samples/v1-settings.toml",
  "progress.tsv": "crates/app/tests/samples/v1-progress.tsv",
  "drafts/00c0ffee00c0ffee.toml": "crates/app/tests/samples/v1-draft.toml",
  "files/raid.replay": "crates/app/tests/samples/v1-clash.replay",
  "saves/1111111111111111.save": "tests/release/saves/expedition.save",
  "saves/2222222222222222.save": "tests/release/saves/labyrinth.save",
  "saves/3333333333333333.save": "tests/release/saves/rogue.save",
  "saves/0123456789abcdef.save": "crates/app/tests/samples/v1.save",
};

test("the first release's results, settings, saves, drafts and files all open", async (t) => {
  const { context, site, open } = await prepare(t);
  const items = [["files/hall.txt", HALL]];
  for (const [name, path] of Object.entries(STORED)) {
    items.push([name, await readFile(new URL(path, ROOT), "utf8")]);
  }
  const before = await context.newPage();
  await before.goto(`${site.address}elsewhere.html`);
  await before.evaluate((items) => {
    items.forEach(([name, text], index) => {
      localStorage.setItem(`tilekeep/${name}`, `${1_790_000_000_000 + index}\n${text}`);
    });
  }, items);

  const { page, sees, choose } = await open();
  const menu = page.locator("nav").getByRole("button");
  await menu.filter({ hasText: /^Clash, 1\/\d+ won/ }).waitFor();
  await menu.filter({ hasText: /^Expedition, best: died with 275/ }).waitFor();
  await choose("Continue");
  await sees(/a\.in[^]*Turns 3/);
  // Those settings put undo on y.
  await page.keyboard.type("y");
  await sees("Turns 2");
  await page.keyboard.type("q");

  await choose("Saved games");
  await sees("Saved games");
  assert.equal(await menu.count(), 4);
  await choose("The Great Halls");
  await sees(/Great Halls[^]*At /);
  await page.keyboard.type("q");

  await choose("Editor");
  await choose("Unsaved");
  await sees(/Rogue editor[^]*Can be won/);
  await page.reload();
  for (const [name, shown] of [
    ["hall.txt", "At 1,1"],
    ["raid.replay", "Replay"],
  ]) {
    await choose("Open a link");
    await page.keyboard.type(`${name}\n`);
    await sees(`${shown}`);
    await page.keyboard.type("q");
  }
  const names = await page.evaluate(() => Object.keys(localStorage));
  assert.deepEqual(
    names.filter((name) => name.includes("set-aside")),
    [],
  );
});
