// The exported page in Firefox. Playwright drives only its own build of that, so this uses Puppeteer.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { Player, WIDE, counter } from "./player.js";

const executablePath = execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], { encoding: "utf8" }).trim();
// Offline, it contacts none of its maker's services.
const browser = await puppeteer.launch({
  browser: "firefox", executablePath, args: ["--offline"], defaultViewport: WIDE, timeout: 120_000, extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
});
after(() => browser.close());

test("the exported page shows, steps, pans and audits in Firefox", async (t) => {
  const reader = new Player(t);
  reader.run("import", "shiloh-example");
  reader.run("export", "-o", "game.html");
  const shot = reader.log().find(({ faces }) => faces?.join() === "4,4");
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => reader.errors.push(error.stack));
  await page.goto(pathToFileURL(reader.path("game.html")).href);
  const find = (selector) => page.waitForSelector(selector);
  const click = async (selector) => (await find(selector)).click();
  const openTab = (name) => click(`[role="tab"]::-p-text(${name})`);
  const box = async (selector) => (await find(selector)).evaluate((element) => element.getBoundingClientRect().toJSON());
  const texts = (selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent));

  await find(".counter");
  const shown = () => page.$$eval(".counter", (all) => all.map((each) => each.dataset.piece).sort());
  const expected = (...at) => reader.json("show", ...at).pieces.filter((piece) => piece.at).map(({ id }) => id).sort();
  assert.deepEqual(await shown(), expected("--at", "0"));
  await click('[aria-label="Latest event"]');
  assert.deepEqual(await shown(), expected());
  assert.deepEqual(await texts(".count"), [`${reader.log().length - 1} / ${reader.log().length - 1}`]);
  // The styles have passed the content policy: the tabs stand beside the map.
  const [map, side] = [await box(".map"), await box("aside")];
  assert.ok(map.width > 600 && side.x >= map.right - 1);

  await openTab("Log");
  await (await find('[aria-label="Find events"]')).type("munch");
  await click(`.log [data-event="${shot.n}"] .event`);
  assert.deepEqual(await texts(".caption .die"), ["4", "4"]);
  const before = await box(counter("Munch"));
  const [x, y] = [Math.round(map.x + map.width / 2), Math.round(map.y + 60)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 40, { steps: 4 });
  await page.mouse.up();
  const moved = (await box(counter("Munch"))).y - before.y;
  assert.ok(Math.abs(moved - 40) < 3, `the map moved by ${moved}`);
  await click(".caption .dice");
  await find(".audit");
  assert.match((await texts(".audit")).join(), /Rolled 4 4/);
  await page.keyboard.press("Escape");
  await openTab("Dice");
  await find(`[aria-label="Counts of each face: ${reader.json("audit").dice.all.counts.join(", ")}"]`);
});
