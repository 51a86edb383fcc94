// A player for the browser tests: a home of their own, a server on it, and a page that shows it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const BINARY = process.env.ADJUTANT ?? fileURLToPath(new URL("../../target/debug/adjutant", import.meta.url));

export const WIDE = { width: 1400, height: 860 };
export const PHONE = { width: 390, height: 800 };

let files = 0;

export function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"] });
}

export class Player {
  folder = mkdtempSync(join(tmpdir(), "adjutant-"));
  /** Scripts that failed, and whatever the content policy stopped. */
  errors = [];
  /** With no desktop bus, no test can reach a real keychain or show a notification. */
  env = { ...process.env, ADJUTANT_HOME: join(this.folder, "home"), DBUS_SESSION_BUS_ADDRESS: "unix:path=/nowhere" };

  /** `test` is whatever has an `after`, at which the player leaves. */
  constructor(test) {
    test.after(async () => {
      await this.page?.context().close();
      await this.stop();
      rmSync(this.folder, { recursive: true });
      assert.deepEqual(this.errors, []);
    });
  }

  run(...args) {
    return execFileSync(BINARY, args, { env: this.env, cwd: this.folder, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
  }

  json(...args) {
    return JSON.parse(this.run("--json", ...args));
  }

  log() {
    return this.run("--json", "log").trim().split("\n").map((line) => JSON.parse(line));
  }

  path(name) {
    return join(this.folder, name);
  }

  async browse(browser, viewport = WIDE) {
    const context = await browser.newContext({ viewport, reducedMotion: "reduce" });
    this.page = await context.newPage();
    this.page.setDefaultTimeout(60_000);
    this.page.on("pageerror", (error) => this.errors.push(error.stack));
    this.page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && this.errors.push(message.text()));
    return this.page;
  }

  /** Starts a command that runs until it is stopped, and returns the first thing that it says. */
  async start(...args) {
    this.server = spawn(BINARY, ["--json", ...args], { env: this.env, stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await once(createInterface(this.server.stdout), "line");
    return JSON.parse(line);
  }

  async stop() {
    if (this.server?.kill()) await once(this.server, "exit");
  }

  /** Starts the board's server, and returns its address. */
  async serve() {
    return (this.url = (await this.start("serve", "--no-open")).url);
  }

  /** Opens the board, at a game if one is named. */
  async sit(browser, game, viewport) {
    const page = await this.browse(browser, viewport);
    await page.goto((await this.serve()) + (game ? `#game=${game}` : ""));
    await page.locator("main").waitFor();
    return page;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  /** Waits until the page has the answer to whatever was clicked. */
  async settle() {
    await this.page.locator("main:not([aria-busy])").waitFor({ state: "attached" });
  }

  /** Clicks the map with the mouse, at the middle of something on it. */
  async clickOnMap(selector) {
    // A message stays for some seconds, so whether its button is in the way would depend on the machine's speed.
    await this.page.locator(".toast.note").evaluateAll((all) => all.forEach((each) => each.remove()));
    const { x, y, width, height } = await this.page.locator(selector).first().boundingBox();
    await this.page.mouse.click(x + width / 2, y + height / 2);
    await this.settle();
  }

  /** Clicks a button that saves a file, and returns the file's path. */
  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(name).first().click()]);
    const path = this.path(file.suggestedFilename());
    await file.saveAs(path);
    await this.settle();
    return path;
  }

  /** Clicks a button that asks for a file, and gives it one. */
  async upload(name, path) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(name).first().click()]);
    await chooser.setFiles(path);
  }

  /** Drops files on the page. */
  async drop(...paths) {
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const held = new DataTransfer();
      for (const [text, name] of files) held.items.add(new File([text], name));
      return held;
    }, paths.map((path) => [readFileSync(path, "utf8"), basename(path)]));
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  /** Types an order, and waits for the answer. */
  async give(order) {
    const line = this.page.getByLabel("Order", { exact: true });
    if (!(await line.isVisible())) await this.page.getByText("Other orders").click();
    await line.fill(order);
    await this.button("Give").click();
    await this.settle();
  }

  /** Opens a move file, and waits for the game to show it. */
  async receive(path) {
    const old = await this.page.locator("main").elementHandle();
    await this.upload("Open a file…", path);
    await old.waitForElementState("hidden");
    await this.page.locator(".screen").waitFor();
  }
}

/** Writes the player's move to a file of its own, and returns its path. */
export function send(player, ...flags) {
  const path = player.path(`move-${++files}.adj`);
  player.run("send", "-o", path, ...flags);
  return path;
}

/** Alice and Bob at a blank table, with Alice to move. */
export function seated(test, dice) {
  const [alice, bob] = [new Player(test), new Player(test)];
  alice.run("new", "blank", "--as", "Alice", "--side", "union", "--dice", dice);
  bob.run("receive", send(alice), "--as", "Bob", "--yes");
  alice.run("receive", send(bob));
  return [alice, bob];
}
