// The screens off the main road: a fork, a lost computer, a silent witness, an override, branches and exports.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { LAPTOP, Player, isInView, launch, seated, send } from "./player.js";

const browser = await launch();
after(() => browser.close());

const heading = (player, name) => player.page.getByRole("heading", { name }).waitFor();

test("a dropped file shows a fork, and a click chooses the line that stands", async (t) => {
  const [alice, bob] = seated(t, "trust");
  const backup = new Player(t);
  cpSync(alice.path("home"), backup.path("home"), { recursive: true });
  for (const [player, place] of [[alice, "0101"], [backup, "0202"]]) {
    player.run("do", `place Guns ${place}`);
    player.run("do", "pass");
  }
  bob.run("receive", send(alice));
  await bob.sit(browser, "blank");
  await bob.drop(send(backup));
  await heading(bob, "two different moves");
  assert.doesNotMatch(await bob.page.getByRole("alert").innerText(), /adjutant /);
  assert.match(await bob.page.locator("div.play").innerText(), /Guns at 0101[^]*came first[^]*Guns at 0202[^]*came second/);
  await bob.button("The one that came second").click();
  await bob.settle();
  assert.equal(bob.json("show").pieces[0].at, "0202");
});

test("a lost game is restored from the key and the opponent's file", async (t) => {
  const [alice, bob] = seated(t, "trust");
  alice.run("key", "export", "-o", "key.txt");
  alice.run("do", "pass");
  bob.run("receive", send(alice));
  bob.run("do", "pass");
  const anew = new Player(t);
  await anew.sit(browser);
  await anew.upload("Restore a backup…", alice.path("key.txt"));
  await anew.page.getByText(alice.json("status").players[0].fingerprint).waitFor();
  await anew.button("Close").click();
  await anew.drop(send(bob, "--all"));
  await heading(anew, "restored from files");
  assert.throws(() => anew.run("do", "pass"));
  await anew.button("I have sent no newer file").click();
  await anew.page.locator(".prompt").waitFor();
  anew.run("do", "pass");
  bob.run("receive", send(anew));
});

test("a witness is approved before it is asked, and asked again after a silence", async (t) => {
  const [keeper, alice, bob] = [new Player(t), new Player(t), new Player(t)];
  const { url } = await keeper.start("witness", "--listen", "0");
  bob.run("new", "blank", "--as", "Bob", "--side", "confederate", "--dice", `witness=${url}`);
  await alice.sit(browser);
  await alice.drop(send(bob));
  await alice.page.getByLabel("Your name").fill("Alice");
  await alice.button("Join").click();
  await alice.page.getByRole("dialog", { name: "Contact the dice witness?" }).getByText(url).waitFor();
  assert.deepEqual(alice.json("games").games, []);
  await alice.button("Approve").click();
  await alice.page.locator(".screen").waitFor();
  bob.run("receive", send(alice));
  bob.run("do", "pass");
  await alice.drop(send(bob));
  await alice.button("Skip to the present").click();

  await keeper.stop();
  await alice.give("roll 2d6 attack");
  await heading(alice, "has not sent the dice");
  await alice.button("Ask again").click();
  assert.match(await alice.page.getByRole("alert").innerText(), /does not answer/);
  await keeper.start("witness", "--listen", new URL(url).port);
  await alice.button("Ask again").click();
  await alice.page.locator(".prompt").waitFor();
  assert.equal(alice.log().filter(({ kind }) => kind === "roll").length, 1);
});

test("a stand-in is overridden, and a branch is replayed, renamed, exported and deleted", async (t) => {
  const player = new Player(t);
  player.run("import", "shiloh-example");
  const log = player.log();
  const shot = log.find(({ text }) => text.startsWith("fire Munch"));
  player.run("branch", "trial", "--at", String(shot.n - 1), "--seed", "1");
  const page = await player.sit(browser, "shiloh-example");
  const names = () => player.json("branches").branches.map(({ name }) => name);

  // Only the stand-in map's woods lie between them.
  await player.give("fire Munch at 2724");
  await player.button("Give it anyway").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await player.settle();
  assert.match(player.run("log"), /fire Munch at 2724.*\s*.*forced through/);

  await player.button("Back to the real game").click();
  await player.settle();
  await page.getByLabel("Event", { exact: true }).fill(String(shot.n + 1));
  await player.button("Branch from here").click();
  await page.getByLabel("Name").fill("again");
  await page.getByLabel("Give the later orders again").check();
  await player.button("Branch").click();
  await page.getByText("What if: again").waitFor();
  const orders = (events) => events.filter(({ kind }) => kind === "order").map(({ text }) => text);
  assert.deepEqual(orders(player.log()), orders(log));

  await player.tab("Branches");
  await player.button("Edit again").click();
  await page.getByLabel("Name").fill("trial");
  await player.button("Save").click();
  await page.locator("dialog .refusal strong").waitFor();
  await page.getByLabel("Name").fill("once more");
  await player.button("Save").click();
  await page.getByText("What if: once more").waitFor();
  assert.deepEqual(names().sort(), ["main", "once more", "trial"]);
  await player.button("Delete once more").click();
  await player.button("Delete").click();
  await player.button("Delete once more").waitFor({ state: "detached" });
  assert.deepEqual(names(), ["main", "trial"]);

  await player.tab("Game");
  await page.locator("summary", { hasText: "Export" }).click();
  for (const [name, start] of [
    ["Replay page", /^<!doctype html>/i],
    ["This position as a picture", /^<svg /],
    ["Signed record", /BEGIN ADJUTANT/],
    ["Orders as text", /^fire Munch at 3018$/m],
    ["Tables", /^[^<\n]+,[^<\n]+$/m],
  ]) assert.match(readFileSync(await player.download(name), "utf8"), start, name);
});

test("a page that only waits tells when the program has stopped", async (t) => {
  const [, bob] = seated(t, "mutual");
  const page = await bob.sit(browser, "blank");
  const warning = page.getByText("Adjutant is not running");
  assert.ok(await warning.isHidden());
  await bob.stop();
  await warning.waitFor();
});

test("a what-if's account begins with the outcome that was changed", async (t) => {
  const ann = new Player(t);
  ann.run("new", "blank", "--solo", "--dice", "table");
  for (const order of ["roll 2d6 attack", "rolled 4 4", "place Guns 0101", "place Horse 0202"]) ann.run("do", order);
  const page = await ann.sit(browser, "blank");
  await page.getByRole("slider").fill("2");
  await ann.button("Branch from here").click();
  await page.getByLabel("Another outcome").fill("1 2");
  await page.getByLabel("Give the later orders again").check();
  await ann.button("Branch").click();
  await page.locator(".account").getByText(/rolled 1 2/).waitFor();
  assert.match(await page.locator(".account").innerText(), /Horse/);
});

test("a long dialog keeps its button and its refusal in view", async (t) => {
  const ann = new Player(t);
  const page = await ann.sit(browser, null, LAPTOP);
  await ann.press("Start a game");
  await page.locator("dialog .ticks").waitFor();
  await page.getByLabel("Your name").fill(" ");
  assert.ok(await isInView(ann.button("Start")));
  await ann.button("Start").click();
  await page.locator("dialog .refusal strong").waitFor();
  assert.ok(await isInView(page.locator("dialog .refusal")));
});
