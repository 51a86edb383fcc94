// The account: what is wrong with it is said plainly, and no move is lost meanwhile.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Correspondent, seated } from "./correspondent.js";
import { Servers, until } from "./servers.js";

function filesWith(folder, text) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return paths.filter((path) => statSync(path).isFile() && readFileSync(path).includes(text));
}

const lf = (text) => text.replaceAll("\r\n", "\n");

test("an account is tested before it is kept, and its password is in one private file or in none", async (t) => {
  const servers = await Servers.start(t);
  const ann = await Correspondent.named(t, servers, "ann");
  const wrong = await ann.setAccount({ password: "not-this-one" });
  assert.match(wrong.err, /refused the password \(.*Authentication failed.*\)\nhint: .*app password/);
  ann.env.SSL_CERT_FILE = join(servers.dir, "other-ca.pem");
  for (const tls of ["implicit", "starttls"]) assert.match((await ann.setAccount({ tls })).err, /cannot prove its name/);
  ann.env.SSL_CERT_FILE = servers.authority;
  assert.equal((await ann.ask("account")).address, null);

  const kept = await ann.setAccount({ tls: "starttls", password: `  ${ann.password} \r` });
  assert.match(kept.out, /no keychain answered, so the password lies in a file/);
  await ann.ok("new", "blank", "--as", "Ann", "--side", "union");
  await ann.ok("send", "--mail", "--to", ann.address);
  await ann.ok("backup", "-o", "all.adjbak");
  await ann.ok("export", "-o", "game.html");
  const file = ann.path("home/mail/password");
  assert.deepEqual(filesWith(ann.folder, ann.password), [file]);
  assert.equal(statSync(file).mode & 0o777, 0o600);
  assert.ok(!readFileSync(ann.path("all.adjbak")).includes("mail/"));

  writeFileSync(ann.path("secret"), `${ann.password}\nsecond line\n`);
  const commanded = await ann.setAccount({ password: "", flags: ["--password-command", `cat '${ann.path("secret")}'`] });
  assert.equal(commanded.code, 0, commanded.err);
  assert.deepEqual(filesWith(ann.path("home"), ann.password), []);
  await ann.ok("sync");
  await ann.ok("account", "remove");
  assert.match(await ann.fails("sync"), /no mail account/);
});

test("a server that offers no TLS never hears the password", async (t) => {
  const servers = await Servers.start(t);
  const ann = await Correspondent.named(t, servers, "ann");
  let heard = "";
  const plain = (greeting, answer) => createServer((socket) => {
    socket.on("error", () => {}).on("data", (data) => {
      heard += data;
      socket.write(answer(String(data)));
    }).write(greeting);
  });
  const mocks = { imaps: plain("* OK ready\r\n", (line) => `${line.split(" ")[0]} BAD no such command\r\n`), smtps: plain("220 ready\r\n", () => "250-here\r\n250 AUTH PLAIN\r\n") };
  for (const [name, mock] of Object.entries(mocks)) {
    await once(mock.listen(0, "127.0.0.1"), "listening");
    t.after(() => mock.close());
    ann.servers = { ports: { ...servers.ports, [name]: mock.address().port } };
    assert.match((await ann.setAccount()).err, /offers no encryption/, name);
  }
  assert.match(heard, /STARTTLS[^]*EHLO/);
  assert.doesNotMatch(heard, /LOGIN|AUTH|pass-ann/);
});

test("a move waits in the outbox through each trouble, under one lasting message", async (t) => {
  const servers = await Servers.start(t);
  const [alice, bob] = await seated(t, servers, "blank", "--dice", "trust");
  const troubles = [
    [/does not answer/, () => servers.stop(), () => servers.resume()],
    [/refused the password/, () => servers.user("alice", "changed"), () => servers.user("alice", alice.password)],
    [/mailbox is full/, () => servers.user("alice", alice.password, "100"), () => servers.user("alice", alice.password)],
  ];
  for (const [message, cause, mend] of troubles) {
    await alice.ok("do", "pass");
    await cause();
    assert.match(await alice.fails("send", "--mail"), new RegExp(`${message.source}.*stays in the outbox`));
    const first = await alice.fails("sync");
    assert.equal(await alice.fails("sync"), first);
    for (const command of ["status", "games", "account"]) assert.match(await alice.ok(command), message);
    assert.equal((await alice.ask("status")).mail.outbox, true);
    await mend();
    await alice.ok("sync");
    assert.doesNotMatch(await alice.ok("games"), message);
    await bob.syncUntil("the move", (status) => status.next === "decide");
    await bob.ok("do", "pass");
    await bob.ok("send", "--mail");
    await alice.syncUntil("the reply", (status) => status.next === "decide");
  }
});

test("a mail that was signed and could not go is sent later as the same bytes", async (t) => {
  const servers = await Servers.start(t);
  const [alice] = await seated(t, servers, "blank", "--dice", "trust");
  await alice.ok("do", "pass");
  // The copy among the sent mail is made first, and the connection dies when it is there.
  servers.cuts = () => servers.mails("alice", "Sent").length > 1;
  await alice.fails("send", "--mail");
  servers.cuts = () => false;
  const copy = lf(servers.mails("alice", "Sent")[1].text);
  await sleep(1100);
  await alice.ok("sync");
  const mail = await until("the mail", () => servers.mails("bob")[1]);
  assert.ok(lf(mail.text).trimEnd().endsWith(copy.trimEnd()));
});

test("a refused password is told once, and is not tried again until the player acts", async (t) => {
  const servers = await Servers.start(t);
  const ann = await Correspondent.ready(t, servers, "ann");
  await servers.user("ann", "changed");
  ann.watch("--every", "50");
  await until("the message", () => ann.news.length);
  await sleep(4000);
  assert.equal(ann.news.length, 1);
  assert.equal(readFileSync(join(servers.dir, "dovecot.log"), "utf8").split("auth failed").length - 1, 1);
  rmSync(ann.path("home/mail/password"));
  assert.equal((await ann.setAccount({ password: "changed" })).code, 0);
  await until("a round", async () => (await ann.ask("account")).checked);
});

test("servers that are swapped are named for it", async (t) => {
  const servers = await Servers.start(t);
  const alice = await Correspondent.named(t, servers, "alice");
  const { imaps, smtps, imap, smtp } = servers.ports;
  for (const [read, send, wanted] of [[smtps, imaps, "IMAP"], [smtp, imap, "IMAP"], [imaps, imaps, "SMTP"], [imap, imap, "SMTP"]]) {
    const flags = ["--imap", `127.0.0.1:${read}`, "--smtp", `127.0.0.1:${send}`];
    const { err } = await alice.try(["account", "set", alice.address, ...flags], { input: `${alice.password}\n` });
    assert.match(err, new RegExp(`as an ${wanted} server does[^]*swapped`));
  }
});
