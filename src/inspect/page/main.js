// The page's frame: its tabs, its timeline, and the loop that keeps what is shown fresh.
import { ask, reasonFor, refreshNow, tell } from "./api.js";
import { beingsView } from "./beings.js";
import { byId, notify } from "./dom.js";
import { entitiesView } from "./entities.js";
import { errorsView } from "./errors.js";
import { scheduleView } from "./schedule.js";

const MILLISECONDS_BETWEEN_REFRESHES = 250;

/** @type {Map<string, import("./dom.js").View>} */
const views = new Map([
  ["entities", entitiesView()],
  ["beings", beingsView()],
  ["schedule", scheduleView()],
  ["errors", errorsView()],
]);
const timeline = byId("timeline", HTMLInputElement);
let isScrubbing = false;
let isLost = false;

/** @type {import("./api.js").Game | undefined} */
let latest;

/** @param {import("./api.js").Game} game */
function showGame(game) {
  const title = [...new Set([game.name, game.scene])].filter(Boolean).join(" / ") || "Tenet";
  byId("game", HTMLElement).textContent = title;
  document.title = `${title} - inspector`;
  byId("error-count", HTMLElement).textContent = String(game.errors);
  byId("error-count", HTMLElement).hidden = !game.errors;
  byId("pause", HTMLElement).textContent = game.paused ? "Play" : "Pause";
  byId("back", HTMLButtonElement).disabled = timeline.disabled = !game.reach;
  byId("write", HTMLButtonElement).disabled = !game.unwritten;
  if (isScrubbing) return;
  timeline.min = String(game.tick - Math.max(game.reach, 1));
  timeline.value = timeline.max = String(game.tick);
  byId("tick", HTMLElement).textContent = `tick ${game.tick}`;
}

async function refresh() {
  const [tab = "", chosen = ""] = location.hash.slice(1).split("/");
  const name = views.has(tab) ? tab : "entities";
  const view = /** @type {import("./dom.js").View} */ (views.get(name));
  const main = byId("view", HTMLElement);
  if (main.firstChild !== view.nodes[0]) main.replaceChildren(...view.nodes);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  }
  const game = (latest = await ask("game"));
  showGame(game);
  await view.refresh(game, decodeURIComponent(chosen));
}

// One refresh runs at a time, and a hidden page asks nothing of the game.
async function keepFresh() {
  for (;;) {
    const due = new Promise((resolve) => {
      addEventListener("stale", resolve, { signal: AbortSignal.timeout(MILLISECONDS_BETWEEN_REFRESHES) });
      setTimeout(resolve, MILLISECONDS_BETWEEN_REFRESHES);
    });
    try {
      if (!document.hidden) await refresh();
      if (isLost) notify("");
      isLost = false;
    } catch (error) {
      notify(reasonFor(error));
      isLost = true;
    }
    await due;
  }
}

/** @param {"edit" | "time"} topic @param {string} line */
function order(topic, line) {
  tell(topic, line).then(
    (answer) => notify(answer.printed ?? ""),
    (error) => notify(reasonFor(error)),
  );
}

for (const line of ["undo", "redo", "write"]) byId(line, HTMLElement).onclick = () => order("edit", line);
byId("pause", HTMLElement).onclick = () => order("time", latest?.paused ? "play" : "pause");
byId("step", HTMLElement).onclick = () => order("time", "step");
byId("back", HTMLElement).onclick = () => order("time", `rewind ${(latest?.tick ?? 1) - 1}`);
timeline.oninput = () => {
  if (!isScrubbing) order("time", "pause");
  isScrubbing = true;
  byId("tick", HTMLElement).textContent = `tick ${timeline.value}`;
};
timeline.onpointerup = timeline.onblur = () => setTimeout(() => (isScrubbing = false));
timeline.onchange = () => {
  isScrubbing = false;
  order("time", `rewind ${timeline.value}`);
};
addEventListener("hashchange", refreshNow);
keepFresh();
