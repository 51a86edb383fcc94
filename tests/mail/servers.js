// A Postfix and a Dovecot of the test's own, on loopback. They look nothing up and relay nothing.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const DOMAIN = "club.test";
const NOBODY = 65534;

/** Tries until `wanted` gives something. */
export async function until(what, wanted, seconds = 60) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(50)) {
    const found = await wanted();
    if (found) return found;
  }
  throw new Error(`waited in vain for ${what}`);
}

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

function answers(port) {
  return new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1", () => resolve(socket.destroy())).on("error", () => resolve(false));
  });
}

export class Servers {
  dir = mkdtempSync(join(tmpdir(), "adjutant-mail-"));
  authority = join(this.dir, "ca.pem");
  /** What players connect to, by `imaps`, `imap`, `smtps` and `smtp`. Each is passed on to the server, so that it can be cut. */
  ports = {};
  /** Decides, for each piece of data on its way, whether the connection dies first. */
  cuts = () => false;
  #behind = {};
  #proxies = [];
  #sockets = new Set();
  #running = [];
  #users = new Map();
  #mails = 0;

  /** `test` is whatever has an `after`, at which the servers go. */
  static async start(test) {
    const servers = new Servers();
    test.after(async () => {
      await servers.stop();
      for (const proxy of servers.#proxies) proxy.close();
      rmSync(servers.dir, { recursive: true, maxRetries: 5 });
    });
    await servers.#configure();
    await servers.resume();
    return servers;
  }

  #write(name, text) {
    writeFileSync(join(this.dir, name), text.replace(/^ +/gm, ""));
  }

