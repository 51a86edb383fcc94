// A VASSAL module on the board: a game by mail that starts from one, and a built-in game in its pictures.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { after, test } from "node:test";
import { Player, counter, launch, solo } from "./player.js";
import { hexes, layer, map, mask, png, saveModule, slot, stack, tag } from "./vmod.js";

const browser = await launch();
after(() => browser.close());

const CARDS = ["Ambush", "Feint", "Rally", "Storm", "Thaw", "Vigil"];
const SPY = '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60"><script>fetch("/spy")</script><image href="/spy"/><rect width="60" height="60" fill="teal"/></svg>';

/** Each picture has a width of its own, by which a test knows it. Hex 0303 is at 170,190 and 0504 at 290,260. */
function skirmish(path) {
  const cards = CARDS.map((name) => slot(name, `art-of-${name}.png`, mask("back.png")));
  return saveModule(path, {
    name: "Skirmish",
    sides: ["Red", "Blue", "Green"],
    components: [
      map("map.png", hexes("x0='50' y0='50' dx='60' dy='70'"),
        stack(170, 190, slot("Foot", "", layer("Step", "foot.png,foot-back.png"))),
        stack(410, 190, slot("Horse", "horse.png", layer("Hits", ",one.png,two.png", ",one,two"))),
        stack(530, 330, slot("Spy", "spy.svg")),
        stack(650, 330, slot("Ghost", "lost.png")),
        tag("DrawPile", "name='Events' x='900' y='700' faceDown='Always'", cards)),
      tag("PieceWindow", "", tag("ListWidget", "entryName='Markers'", slot("Smoke", "smoke.png"))),
      tag("DiceButton", "name='Fire' nDice='2' nSides='6'"),
      "<org.example.Weather/>",
    ],
    pictures: {
      "map.png": png(1000, 800, [200, 220, 160]),
      "spy.svg": SPY,
      ...Object.fromEntries(["foot", "foot-back", "horse", "one", "two", "smoke", "back"].map((name, at) => [`${name}.png`, png(57 + at, 58, [200, 30 * at, 40])])),
      ...Object.fromEntries(CARDS.map((name, at) => [`art-of-${name}.png`, png(100 + at, 140, [40, 40 * at, 200])])),
    },
  });
}

/** The widths of the pictures in what a selector finds, once the browser has shown that it can draw them. */
function widths(page, selector) {
  return page.locator(`${selector} image`).evaluateAll((all) => Promise.all(all.map(async (each) => {
    const picture = Object.assign(new Image(), { src: each.getAttribute("href") });
    await picture.decode();
    return picture.naturalWidth;
  })));
}

/** Where a pixel of the module's map is on the screen. */
function pixel(page, x, y) {
  return page.locator(".sheet-of-map image").first().evaluate((image, at) => {
    const point = new DOMPoint(...at).matrixTransform(image.getScreenCTM());
    return { x: point.x, y: point.y };
  }, [x, y]);
}

async function carry(from, to) {
  await to.receive(await from.download("Download the file"));
  if (await to.button("Skip to the present").isVisible()) await to.press("Skip to the present");
}

