// Adds a game by mail to the folder of a new release: tests/mail/run tests/mail/freeze.js

import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Correspondent, FROZEN, seated } from "./correspondent.js";
import { Servers, until } from "./servers.js";

test("three homes are frozen, with a mail on its way to each", async (t) => {
  const servers = await Servers.start(t);
  const [alice, bob] = await seated(t, servers, "blank");
  const carol = await Correspondent.ready(t, servers, "carol");
  const folder = join(FROZEN, (await alice.ok("--version")).trim().split(" ")[1], "mail");
  mkdirSync(folder);

  /** Keeps the home, and then the next mail for it. */
  const keep = async (player, send) => {
    const before = servers.mails(player.user).length;
    cpSync(player.path("home"), join(folder, player.user), { recursive: true });
    await send();
    const mail = await until(`a mail for ${player.user}`, () => servers.mails(player.user)[before]);
    writeFileSync(join(folder, `for-${player.user}.eml`), mail.text);
  };

  await alice.ok("do", "place Guns at 0101");
  await alice.ok("do", "pass");
  await keep(bob, () => alice.ok("send", "--mail", "--cc", carol.address));
  await carol.syncUntil("the game", () => true);
  await bob.syncUntil("the move", (status) => status.next === "decide");
  await bob.ok("do", "place Rebels at 0303");
  await bob.ok("do", "pass");
  await bob.ok("send", "--mail");
  await keep(carol, () => alice.syncUntil("the reply", (status) => status.next === "decide"));

  const { head } = await alice.ask("status");
  await carol.syncUntil("the reply", (status) => status.head === head);
  await carol.ok("branch", "idea");
  await carol.ok("do", "move Guns to 0202");
  await keep(alice, () => carol.ok("send", "--mail", "--plan"));
});