  #certify() {
    const key = ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "2"];
    const openssl = (...args) => execFileSync("openssl", [...key, ...args], { cwd: this.dir, stdio: "pipe" });
    for (const name of ["ca", "other-ca"]) openssl("-subj", `/CN=${name}`, "-keyout", `${name}.key`, "-out", `${name}.pem`);
    openssl("-subj", "/CN=mail", "-keyout", "leaf.key", "-out", "leaf.pem", "-CA", "ca.pem", "-CAkey", "ca.key",
      "-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE");
  }

  #pass(client, port) {
    const server = connect(port, "127.0.0.1");
    for (const [from, to] of [[client, server], [server, client]]) {
      this.#sockets.add(from.setNoDelay());
      from.on("data", (data) => (this.cuts() ? from.destroy() : to.write(data)));
      from.on("error", () => {}).on("close", () => this.#sockets.delete(from) && to.end());
    }
  }

  async #configure() {
    const { dir } = this;
    const holders = [];
    for (const name of ["imaps", "imap", "smtps", "smtp"]) {
      const [holder, proxy] = [createServer(), createServer((client) => this.#pass(client, this.#behind[name]))];
      [this.#behind[name], this.ports[name]] = [await listening(holder), await listening(proxy)];
      holders.push(holder);
      this.#proxies.push(proxy);
    }
    chmodSync(dir, 0o755);
    for (const folder of ["postfix", "queue", "mail"]) mkdirSync(join(dir, folder));
    chownSync(join(dir, "mail"), NOBODY, NOBODY);
    this.#certify();
    this.#write("users", "");
    this.#write("postfix/main.cf", `compatibility_level = 3.6
      queue_directory = ${dir}/queue
      data_directory = ${dir}/data
      maillog_file = ${dir}/postfix.log
      maillog_file_prefixes = ${dir}
      myhostname = mail.${DOMAIN}
      mydestination =
      alias_maps =
      inet_interfaces = 127.0.0.1
      inet_protocols = ipv4
      smtpd_peername_lookup = no
      smtp_dns_support_level = disabled
      default_transport = error
      in_flow_delay = 0
      virtual_mailbox_domains = ${DOMAIN}
      virtual_transport = lmtp:unix:private/dovecot
      smtpd_tls_cert_file = ${dir}/leaf.pem
      smtpd_tls_key_file = ${dir}/leaf.key
      smtpd_tls_security_level = encrypt
      smtpd_sasl_auth_enable = yes
      smtpd_sasl_type = dovecot
      smtpd_sasl_path = private/auth
      smtpd_relay_restrictions = reject_unauth_destination, permit_sasl_authenticated, reject
      queue_run_delay = 1s
      minimal_backoff_time = 1s
      maximal_backoff_time = 2s
    `);
    const service = (name, program = name) => `${name} unix - - n - ${program === "bounce" ? 0 : "-"} ${program}`;
    this.#write("postfix/master.cf", `127.0.0.1:${this.#behind.smtps} inet n - n - - smtpd -o smtpd_tls_wrappermode=yes
      127.0.0.1:${this.#behind.smtp} inet n - n - - smtpd
      cleanup unix n - n - 0 cleanup
      qmgr unix n - n 1 1 qmgr
      tlsmgr unix - - n 1000? 1 tlsmgr
      postlog unix-dgram n - n - 1 postlogd
      ${[["rewrite", "trivial-rewrite"], ["bounce"], ["defer", "bounce"], ["trace", "bounce"], ["error"], ["retry", "error"], ["lmtp"], ["anvil"], ["proxymap"], ["scache"]].map((each) => service(...each)).join("\n")}
    `);
    const forPostfix = (name) => `unix_listener ${dir}/queue/private/${name} {\nuser = postfix\n}`;
    this.#write("dovecot.conf", `base_dir = ${dir}/run
      state_dir = ${dir}/state
      log_path = ${dir}/dovecot.log
      protocols = imap lmtp
      listen = 127.0.0.1
      postmaster_address = postmaster@${DOMAIN}
      ssl = required
      ssl_cert = <${dir}/leaf.pem
      ssl_key = <${dir}/leaf.key
      auth_failure_delay = 0
      mail_location = maildir:${dir}/mail/%n
      mail_plugins = quota
      mail_max_userip_connections = 100
      plugin {\nquota = maildir\nquota_grace = 0\n}
      namespace inbox {\ninbox = yes\nmailbox Junk {\nspecial_use = \\Junk\nauto = create\n}\n}
      passdb {\ndriver = passwd-file\nargs = ${dir}/users\n}
      userdb {\ndriver = passwd-file\nargs = ${dir}/users\n}
      service imap-login {\nchroot =\ninet_listener imap {\nport = ${this.#behind.imap}\n}\ninet_listener imaps {\nport = ${this.#behind.imaps}\n}\n}
      service anvil {\nchroot =\nunix_listener anvil-auth-penalty {\nmode = 0\n}\n}
      service auth {\n${forPostfix("auth")}\n}
      service lmtp {\n${forPostfix("dovecot")}\n}
    `);
    execFileSync("postfix", ["-c", join(dir, "postfix"), "check"], { stdio: "pipe" });
    for (const holder of holders) await once(holder.close(), "close");
  }

  async resume() {
    const daemons = execFileSync("postconf", ["-c", join(this.dir, "postfix"), "-h", "daemon_directory"], { encoding: "utf8" }).trim();
    const options = { stdio: "ignore", detached: true, env: { ...process.env, DOVECOT_HOSTDOMAIN: `mail.${DOMAIN}` } };
    this.#running = [
      spawn("dovecot", ["-F", "-c", join(this.dir, "dovecot.conf")], options),
      spawn(join(daemons, "master"), ["-d", "-c", join(this.dir, "postfix")], options),
    ];
    for (const port of Object.values(this.#behind)) await until("the servers", () => answers(port));
  }

  async stop() {
    this.hangUp();
    await Promise.all(this.#running.splice(0).map((server) => server.kill() && once(server, "exit")));
  }

  hangUp() {
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Adds a user, or changes one. Returns the address. */
  async user(name, password, quota = "0") {
    const isChange = this.#users.has(name);
    this.#users.set(name, `${name}@${DOMAIN}:{PLAIN}${password}:${NOBODY}:${NOBODY}::${this.dir}/mail/${name}::userdb_quota_rule=*:bytes=${quota}\n`);
    this.#write("users", [...this.#users.values()].join(""));
    // Dovecot looks at the file once a second at most.
    if (isChange) await sleep(1200);
    await until(`the user ${name}`, () => {
      try {
        return this.doveadm("mailbox", "status", "-u", `${name}@${DOMAIN}`, "messages", "INBOX");
      } catch {
        return false;
      }
    });
    return `${name}@${DOMAIN}`;
  }

  doveadm(...args) {
    return execFileSync("doveadm", ["-c", join(this.dir, "dovecot.conf"), ...args], { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26, env: { ...process.env, DOVECOT_HOSTDOMAIN: `mail.${DOMAIN}` } });
  }

  #folder(user, folder) {
    return join(this.dir, "mail", user, folder === "INBOX" ? "" : `.${folder}`);
  }

  /** The mails of a folder, oldest first, each with its `path` and its `text`. */
  mails(user, folder = "INBOX") {
    const parts = ["cur", "new"].map((part) => join(this.#folder(user, folder), part)).filter(existsSync);
    const files = parts.flatMap((part) => readdirSync(part).map((name) => ({ name, path: join(part, name) })));
    files.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    return files.map(({ path }) => ({ path, get text() { return readFileSync(path, "utf8"); } }));
  }

  /** Puts a mail into a folder, as if it had been delivered there. */
  deliver(user, text, folder = "INBOX") {
    const name = `${Math.floor(Date.now() / 1000)}.M999999P${++this.#mails}.test`;
    const [draft, path] = ["tmp", "new"].map((part) => join(this.#folder(user, folder), part, name));
    writeFileSync(draft, text);
    chownSync(draft, NOBODY, NOBODY);
    renameSync(draft, path);
  }

  /** Takes the newest mail out of the inbox, once there is one, and returns it. */
  async intercept(user) {
    const { path, text } = await until(`a mail for ${user}`, () => this.mails(user).at(-1));
    rmSync(path);
    return text;
  }

  /** Makes a server forget its UIDs, as a restore at the provider does. The servers must be stopped. */
  renumber(user) {
    for (const folder of ["INBOX", "Junk", "Sent"].map((name) => this.#folder(user, name)).filter(existsSync)) {
      for (const name of readdirSync(folder).filter((each) => /^dovecot(-uidlist|\.index|\.list)/.test(each))) rmSync(join(folder, name));
    }
  }

  /** How many mails Postfix has taken from this user. */
  submitted(user) {
    return readFileSync(join(this.dir, "postfix.log"), "utf8").split(`from=<${user}@${DOMAIN}>, size=`).length - 1;
  }
}
