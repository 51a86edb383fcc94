// One player at the board: the exported page, the keyboard, a phone, forms, and a scan.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, Player, launch } from "./player.js";

const browser = await launch();
after(() => browser.close());

const counters = (page) => page.locator(".counter").evaluateAll((all) => all.map((each) => `${each.dataset.piece} ${each.style.transform} ${each.textContent}`).sort());

test("the exported page of shiloh-example opens from disk, and asks no host for anything", async (t) => {
  const reader = new Player(t);
  reader.run("import", "shiloh-example");
  const log = reader.log();
  const shot = log.find(({ kind, faces }) => kind === "roll" && faces.join() === "4,4");
  reader.run("branch", "sixes", "--at", String(shot.n), "--force", "6 6");
  reader.run("export", "-o", "game.html");
  const page = await reader.browse(browser);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const url = pathToFileURL(reader.path("game.html")).href;
  await page.goto(url);
  await page.locator(".counter").first().waitFor();
  assert.match(await page.locator("footer").innerText(), /The proof is adjutant verify/);

  const opening = await counters(page);
  await reader.button("Latest event").click();
  assert.notDeepEqual(await counters(page), opening);
  assert.equal((await counters(page)).length, reader.json("show", "--at", "main").pieces.filter(({ at }) => at).length);
  await reader.button("First event").click();
  assert.deepEqual(await counters(page), opening);

  await reader.tab("Log");
  await page.getByLabel("Find events").fill("munch");
  await page.getByLabel("Dice and chits only").check();
  await page.locator(`.log [data-event="${shot.n}"] .dice`).click();
  assert.match(await page.locator(".audit").innerText(), /^Nobody can tell whether this roll is honest[^]*Rolled 4 4/);
  await reader.button("Close").click();
  await reader.tab("Dice");
  const { counts } = reader.json("audit").dice.all;
  await page.getByRole("img", { name: `Counts of each face: ${counts.join(", ")}` }).waitFor();
  await reader.tab("Branches");
  await page.locator(".tree .choice", { hasText: "sixes" }).click();
  await reader.button("Latest event").click();
  await reader.button("Compare").click();
  assert.match(await page.getByRole("dialog").innerText(), /rolled 4 4.*\s+.*rolled 6 6/);
  assert.deepEqual(requests.filter((request) => !request.startsWith("data:")), [url]);
});

test("an order is given and undone by keyboard at a phone's width, and a refusal names its rule", async (t) => {
  const player = new Player(t);
  player.run("import", "shiloh-example");
  const { n } = player.log().find(({ text }) => text.startsWith("fire Munch"));
  player.run("branch", "trial", "--at", String(n - 1), "--seed", "1");
  const page = await player.sit(browser, "shiloh-example", PHONE);
  const press = async (wanted) => {
    for (let step = 0; !wanted.test(await page.evaluate(() => (document.activeElement.matches("button, summary") ? document.activeElement.textContent : ""))); step++) {
      assert.ok(step < 60, `Tab does not reach ${wanted}`);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
    await player.settle();
  };
  const at = () => player.json("show").pieces.find(({ id }) => id === "Munch").at;
  const home = at();
  await press(/^Munch$/);
  await press(/^Move \(/);
  await page.getByRole("button", { name: /^Move Munch/ }).first().waitFor();
  await press(/^Move Munch/);
  assert.notEqual(at(), home);
  await press(/^Undo$/);
  assert.equal(at(), home);

  await page.getByText("Type an order").click();
  await page.getByLabel("Order", { exact: true }).fill("fire Gage at 2618");
  await page.keyboard.press("Enter");
  const said = await page.getByRole("alert").locator("strong").innerText();
  assert.throws(() => player.run("do", "fire Gage at 2618"), ({ stderr }) => stderr.toLowerCase().includes(said.toLowerCase()));
  for (const tab of ["Play", "Log", "Forces", "Dice", "Branches", "Game"]) {
    await player.tab(tab);
    if (tab === "Dice") await page.getByRole("img", { name: /^Counts of each face/ }).first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width, tab);
  }
});

test("markup in a piece's name is shown on its counter", async (t) => {
  const player = new Player(t);
  player.run("new", "shiloh-16.1", "--solo", "--rules", "tabletop", "--name", "table");
  const piece = player.json("show").pieces.find(({ at }) => at);
  const page = await player.sit(browser, "table");
  player.run("do", `place <image/> at ${piece.at}`);
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await page.locator(".counter text", { hasText: "<image/>" }).waitFor();
  assert.equal(await page.locator(".world image").count(), 0);
});

test("a scan is laid under the grid by three marks, and kept in the home", async (t) => {
  const player = new Player(t);
  player.run("new", "shiloh-16.2", "--solo", "--name", "game");
  const page = await player.sit(browser, "game");
  // The scan is a picture of the board itself, so it must come to lie exactly where it was taken.
  await player.button("Show the whole map").click();
  const frame = await page.locator(".frame").boundingBox();
  await page.locator(".frame").screenshot({ path: player.path("scan.png") });
  const alone = player.json("show").pieces.filter(({ at }, _, all) => at && all.filter((each) => each.at === at).length === 1);
  const marks = await Promise.all(alone.map(async ({ id, at }) => {
    const box = await page.locator(`[data-piece="${id}"] .body`).boundingBox();
    return { at, x: box.x + box.width / 2 - frame.x, y: box.y + box.height / 2 - frame.y };
  }));
  const farthest = (measure) => marks.reduce((a, b) => (measure(a) > measure(b) ? a : b));
  await player.tab("Game");
  await page.getByText("My own map").click();
  await player.upload("Choose a picture…", player.path("scan.png"));
  await player.button("Lay it under the grid").click();
  assert.match(await page.locator("dialog .refusal strong").innerText(), /do not fix the picture/);
  for (const { at, x, y } of [farthest((mark) => -mark.x), farthest((mark) => mark.x), farthest((mark) => mark.y), farthest((mark) => -mark.y)]) {
    const picture = await page.getByAltText("Your scan").boundingBox();
    await page.mouse.click(picture.x + (x * picture.width) / frame.width, picture.y + (y * picture.height) / frame.height);
    await page.keyboard.type(at);
  }
  await player.button("Lay it under the grid").click();
  await page.locator(".scan").waitFor();
  await page.reload();
  await player.button("Show the whole map").click();
  await page.locator(".scan").evaluate((picture) => picture.decode());
  const laid = await page.locator(".scan").boundingBox();
  for (const side of ["x", "y", "width", "height"]) assert.ok(Math.abs(laid[side] - frame[side]) < 12, `${side}: ${laid[side]}, not ${frame[side]}`);
});
