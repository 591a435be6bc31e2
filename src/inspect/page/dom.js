// Making elements. A string always becomes a text node, so nothing that content wrote is ever read as markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | false>} Attributes */

/**
 * What fills the page under one tab. `refresh` is called a few times a second, with what the address has chosen.
 * @typedef {{nodes: Node[], refresh: (game: import("./api.js").Game, chosen: string) => Promise<void>}} View
 */

/** @template {Element} T @param {T} node @param {Attributes} attributes @param {Child[]} children */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) node.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child) node.append(child);
  }
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {...Child} children */
export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} label @param {() => unknown} act @param {Attributes} [attributes] */
export function button(label, act, attributes = {}) {
  const node = html("button", attributes, label);
  node.addEventListener("click", act);
  return node;
}

/** @template {HTMLElement} T @param {string} id @param {new () => T} kind */
export function byId(id, kind) {
  const node = document.getElementById(id);
  if (!(node instanceof kind)) throw new Error(`the page has no #${id}`);
  return node;
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Fills a node anew only when what it shows has changed, so that focus, selection and clicks survive a refresh.
 * @param {Element} node @param {unknown} facts @param {() => Child[]} build
 */
export function show(node, facts, build) {
  const key = JSON.stringify(facts);
  if (shown.get(node) === key) return;
  shown.set(node, key);
  node.replaceChildren();
  filled(node, {}, build());
}

/** @param {string} tab @param {string | number} chosen */
export function address(tab, chosen) {
  return `#${tab}/${encodeURIComponent(chosen)}`;
}

/** @param {string} text An empty one hides the notice. */
export function notify(text) {
  const notice = byId("notice", HTMLElement);
  notice.textContent = text.trim();
  notice.hidden = !text.trim();
}
