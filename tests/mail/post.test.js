// What is taken from a mailbox, what is answered, and to whom.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Correspondent, seated } from "./correspondent.js";
import { Servers, until } from "./servers.js";

const header = (mail, name) => mail.split(/\r?\n\r?\n/)[0].replace(/\r?\n\s+/g, " ").match(new RegExp(`^${name}: (.*)$`, "mi"))?.[1];
const rolls = async (player) => (await player.ok("--json", "log")).split('"kind":"roll"').length - 1;

/** Fails unless the value has each key that docs/scripting.md lists for this shape, in its block on mail. */
function assertShape(shape, value) {
  const block = readFileSync(new URL("../../docs/scripting.md", import.meta.url), "utf8").split("only through a mail account")[1];
  const fields = block.match(new RegExp(`^${shape} +(.*)$`, "m"))[1].split("; ").filter((part) => part.includes(":"));
  for (const key of fields.flatMap((part) => part.split(":")[0].split(" "))) assert.ok(key in value, `${shape}.${key}`);
}

test("an invitation is listed and never joined unasked, and a game is one thread", async (t) => {
  const servers = await Servers.start(t);
  const [alice, bob] = await Promise.all(["alice", "bob"].map((user) => Correspondent.ready(t, servers, user)));
  for (const name of ["one", "two", "three"]) {
    await alice.ok("new", "blank", "--as", "Alice", "--side", "union", "--name", name);
    await alice.ok("send", "--mail", "--to", `Bob <${bob.address}>`);
  }
  const { text: invitation } = await until("the invitations", () => servers.mails("bob").length === 3 && servers.mails("bob")[2]);
  assert.match(header(invitation, "Subject"), /^Alice invites you to play /);
  assert.match(invitation, /Install Adjutant/);
  assert.match(await bob.ok("sync"), /Invitation \w{8} from alice@club.test: you would play confederate[^]*Dice: mutual/);
  assert.match(await bob.fails("sync", "--as", "Bob"), /several invitations wait/);
  const [one, three] = await Promise.all(["one", "three"].map(async (name) => (await alice.ask("status", "--game", name)).id));
  await bob.ok("sync", "--decline", one.slice(0, 8));
  await bob.ok("sync");
  const listed = await bob.ask("games");
  const invited = JSON.parse((await bob.ok("--json", "sync")).split("\n")[0]);
  for (const [shape, value] of Object.entries({ Games: listed, Invitation: listed.invitations[0], Invited: invited, Account: await bob.ask("account") })) assertShape(shape, value);
  assert.deepEqual([listed.games.length, listed.invitations.length, servers.submitted("bob")], [0, 2, 0]);

  await bob.ok("sync", "--as", "Bob", "--invitation", three.slice(0, 8));
  await alice.ok("status", "--game", "three");
  await alice.syncUntil("the answer", (status) => status.next === "decide");
  await alice.ok("do", "roll 2d6 attack");
  await alice.ok("send", "--mail");
  await bob.syncUntil("the request", (status) => status.events > 6);
  await alice.syncUntil("the dice", (status) => status.next === "decide");
  const thread = [servers.mails("alice")[0], servers.mails("bob")[3], servers.mails("alice")[1]].map(({ text }) => text);
  assert.deepEqual(thread.map((mail) => header(mail, "References")), Array(3).fill(header(invitation, "Message-ID")));
  assert.deepEqual(thread.map((mail) => header(mail, "Subject").split(", Alice v Bob: ")[1]), ["Turn 1, Alice to move", "Turn 1, dice for Alice", "Turn 1, Alice to move"]);
});

test("dice go back at once, though the next decision is their keeper's", async (t) => {
  const servers = await Servers.start(t);
  let [mover, keeper] = await seated(t, servers, "shiloh-16.2");
  for (;;) {
    const { next, result } = await mover.ask("status");
    assert.equal(result, null);
    if (next === "decide") {
      const { happened } = await mover.ask("auto", "--seed", "1");
      const { events } = await mover.ask("send", "--mail");
      const answered = await keeper.syncUntil("the move", (status) => status.events >= events);
      if (happened.at(-1).kind === "request" && answered.next === "decide") {
        assert.equal((await mover.syncUntil("the dice", ({ head }) => head === answered.head)).next, "wait");
        return;
      }
    }
    [mover, keeper] = [keeper, mover];
    await mover.ok("sync");
  }
});

