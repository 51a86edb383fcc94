// "Check a game": an umpire with an empty home, and four copies of one game.

import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Player, launch } from "./player.js";

const browser = await launch();
after(() => browser.close());

function mail(sender, reader, ...flags) {
  sender.run("send", "-o", "move.adj");
  reader.run("receive", sender.path("move.adj"), ...flags);
}

function exported(player, name, ...flags) {
  player.run("export", "-o", name, ...flags);
  return player.path(name);
}

/** The same file with the first die of its one roll changed. */
function withOtherDie(path, faces, to) {
  const text = readFileSync(path, "utf8");
  const [, armor] = /MOVE-----\n([^-]*)/.exec(text);
  const bytes = Buffer.from(armor, "base64");
  bytes[bytes.indexOf(Buffer.from([3, 0, 6, 2, ...faces])) + 4] = (faces[0] % 6) + 1;
  writeFileSync(to, text.replace(armor, `${bytes.toString("base64").replaceAll("=", "")}\n`));
  return to;
}

function copies(t) {
  const [alice, bob, backup] = [new Player(t), new Player(t), new Player(t)];
  alice.run("new", "blank", "--as", "Alice", "--side", "union");
  mail(alice, bob, "--as", "Bob");
  mail(bob, alice);
  alice.run("do", "roll 2d6 charge");
  mail(alice, bob);
  mail(bob, alice);
  const shortened = exported(alice, "shortened.adj");
  cpSync(alice.path("home"), backup.path("home"), { recursive: true });
  alice.run("do", "pass");
  mail(alice, bob);
  bob.run("do", "pass");
  mail(bob, alice);
  backup.run("do", "roll 2d6 again");
  backup.run("send");
  const [sound, roll] = [exported(bob, "sound.adj"), bob.log().find(({ kind }) => kind === "roll")];
  const altered = withOtherDie(sound, roll.faces, bob.path("altered.adj"));
  const key = bob.json("status").players[0].fingerprint;
  return { sound, altered, shortened, forked: exported(backup, "forked.adj"), text: exported(bob, "text.adj", "--format", "txt"), roll, key };
}

const card = (page, name) => page.locator(".finding").filter({ has: page.locator("b", { hasText: name }) });

test("an umpire tells a sound export from an altered, a shortened and a forked one, in any order", async (t) => {
  const { sound, altered, shortened, forked, roll, key } = copies(t);
  const umpire = new Player(t);
  const page = await umpire.sit(browser);
  await umpire.button("Check a game").click();
  await umpire.button("Choose files…").waitFor();
  const files = [sound, altered, shortened, forked];
  const verdicts = [];
  for (const first of files.keys()) {
    for (const at of files.keys()) {
      await umpire.drop(files[(first + at) % files.length]);
      await page.locator(".finding").nth(at).waitFor();
    }
    verdicts.push(await page.locator(".verdict").innerText());
    for (const [name, badge] of Object.entries({ sound: "Sound", altered: "Altered", shortened: "Shorter", forked: "Forked" })) {
      assert.equal(await card(page, `${name}.adj`).locator(".badge").innerText(), badge);
    }
    if (first + 1 === files.length) break;
    await umpire.press("Start again");
    await page.locator(".verdict").waitFor({ state: "detached" });
  }
  assert.equal(new Set(verdicts).size, 1);
  assert.match(await card(page, "altered.adj").innerText(), new RegExp(`Altered at event ${roll.n}:`));
  assert.match(await card(page, "shortened.adj").innerText(), /sound\.adj has 4 more/);
  assert.match(await card(page, "forked.adj").innerText(), /the key of Alice \(union\) signed two different continuations from event 10/);
  assert.ok(verdicts[0].includes(key));
  // No key and no game: only the address by which a second start finds this board.
  assert.deepEqual(readdirSync(umpire.path("home")), ["board"]);

  const saved = await umpire.download("Save as a page");
  await page.goto(pathToFileURL(saved).href);
  assert.deepEqual(await page.locator(".badge").allInnerTexts(), ["Altered", "Forked", "Shorter", "Sound"]);
  assert.equal(await page.locator("script, button").count(), 0);
});

test("a file that is only looked at gets a verdict first, and one that is unsigned says so", async (t) => {
  const { sound, text } = copies(t);
  const reader = new Player(t);
  const page = await reader.sit(browser);
  await reader.upload("Only look at a game file…", sound);
  await page.getByRole("heading", { name: "This game is verified." }).waitFor();
  await reader.drop(text);
  assert.match(await card(page, "text.adj").innerText(), /Proves nothing/);
  assert.deepEqual(reader.json("games").games, []);
  await card(page, "sound.adj").getByRole("button").click();
  await page.locator(".screen").waitFor();
});
