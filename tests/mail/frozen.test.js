// The homes and mails that `freeze.js` kept of each release: a move for Bob, a report for Carol, and her plan for Alice.

import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Correspondent, FROZEN } from "./correspondent.js";
import { Servers } from "./servers.js";

const folders = readdirSync(FROZEN).map((release) => join(FROZEN, release, "mail")).filter(existsSync);
const placeOf = async (player, id) => (await player.ask("show")).pieces.find((piece) => piece.id === id).at;

test("a release's homes keep their accounts and addresses, and take its mails", async (t) => {
  assert.ok(folders.length);
  for (const folder of folders) {
    const servers = await Servers.start(t);
    const [alice, bob, carol] = await Promise.all(["alice", "bob", "carol"].map(async (user) => {
      const player = await Correspondent.named(t, servers, user);
      cpSync(join(folder, user), player.path("home"), { recursive: true });
      const { address, password } = await player.ask("account");
      assert.deepEqual([address, password], [player.address, "file"]);
      // These servers have other ports.
      assert.equal((await player.setAccount()).code, 0);
      servers.deliver(user, readFileSync(join(folder, `for-${user}.eml`)));
      await player.ok("sync");
      return player;
    }));
    assert.deepEqual([await placeOf(bob, "Guns"), await placeOf(carol, "Rebels")], ["0101", "0303"]);
    const { mail } = await alice.ask("do", "--plan");
    assert.deepEqual([await placeOf(alice, "Guns"), mail.to, mail.cc], ["0202", bob.address, [carol.address]]);
  }
});
