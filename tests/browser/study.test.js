// Reading a battle, writing about it, finding and comparing things in it, and taking it all away.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { after, test } from "node:test";
import { Player, counter, launch, seated, send } from "./player.js";

const browser = await launch();
after(() => browser.close());

const WORDS = "Miller <b>breaks</b> & runs <script>alert(1)</script>";
const at = async (page) => Number((await page.locator(".count").innerText()).split(" ")[0]);

/** The numbers of the events that a search lists. */
async function found(player, query) {
  const { page } = player;
  await player.tab("Log");
  await page.getByLabel("Find events").fill(query);
  await page.waitForFunction(() => !document.querySelector("[aria-busy]"));
  return page.locator(".log [data-event]").evaluateAll((all) => all.map((each) => Number(each.dataset.event)));
}

async function opened(t, replay) {
  const player = new Player(t);
  await player.sit(browser, player.json("import", replay).games[0].game);
  return player;
}

test("a reader follows a battle by its chapters, plays a what-if against the bot, annotates, and exports it all", async (t) => {
  const reader = new Player(t);
  const page = await reader.sit(browser);
  const battle = page.getByRole("button", { name: /the fall of Prentiss's camps/ });
  await battle.scrollIntoViewIfNeeded();
  assert.ok(await page.locator(".battle img").evaluateAll(async (all) => (await Promise.all(all.map((each) => each.decode()))).length === 7));
  await battle.click();
  await page.locator(".story", { hasText: "A model-made reconstruction on a stand-in map" }).waitFor();
  assert.deepEqual(await page.locator(".story h2").allInnerTexts(), ["Before the camps", "Through the tents", "Nine o'clock"]);
  await reader.press("Chapter: Nine o'clock");
  await page.locator(".story [aria-current]", { hasText: "The surprise is over" }).waitFor();
  assert.match(await page.locator(".when").innerText(), /^9 AM/);
  assert.deepEqual(await page.locator(".course .turn").allInnerTexts(), ["8 AM", "8:30 AM", "9 AM"]);
  await page.locator(".course polygon").waitFor();
  await page.locator(".course .decisive").first().waitFor();
  const marked = await page.locator(".course .decisive").evaluateAll((all) => all.map(({ title }) => Number(title.split(" ").at(-1))));
  assert.deepEqual(marked, reader.json("audit").luck.mattered_most);

  await reader.press("Before the camps");
  await reader.press("Read on ›");
  await page.locator(".story [aria-current]", { hasText: "Shaver strikes Peabody's right" }).waitFor();
  await reader.press("What if Gladden's first attack had got through?");
  await page.locator(".story", { hasText: "The 18th Missouri's volley misses" }).waitFor();
  const before = reader.log().length;
  await reader.press("Play against the bot…");
  await page.getByLabel("I play").selectOption("confederate");
  await page.locator("dialog").getByRole("button", { name: "Play" }).click();
  await page.locator(".play-bar .done").first().click();
  await reader.settle();
  assert.ok(reader.log().length > before);
  assert.equal(reader.json("status").bot.side, "confederate");

  await reader.tab("Story");
  await reader.press("Annotate");
  await page.getByLabel(/Your words on event/).fill(WORDS);
  const ends = ["26 AL", "Munch"];
  for (const id of ends) await reader.clickOnMap(counter(id));
  await reader.press("Mark");
  await reader.clickOnMap(counter("26 AL"));
  await reader.press("Keep it");
  const { annotations } = reader.json("annotate");
  const { branch, arrows, places } = annotations.find(({ text }) => text === WORDS);
  assert.deepEqual([branch, arrows, places], ["gladden-breaks-in", [ends.map((id) => reader.piece(id).at)], [reader.piece("26 AL").at]]);
  assert.equal(await page.locator(".drawn > *").count(), 2);

  const picture = readFileSync(await reader.download("Save this view as a picture"));
  const green = await page.evaluate(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.width, image.height);
    return data.filter((red, rank) => rank % 4 === 0 && red < 45 && data[rank + 1] > 100 && data[rank + 1] < 130 && data[rank + 2] < 80).length;
  }, picture.toString("base64"));
  assert.ok(green > 1000, `the picture has ${green} pixels of the annotation's green`);

  await reader.tab("Game");
  await page.getByText("Export", { exact: true }).click();
  const report = await reader.download("Report");
  await reader.press("Back to the real game");
  reader.run("switch", "gladden-breaks-in");
  reader.run("bot", "--stop");
  const replay = await reader.download("Replay page");
  await page.goto(pathToFileURL(report).href);
  await page.getByText(WORDS).waitFor();
  assert.ok((await page.locator("figure").count()) >= 1);
  assert.equal(await page.locator("script, p b").count(), 0);
  await page.goto(pathToFileURL(replay).href);
  await reader.press("Before the camps");
  await reader.press("What if Gladden's first attack had got through?");
  await page.locator(".story").getByText(WORDS).click();
  assert.equal(await page.locator(".drawn > *").count(), 2);
});

