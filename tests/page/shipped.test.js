// Exported games in Chromium, from a server on the loopback address that knows nothing of them. $TENET is the command.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const DUNGEON = fileURLToPath(new URL("../../examples/dungeon", import.meta.url));
const WITNESS = fileURLToPath(new URL("../window/witness.lua", import.meta.url));
const MOVED = "Mes jeux é #1";
const TITLE = `</title><img src=x onerror=alert(1)> "{{stamp}}" &amp; 遊び`;
const PATIENCE = 120_000;

const scratch = mkdtempSync(join(tmpdir(), "tenet-web-"));
const surprises = [];
let browser, server, address;

const tenet = (...words) => execFileSync(process.env.TENET, words, { cwd: scratch, encoding: "utf8", stdio: "pipe" });
const reaches = (frame, state) => frame.locator(`body[data-state=${state}]`).waitFor({ state: "attached" });
const canvasSize = (frame) => frame.locator("canvas").evaluate((canvas) => [canvas.width, canvas.height]);

function serve(request, response) {
  const path = decodeURIComponent(new URL(request.url, address).pathname);
  response.setHeader("Content-Type", path.endsWith(".html") ? "text/html" : "application/octet-stream");
  if (path === "/host.html") {
    const frame = `<iframe src="${address}probe/index.html" width=500 height=300 allow="gamepad 'none'"></iframe>`;
    return response.end(`${frame}<p style="height: 5000px">`);
  }
  if (!existsSync(join(scratch, path))) return response.writeHead(404).end();
  response.end(readFileSync(join(scratch, path)));
}

