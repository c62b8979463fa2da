// Passes on what the mouse and each finger do. The game decides what is a tap, a drag or a pinch.

import { canvas } from "./elements.js";

const PIXELS_OF_A_NOTCH = 100;
/** How many notches of the wheel, with Ctrl held, double the size of the tiles. */
const NOTCHES_TO_DOUBLE = 2;

/**
 * @param {import("./tilekeep.js").Page} game
 * @param {() => void} wake
 */
export function followPointers(game, wake) {
  /**
   * @param {string} gesture As `Page.point` names it.
   * @param {PointerEvent} event
   */
  function point(gesture, event) {
    const scale = canvas.width / canvas.clientWidth;
    const [x, y] = [event.clientX * scale, event.clientY * scale];
    // The event's own time, so that a busy page does not take a tap for a hold.
    game.point(gesture, event.pointerId, x, y, event.timeStamp);
    wake();
  }

  /**
   * @param {"pointermove" | "pointerup" | "pointercancel"} type
   * @param {string} ofFinger
   * @param {string} ofMouse
   */
  function pass(type, ofFinger, ofMouse) {
    canvas.addEventListener(type, (event) => point(isFinger(event) ? ofFinger : ofMouse, event));
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (isFinger(event)) point("touch", event);
    else if (event.button === 0) point("down", event);
    else if (event.button === 2) point("alt", event);
  });
  pass("pointermove", "slide", "move");
  pass("pointerup", "lift", "up");
  pass("pointercancel", "cancel", "leave");
  canvas.addEventListener("pointerleave", (event) => {
    if (!isFinger(event)) point("leave", event);
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
      const notches = inPixels ? event.deltaY / PIXELS_OF_A_NOTCH : Math.sign(event.deltaY);
      // A pinch on a trackpad arrives as the wheel with Ctrl.
      if (event.ctrlKey) game.zoom(2 ** (-notches / NOTCHES_TO_DOUBLE), event.timeStamp);
      else game.wheel(notches, event.timeStamp);
      wake();
    },
    { passive: false },
  );
  addEventListener("focus", (event) => game.focus(event.timeStamp));
}

/**
 * A pen counts as one, since it too slides a little as it taps.
 * @param {PointerEvent} event
 */
function isFinger(event) {
  return event.pointerType === "touch" || event.pointerType === "pen";
}
