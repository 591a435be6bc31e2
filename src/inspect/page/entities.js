// Live entities, and the fields of the chosen one.
import { showAgent } from "./agent.js";
import { ask, reasonFor, Refusal, refreshNow, tell } from "./api.js";
import { address, button, html, notify, show } from "./dom.js";
import { pagedList } from "./list.js";

/**
 * @typedef {{id: number, name: string | null, being: string | null, enabled?: boolean,
 *   remembered_in?: string}} Identity
 */
/**
 * @typedef {{name: string, type: string, doc: string, value: string, words: string[], quoted: boolean}} Field
 * `value` is JSON. If the field is `quoted`, that is a string or null.
 */
/** @typedef {{name: string, fields: Field[]}} Component */
/** @typedef {{component: string, field: string, source: Identity}} Link */
/**
 * @typedef {{identity: Identity, parent?: Identity, children: Identity[], linked: Link[],
 *   components: Component[]}} Entity
 */

/** @param {Identity} entity */
const titleOf = (entity) => entity.name ?? entity.being ?? `#${entity.id}`;

/** @param {Identity} entity */
const restOf = (entity) => (entity.remembered_in ? `remembered in ${entity.remembered_in}` : "disabled");

/** @param {Identity} entity */
const linkTo = (entity) => html("a", { href: address("entities", entity.id) }, titleOf(entity));

/** @param {Field} field */
function controlFor(field) {
  if (field.type === "word") return html("select", {}, ...field.words.map((word) => html("option", {}, word)));
  return html("input", { type: field.type === "flag" ? "checkbox" : "text", spellcheck: "false" });
}

/** A text box has one line, so text is shown and typed with JSON's escapes. @param {Field} field */
function typedForm(field) {
  if (field.value === "null") return "none";
  return field.quoted ? field.value.slice(1, -1).replaceAll('\\"', '"') : field.value;
}

/** @param {Field} field @param {string} typed */
function editForm(field, typed) {
  if (!field.quoted) return typed;
  const escaped = typed.replace(/\\(["\\nrt]|u[0-9a-f]{4})|["\\]/gi, (part, escape) => (escape ? part : `\\${part}`));
  return `"${escaped}"`;
}

/** Returns its row, and what gives it a new value. @param {number} id @param {string} path @param {Field} field */
function fieldEditor(id, path, field) {
  const control = controlFor(field);
  const box = control instanceof HTMLInputElement && control.type === "checkbox" ? control : null;
  const complaint = html("p", { role: "alert" });
  let isBeingTyped = false;
  /** @param {string} reason */
  const settle = (reason) => {
    complaint.textContent = reason;
    control.ariaInvalid = String(Boolean(reason));
    isBeingTyped = false;
  };
  control.id = path;
  control.ariaLabel = path;
  control.onfocus = control.oninput = () => (isBeingTyped = true);
  control.onblur = () => (isBeingTyped = false);
  control.onchange = () =>
    tell("edit", `set #${id} ${path} ${box ? box.checked : editForm(field, control.value)}`).then(
      () => settle(""),
      (error) => settle(reasonFor(error)),
    );
  /** @param {Field} now */
  const update = (now) => {
    if (isBeingTyped) return;
    if (box) box.checked = now.value === "true";
    else if (control.value !== typedForm(now)) control.value = typedForm(now);
  };
  const label = html("label", { for: path, title: [field.type, field.doc].filter(Boolean).join(": ") }, field.name);
  return { row: html("div", { class: "field" }, label, control, complaint), update };
}

/** @param {Entity} entity */
function heading({ identity, parent, children, linked }) {
  const remove = () => tell("edit", `delete #${identity.id}`).catch((error) => notify(reasonFor(error)));
  const { being } = identity;
  return [
    html("h2", {}, titleOf(identity)),
    html("span", { class: "dim code" }, `#${identity.id}`),
    identity.enabled === false && html("span", { class: "dim" }, restOf(identity)),
    being && html("span", { class: "dim" }, "being ", html("a", { href: address("beings", being) }, being)),
    parent && html("span", { class: "dim" }, "parent ", linkTo(parent)),
    ...children.map((child) => html("span", { class: "dim" }, "child ", linkTo(child))),
    ...linked.map(({ component, field, source }) =>
      html("span", { class: "dim" }, `${component}.${field} of `, linkTo(source)),
    ),
    button("Delete", remove),
  ];
}

function entityDetail() {
  const title = html("div", { class: "title" });
  const agent = html("section", { class: "card", "aria-label": "Decision", hidden: "" });
  const cards = html("div", { class: "cards" });
  /** A state may grant or revoke a component under the user's hands, so the others keep their cards. */
  const known = /** @type {Map<string, {card: Node, editors: ReturnType<typeof fieldEditor>[]}>} */ (new Map());

  /** @param {number} id @param {Component} component */
  function cardFor(id, { name, fields }) {
    const key = JSON.stringify([id, name, fields.map((field) => [field.name, field.type, field.words])]);
    let entry = known.get(key);
    if (!entry) {
      const editors = fields.map((field) => fieldEditor(id, `${name}.${field.name}`, field));
      const rows = editors.map((editor) => editor.row);
      known.set(key, (entry = { card: html("section", { class: "card" }, html("h3", {}, name), ...rows), editors }));
    }
    fields.forEach((field, index) => entry.editors[index]?.update(field));
    return entry.card;
  }

  /** @param {Node[]} wanted */
  function arrange(wanted) {
    for (const [key, { card }] of known) {
      if (wanted.includes(card)) continue;
      known.delete(key);
      cards.removeChild(card);
    }
    wanted.forEach((card, index) => card.parentNode || cards.insertBefore(card, cards.children[index] ?? null));
  }

  /** @param {string} id */
  async function refresh(id) {
    try {
      if (!id) throw new Refusal("Choose an entity to see and change its fields.");
      /** @type {Entity} */
      const entity = await ask("entity", { id });
      show(title, [entity.identity, entity.parent, entity.children, entity.linked], () => heading(entity));
      arrange(entity.components.map((component) => cardFor(entity.identity.id, component)));
      const brain = entity.components.find((component) => component.name === "Brain");
      const isAgent = brain?.fields.some((field) => field.name === "state" && field.value !== "null");
      if (isAgent) showAgent(agent, await ask("agent", { id }));
      agent.hidden = !isAgent;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      show(title, error.message, () => [html("p", { class: "dim" }, error.message)]);
      agent.hidden = true;
      arrange([]);
    }
  }
  return { node: html("article", {}, title, agent, cards), refresh };
}

/** @returns {import("./dom.js").View} */
export function entitiesView() {
  const world = html("select", { "aria-label": "World" });
  const list = pagedList("entities", "Name, being or component", world);
  const detail = entityDetail();
  world.onchange = refreshNow;
  return {
    nodes: [list.node, detail.node],
    async refresh(game, chosen) {
      show(world, game.worlds, () => game.worlds.map((name) => html("option", { value: name }, name)));
      world.hidden = game.worlds.length < 2;
      /** @param {Identity} entity */
      const rowFor = (entity) => ({
        href: address("entities", entity.id),
        label: titleOf(entity),
        note: entity.enabled === false ? restOf(entity) : ((entity.name && entity.being) ?? `#${entity.id}`),
        isChosen: String(entity.id) === chosen,
      });
      await Promise.all([list.refresh({ world: world.value }, rowFor), detail.refresh(chosen)]);
    },
  };
}
