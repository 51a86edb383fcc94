// A player with a mail account. Commands run beside the test, which has connections to pass on.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { BINARY, Player } from "../browser/player.js";
import { until } from "./servers.js";

export const FROZEN = fileURLToPath(new URL("../frozen", import.meta.url));

export class Correspondent extends Player {
  /** What `watch` has said so far. */
  news = [];

  /** A user of the servers, with an empty home. */
  static async named(test, servers, user) {
    const player = new Correspondent(test);
    Object.assign(player, { servers, user, password: `pass-${user}-word` });
    player.env.SSL_CERT_FILE = servers.authority;
    delete player.env.SSL_CERT_DIR;
    player.address = await servers.user(user, player.password);
    return player;
  }

  /** The same, with the account set up. */
  static async ready(test, servers, user, tls = "implicit") {
    const player = await Correspondent.named(test, servers, user);
    const { code, err } = await player.setAccount({ tls });
    assert.equal(code, 0, err);
    return player;
  }

  setAccount({ tls = "implicit", password = this.password, flags = [] } = {}) {
    const { imaps, smtps, imap, smtp } = this.servers.ports;
    const [read, send] = (tls === "implicit" ? [imaps, smtps] : [imap, smtp]).map((port) => `127.0.0.1:${port}`);
    return this.try(["account", "set", this.address, "--imap", read, "--smtp", send, ...flags], { input: `${password}\n` });
  }

  /** Returns the exit `code`, with `out` and `err`. */
  async try(args, { input = "", killAfter } = {}) {
    const child = spawn(BINARY, args, { env: this.env, cwd: this.folder, timeout: killAfter, killSignal: "SIGKILL" });
    const ran = { out: "", err: "" };
    child.stdout.on("data", (data) => (ran.out += data));
    child.stderr.on("data", (data) => (ran.err += data));
    child.stdin.on("error", () => {}).end(input);
    [ran.code] = await once(child, "close");
    return ran;
  }

  async ok(...args) {
    const { code, out, err } = await this.try(args);
    assert.equal(code, 0, `${args.join(" ")}: ${err}${out}`);
    return out;
  }

  async fails(...args) {
    const { code, out, err } = await this.try(args);
    assert.equal(code, 1, `${args.join(" ")}: ${err}${out}`);
    return err;
  }

  async ask(...args) {
    return JSON.parse(await this.ok("--json", ...args));
  }

  /** Makes rounds until the status is as wanted, and returns it. */
  syncUntil(what, wanted, ...flags) {
    return until(`${this.user}: ${what}`, async () => {
      await this.try(["sync", ...flags]);
      const { code, out } = await this.try(["--json", "status"]);
      return code === 0 && wanted(JSON.parse(out)) && JSON.parse(out);
    });
  }

  watch(...flags) {
    this.server = spawn(BINARY, ["--json", "watch", "--mail", ...flags], { env: this.env, stdio: ["ignore", "pipe", "inherit"] });
    createInterface(this.server.stdout).on("line", (line) => line.endsWith("}") && this.news.push(JSON.parse(line)));
  }
}

/** Alice has invited Bob to a game, he has joined, and she has his answer or he has the move. */
export async function seated(test, servers, ...game) {
  const [alice, bob] = await Promise.all([Correspondent.ready(test, servers, "alice"), Correspondent.ready(test, servers, "bob", "starttls")]);
  await alice.ok("new", ...game, "--as", "Alice", "--side", "union");
  await alice.ok("send", "--mail", "--to", bob.address);
  const { next } = await bob.syncUntil("the game", () => true, "--as", "Bob");
  if (next === "wait") await alice.syncUntil("the answer", (status) => status.opponent === "Bob");
  return [alice, bob];
}

/** Fails unless both have the same finished game, which a stranger can verify and which has no fork. */
export async function assertAgreed(players) {
  const [first, second] = await Promise.all(players.map((player) => player.ask("status")));
  assert.ok(first.result);
  for (const key of ["head", "state", "result"]) assert.equal(first[key], second[key], key);
  for (const player of players) {
    await player.ok("export", "-o", "game.adj");
    const { verdict, incidents } = await player.ask("verify", "game.adj");
    assert.deepEqual([verdict, incidents], ["verified", []]);
  }
}