/** A tab, whose `says` waits for a line of the console that has not been waited for yet. */
async function newTab(context) {
  const page = await (context ?? (await browser.newContext({ hasTouch: true }))).newPage();
  const lines = [];
  page.setDefaultTimeout(PATIENCE);
  page.on("console", (message) => lines.push(message.text()));
  page.on("dialog", (dialog) => surprises.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("pageerror", (error) => surprises.push(error.stack || error.message));
  page.on("request", (sent) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(sent.url()) || surprises.push(sent.url()));
  page.says = async (line) => {
    while (!lines.includes(line)) {
      await page.waitForEvent("console").catch(() => assert.fail(`no '${line}' in:\n${lines.join("\n")}`));
    }
    lines.splice(lines.indexOf(line), 1);
  };
  page.answers = async (key, line) => {
    await page.keyboard.press(key);
    await page.says(line);
  };
  return page;
}

async function playProbe(page) {
  await page.goto(`${address}probe/index.html`);
  await page.says("started");
  return page;
}

async function listen(listener) {
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${listener.address().port}/`;
}

before(async () => {
  tenet("export", DUNGEON, "--for", "web", "-o", "dungeon");
  renameSync(join(scratch, "dungeon"), join(scratch, MOVED));
  cpSync(new URL("../player/probe", import.meta.url), join(scratch, "source"), { recursive: true });
  cpSync(join(DUNGEON, "assets/theme.wav"), join(scratch, "source/assets/thème #1.wav"));
  tenet("export", "source", "--for", "web", "-o", "probe");
  address = await listen((server = createServer(serve)));
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
});

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(surprises.splice(0), []);
});

after(async () => {
  await browser?.close();
  server?.close();
  rmSync(scratch, { recursive: true });
});

test("the code is under 1 MB gzipped, and has its licences", (t) => {
  const code = readdirSync(join(scratch, MOVED)).filter((name) => /\.(wasm|js)$/.test(name));
  const size = code.reduce((sum, name) => sum + gzipSync(readFileSync(join(scratch, MOVED, name))).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(code.includes("player.wasm") && size < 1_000_000, `${code} take ${size} bytes`);
  for (const name of ["sdl3", "emscripten"]) assert.ok(existsSync(join(scratch, MOVED, `licences/${name}.txt`)));
});

test("the dungeon ends at the hash that `tenet run` gives", async () => {
  const page = await newTab();
  await page.goto(`${address}${encodeURIComponent(MOVED)}/index.html?headless&ticks=600&hash&utm_source=jam`);
  await page.says(tenet("run", DUNGEON, "--headless", "--ticks", "600", "--hash").trim().split("\n").pop());
  await reaches(page, "ended");
  assert.equal(await page.locator("body").getAttribute("data-status"), "0");
});

test("the dungeon goes from its title to a save, and continues in another tab with its options", async () => {
  // Nothing hears what a menu takes, so each key is given some frames.
  const press = async (page, ...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await page.evaluate("(async () => { for (let n = 0; n < 4; n++) await new Promise(requestAnimationFrame); })()");
    }
  };
  const open = async (page) => {
    await page.setViewportSize({ width: 320, height: 192 });
    await page.goto(`${address}witnessed/index.html`);
    await page.says("title true");
    return page;
  };
  tenet("export", DUNGEON, WITNESS, "--for", "web", "-o", "witnessed");
  const first = await open(await newTab());
  await first.answers("Enter", "title false");
  await first.answers("Escape", "paused true");
  await press(first, "ArrowDown", "ArrowDown", "Enter", "ArrowLeft", "Escape", "ArrowUp", "Enter");
  await first.says("notice Saved");
  await first.close();
  const second = await open(await newTab(first.context()));
  await second.answers("Enter", "continued");
  assert.match(await second.evaluate(`localStorage["/saves/tenet/dungeon/settings.txt"]`), /^music [1-9]\d\n/);
});

test("a title stays text, progress shows, and each failure to start is named", async () => {
  const page = await newTab();
  const held = new Promise((resolve) => page.route("**/game.data?*", resolve));
  await page.goto(`${address}probe/index.html`);
  assert.equal(await page.title(), TITLE);
  assert.equal(await page.getByRole("heading").textContent(), TITLE);
  await page.waitForFunction(`progress.position > 0 && progress.position < 1`);
  await (await held).fulfill({ body: "cut short" });
  await page.getByText("game.data has 9 bytes").waitFor();
  await page.route("**/game.data?*", (route) => route.fulfill({ status: 404 }));
  await page.reload();
  await page.getByText("answered 404 for game.data").waitFor();
  await page.unrouteAll();
  await page.goto(`${address}probe/index.html?ticks=many`);
  await page.getByText("--ticks takes a whole number").waitFor();
});

test("a save and the profile outlast the tab, and a deleted save does not", async () => {
  const first = await playProbe(await newTab());
  await first.answers("Space", "jumps 1");
  await first.answers("s", "saved");
  await first.answers("Space", "jumps 2");
  await first.close({ runBeforeUnload: true });
  const second = await playProbe(await newTab(first.context()));
  await second.answers("i", "best 2, saves: slot=The gate");
  await second.answers("l", "saved"); // the loaded game sees its own slot for the first time
  await second.answers("Space", "jumps 2");
  await second.answers("d", "deleted");
  await second.answers("i", "best 2, saves: ");
  await second.keyboard.press("q");
  await second.getByRole("button", { name: "Start again" }).press("Space");
  await second.says("started");
});

for (const [trouble, cause] of Object.entries({
  refused: `Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })`,
  full: `for (let size = 1 << 23, n = 0; size; ) try { localStorage[n++] = "x".repeat(size); } catch { size >>= 1; }`,
})) {
  test(`with storage ${trouble}, the game plays and hears that its save failed`, async () => {
    const page = await newTab();
    await page.addInitScript(cause);
    await playProbe(page);
    await page.answers("s", "save failed");
    await page.answers("l", "load failed");
    await page.answers("Space", "jumps 1");
  });
}

test("in another site's frame it fills the frame, and keys do not scroll", async (t) => {
  const host = createServer(serve);
  t.after(() => host.close());
  const page = await newTab();
  await page.goto(`${await listen(host)}host.html`);
  await page.says("started");
  const frame = page.frames()[1];
  assert.deepEqual(await canvasSize(frame), [500, 300]);
  await page.mouse.click(100, 100);
  await page.says("jumps 1");
  for (const key of ["ArrowDown", "PageDown"]) await page.keyboard.press(key);
  await page.answers("Space", "jumps 2");
  await page.locator("iframe").evaluate((element) => (element.width = 700));
  await frame.waitForFunction("canvas.width === 700");
  assert.equal(await page.evaluate("scrollY"), 0);
});

test("a quick key brings full screen, where it draws at the size that the screen has now", async () => {
  const page = await playProbe(await newTab());
  await page.setViewportSize({ width: 300, height: 500 });
  // The key is down and up again between two frames.
  await page.evaluate(`new Promise((held) => {
    window.ownRequest = requestAnimationFrame;
    requestAnimationFrame = (frame) => held(void (window.nextFrame = frame));
  })`);
  await page.keyboard.press("F11");
  await page.evaluate("requestAnimationFrame = ownRequest; nextFrame()");
  await page.waitForFunction("document.fullscreenElement");
  await page.answers("Space", "jumps 1");
  const drawn = "String(canvas.getContext('webgl').getParameter(WebGLRenderingContext.VIEWPORT))";
  assert.equal(await page.evaluate(drawn), "0,166,300,169"); // 16 by 9, in the middle
});

test("it takes a touch and a gamepad, and sounds after them", async () => {
  const page = await newTab();
  await page.addInitScript(`{
    const make = AudioContext.prototype.createScriptProcessor;
    AudioContext.prototype.createScriptProcessor = function (...how) {
      this.suspend(); // as a browser does that has seen no click
      const node = make.apply(this, how);
      const ear = this.createAnalyser();
      node.connect(ear);
      window.isHeard = (wave = new Float32Array(256)) => (ear.getFloatTimeDomainData(wave), wave.some(Boolean));
      return node;
    };
    window.pads = [];
    navigator.getGamepads = () => pads;
  }`);
  await playProbe(page);
  await page.touchscreen.tap(100, 100);
  await page.says("jumps 1");
  await page.waitForFunction("isHeard()");
  await page.evaluate(`(async () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const gamepad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 1, axes: [0, 0, 0, 0] };
    pads[0] = Object.assign(gamepad, { buttons });
    dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad }));
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    buttons[0] = { pressed: true, value: 1 };
    gamepad.timestamp++;
  })()`);
  await page.says("jumps 2");
});

test("an error gives a log, and a recording that meets it again on the desktop", async () => {
  const page = await playProbe(await newTab());
  await page.answers("Space", "jumps 1");
  await page.keyboard.press("f");
  for (const name of ["error.log", "error.rec"]) {
    const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
    await file.saveAs(join(scratch, name));
    assert.ok(await page.evaluate(`localStorage["/saves/tenet/probe/${name}"]`));
  }
  assert.match(readFileSync(join(scratch, "error.log"), "utf8"), /tick \d+: .*fell after 1 jumps/);
  const words = ["run", "source", "--headless", "--replay", "error.rec"];
  const replay = spawnSync(process.env.TENET, words, { cwd: scratch });
  assert.match(replay.stderr.toString(), /fell after 1 jumps/);
  assert.doesNotMatch(replay.stderr.toString(), /differ|diverge/);
  await page.answers("Space", "jumps 2");
});
