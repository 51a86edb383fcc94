// What the player is told: the account of a combat, the bot's turn, a long game's history, and charts.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { Player, counter, launch, seated, send } from "./player.js";

const browser = await launch();
after(() => browser.close());

const toldEvents = (page) => page.locator(".account li").evaluateAll((all) => all.map((each) => Number(each.dataset.event)));
const storyFrom = (player, from) => player.log().filter(({ n, routine }) => n >= from && !routine);

/** Checks that the account has every event from this one on, with its dice and all that the rules said of it. */
async function assertAccount(player, from) {
  const story = storyFrom(player, from);
  await player.page.locator(`.account [data-event="${story[0].n}"]`).waitFor({ state: "attached" });
  assert.deepEqual(await toldEvents(player.page), story.map(({ n }) => n));
  assert.deepEqual(await player.page.locator(".account .die:not(.chit)").allTextContents(), story.flatMap(({ faces = [] }) => faces.map(String)));
  const text = await player.page.locator(".account").textContent();
  for (const note of story.flatMap(({ notes }) => notes)) assert.ok(text.includes(note.text), note.text);
  return story;
}

test("one account tells every volley of Fire at will, and stays until it is put away", async (t) => {
  const player = new Player(t);
  player.run("new", "picketts-charge", "--solo", "--name", "game");
  player.run("branch", "seeded", "--seed", "3");
  for (let left = 30; !player.json("options").choices.some(({ order }) => order === "fire at will"); left--) {
    assert.ok(left > 0, "no Fire Phase came");
    player.run("auto", "--seed", "1", "--orders", "1");
  }
  const page = await player.sit(browser, "game");
  const { events } = player.json("status");
  await player.press(/^Fire at will/);
  const story = await assertAccount(player, events);
  assert.ok(story.filter(({ kind }) => kind === "roll").length > 3);
  const results = story.flatMap(({ notes }) => notes).filter(({ effect }) => effect !== null);
  assert.ok(results.length > 0);
  for (const { text } of results) assert.ok((await page.locator(".outcome").textContent()).includes(text), text);
  assert.ok((await page.locator(".trail polyline:not(.casing)").count()) > 3);
  assert.ok((await page.locator(".results text").count()) > 0);

  const labels = await page.locator(".results text").evaluateAll((all) => all.map((each) => (({ x, y, width }) => ({ x, y, width }))(each.getBBox())));
  for (const [at, one] of labels.entries()) {
    for (const other of labels.slice(at + 1)) assert.ok(Math.abs(one.y - other.y) > 25 || one.x > other.x + other.width || other.x > one.x + one.width, "two labels overlap");
  }
  const [map, account] = await Promise.all([".map", ".account"].map((each) => page.locator(each).boundingBox()));
  assert.ok(account.x >= map.x + map.width, "the account covers none of the map");

  // The whole of it can be reached by the wheel.
  const body = await player.pointOf(".account-body");
  await page.mouse.move(body.x, body.y);
  await page.mouse.wheel(0, 50_000);
  await page.waitForFunction(() => {
    const [last, box] = [".account li:last-child", ".account-body"].map((each) => document.querySelector(each).getBoundingClientRect());
    return last.bottom <= box.bottom;
  });
  await player.press("Step back");
  await player.press("Latest event");
  await assertAccount(player, events);
  await player.press("Put the account away");
  assert.equal(await page.locator(".account, .trail > *, .results > *").count(), 0);
  await player.press("What happened?");
  await assertAccount(player, events);
});

test("the account after a mail has all of the opponent's move", async (t) => {
  const [alice, bob] = seated(t, "trust");
  alice.run("do", "pass");
  bob.run("receive", send(alice));
  const { events } = alice.json("status");
  for (const order of ["place Guard at camp", "roll 2d6", "move Guard to ford", "pass"]) bob.run("do", order);
  await alice.sit(browser, "blank");
  await alice.drop(send(bob));
  await alice.press("Skip to the present");
  assert.equal((await assertAccount(alice, events)).filter(({ kind }) => kind === "order").length, 4);
});

test("the account grows over the many mails of one turn", async (t) => {
  const [alice, bob] = seated(t, "mutual");
  const { events } = alice.json("status");
  alice.run("do", "pass");
  bob.run("receive", send(alice));
  await alice.sit(browser, "blank");
  for (const purpose of ["first volley", "second volley", "third volley"]) {
    bob.run("do", `roll 2d6 ${purpose}`);
    alice.run("receive", send(bob));
    bob.run("receive", send(alice));
    await alice.page.evaluate(() => window.dispatchEvent(new Event("focus")));
    await alice.page.locator(".account").getByText(purpose).first().waitFor({ state: "attached" });
  }
  assert.equal((await assertAccount(alice, events)).filter(({ kind }) => kind === "order").length, 4);
});