test("a search finds a unit by any name on its counter, with only what concerns it, and draws its path", async (t) => {
  const shiloh = await opened(t, "shiloh-16.2-history");
  const log = shiloh.log();
  const of = (id) => log.filter(({ notes, text, routine }) => !routine && (notes.some(({ pieces }) => pieces.includes(id)) || text.includes(id))).map(({ n }) => n);
  assert.deepEqual(await found(shiloh, "3 ms btn"), of("3 MS"));
  assert.deepEqual(await found(shiloh, "5 TN"), []);
  assert.deepEqual(await found(shiloh, "55th TN"), of("55 TN"));
  const shot = log.find(({ text }) => text === "fire Munch at 2918").n;
  assert.ok((await found(shiloh, "Munch 2918")).includes(shot));
  assert.ok((await found(shiloh, "Spain Field")).includes(log.find(({ text }) => text.includes("Defensive Fire by 18 MO")).n));
  assert.ok((await found(shiloh, "137")).includes(137));
  await found(shiloh, "25 MO");
  await shiloh.press("Path of 25 MO");
  const moves = log.filter(({ text }) => /^(move|retreat) 25 MO to/.test(text)).length;
  assert.equal(await shiloh.page.locator(".path .stop").count(), moves);

  const river = await opened(t, "stones-river-6.1-history");
  const kirk = river.json("show").pieces.find(({ name }) => name.includes("Kirk")).id;
  const hers = await found(river, "Kirk");
  assert.ok(river.log().every(({ n, notes }) => hers.includes(n) || !notes.some(({ pieces }) => pieces.includes(kirk))) && hers.length > 0);

  const guns = await opened(t, "guns-of-gettysburg-history");
  const gamble = guns.json("show", "--at", "5").pieces.find(({ name }) => name?.includes("Gamble")).id;
  const his = await found(guns, "Gamble");
  assert.ok(guns.log().every(({ n, notes }) => his.includes(n) || !notes.some(({ pieces }) => pieces.includes(gamble))) && his.length > 1);

  const pickett = await opened(t, "picketts-charge-history");
  await found(pickett, "Cushing");
  const count = Number((await pickett.page.locator(".column [role=status]").innerText()).split(" ")[0]);
  assert.equal(count, pickett.log().filter((entry) => JSON.stringify(entry).includes("Cushing")).length);
  const notes = await pickett.page.locator(".log .note").allInnerTexts();
  assert.ok(notes.length > 0 && notes.filter((note) => note.includes("Cushing")).length > notes.length / 2);
});

test("a reload keeps the place, the list opens the real game, and a roll can be changed from the step after it", async (t) => {
  const [player] = seated(t, "trust");
  player.run("do", "roll 2d6");
  send(player);
  player.run("do", "place Guns at 0101");
  const log = player.log();
  const hidden = log.find(({ routine }, n) => routine && log[n - 1]?.kind === "roll");
  const page = await player.sit(browser, "blank");
  await page.getByLabel("Event", { exact: true }).fill(String(hidden.n));
  await page.reload();
  await page.locator(".screen").waitFor();
  assert.equal(await at(page), hidden.n);

  const name = "What if the Union had had rather more of a say";
  await player.press("Branch from here");
  await page.getByLabel("Another outcome").waitFor();
  await page.getByLabel("Name", { exact: true }).fill(name);
  await player.press("Branch");
  await page.getByText(`What if: ${name}`).first().waitFor();
  await page.reload();
  await page.getByText(`What if: ${name}`).first().waitFor();
  await page.getByText("‹ My games").click();
  await page.locator("a.game").click();
  await page.locator(".screen:not(.what-if)").waitFor();
  assert.equal(await at(page), log.length - 1);
});

test("two lines are compared at the same moment on two maps, in the exported page as on the board", async (t) => {
  const player = new Player(t);
  player.run("import", "shiloh-example", "--name", "game");
  player.run("branch", "boxcars", "--at", "5", "--force", "6 6");
  for (const faces of ["6 6", "6"]) player.run("do", `rolled ${faces}`);
  player.run("branch", "further");
  player.run("auto", "--seed", "1", "--orders", "2");
  const end = player.log().length - 1;
  player.run("branch", "miss", "--at", "main@5", "--force", "1 1");
  player.run("export", "-o", "game.html");
  const page = await player.sit(browser, "game");
  for (const address of [page.url(), pathToFileURL(player.path("game.html")).href]) {
    await page.goto(address);
    for (const [other, place] of [["main", "in 3118"], ["miss", "in 3018"]]) {
      await player.tab("Branches");
      await page.getByLabel("This", { exact: true }).selectOption(other);
      await page.getByLabel("With", { exact: true }).selectOption("boxcars");
      await player.button("Compare").click();
      assert.match(await page.locator("dialog tbody tr").first().innerText(), new RegExp(`^52 TN\\s+${place}.*off the board`));
      assert.ok((await page.locator("dialog tbody tr").count()) < 10);
      const counts = await page.locator(".pair figure").evaluateAll((all) => all.map((each) => each.querySelectorAll('.ready[data-piece="52 TN"]').length));
      assert.deepEqual(counts, [1, 0]);
      await player.press("Close");
    }
    await page.getByRole("button", { name: /^further/ }).click();
    await page.getByText("What if: further").waitFor();
    assert.equal(await at(page), end);
  }
});
