// Beings, and every line that shaped each of their values.
import { ask, Refusal } from "./api.js";
import { address, html, show } from "./dom.js";
import { pagedList } from "./list.js";
import { sourceLink } from "./source.js";

/** @typedef {{name: string, value: string, steps: string[]}} Value */

const SUBJECT = /^ {2}(?:claims (.*)|([^ .]+)(?:\.(\S+) = (.*))?)$/s;

/** Reads what `tenet show --why` prints into values, by aspect. @param {string} why */
function readExplanation(why) {
  /** @type {Map<string, Value[]>} */
  const groups = new Map();
  /** @type {Value | undefined} */
  let latest;
  for (const line of why.split("\n").slice(1)) {
    if (line.startsWith("   ")) latest?.steps.push(line.trim());
    const [, claim, aspect, name = "", value = ""] = SUBJECT.exec(line) ?? [];
    if (!claim && !aspect) continue;
    const group = aspect ?? "Concepts";
    latest = { name: claim ?? name, value, steps: [] };
    groups.set(group, [...(groups.get(group) ?? []), latest]);
  }
  return groups;
}

/** @param {string} step */
function stepLine(step) {
  const [, file, line, what = step, overridden] = /^(.*?):(\d+) {2}(.*?)( {2}\(overridden\))?$/s.exec(step) ?? [];
  const place = file && sourceLink(file, Number(line));
  return html("div", { class: Boolean(overridden) && "overridden" }, place, " ", html("span", { class: "dim" }, what));
}

/** @param {[string, Value[]]} group */
function cardFor([aspect, values]) {
  const rows = values.map(({ name, value, steps }) =>
    html("tr", {}, html("td", {}, name), html("td", {}, value), html("td", {}, ...steps.map(stepLine))),
  );
  const table = html("table", { class: "origins code" }, ...rows);
  return html("section", { class: "card", "aria-label": aspect }, html("h3", {}, aspect), table);
}

/** @param {string} name */
async function describe(name) {
  try {
    if (!name) throw new Refusal("Choose a being to see where its values come from.");
    /** @type {{why: string, traced: boolean}} */
    const { why, traced } = await ask("being", { name });
    const [, file, line] = /^ {2}(.*):(\d+)\n/.exec(why.slice(name.length)) ?? [];
    const place = file && traced ? sourceLink(file, Number(line)) : "The game has no sources for it.";
    const title = html("div", { class: "title" }, html("h2", {}, name), html("span", { class: "dim code" }, place));
    return [title, ...[...readExplanation(why)].map(cardFor)];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [html("p", { class: "dim" }, error.message)];
  }
}

/** @returns {import("./dom.js").View} */
export function beingsView() {
  const list = pagedList("beings", "Name");
  const detail = html("article");
  let described = "";
  return {
    nodes: [list.node, detail],
    async refresh(game, chosen) {
      /** @param {string} name */
      const rowFor = (name) => ({ href: address("beings", name), label: name, note: "", isChosen: name === chosen });
      await list.refresh({}, rowFor);
      // A being changes only with a reload, so it is asked for once.
      const subject = `${game.edition} ${chosen}`;
      if (subject === described) return;
      const nodes = await describe(chosen);
      show(detail, (described = subject), () => nodes);
    },
  };
}
