// An agent's state graph, and the score of each state that it could go to.
import { address, html, show, svg } from "./dom.js";

/**
 * @typedef {object} Candidate
 * @property {string} from
 * @property {string} to
 * @property {string} when
 * @property {Record<string, number | null>} sensors
 * @property {boolean} gate
 * @property {number} tier
 * @property {number | null} score
 * @property {string} outcome
 */
/** @typedef {{name: string, parent: string | null, links: string[]}} State */
/** @typedef {{state: string, time: number, candidates: Candidate[]}} Explanation */
/** @typedef {{explanation: Explanation, states: State[]}} Agent */
/** @typedef {{x: number, y: number}} Point */

const BOX = { width: 132, height: 40, across: 148, down: 92, longestName: 18 };
const MARGIN = 6;
const ROOM_FOR_ARCS = 34;

/** @param {number | null} number */
const brief = (number) => (number === null ? "none" : String(Number(number.toFixed(2))));

/** The state and its ancestors. @param {State[]} states @param {string | null | undefined} name @returns {string[]} */
function lineage(states, name) {
  return name ? [name, ...lineage(states, states.find((state) => state.name === name)?.parent)] : [];
}

/** Each state lies a row below its parent. Gives the middle of each box's top. @param {State[]} states */
function layOut(states) {
  /** @type {State[][]} */
  const rows = [];
  for (const state of states) (rows[lineage(states, state.name).length - 1] ??= []).push(state);
  const width = Math.max(...rows.map((row) => row.length)) * BOX.across;
  /** @type {Map<string | null, Point>} */
  const places = new Map();
  rows.forEach((row, depth) => {
    row.sort((one, other) => (places.get(one.parent)?.x ?? 0) - (places.get(other.parent)?.x ?? 0));
    row.forEach((state, index) => {
      const x = width / 2 + (index - (row.length - 1) / 2) * BOX.across;
      places.set(state.name, { x, y: MARGIN + depth * BOX.down });
    });
  });
  const below = rows.at(-1)?.some((state) => state.links.length) ? ROOM_FOR_ARCS : MARGIN;
  return { places, width, height: MARGIN + (rows.length - 1) * BOX.down + BOX.height + below };
}

/** A link along a row swings under it, and its two directions keep apart. @param {Point} from @param {Point} to */
function curve(from, to) {
  if (from.y === to.y) {
    const side = to.x > from.x ? 14 : -14;
    const y = from.y + BOX.height;
    const low = y + ROOM_FOR_ARCS + side / 2;
    return `M${from.x + side} ${y} C${from.x + side} ${low} ${to.x - side * 2} ${low} ${to.x - side * 2} ${y + 1}`;
  }
  const [start, end] = from.y < to.y ? [from.y + BOX.height, to.y - 1] : [from.y, to.y + BOX.height + 1];
  const middle = (start + end) / 2;
  return `M${from.x} ${start} C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${end}`;
}

/** @param {State} state @param {Map<string | null, Point>} places @param {Agent} agent */
function edgesFrom(state, places, { explanation: { candidates }, states }) {
  const from = places.get(state.name);
  const parent = places.get(state.parent);
  const isLinked = states.some((each) => each.name === state.parent && each.links.includes(state.name));
  const edges = from && parent && !isLinked ? [svg("path", { d: curve(parent, from), class: "member" })] : [];
  for (const target of new Set(state.links)) {
    const to = places.get(target);
    const live = candidates.filter((each) => each.from === state.name && each.to === target && each.gate);
    const kind = live.some((each) => each.outcome === "wins") ? "wins" : live.length > 0 && "passes";
    if (from && to) edges.push(svg("path", { d: curve(from, to), class: kind, "marker-end": "url(#arrow)" }));
  }
  return edges;
}

/** @param {State} state @param {Point} at @param {Agent} agent */
function boxFor({ name }, { x, y }, { explanation, states }) {
  const candidate = explanation.candidates.find((each) => each.to === name);
  const isCurrent = name === explanation.state;
  const kind = isCurrent ? "current" : lineage(states, explanation.state).includes(name) && "within";
  const label = name.length > BOX.longestName ? `${name.slice(0, BOX.longestName - 1)}…` : name;
  return svg(
    "a",
    { class: kind, href: address("beings", name) },
    svg("title", {}, name),
    svg("rect", { x: x - BOX.width / 2, y, width: BOX.width, height: BOX.height, rx: 7 }),
    svg("text", { x, y: y + (candidate ? 17 : 24) }, label),
    candidate && svg("text", { x, y: y + 32 }, `score ${brief(candidate.score)}`),
  );
}

/** @param {Agent} agent */
function graphOf(agent) {
  const { places, width, height } = layOut(agent.states);
  const arrow = { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerUnits: "userSpaceOnUse", orient: "auto" };
  return svg(
    "svg",
    { width, height, role: "img", "aria-label": "State graph" },
    svg("marker", { ...arrow, markerWidth: 9, markerHeight: 9 }, svg("path", { d: "M0 0L8 4L0 8z" })),
    ...agent.states.flatMap((state) => edgesFrom(state, places, agent)),
    ...agent.states.map((state) => boxFor(state, places.get(state.name) ?? { x: 0, y: 0 }, agent)),
  );
}

/** @param {Candidate} candidate */
function rowFor({ to, when, sensors, tier, score, outcome }) {
  const readings = Object.entries(sensors).map(([name, value]) => html("div", {}, `${name} = ${brief(value)}`));
  return html(
    "tr",
    { class: outcome === "wins" && "wins" },
    html("td", {}, to),
    html("td", {}, outcome),
    html("td", {}, String(tier)),
    html("td", {}, brief(score)),
    html("td", { class: "code" }, when || "always"),
    html("td", { class: "code readings" }, ...readings),
  );
}

/** @param {HTMLElement} card @param {Agent} agent */
export function showAgent(card, agent) {
  const { state, time, candidates } = agent.explanation;
  if (!card.firstChild) card.append(html("h3"), html("div", { class: "graph" }), html("table", { class: "scores" }));
  const [title, graph, table] = card.children;
  if (!title || !graph || !table) return;
  title.textContent = `In ${state} for ${time.toFixed(2)} s`;
  const verdicts = candidates.map((each) => [each.outcome, brief(each.score)]);
  show(graph, [state, agent.states, verdicts], () => [graphOf(agent)]);
  const heads = ["State", "Outcome", "Tier", "Score", "Gate", "Sensors"].map((head) => html("th", {}, head));
  show(table, candidates, () => [html("tr", {}, ...heads), ...candidates.map(rowFor)]);
}
