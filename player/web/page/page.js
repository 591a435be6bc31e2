// The page round a game: loads it, keeps its loop, and tells of its end and its errors. These are plain scripts, and
// the rest is fetched as bytes, so that no server need know a file's type.
/* global Files, makePlayer */
"use strict";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const query = new URLSearchParams(location.search);

/** @param {string} text */
function endWith(text) {
  element("message").textContent = text;
  element("progress").hidden = true;
  element("cover").hidden = element("again").hidden = false;
  document.body.dataset.state = "ended";
}

// ---- Loading ----

/** The page knows each size, which a server that compresses does not tell. @param {string} name @param {number} size */
async function download(name, size) {
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  const response = await fetch(`${name}?${document.body.dataset.stamp}`).catch(() => {
    if (location.protocol === "file:") throw new Error("It must come from a web server, and not from a folder.");
    if (origin === "null") throw new Error("Its frame's sandbox must have allow-same-origin.");
    throw new Error(`${name} could not be fetched.`);
  });
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status} for ${name}.`);
  const bytes = new Uint8Array(size);
  const reader = response.body.getReader();
  let count = 0;
  for (let piece; (piece = (await reader.read()).value); count += piece.length) {
    if (count + piece.length <= size) bytes.set(piece, count);
    progress.value += piece.length;
  }
  if (count !== size) throw new Error(`${name} has ${count} bytes, not ${size}. Upload the whole folder again.`);
  return bytes;
}

/** @param {(line: string) => void} printErr */
async function load(printErr) {
  const playerSize = Number(document.body.dataset.playerSize);
  const gameSize = Number(document.body.dataset.gameSize);
  /** @type {HTMLProgressElement} */ (element("progress")).max = playerSize + gameSize;
  const [wasmBinary, archive] = await Promise.all([
    download("player.wasm", playerSize),
    download("game.data", gameSize),
  ]);
  const files = new Files(archive, offerReport);
  return makePlayer({ files, canvas, wasmBinary, print: (line) => console.log(line), printErr });
}

// ---- Reports of errors ----

/** @type {Map<string, BlobPart>} */
const report = new Map();

/** It is shown once, and stays closed after that. @param {string} name @param {BlobPart} contents */
function offerReport(name, contents) {
  if (!report.size) element("report").hidden = false;
  report.set(name, contents);
  element(name).hidden = false;
}

/** @param {() => void} update Brings the report up to now. */
function serveReports(update) {
  for (const name of ["error.log", "error.rec"]) {
    element(name).hidden = true;
    element(name).onclick = () => {
      update();
      const href = URL.createObjectURL(new Blob([report.get(name) ?? ""]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      canvas.focus();
    };
  }
  element("dismiss").onclick = () => {
    element("report").hidden = true;
    canvas.focus();
  };
}

// ---- Devices ----

function shareInputWithBrowser() {
  const scrolls = /^(Arrow.*|Space|PageUp|PageDown|Home|End)$/;
  addEventListener("keydown", (event) => {
    const isForButton = event.target instanceof HTMLButtonElement;
    // SDL would take every key, the browser's own too.
    if (isForButton || event.metaKey || event.code === "F12") event.stopImmediatePropagation();
    else if (scrolls.test(event.code)) event.preventDefault();
  });
  canvas.addEventListener("pointerdown", () => canvas.focus()); // a frame gets no keys until it has the focus
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("drop", (event) => {
    event.preventDefault();
    event.stopImmediatePropagation(); // SDL would copy the file into memory
  });
  try {
    navigator.getGamepads();
  } catch {
    navigator.getGamepads = () => []; // a frame may be denied them, and SDL asks in each frame
  }
}

/** @param {Player} player */
function tendDevices(player) {
  const setSound = () => {
    const sound = player.SDL3?.audioContext;
    // A request that still waits when the game ends is refused, as is any after that.
    if (sound) (document.hidden ? sound.suspend() : sound.resume()).catch(() => {});
  };
  // Some browsers start sound only from within such an event.
  for (const kind of ["keydown", "mousedown", "touchend"]) addEventListener(kind, setSound, true);
  document.addEventListener("visibilitychange", setSound);
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault()); // which asks for another
  canvas.addEventListener("webglcontextrestored", () => player._renew_graphics());
  const fitFullScreen = () => {
    if (!document.fullscreenElement) return;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    player._resize_window(width, height);
  };
  addEventListener("resize", fitFullScreen);
  addEventListener("fullscreenchange", fitFullScreen);
}

// ---- Playing ----

/** Runs frames until the game ends. @param {Player} player @param {number} game */
async function play(player, game) {
  const SLICE_MILLISECONDS = 50;
  if (!query.has("headless")) {
    while (player._run_frame(game)) await new Promise(requestAnimationFrame);
    return;
  }
  for (let began = performance.now(); player._run_frame(game); ) {
    if (performance.now() - began < SLICE_MILLISECONDS) continue;
    await new Promise((resume) => setTimeout(resume));
    began = performance.now();
  }
}

/** The rest of the query is left alone, since a host may add its own. @param {string} name */
function flag(name) {
  const value = query.get(name);
  return value === null ? null : value ? `--${name}=${value}` : `--${name}`;
}

/** @param {Error} error @param {string[]} said */
function tellOfCrash(error, said) {
  console.error(error);
  if (document.body.dataset.state !== "playing") return endWith(`The game cannot start.\n${error.message}`);
  offerReport("error.log", [...said, error.stack].join("\n"));
  endWith(`The game has stopped.\n${error.message}`);
}

async function main() {
  const MOST_LINES = 200;
  /** @type {string[]} */
  const said = [];
  let keep = () => {};
  element("again").onclick = () => location.reload();
  shareInputWithBrowser();
  serveReports(() => keep());
  document.addEventListener("visibilitychange", () => keep());
  addEventListener("pagehide", () => keep());
  try {
    const player = await load((line) => {
      console.error(line);
      if (said.length < MOST_LINES) said.push(line);
    });
    const flags = ["headless", "ticks", "hash"].map(flag);
    const game = player.ccall("start_game", "number", ["string", "string", "string"], flags);
    if (!game) return endWith(`The game cannot start.\n${said.join("\n")}`);
    keep = () => player._keep_game(game);
    tendDevices(player);
    element("cover").hidden = true;
    document.body.dataset.state = "playing";
    if (document.hasFocus()) canvas.focus();
    await play(player, game);
    keep = () => {};
    document.body.dataset.status = String(player._end_game(game));
    endWith("The game has ended.");
  } catch (error) {
    keep = () => {}; // after a crash its memory cannot be trusted
    tellOfCrash(error instanceof Error ? error : new Error(String(error)), said);
  }
}

void main();