test("a bounce, an auto-reply, a repeat and a stranger's mail draw no answer", async (t) => {
  const servers = await Servers.start(t);
  const [alice, bob] = await seated(t, servers, "blank");
  await alice.ok("do", "roll 2d6 attack");
  await alice.ok("send", "--mail");
  await until("the request", () => servers.mails("bob").length === 2);
  const request = await servers.intercept("bob");
  const move = await alice.ok("send");
  const stranger = new Correspondent(t);
  await stranger.ok("new", "blank", "--as", "Eve", "--side", "union");
  for (const mail of [
    `From: MAILER-DAEMON@club.test\nSubject: Undelivered\n\n${request}`,
    `From: ${alice.address}\nAuto-Submitted: auto-replied\nSubject: Away\n\n${move}`,
    `From: eve@club.test\nSubject: Play me\n\n${await stranger.ok("send")}`,
    `From: eve@club.test\nX-Adjutant: move 00\n\n${move.slice(0, -90)}`,
    servers.mails("bob")[0].text.replace("Subject:", "X-Again: yes\nSubject:"),
  ]) servers.deliver("bob", mail);
  const before = await bob.ask("status");
  await bob.ok("sync");
  assert.deepEqual(await bob.ask("status"), before);
  assert.equal(servers.submitted("bob"), 1);

  // The request was lost, so Alice sends it again. Its late twin changes nothing.
  await alice.ok("send", "--mail");
  await bob.syncUntil("the request", (status) => status.events > before.events);
  servers.deliver("bob", request, "Junk");
  await bob.ok("sync");
  await alice.syncUntil("the dice", (status) => status.next === "decide");
  assert.deepEqual([await rolls(alice), servers.submitted("bob")], [1, 2]);
});