test("a game against the bot is started by mouse, and its blocks stay hidden until its side is taken", async (t) => {
  const player = new Player(t);
  const page = await player.sit(browser);
  await player.press("Start a game");
  await page.getByLabel("Scenario", { exact: true }).selectOption("guns-of-gettysburg");
  await page.getByLabel("Against").selectOption("bot");
  await page.getByLabel("I play").selectOption("union");
  await page.getByLabel("The bot's strength").selectOption("easy");
  await player.press("Start");
  await page.locator(".screen").waitFor();
  assert.deepEqual(player.json("status").bot, { side: "union", strength: "easy" });
  const botsOrders = () => player.log().filter(({ kind, side }) => kind === "order" && side === "confederate").length;
  for (let [left, before] = [40, botsOrders()]; botsOrders() === before; left--) {
    assert.ok(left > 0, "the bot never moved");
    await player.press("Let the bot give one order");
    assert.match(await page.locator(".play-bar").innerText(), /Union to act/);
  }
  assert.match(await page.locator(".account").textContent(), /Confederate: /);

  const hidden = player.json("show").pieces.find(({ side, at, name }) => side === "confederate" && at && name === null);
  const face = () => page.locator(`[data-piece="${hidden.id}"]`).textContent();
  const veiled = await face();
  await player.tab("Game");
  await player.press("Take over its side…");
  await player.press("Take it over");
  await page.getByText("You move both sides.").waitFor();
  const { name } = player.piece(hidden.id);
  assert.ok(!veiled.includes(name) && (await face()).includes(name), name);

  await player.press("Branch from here");
  await page.getByLabel("Against", { exact: true }).selectOption("bot");
  await page.getByLabel("I play").selectOption("confederate");
  await player.press("Branch");
  await page.locator(".play-bar", { hasText: "Confederate to act" }).waitFor();
  assert.ok((await face()).includes(name));
});

test("a long game's history and log come as they are wanted, and its roster fits the panel", async (t) => {
  const player = new Player(t);
  player.run("new", "bloody-april", "--solo", "--name", "game");
  const { events } = player.json("auto", "--seed", "1", "--orders", "200");
  assert.ok(events > 250);
  const page = await player.sit(browser, "game");
  const shown = () => page.locator(".counter").evaluateAll((all) => all.map((each) => `${each.dataset.piece} ${each.style.transform} ${each.textContent}`).sort());
  const present = await shown();
  const slider = await page.getByLabel("Event", { exact: true }).boundingBox();
  const along = (share) => ({ x: slider.x + share * slider.width, y: slider.y + slider.height / 2 });
  await player.drag(along(0.99), along(0.3));
  await page.locator(".timeline:not([aria-busy])").waitFor();
  const at = Number((await page.locator(".count").innerText()).split(" ")[0]);
  assert.ok(at > 0.25 * events && at < 0.35 * events, `${at} of ${events}`);
  const { pieces } = player.json("show", "--at", String(at));
  const onMap = pieces.filter((piece) => piece.at);
  assert.equal((await shown()).length, onMap.length);
  const limbered = onMap.find(({ marks }) => marks.join() === "limbered");
  assert.match(await page.locator(`[data-piece="${limbered.id}"] text`).last().textContent(), /^Limbered$/);
  await player.press("Latest event");
  assert.deepEqual(await shown(), present);

  await player.tab("Log");
  await page.locator(".log:not([aria-busy])").waitFor();
  await page.getByText(`${storyFrom(player, 0).length} events`, { exact: true }).waitFor();
  await player.tab("Forces");
  const roster = page.locator("details", { has: page.locator("summary", { hasText: "Union roster" }) });
  await roster.locator("summary").click();
  await roster.locator(".line").first().waitFor();
  const { rows } = player.json("show").reports.find(({ title }) => title === "Union roster");
  assert.equal(await roster.locator(".line").count(), rows.length);
  const [, , , start, strength] = rows[0];
  assert.match(await roster.getByRole("img").first().getAttribute("aria-label"), new RegExp(`^${strength} of ${start} left`));
  assert.ok(await page.getByRole("tabpanel").evaluate((panel) => panel.scrollWidth <= panel.clientWidth));
});

test("a leader who rides with a regiment covers none of it", async (t) => {
  const player = new Player(t);
  player.run("new", "picketts-charge", "--solo", "--name", "game");
  // Eight turns of bombardment, in which each side holds its fire, come before the first move.
  writeFileSync(player.path("orders.txt"), `${"done\n".repeat(16)}attach Armistead to 53 VA`);
  player.run("do", "-f", "orders.txt");
  const page = await player.sit(browser, "game");
  const overlap = await page.evaluate((selectors) => {
    const [own, other] = selectors.map((each) => document.querySelector(each));
    const { x, y, width, height } = own.getBBox();
    const toOther = other.getCTM().inverse().multiply(own.getCTM());
    const corners = [[x, y], [x + width, y], [x, y + height], [x + width, y + height], [0, y], [0, y + height]];
    return corners.filter((corner) => other.isPointInFill(new DOMPoint(...corner).matrixTransform(toOther))).length;
  }, [counter("Armistead"), counter("53 VA")]);
  assert.equal(overlap, 0);
});
