// Passes the browser's events to the game, and the game's pixels to the canvas.

import init, { Page, most_bytes, most_side } from "./tilekeep.js";

/** How many milliseconds the solver or generator runs before it yields to the browser. */
const SLICE = 8;
const DAY = 86_400_000;
const PIXELS_OF_A_NOTCH = 100;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no #${id}`);
}

const canvas = element("screen", HTMLCanvasElement);
const status = element("status", HTMLElement);
const spoken = element("spoken", HTMLElement);
const field = element("field", HTMLInputElement);
const openButton = element("open", HTMLButtonElement);
const chooser = element("file", HTMLInputElement);
const context = canvas.getContext("2d", { alpha: false });

const { memory } = await init();
const [seed = 0n] = crypto.getRandomValues(new BigUint64Array(1));
export const game = new Page(seed, Math.floor(Date.now() / DAY));
status.hidden = true;

let touch = matchMedia("(pointer: coarse)").matches;
let timer = 0;
let frame = 0;

/** Shows what has changed, at the browser's next frame. */
function wake() {
  clearTimeout(timer);
  frame ||= requestAnimationFrame(run);
  const copied = game.take_clipboard();
  if (copied !== undefined) void copy(copied);
}

function run() {
  cancelAnimationFrame(frame);
  frame = 0;
  const start = performance.now();
  let busy = true;
  while (busy && performance.now() < start + SLICE) busy = game.advance(performance.now());
  const address = game.draw(performance.now());
  if (address !== undefined) show(address);
  const due = game.next_due();
  if (busy) timer = window.setTimeout(run);
  else if (due !== undefined) timer = window.setTimeout(wake, due - performance.now() - SLICE);
}

/** @param {number} address */
function show(address) {
  const { width, height } = canvas;
  const bytes = new Uint8ClampedArray(memory.buffer, address, width * height * 4);
  if (bytes.length > 0) context?.putImageData(new ImageData(bytes, width, height), 0, 0);
  const summary = game.spoken();
  if (spoken.textContent !== summary) spoken.textContent = summary;
  openButton.hidden = !game.is_home();
  field.hidden = game.field() === undefined;
}

function resize() {
  const { width, height } = canvas.getBoundingClientRect();
  /** @param {number} side */
  const pixels = (side) => Math.min(Math.round(side * devicePixelRatio), most_side());
  // Assigning even the same size clears the canvas, but the game redraws only for a new size.
  if (canvas.width !== pixels(width)) canvas.width = pixels(width);
  if (canvas.height !== pixels(height)) canvas.height = pixels(height);
  game.resize(canvas.width, canvas.height, devicePixelRatio, touch);
  wake();
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is not served over HTTPS has no clipboard.
    prompt("Copy this:", text);
  }
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  try {
    const bytes = await file.slice(0, most_bytes()).arrayBuffer();
    game.open_file(file.name, new Uint8Array(bytes));
  } catch {
    game.notify(`cannot read ${file.name}`);
  }
  wake();
}

/** Plays the share code in the URL's fragment, then removes it so a reload does not restart it. */
function openAddress() {
  if (location.hash.length < 2) return;
  game.open_code(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
  wake();
}

/**
 * @param {"move" | "down" | "touch" | "alt" | "up" | "leave"} gesture
 * @param {PointerEvent} event
 */
function point(gesture, event) {
  if (!event.isPrimary) return;
  const scale = canvas.width / canvas.clientWidth;
  game.point(gesture, event.offsetX * scale, event.offsetY * scale);
  wake();
}

canvas.addEventListener("pointerdown", (event) => {
  if (event.pointerType === "touch") point("touch", event);
  else if (event.button === 0) point("down", event);
  else if (event.button === 2) point("alt", event);
});
canvas.addEventListener("pointerup", (event) => {
  point("up", event);
  if (event.pointerType === "touch" && !touch) {
    touch = true;
    resize();
  }
});
canvas.addEventListener("pointermove", (event) => point("move", event));
canvas.addEventListener("pointercancel", (event) => point("leave", event));
canvas.addEventListener("pointerleave", (event) => {
  if (event.pointerType !== "touch") point("leave", event);
});
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener(
  "wheel",
  (event) => {
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    game.wheel(inPixels ? event.deltaY / PIXELS_OF_A_NOTCH : Math.sign(event.deltaY));
    wake();
  },
  { passive: true },
);

// A phone shows its keyboard only when a tap focuses an <input>, so an invisible one takes the text.
canvas.addEventListener("click", () => {
  const typed = game.field();
  if (!touch || typed === undefined) return;
  field.hidden = false;
  field.value = typed;
  field.focus();
});
field.addEventListener("input", () => {
  const typed = game.field();
  if (typed === undefined) return;
  [...typed].forEach(() => game.key("Backspace", false));
  game.paste(field.value);
  wake();
});

addEventListener("keydown", (event) => {
  const shortcut =
    (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const forField = event.target === field && !["Enter", "Escape"].includes(event.key);
  const forButton = event.target === openButton && ["Enter", " "].includes(event.key);
  const leavesCanvas = event.key === "Tab" && !openButton.hidden;
  if (shortcut || forField || forButton || leavesCanvas) return;
  if (game.key(event.key, event.shiftKey)) event.preventDefault();
  wake();
});
addEventListener("paste", (event) => {
  if (event.target === field) return;
  game.paste(event.clipboardData?.getData("text") ?? "");
  wake();
});

openButton.addEventListener("click", () => {
  openButton.blur();
  chooser.value = "";
  chooser.click();
});
chooser.addEventListener("change", () => void openFile(chooser.files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void openFile(event.dataTransfer?.files[0]);
});

addEventListener("error", () => {
  status.textContent = "Tilekeep has stopped. Reload the page to go on from your last move.";
  status.hidden = false;
});
addEventListener("pagehide", () => game.close());
addEventListener("hashchange", openAddress);
addEventListener("resize", resize);
resize();
openAddress();