test("two homes play from a module by mail, one of them without it, and no hidden card gets across", async (t) => {
  const [ann, ben] = [new Player(t), new Player(t)];
  const [page, bens] = [await ann.sit(browser), await ben.sit(browser)];
  const [asked, sentToBen] = [[], []];
  page.on("request", (request) => asked.push(request.url()));
  bens.on("response", (reply) => sentToBen.push(reply.text().catch(() => "")));

  await ann.drop(skirmish(ann.path("skirmish.vmod")));
  await page.getByText("What only VASSAL can do").click();
  assert.match(await page.locator("dialog details ul").innerText(), /Weather[^]*lost\.png/);
  await page.getByLabel("Second side").selectOption("Green");
  await page.getByLabel("Your name").fill("Ann");
  await ann.button("Start").click();
  await page.locator(".screen").waitFor();
  assert.deepEqual(await widths(page, ".sheet-of-map"), [1000]);
  assert.deepEqual(await widths(page, '[data-piece="Spy"]'), [60]);
  assert.equal(await page.locator('[data-piece="Ghost"] text').first().textContent(), "Ghost");

  await ben.upload("Open a file…", await ann.download("Download the file"));
  await bens.getByLabel("Your name").fill("Ben");
  await ben.button("Join").click();
  await bens.getByText("The counters are drawn, for want of the module").click();
  assert.match(await bens.locator(".play details.card").first().innerText(), /Skirmish \(version 1\.0\)/);
  await carry(ben, ann);

  await ann.drag(counter("Foot"), await pixel(page, 299, 249));
  assert.deepEqual([ann.piece("Foot").at, ann.piece("Foot").centre], ["0504", { x: 290, y: 260 }]);
  await page.locator(counter("Foot")).click({ button: "right" });
  await page.locator(".popup").getByRole("button", { name: /^Flip/ }).click();
  await ann.settle();
  assert.deepEqual(await widths(page, '[data-piece="Foot"]'), [58]);
  await page.locator(counter("Horse")).click({ button: "right" });
  await page.locator(".popup").getByLabel("Hits").selectOption("two");
  await page.locator('[data-piece="Horse"] image').nth(1).waitFor();
  assert.deepEqual(await widths(page, '[data-piece="Horse"]'), [59, 61]);
  await page.locator('[data-token="Smoke"] .face').scrollIntoViewIfNeeded();
  await ann.drag('[data-token="Smoke"]', await pixel(page, 165, 195));
  const smoke = ann.json("show").pieces.find(({ name }) => name === "Smoke");
  assert.equal(smoke.at, "0303");

  await ann.press("Deal from Events…");
  await page.getByLabel("How many").fill("2");
  await page.locator("form.card .primary").click();
  await ann.settle();
  for (const [from, to] of [[ann, ben], [ben, ann]]) await carry(from, to);
  await page.locator(".playing-card .face").nth(1).waitFor();
  const hers = await page.locator(".playing-card b").allInnerTexts();
  assert.deepEqual(await widths(page, ".playing-card"), hers.map((name) => 100 + CARDS.indexOf(name)));
  await ann.give("roll Fire");
  for (const [from, to] of [[ann, ben], [ben, ann]]) await carry(from, to);
  await ann.press("Pass to Green");
  await carry(ann, ben);

  const his = await bens.locator(".playing-card b").allInnerTexts();
  assert.equal(new Set([...hers, ...his]).size, 4);
  await ben.drag(counter("Horse"), counter(smoke.id));
  await ben.press("Pass to Red");
  await carry(ben, ann);
  assert.equal(ann.piece("Horse").at, "0303");
  assert.equal(ann.log().filter(({ kind }) => kind === "roll").length, 1);

  // Ben has the deck's public list, so a card's name alone proves nothing: it must not be tied to a hand.
  assert.equal(await bens.locator("image").count(), 0);
  const heard = (await Promise.all(sentToBen)).join("") + ben.run("--json", "log") + ben.run("--json", "show");
  for (const card of hers) assert.ok(!heard.includes(`: ${card}`) && !heard.includes(`"name":"${card}"`), card);
  assert.doesNotMatch(heard, /art-of|\.png/);
  // Ann's page was told of no picture of a card but her own two.
  const shown = await Promise.all([...new Set(asked.filter((url) => url.includes("/picture/")))].map(async (url) => Buffer.from(await (await fetch(url)).arrayBuffer())));
  const cards = shown.filter((bytes) => bytes[1] === 0x50 && bytes.readUInt32BE(20) === 140).map((bytes) => CARDS[bytes.readUInt32BE(16) - 100]);
  assert.deepEqual(cards.sort(), hers.toSorted());
  assert.ok(!asked.some((url) => url.endsWith("/spy")));
  for (const player of [ann, ben]) player.run("verify");

  await ben.drop(ann.path("skirmish.vmod"));
  await bens.locator(".playing-card .face").nth(1).waitFor();
  assert.deepEqual(await widths(bens, '[data-piece="Foot"]'), [58]);

  await ann.tab("Game");
  await page.getByText("Export", { exact: true }).click();
  await bens.goto(pathToFileURL(await ann.download("Replay page")).href);
  await bens.locator(counter("Horse")).waitFor();
  assert.equal(await bens.locator("image").count(), 0);
  await page.getByLabel("With the module's pictures").check();
  await page.goto(pathToFileURL(await ann.download("Replay page")).href);
  await ann.press("Latest event");
  assert.deepEqual((await widths(page, "symbol")).sort((a, b) => a - b), [57, 58, 59, 60, 61, 62, 1000]);
  assert.equal(await page.locator('[data-piece="Horse"] use').count(), 2);
});

test("a damaged module is refused by its own name, and nothing is stored", async (t) => {
  const ann = new Player(t);
  const page = await ann.sit(browser);
  writeFileSync(ann.path("cut short.vmod"), readFileSync(skirmish(ann.path("whole.vmod"))).subarray(0, 900));
  await ann.drop(ann.path("cut short.vmod"));
  assert.match(await page.locator(".toast.refusal").innerText(), /^Cut short\.vmod cannot be opened: it is damaged/);
  assert.ok(!existsSync(ann.path("home/modules")));
});

