// The parts of index.html.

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

export const main = element("game", HTMLElement);
export const canvas = element("screen", HTMLCanvasElement);
export const field = element("field", HTMLInputElement);
export const outline = element("outline", HTMLElement);
export const spoken = element("spoken", HTMLElement);
export const chooser = element("file", HTMLInputElement);
