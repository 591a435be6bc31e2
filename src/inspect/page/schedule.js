// The schedule: each world's waves from top to bottom, with what each system takes in a step.
import { ask } from "./api.js";
import { html, show } from "./dom.js";

/** @typedef {{world: string, name: string, nanoseconds: number}} Cost */
/**
 * @typedef {object} Schedule
 * @property {Record<string, {group: string, waves: string[][]}>} worlds
 * @property {Record<string, {from: string, to: string}>} bridges
 */
/** @typedef {{schedule: Schedule, text: string, costs: Cost[]}} Answer */

/** @param {number} nanoseconds */
function duration(nanoseconds) {
  return nanoseconds < 1e6 ? `${(nanoseconds / 1e3).toFixed(1)} µs` : `${(nanoseconds / 1e6).toFixed(2)} ms`;
}

/** A system's sentence, what it touches and why it waits. @param {string} text @param {string} name */
function accountOf(text, name) {
  const entries = text.split(/\n(?! {8})/).map((entry) => entry.replace(/^ +/gm, "").trim());
  return entries.find((entry) => entry.startsWith(name) && /^(:| \(|\n|$)/.test(entry.slice(name.length))) ?? name;
}

/** @param {Answer} answer @param {string} world */
function rowsOf({ schedule, costs }, world) {
  const waves = schedule.worlds[world]?.waves ?? [];
  const bridges = Object.keys(schedule.bridges).filter((name) => schedule.bridges[name]?.from === world);
  const planned = new Set([...waves.flat(), ...Object.keys(schedule.bridges)]);
  const rest = costs.filter((cost) => cost.world === world && !planned.has(cost.name)).map((cost) => cost.name);
  const rows = waves.map((names, index) => ({ label: `wave ${index + 1}`, names }));
  rows.push({ label: "bridges", names: bridges }, { label: "besides", names: rest });
  return rows.filter((row) => row.names.length);
}

/** @param {Answer} answer @param {string} world */
function cardFor(answer, world) {
  /** @param {string} name */
  const system = (name) => {
    const facts = { class: "system", title: accountOf(answer.text, name), "data-name": name, "data-world": world };
    return html("div", facts, html("span", {}, name), html("span", { class: "dim code" }), html("i"));
  };
  const rows = rowsOf(answer, world).map(({ label, names }) =>
    html("div", { class: "wave" }, html("span", { class: "dim" }, label), html("div", {}, ...names.map(system))),
  );
  const title = html("h3", {}, `${world}, in ${answer.schedule.worlds[world]?.group}`);
  return html("section", { class: "card" }, title, ...rows);
}

/** @param {HTMLElement} node @param {Answer} answer */
function showCosts(node, { schedule, costs }) {
  const most = Math.max(1, ...costs.map((cost) => cost.nanoseconds));
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (node.querySelectorAll(".system"))) {
    const { name = "", world } = box.dataset;
    const isBridge = Object.hasOwn(schedule.bridges, name);
    const cost = costs.find((each) => each.name === name && (isBridge || each.world === world));
    box.children[1]?.replaceChildren(cost ? duration(cost.nanoseconds) : "idle");
    box.querySelector("i")?.style.setProperty("width", `${(100 * (cost?.nanoseconds ?? 0)) / most}%`);
  }
}

/** @returns {import("./dom.js").View} */
export function scheduleView() {
  const node = html("article");
  return {
    nodes: [node],
    async refresh() {
      /** @type {Answer} */
      const answer = await ask("schedule");
      const worlds = Object.keys(answer.schedule.worlds);
      show(node, [answer.text, answer.costs.length], () => worlds.map((world) => cardFor(answer, world)));
      showCosts(node, answer);
    },
  };
}