test("an invitation that is dropped with a module is taken too", async (t) => {
  const [ann, ben] = [new Player(t), new Player(t)];
  ann.run("new", "blank", "--as", "Ann", "--side", "union");
  ann.run("send", "-o", "invitation.adj");
  const page = await ben.sit(browser);
  await ben.drop(skirmish(ben.path("skirmish.vmod")), ann.path("invitation.adj"));
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Join", exact: true }).waitFor();
});

test("a chosen file that is no module is refused by its name", async (t) => {
  const ann = new Player(t);
  const page = await ann.sit(browser);
  writeFileSync(ann.path("map.png"), png(9, 9, [0, 0, 0]));
  await ann.upload("Open a VASSAL module…", ann.path("map.png"));
  assert.match(await page.locator(".toast.refusal").innerText(), /^map\.png is no VASSAL module/);
});

test("the program is opened with a module and a save, and then with a log alone", async (t) => {
  const ann = new Player(t);
  const page = await ann.browse(browser);
  const scout = "+/1/piece;;;;Scout/Main Map;170;190";
  writeFileSync(ann.path("turn 3.vsav"), `begin_save\x1b${scout}\x1bend_save`);
  await page.goto((await ann.start(skirmish(ann.path("Ré & co #1.vmod")), ann.path("turn 3.vsav"), "--no-open")).url);
  await ann.button("Start a game from it").click();
  assert.equal(await page.getByLabel("Set-up").locator(":checked").innerText(), "Go on from turn 3.vsav");
  await page.getByLabel("Your name").fill("Ann");
  await ann.button("Start").click();
  await page.locator(counter("Scout")).waitFor();
  assert.equal(ann.piece("Scout").at, "0303");

  // This start has another working folder than the board that runs.
  writeFileSync(ann.path("old.vlog"), "begin_save\x1bend_save\x1bLOG\tCHAT*** 2d6 = 3,4 *** <Ann>");
  await page.goto(ann.json("old.vlog", "--no-open").url);
  assert.match(await page.locator("dialog .summary").innerText(), /old\.vlog: 1 steps, 1 rolls/);
  await page.reload();
  await page.locator(".screen").waitFor();
  assert.equal(ann.json("games").games.length, 2);
});

test("a module dresses Shiloh: names match where they can, the player settles the rest, and the rules still hold", async (t) => {
  const ann = solo(t, "shiloh-16.2", "trust");
  const page = await ann.sit(browser, "game");
  const { ground } = await (await fetch(`${ann.url}api/table`, { method: "POST", body: JSON.stringify({ game: "game" }) })).json();
  // Its map is ours at three quarters of the size, and has no names.
  const onPicture = (name) => [0, 1].map((axis) => Math.round((ground.places[name][axis] - ground.bounds[axis]) * 0.75) + 40);
  const size = ground.bounds.slice(2).map((length) => Math.round(length * 0.75) + 80);
  await ann.drop(saveModule(ann.path("shiloh.vmod"), {
    name: "Shiloh",
    sides: ["USA", "CSA"],
    components: [map("map.png", ""), tag("PieceWindow", "", slot("61st IL", "a.png"), slot("Eighteenth Missouri", "b.png"))],
    pictures: { "map.png": png(...size, [200, 220, 160]), "a.png": png(75, 75, [40, 40, 200]), "b.png": png(76, 76, [40, 90, 200]) },
  }));
  await ann.button("Show its map and counters in this game").click();
  await page.getByText(/the map is still ours, and it has a counter for 1 of/).waitFor();
  await page.locator('[data-piece="61 IL"] image').waitFor();
  await ann.button("Match the counters…").click();
  await page.getByLabel("18 MO", { exact: true }).fill("Eighteenth Missouri");
  await ann.button("Keep").click();
  await page.locator('[data-piece="18 MO"] image').waitFor();
  assert.deepEqual(await widths(page, '[data-piece="18 MO"]'), [76]);

  await ann.tab("Game");
  await page.getByText("VASSAL module", { exact: true }).click();
  await ann.button("Mark the map…").click();
  for (const [at, name] of ["1713", "4028", "2527"].entries()) {
    const { x, y, width } = await page.getByAltText("Your scan").boundingBox();
    const [across, down] = onPicture(name).map((length) => (length * width) / size[0]);
    await page.mouse.click(x + across, y + down);
    await page.getByLabel(`Place ${at + 1}`).fill(name);
  }
  await ann.button("Lay it under the grid").click();
  await page.locator(".sheet-of-map").waitFor();
  const [wanted, lies] = [await pixel(page, ...onPicture(ann.piece("18 MO").at)), await ann.pointOf(counter("18 MO"))];
  assert.ok(Math.hypot(wanted.x - lies.x, wanted.y - lies.y) < 15, JSON.stringify([wanted, lies]));
  assert.throws(() => ann.run("do", "move 18 MO to 2016"), /Command failed/);
});
