// The lines of a content file or a script, shown over the page.
import { ask, reasonFor, Refusal } from "./api.js";
import { button, byId, html, notify } from "./dom.js";

/**
 * The running game's lines round this one. A line that an error quotes, and the game never loaded, stands alone.
 * @param {string} file @param {number} line @param {string} quoted
 * @returns {Promise<{first: number, lines: string[]}>}
 */
async function linesAround(file, line, quoted) {
  try {
    /** @type {{first: number, lines: string[]}} */
    const running = await ask("source", { file, line });
    if (!quoted || running.lines[line - running.first] === quoted) return running;
  } catch (error) {
    if (!quoted || !(error instanceof Refusal)) throw error;
  }
  return { first: line, lines: [quoted] };
}

/** @param {string} file @param {number} line @param {string} quoted */
async function showSource(file, line, quoted) {
  const { first, lines } = await linesAround(file, line, quoted);
  const dialog = byId("source", HTMLDialogElement);
  const items = lines.map((text, at) => html("li", { "aria-current": first + at === line && "true" }, text || " "));
  const close = button("Close", () => dialog.close());
  dialog.replaceChildren(
    html("div", { class: "title" }, html("span", { class: "code" }, `${file}:${line}`), close),
    html("ol", { class: "code", start: first }, ...items),
  );
  dialog.showModal();
  items[line - first]?.scrollIntoView({ block: "center" });
}

/** @param {string} file @param {number} line */
export function sourceLink(file, line, quoted = "") {
  const open = () => showSource(file, line, quoted).catch((error) => notify(reasonFor(error)));
  return button(`${file}:${line}`, open, { class: "link" });
}
