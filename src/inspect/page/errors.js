// Errors and warnings from scripts, systems and reloads, newest first.
import { ask } from "./api.js";
import { html, show } from "./dom.js";
import { sourceLink } from "./source.js";

/**
 * @typedef {object} Diagnostic
 * @property {"error" | "warning"} severity
 * @property {string} code
 * @property {string} message
 * @property {string} file
 * @property {number} line
 * @property {string} source_line The text of that line, or "".
 * @property {number} tick When it last happened.
 * @property {number} repeats
 */

/** @param {Diagnostic} diagnostic */
function cardFor({ severity, code, message, file, line, source_line: quoted }) {
  const place = file && line ? sourceLink(file, line, quoted) : file;
  const about = html("p", { class: "code dim" }, place, place && "  ", `[${code}]  `, html("output"));
  return html("section", { class: `card ${severity}` }, html("p", {}, message), about);
}

/** @returns {import("./dom.js").View} */
export function errorsView() {
  const node = html("article");
  return {
    nodes: [node],
    async refresh() {
      /** @type {Diagnostic[]} */
      const heard = await ask("errors");
      const facts = heard.map(({ message, file, line, source_line: quoted }) => [message, file, line, quoted]);
      show(node, facts, () => (heard.length ? heard.map(cardFor) : [html("p", { class: "dim" }, "No errors so far.")]));
      const counts = node.querySelectorAll("output");
      heard.forEach(({ tick, repeats }, index) => {
        counts[index]?.replaceChildren(repeats > 1 ? `${repeats} times, last at tick ${tick}` : `at tick ${tick}`);
      });
    },
  };
}
