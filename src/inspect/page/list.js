// The side list, which the game searches and pages, so that the page never holds more than fifty rows.
import { ask, refreshNow } from "./api.js";
import { button, html, show } from "./dom.js";

const PAGE_LENGTH = 50;

/** @typedef {{href: string, label: string, note: string, isChosen: boolean}} Row */

/** @param {"entities" | "beings"} question @param {string} hint @param {...Node} extras */
export function pagedList(question, hint, ...extras) {
  let first = 0;
  /** @param {number} to */
  const turn = (to) => {
    first = Math.max(to, 0);
    rows.scrollTop = 0;
    refreshNow();
  };
  const search = html("input", { type: "search", placeholder: hint, "aria-label": `Search ${question}` });
  const rows = html("ul");
  const place = html("output");
  const previous = button("‹", () => turn(first - PAGE_LENGTH), { "aria-label": "Previous page" });
  const next = button("›", () => turn(first + PAGE_LENGTH), { "aria-label": "Next page" });
  search.oninput = () => turn(0);

  /** @template Item @param {Record<string, string>} parameters @param {(item: Item) => Row} rowFor */
  async function refresh(parameters, rowFor) {
    const asked = first;
    /** @type {{total: number, items: Item[]}} */
    const page = await ask(question, { ...parameters, search: search.value, first });
    if (asked && !page.items.length) return turn(Math.floor((page.total - 1) / PAGE_LENGTH) * PAGE_LENGTH);
    const [from, to, total] = [asked + 1, asked + page.items.length, page.total].map((n) => n.toLocaleString("en"));
    place.value = page.total ? `${from} to ${to} of ${total}` : "Nothing matches";
    previous.disabled = !asked;
    next.disabled = asked + PAGE_LENGTH >= page.total;
    const facts = page.items.map(rowFor);
    show(rows, facts, () => facts.map(listed));
  }

  const node = html("aside", {}, html("div", {}, search, ...extras), rows, html("div", {}, previous, place, next));
  return { node, refresh };
}

/** @param {Row} row */
function listed({ href, label, note, isChosen }) {
  const parts = [html("span", {}, label), html("span", { class: "dim" }, note)];
  return html("li", {}, html("a", { href, "aria-current": isChosen && "true" }, ...parts));
}
