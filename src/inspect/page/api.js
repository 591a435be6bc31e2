// Talking to the game. Addresses are relative, so each carries the page's token.

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string | null} scene
 * @property {number} tick
 * @property {number} reach How many ticks it can go back.
 * @property {number} errors
 * @property {string} edition Changes with each reload.
 * @property {boolean} paused
 * @property {boolean} unwritten
 * @property {string[]} worlds
 */

// The game's own answer to a question that it will not grant, as opposed to no answer.
export class Refusal extends Error {}

/** @param {Response} response */
async function read(response) {
  if (response.headers.get("Content-Type") !== "application/json") throw new Refusal(await response.text());
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/** @param {string} question @param {Record<string, string | number>} [parameters] */
export async function ask(question, parameters = {}) {
  const query = Object.entries(parameters).map(([key, value]) => `${key}=${encodeURIComponent(value)}`);
  return read(await fetch(`api/${question}?${query.join("&")}`));
}

/** @param {"edit" | "time"} topic @param {string} line */
export async function tell(topic, line) {
  try {
    return await read(await fetch(`api/${topic}`, { method: "POST", body: line }));
  } finally {
    refreshNow();
  }
}

export function refreshNow() {
  dispatchEvent(new Event("stale"));
}

/** @param {unknown} error */
export function reasonFor(error) {
  return error instanceof Refusal ? error.message.trim() : "The game does not answer.";
}