test("a mail that comes back is told of, and goes again only when the player asks", async (t) => {
  const servers = await Servers.start(t);
  const [alice, bob] = await seated(t, servers, "blank");
  await alice.ok("do", "pass");
  await alice.ok("send", "--mail", "--to", "bobb@club.test");
  const status = await alice.syncUntil("the bounce", (each) => each.next === "send");
  assert.match(status.mail.trouble, /your last mail to bobb@club.test came back \(.*doesn't exist/);
  await alice.ok("sync");
  assert.equal(servers.submitted("alice"), 2);
  assert.match(await alice.fails("send", "--mail", "--to", "bob@elsewhere.test"), /refused.*stays in the outbox/);
  assert.equal((await alice.ask("send", "--mail", "--to", bob.address)).mail.trouble, null);
  await bob.syncUntil("the move", (each) => each.next === "decide");
});

test("an opponent may carry files by hand, and an answer from another address waits", async (t) => {
  const servers = await Servers.start(t);
  const [alice, bob] = [await Correspondent.ready(t, servers, "alice"), await Correspondent.named(t, servers, "bob")];
  await alice.ok("new", "blank", "--as", "Alice", "--side", "union");
  await alice.ok("send", "--mail", "--to", bob.address);
  writeFileSync(bob.path("in.eml"), await servers.intercept("bob"));
  await bob.ok("receive", "in.eml", "--as", "Bob");
  const attached = Buffer.from(await bob.ok("send")).toString("base64").replace(/.{76}/g, "$&\n");
  const work = await servers.user("bob-at-work", "unused");
  servers.deliver("alice", `From: Bob <${work}>\nSubject: Re: hello\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nHere!\n--b\n`
    + `Content-Type: application/octet-stream; name="turn.adj"\nContent-Transfer-Encoding: base64\n\n${attached}\n--b--\n`);
  assert.match(await alice.fails("sync"), /has come from bob-at-work@club.test, which is not the address that you invited/);
  assert.equal((await alice.ask("status")).opponent, null);
  assert.equal((await alice.ask("send", "--mail", "--to", work)).opponent, "Bob");
  await alice.ok("do", "roll 1d6 first");
  await alice.ok("send", "--mail");
  writeFileSync(bob.path("in.eml"), await servers.intercept("bob-at-work"));
  await bob.ok("receive", "in.eml");
  assert.equal(await rolls(bob), 1);
});

for (const copy of ["key", "backup", "folder"]) {
  test(`of two computers with one ${copy}, one answers and the other catches up`, async (t) => {
    const servers = await Servers.start(t);
    const [desktop, bob] = await seated(t, servers, "blank");
    const laptop = await Correspondent.named(t, servers, "alice");
    if (copy === "folder") {
      cpSync(desktop.path("home"), laptop.path("home"), { recursive: true });
    } else {
      await desktop.ok(...(copy === "key" ? ["key", "export"] : ["backup"]), "-o", "saved");
      await laptop.ok("restore", desktop.path("saved"));
      await laptop.setAccount();
    }
    await laptop.ok("sync");
    await laptop.ok("do", "pass");
    await laptop.ok("send", "--mail");

    // The desktop has not looked at the mail, and still takes it for Alice's move.
    await desktop.ok("do", "place Guns 0101");
    await desktop.ok("do", "pass");
    assert.match(await desktop.fails("send", "--mail"), /moved in this game on another computer/);
    assert.equal((await desktop.ask("status")).next, "wait");

    await bob.syncUntil("the move", (status) => status.next === "decide");
    await bob.ok("do", "roll 2d6 attack");
    await bob.ok("send", "--mail");
    await desktop.syncUntil("the request", (status) => status.next === "send");
    assert.equal(servers.submitted("alice"), 2);
    assertShape("Mailed", JSON.parse((await laptop.ok("--json", "sync")).trim().split("\n").at(-1)));
    const { head } = await bob.syncUntil("the dice", (status) => status.next === "decide");
    const status = await desktop.syncUntil("the laptop's answer", (each) => each.head === head);
    assert.deepEqual([status.next, servers.submitted("alice")], ["wait", 3]);
    assert.deepEqual((await bob.ask("verify")).incidents, []);
  });
}

test("teammates follow what is public, and the captain gives a plan in one step", async (t) => {
  const servers = await Servers.start(t);
  const [alice, bob] = await seated(t, servers, "blank");
  const [carol, dave] = await Promise.all(["carol", "dave"].map((user) => Correspondent.ready(t, servers, user)));
  await alice.ok("do", "seal plan attack at dawn");
  await alice.ok("do", "pass");
  await alice.ok("send", "--mail", "--cc", `${carol.address},${dave.address}`);
  await bob.syncUntil("the move", (status) => status.next === "decide");
  await bob.ok("do", "place Rebels 0303");
  await bob.ok("do", "pass");
  await bob.ok("send", "--mail");
  const { head } = await alice.syncUntil("the reply", (status) => status.next === "decide");
  for (const follower of [carol, dave]) {
    const status = await follower.syncUntil("the game", (each) => each.head === head);
    assert.equal(status.side, null);
    assert.doesNotMatch(await follower.ok("log", "--all") + await follower.ok("show"), /at dawn/);
  }

  await carol.ok("branch", "idea");
  const remark = `comment ${"Hold the ridge. ".repeat(100).trim()}`;
  await carol.ok("do", remark);
  writeFileSync(carol.path("orders.txt"), "place Iron-Brigade 0202\nmove Iron-Brigade 0203\nroll 2d6 attack #2\npass\n");
  await carol.ok("do", "-f", "orders.txt");
  assert.match(await carol.ok("send", "--mail", "--plan"), /a plan of 4 orders/);
  const { plans } = await alice.syncUntil("the plan", (status) => status.plans.length);
  assert.deepEqual([plans[0].from, plans[0].orders[0]], [carol.address, remark]);
  const status = await alice.ask("status");
  for (const [shape, value] of Object.entries({ Status: status, Addresses: status.mail, Plan: plans[0] })) assertShape(shape, value);
  const [heading] = readFileSync(servers.mails("alice").at(-1).path, "utf8").match(/^X-Adjutant: plan\s+\w+\s+\w+/m);
  servers.deliver("alice", `From: ${dave.address}\n${heading}\n\n${"pass\n".repeat(50_001)}`);
  const { out, err } = await alice.try(["sync"]);
  assert.match(out + err, /200000 bytes of orders at most/);
  assert.deepEqual((await alice.ask("status")).plans, plans);
  assert.equal((await alice.ask("status")).head, head);
  const given = await alice.ask("do", "--plan");
  assert.deepEqual([given.next, given.plans, (await alice.ask("show")).pieces.find(({ id }) => id === "Iron-Brigade").at], ["send", [], "0203"]);
  assert.equal(servers.submitted("dave"), 0);

  await dave.ok("game", "delete", "--yes");
  assertShape("Sent", await alice.ask("send", "--mail"));
  await carol.ok("switch", "main");
  await carol.syncUntil("the move", (status) => status.head !== head);
  await dave.ok("sync");
  assert.deepEqual((await dave.ask("games")).games, []);
  assert.ok(!readFileSync(servers.mails("bob").at(-1).path, "utf8").includes("carol"));
});

test("talk goes with the dice, and an unsent proposal holds them up until it is withdrawn", async (t) => {
  const servers = await Servers.start(t);
  const [alice, bob] = await seated(t, servers, "blank");
  await bob.ok("say", "Good luck");
  assert.match(await bob.ok("sync"), /blank: your note is ready/);
  assert.equal(servers.submitted("bob"), 1);
  await alice.ok("do", "roll 2d6 attack");
  const { events } = await alice.ask("send", "--mail");
  await bob.syncUntil("the request", (status) => status.events > events);
  await alice.syncUntil("the dice", (status) => status.next === "decide");
  assert.match(await alice.ok("log", "--all"), /Good luck/);

  await bob.ok("propose", "result", "draw");
  await alice.ok("do", "roll 2d6 rally");
  const again = await alice.ask("send", "--mail");
  await bob.syncUntil("the second request", (status) => status.events > again.events);
  assert.equal(servers.submitted("bob"), 2);
  await bob.ok("undo");
  await bob.ok("sync");
  assert.deepEqual((await alice.syncUntil("the second dice", (status) => status.next === "decide")).proposals, []);
});
