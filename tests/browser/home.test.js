// The first page, and the slips that a player makes in months of use.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { after, test } from "node:test";
import { Player, launch, seated, send } from "./player.js";

const browser = await launch();
after(() => browser.close());

const names = (player) => player.json("games").games.map(({ game }) => game);
const goHome = (player) => player.page.getByRole("link", { name: "My games" }).click();

function invitation(t, host) {
  const player = new Player(t);
  player.run("new", "shiloh-16.2", "--as", host, "--side", "union", "--dice", "trust");
  return send(player);
}

async function part(player, name) {
  await player.tab("Game");
  await player.page.locator("summary", { hasText: name }).click();
}

test("a game is renamed, put away, taken out and deleted", async (t) => {
  const [alice] = seated(t, "trust");
  const page = await alice.sit(browser);
  assert.match(await page.locator(".game").innerText(), /against Bob[^]*Your move since 20/);
  await alice.button("Rename blank").click();
  await page.getByLabel("Name", { exact: true }).fill("Bob's game");
  await alice.button("Rename").click();
  await alice.button("Put away Bob's game").click();
  await page.getByText("Put away (1)").click();
  await alice.button("Take out Bob's game").click();
  await page.locator(".games").getByRole("button", { name: "Delete" }).click();
  assert.match(await page.getByRole("dialog").innerText(), /Bob \(confederate\) is not told/);
  await alice.button("Delete").click();
  await page.getByText("You have no games yet").waitFor();
  assert.deepEqual(names(alice), []);
});

test("a replay is one read-only entry apart from the games, which opens at its start and keeps its branches", async (t) => {
  const player = new Player(t);
  const page = await player.sit(browser);
  for (const visit of [1, 2]) {
    await player.button("Shiloh example").click();
    await page.getByRole("tab", { name: "Story", selected: true }).waitFor();
    await player.tab("Play");
    await page.getByRole("heading", { name: "This is a replay" }).waitFor();
    assert.equal(await page.getByLabel("Event", { exact: true }).inputValue(), "0");
    await player.button("Skip to the present").click();
    assert.equal(await player.button("Undo").count(), 0);
    assert.throws(() => player.run("undo"), /this is a replay/);
    await player.button("Branch from here").click();
    await player.button("Branch").click();
    await page.getByText(`What if: what-if-${visit}`).waitFor();
    await player.button("Back to the real game").click();
    await player.settle();
    await goHome(player);
  }
  await page.getByText("You have no games yet").waitFor();
  assert.equal(await page.locator(".replays li").count(), 1);
});

test("a backup restores its games beside a game of the new computer's", async (t) => {
  const [alice, bob] = seated(t, "trust");
  await alice.sit(browser);
  const backup = await alice.download("Back up now");
  await alice.page.getByText(/^adjutant-.*\.adjbak is in your downloads/).waitFor();
  await alice.button("Back up now").waitFor({ state: "detached" });
  const anew = new Player(t);
  anew.run("new", "blank", "--as", "Alice", "--side", "union", "--name", "new one");
  await anew.sit(browser);
  await anew.upload("Restore a backup…", backup);
  await anew.page.getByText("blank: added").waitFor();
  await anew.button("Close").click();
  await anew.page.getByRole("link", { name: "against Bob" }).click();
  await anew.button("I have sent no newer file").click();
  await anew.settle();
  await anew.give("pass");
  bob.run("receive", await anew.download("Download the file"));
  assert.deepEqual([bob.json("status").next, names(anew)], ["decide", ["blank", "new one"]]);
});

