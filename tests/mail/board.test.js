// Two players go from empty homes to the second turn in the browser, and never see a file.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../browser/player.js";
import { Correspondent } from "./correspondent.js";
import { Servers, until } from "./servers.js";

const browser = await launch();
after(() => browser.close());

/** Opens the board, on which any file dialog or download is a failure. */
async function sit(player) {
  const page = await player.browse(browser);
  for (const event of ["filechooser", "download"]) page.on(event, () => player.errors.push(event));
  page.on("response", async (response) => (await response.text().catch(() => "")).includes(player.password) && player.errors.push("the password"));
  await page.addInitScript(() => {
    window.told = [];
    window.Notification = class {
      static permission = "granted";
      constructor(_, { body }) {
        window.told.push(body);
      }
    };
  });
  await page.goto(await player.serve());
}

async function setUpMail(player, servers) {
  const { page } = player;
  await player.button("Set up my mail").click();
  await page.getByLabel("Your address").fill("someone@hotmail.com");
  await player.button("Next").click();
  await page.getByText("cannot carry your mail there").waitFor();
  await page.getByLabel("Your address").fill(player.address);
  await player.button("Next").click();
  await page.getByLabel("IMAP server").fill(`127.0.0.1:${servers.ports.imaps}`);
  await page.getByLabel("SMTP server").fill(`127.0.0.1:${servers.ports.smtp}`);
  await page.getByLabel("Password", { exact: true }).fill("mistyped");
  await player.button("Test and keep").click();
  await page.getByText("refused the password").waitFor();
  await page.getByLabel("Password", { exact: true }).fill(player.password);
  await player.button("Test and keep").click();
  await page.getByRole("dialog").getByText("only you can read").waitFor();
  await player.button("Close").click();
}

test("two players reach the second turn with no file dialog", { timeout: 600_000 }, async (t) => {
  const servers = await Servers.start(t);
  const players = await Promise.all(["alice", "bob"].map((user) => Correspondent.named(t, servers, user)));
  const [alice, bob] = players;
  await Promise.all(players.map(async (player) => {
    await sit(player);
    await setUpMail(player, servers);
  }));

  await alice.button("Start a game").click();
  await alice.page.getByLabel("Scenario", { exact: true }).selectOption("shiloh-16.2");
  await alice.page.getByLabel("Your name").fill("Alice");
  await alice.page.getByLabel("Your opponent's address").fill(bob.address);
  await alice.button("Start").click();
  await alice.page.getByRole("heading", { name: /^Waiting for/ }).waitFor();

  await bob.button("Look at it…").click();
  assert.match(await bob.page.title(), /^\(1\) Your turn/);
  const invitation = bob.page.getByRole("dialog");
  assert.match(await invitation.innerText(), /Alice invites you[^]*alice@club.test[^]*Dice: both computers[^]*Standing orders/);
  await until("the map", () => invitation.locator("img").evaluate((image) => image.naturalWidth > 0));
  await bob.page.getByLabel("Your name").fill("Bob");
  await bob.button("Join").click();
  await bob.page.locator(".screen").waitFor();

  const turn = async (player) => (await player.page.locator(".when").innerText()).split(" · ")[0];
  const first = await turn(bob);
  let sawDice = false;
  await Promise.all(players.map((player) => until("the second turn", async () => {
    const { page } = player;
    if (await page.locator(".prompt").isVisible()) {
      assert.match(await page.title(), /^Your turn · /);
      sawDice ||= (await page.locator(".account .die").count()) > 0;
      await player.button("Let the bot give one order").click();
      await player.settle();
    }
    // What needs no decision may go by itself just as the button is found.
    if (await player.button("Send").isVisible()) await player.button("Send").click({ timeout: 1000 }).catch(() => {});
    await player.settle();
    return (await Promise.all(players.map(turn))).every((label) => label !== first);
  }, 500)));

  assert.ok(sawDice);
  assert.match(await alice.page.locator("h1").innerText(), /, against Bob$/);
  assert.ok((await alice.page.evaluate(() => window.told)).includes("shiloh-16.2: your move against Bob"));
  assert.match((await bob.page.evaluate(() => window.told))[0], /^Alice \(union\) invites you/);
  assert.deepEqual((await bob.ask("verify")).incidents, []);
});
