// Serves the built page on loopback, and runs the native program to compare it with.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";

const BUILT = new URL("../../../dist/web/", import.meta.url);
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** How long a test waits for anything. Only a failing test waits that long. */
export const PATIENCE = 60_000;

/** @param {string} name */
export function built(name) {
  return readFile(new URL(name, BUILT));
}

/** A site with the page in a folder. A test can change its files, or take it off the network. */
export async function serve() {
  const server = createServer(async (request, response) => {
    if (site.down) return request.socket.destroy();
    const [path = ""] = (request.url ?? "").split("?");
    const name = path.endsWith("/") ? "index.html" : basename(path);
    const body = site.files.has(name) ? site.files.get(name) : await built(name).catch(() => null);
    if (body) response.writeHead(200, { "Content-Type": TYPES[extname(name)] }).end(body);
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const site = {
    address: `http://127.0.0.1:${port}/games/`,
    /** @type {Map<string, string | null>} What is served in place of a file; null for nothing. */
    files: new Map([
      ["elsewhere.html", "<!doctype html><title>Elsewhere</title><link rel=icon href=icon.svg>"],
    ]),
    down: false,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return site;
}

/** A folder that lasts as long as the tests. The native program keeps its data there too. */
export const scratch = mkdtempSync(join(tmpdir(), "tilekeep-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

/**
 * Runs the native program, and returns what it prints.
 * @param {string[]} args
 */
export function tilekeep(...args) {
  const env = { ...process.env, TILEKEEP_HOME: join(scratch, "home") };
  const program = process.env.TILEKEEP ?? "tilekeep";
  return execFileSync(program, args, { encoding: "utf8", env }).trim();
}

/**
 * A shortest win, as the native program finds it.
 * @param {string} level
 * @returns {string}
 */
export function solution(level) {
  return JSON.parse(tilekeep("solve", level, "--json")).moves;
}
