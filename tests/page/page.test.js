// The inspector's page in Chromium, against a real game on the loopback address. $TENET is the command.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const HOSTILE_NAME = "<img src=x onerror=alert(1)>";
const CROWD = 100_000;

const scratch = mkdtempSync(join(tmpdir(), "tenet-page-"));
const level = join(scratch, "game/content/cave.yaml");
const games = [];
const surprises = [];
let browser, page, address;

async function serve(...flags) {
  const game = spawn(process.env.TENET, ["run", "--inspect", "0", ...flags], { cwd: scratch });
  games.push(game);
  let said = "";
  return new Promise((resolve, reject) => {
    game.on("exit", () => reject(new Error(`the game ended: ${said}`)));
    game.stderr.on("data", (bytes) => {
      const found = /^inspector: (\S+)\n/m.exec((said += bytes));
      if (found) resolve(found[1]);
    });
  });
}

const press = (name) => page.getByRole("button", { name, exact: true }).click();
const follow = (name) => page.getByRole("link", { name }).first().click();
const appears = (text) => page.getByText(text).first().waitFor();
const game = async () => (await fetch(`${address}api/game`)).json();

async function setField(path, value) {
  await page.getByLabel(path).fill(value);
  await page.getByLabel(path).press("Enter");
}

async function statusOf(url, headers) {
  const [response] = await once(request(url, { headers }).end(), "response");
  response.resume();
  return response.statusCode;
}

before(async () => {
  cpSync(new URL("game", import.meta.url), join(scratch, "game"), { recursive: true });
  address = await serve("game", "--headless", "--watch");
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  page = await browser.newPage();
  page.on("dialog", (dialog) => surprises.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("request", (sent) => sent.url().startsWith("http://127.0.0.1:") || surprises.push(sent.url()));
  await page.goto(address);
});

after(async () => {
  await browser?.close();
  for (const each of games) each.kill();
  rmSync(scratch, { recursive: true });
});

test("an agent's scores follow an edit of a live field, and its undo", async () => {
  await follow("first_bat");
  await page.getByRole("row", { name: "roost wins 0 1.5 always courage = 0.75" }).waitFor();
  await setField("Nerve.value", "0.1");
  await page.getByRole("row", { name: "flee wins 0 3 courage < 0.25 courage = 0.1" }).waitFor();
  await page.locator(".graph .current", { hasText: "flee" }).waitFor();
  await press("Undo");
  await appears("In roost");
  assert.equal(await page.getByLabel("Nerve.value").inputValue(), "0.75");
});

test("a bad value gets the bake's message, and changes nothing", async () => {
  await setField("Nerve.value", "7");
  await appears("Nerve.value must be at most 1, not 7");
  assert.equal((await game()).unwritten, false);
});

test("a value leads to the line that wrote it", async () => {
  await page.getByRole("link", { name: "bat", exact: true }).click();
  await page.getByRole("region", { name: "Nerve" }).getByRole("button", { name: "game/content/cave.yaml:17" }).click();
  assert.equal(await page.locator("dialog[open] [aria-current]").textContent(), "    Nerve: {value: 0.75}");
  await press("Close");
});

test("the timeline pauses, steps and rewinds", async () => {
  await press("Pause");
  await page.getByRole("button", { name: "Play" }).waitFor();
  const { tick } = await game();
  await press("Step");
  await page.getByText(`tick ${tick + 1}`, { exact: true }).waitFor();
  await press("Back");
  await page.getByText(`tick ${tick}`, { exact: true }).waitFor();
  const rewound = page.waitForResponse((response) => response.request().postData()?.startsWith("rewind"));
  await page.getByLabel("Rewind to tick").fill(String(tick - 5));
  await rewound;
  assert.equal((await game()).tick, tick - 5);
});

test("the schedule shows each system's time", async () => {
  await follow("Schedule");
  await page.locator(".system", { hasText: /Decision\d.* [µm]s/ }).waitFor();
});

test("content's text is shown as text", async () => {
  await follow("Entities");
  await follow("<b>sign</b>");
  assert.equal(await page.getByLabel("Note.text").inputValue(), "<script>alert(2)</script>");
  await page.locator("article").getByRole("link", { name: HOSTILE_NAME }).click();
  await page.getByRole("heading", { name: HOSTILE_NAME }).waitFor();
  assert.equal(await page.locator("main img, main script, main b").count(), 0);
});

test("an error is listed, and leads to its line", async () => {
  writeFileSync(level, readFileSync(level, "utf8").replace("value: 0.75", "valeu: 0.75"));
  await follow("Errors");
  await appears("Nerve has no field 'valeu'");
  await press("game/content/cave.yaml:17");
  assert.equal(await page.locator("dialog[open] [aria-current]").textContent(), "    Nerve: {valeu: 0.75}");
});

test("a request without the token, or from elsewhere, is refused", async () => {
  assert.equal(await statusOf(address, {}), 200);
  assert.equal(await statusOf(new URL("/api/game", address), {}), 403);
  assert.equal(await statusOf(address, { Host: "elsewhere.invalid" }), 403);
  assert.equal(await statusOf(address, { Origin: "http://elsewhere.invalid" }), 403);
});

test("a crowd is searched and paged", async () => {
  const placements = Array.from({ length: CROWD }, (_, index) => `    ant_${index}: {$being: ant}\n`);
  writeFileSync(join(scratch, "crowd.yaml"), `beings: {ant: {Legs: {n: 6}}}\nscenes:\n  hill:\n${placements.join("")}`);
  await page.goto(await serve("crowd.yaml", "--console"));
  await appears("1 to 50 of 100,000");
  await press("Next page");
  await appears("51 to 100 of 100,000");
  assert.equal(await page.getByRole("listitem").count(), 50);
  await page.getByLabel("Search entities").fill("ANT_9999");
  await appears("1 to 11 of 11");
});

test("nothing ran or was fetched that should not have been", () => {
  assert.deepEqual(surprises, []);
});
