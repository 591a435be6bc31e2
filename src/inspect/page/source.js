// The lines of a content file or a script, shown over the page.
import { ask, reasonFor } from "./api.js";
import { button, byId, html, notify } from "./dom.js";

/** @param {string} file @param {number} line */
async function showSource(file, line) {
  /** @type {{first: number, lines: string[]}} */
  const { first, lines } = await ask("source", { file, line });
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
export function sourceLink(file, line) {
  const open = () => showSource(file, line).catch((error) => notify(reasonFor(error)));
  return button(`${file}:${line}`, open, { class: "link" });
}