test("each game among dropped files gets a lasting result, and no invitation is joined unseen", async (t) => {
  const [alice, bob] = seated(t, "trust");
  alice.run("do", "pass");
  const letter = bob.path("letter.txt");
  writeFileSync(letter, "Dear Bob");
  const page = await bob.sit(browser);
  await bob.drop(send(alice), invitation(t, "Carol"), invitation(t, "Dave"), letter);
  const results = page.getByRole("dialog", { name: "What came in" });
  await results.waitFor();
  const headings = await results.locator("b").allInnerTexts();
  assert.deepEqual(headings.map((text) => text.split(/[,:]/)[0]).sort(), ["An invitation", "An invitation", "Not taken", "blank"]);
  await bob.button("Close").click();

  const carols = page.locator(".invitation", { hasText: "Carol" });
  await carols.getByRole("button", { name: "Look at it…" }).click();
  assert.match(await page.getByRole("dialog").innerText(), /Dice: the mover's computer[^]*Standing orders/);
  await bob.button("Cancel").click();
  assert.deepEqual(names(bob), ["blank"]);
  await page.locator(".invitation", { hasText: "Dave" }).getByRole("button", { name: "No, thanks" }).click();
  await carols.getByRole("button", { name: "Look at it…" }).click();
  assert.equal(await page.getByLabel("Your name").inputValue(), "Bob");
  await page.getByLabel("Name of the game").fill("With Carol");
  await bob.button("Join").click();
  await page.getByRole("heading", { name: /, against Carol$/ }).waitFor();
  assert.deepEqual([names(bob), bob.json("games").invitations], [["blank", "With Carol"], []]);
  assert.notEqual(bob.json("status").players[1].standing_orders, "none");
});

test("a message is marked until it is read, and an unsent one is said once and can be withdrawn", async (t) => {
  const [alice, bob] = seated(t, "trust");
  alice.run("say", "now!");
  bob.run("receive", send(alice));
  const page = await bob.sit(browser);
  await page.getByRole("link", { name: "1 unread" }).click();
  assert.equal(await page.locator(".card.unread p").innerText(), "Alice (union) says: now!");
  await bob.button("Mark as read").click();
  await bob.settle();
  assert.deepEqual(bob.json("status").unread, []);

  await bob.tab("Game");
  await page.getByLabel("Message").fill("oops");
  await bob.button("Say").dblclick();
  await bob.button("Withdraw it").waitFor();
  await bob.settle();
  assert.equal(bob.run("log").split("oops").length, 2);
  await bob.button("Withdraw it").click();
  await bob.button("Withdraw it").waitFor({ state: "detached" });
  assert.doesNotMatch(bob.run("log"), /oops/);
});

test("the whole game holds only what was sent, and files are named for the opponent", async (t) => {
  const [alice] = seated(t, "trust");
  alice.run("do", "place Guns 0101");
  alice.run("do", "pass");
  await alice.sit(browser, "blank");
  await part(alice, "Mail");
  const whole = await alice.download("Download the file");
  assert.doesNotMatch(readFileSync(whole, "utf8"), /place Guns/);
  await alice.tab("Play");
  await alice.button("Undo").click();
  await alice.settle();
  await alice.give("pass");
  const move = await alice.download("Download the file");
  assert.notEqual(move, whole);
  assert.match(basename(move), /^blank-to-Bob-/);
});

test("the start form keeps the side and the name, and proposals and standing orders are chosen from lists", async (t) => {
  const player = new Player(t);
  const page = await player.sit(browser);
  await player.button("Start a game").click();
  await page.getByLabel("Your name").fill("Ann");
  await page.getByLabel("Your side").selectOption("confederate");
  await page.getByLabel("Scenario", { exact: true }).selectOption("shiloh-16.2");
  assert.equal(await page.getByLabel("Your side").inputValue(), "confederate");
  await page.locator(".ticks input:checked").first().waitFor();
  assert.doesNotMatch(await page.locator(".ticks").innerText(), /panic strongest/i);
  await player.button("Start").click();
  await page.waitForURL(/#game=/);
  await player.stop();
  await page.goto(await player.serve());
  await player.button("Start a game").click();
  assert.equal(await page.getByLabel("Your name").inputValue(), "Ann");

  player.run("new", "shiloh-16.2", "--solo", "--name", "solo");
  player.run("auto", "--orders", "3", "--seed", "1");
  await page.goto("about:blank");
  await page.goto(`${player.url}#game=solo`);
  await part(player, "Proposals");
  await part(player, "Standing orders");
  const form = page.getByRole("dialog");
  for (const [name, last] of [["Change one…", "9 AM"], ["Result…", "Confederate wins"], ["Other dice…", "Real dice, typed in"]]) {
    await player.button(name).click();
    assert.equal(await form.locator("input:visible").count(), 0);
    assert.equal((await form.locator("option").allInnerTexts()).at(-1), last);
    await player.button("Cancel").click();
  }
  await player.button("Take-back…").click();
  await form.getByRole("combobox").selectOption({ index: 2 });
  await player.button("Do it").click();
  await form.waitFor({ state: "detached" });
  assert.ok(player.log().filter((event) => event.kind === "order" && event.taken_back_by).length >= 3);
});
