// Keeps the screen's outline as real elements, for screen readers and for Tab.

import { canvas, outline, spoken } from "./elements.js";

/**
 * @typedef {object} Part An element, as src/outline.rs describes it.
 * @property {string} tag
 * @property {Record<string, string>} attributes
 * @property {string} text
 * @property {Part[]} children
 */

/**
 * Changes `parent` in place, so that the focus and a reader's cursor stay where they are.
 * @param {Element} parent
 * @param {Part[]} parts
 */
function patch(parent, parts) {
  parts.forEach(({ tag, attributes, text, children }, index) => {
    let element = parent.children[index];
    if (element?.localName !== tag) {
      const made = document.createElement(tag);
      if (element) element.replaceWith(made);
      else parent.append(made);
      element = made;
    }
    for (const name of element.getAttributeNames()) {
      if (!(name in attributes)) element.removeAttribute(name);
    }
    for (const [name, value] of Object.entries(attributes)) {
      if (element.getAttribute(name) !== value) element.setAttribute(name, value);
    }
    if (children.length > 0) {
      if (element.childElementCount === 0) element.textContent = "";
      patch(element, children);
    } else if (element.childElementCount > 0 || element.textContent !== text) {
      element.textContent = text;
    }
  });
  while (parent.children.length > parts.length) parent.lastElementChild?.remove();
}

/**
 * A live region says only what is added to it, so the lines that are there already stay untouched.
 * @param {string[]} lines
 */
function announce(lines) {
  const wanted = new Set(lines.map((line) => `${line}\n`));
  for (const old of [...spoken.children]) if (!wanted.has(old.textContent ?? "")) old.remove();
  [...wanted].forEach((line, index) => {
    const there = spoken.children[index] ?? null;
    if (there?.textContent === line) return;
    const added = document.createElement("p");
    added.textContent = line;
    spoken.insertBefore(added, there);
  });
  while (spoken.children.length > wanted.size) spoken.lastElementChild?.remove();
}

let shown = "";
let screen = "";

/** @param {string} json What `Page.outline` gives. */
export function showOutline(json) {
  if (json === shown) return;
  shown = json;
  /** @type {{ title: string, dialog: string, parts: Part[], spoken: string[] }} */
  const next = JSON.parse(json);
  const focused = outline.contains(document.activeElement) ? document.activeElement : null;
  const selected = () => outline.querySelector("[aria-current=true]");
  const onSelected = focused !== null && focused === selected();
  const changed = screen !== next.title + next.dialog;
  screen = next.title + next.dialog;
  document.title = next.title;
  patch(outline, next.parts);
  announce(next.spoken);
  if (focused === null) return;
  // The element that had the focus may be gone, or be another screen's button by now.
  const first = changed ? outline.querySelector("[role=dialog] button") : null;
  const target =
    changed || onSelected || !focused.isConnected ? (first ?? selected() ?? canvas) : null;
  if (target instanceof HTMLElement) target.focus();
}

/** @param {(control: number) => void} press */
export function onOutlinePress(press) {
  outline.addEventListener("click", ({ target }) => {
    const control = target instanceof HTMLElement ? target.dataset.control : undefined;
    if (control !== undefined) press(Number(control));
  });
}
