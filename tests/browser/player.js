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
export const LAPTOP = { width: 1366, height: 768 };
export const PHONE = { width: 390, height: 800 };

/** The pause between a person's two clicks. */
const DOUBLE_MS = 135;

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
    const context = await browser.newContext({ viewport, hasTouch: viewport === PHONE, reducedMotion: "reduce" });
    this.page = await context.newPage();
    this.page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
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

  /** Waits for the answer to whatever was clicked, and takes the mouse away, or its next click would be a double one. */
  async settle() {
    await this.page.locator("main:not([aria-busy])").waitFor({ state: "attached" });
    await this.page.mouse.move(0, 0);
  }

  /** The middle of what a selector or a locator finds. A point stays as it is. */
  async pointOf(what) {
    if (what.x !== undefined) return what;
    const { x, y, width, height } = await (typeof what === "string" ? this.page.locator(what) : what).first().boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Drags with the mouse. `midway` runs before it is let go. */
  async drag(from, to, midway) {
    const [start, end, { mouse }] = [await this.pointOf(from), await this.pointOf(to), this.page];
    await mouse.move(start.x, start.y);
    await mouse.down();
    await mouse.move(end.x, end.y, { steps: 4 });
    await midway?.();
    await mouse.up();
    await this.settle();
  }

  /** Drags with a finger or, with one point, taps. */
  async touch(...way) {
    const input = await this.page.context().newCDPSession(this.page);
    const points = await Promise.all(way.map((each) => this.pointOf(each)));
    for (const [at, point] of points.entries()) await input.send("Input.dispatchTouchEvent", { type: at ? "touchMove" : "touchStart", touchPoints: [point] });
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.settle();
  }

  /**
   * Clicks twice at a person's speed. The events carry their own times, so a slow machine cannot pull them apart.
   * With `answered`, the second waits for the page to show the answer to the first, as on a fast machine.
   */
  async doubleClick(what, { answered = true } = {}) {
    const [point, input] = [await this.pointOf(what), await this.page.context().newCDPSession(this.page)];
    await this.page.mouse.move(point.x, point.y);
    const began = Date.now();
    for (const clickCount of [1, 2]) {
      const timestamp = (began + (clickCount - 1) * DOUBLE_MS) / 1000;
      for (const type of ["mousePressed", "mouseReleased"]) await input.send("Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount, timestamp });
      if (answered) await this.page.locator("main:not([aria-busy])").waitFor({ state: "attached" });
      await this.page.waitForTimeout(Math.max(0, began + DOUBLE_MS - Date.now()));
    }
    await this.settle();
  }

  /** Clicks the first button whose name matches, and waits for the answer. */
  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).first().click();
    await this.settle();
  }

  piece(id) {
    return this.json("show").pieces.find((piece) => piece.id === id);
  }

  /** The orders of the log, as text. */
  orders() {
    return this.log().filter(({ kind }) => kind === "order").map(({ text }) => text);
  }

  /** Where the map lies in its frame. */
  view() {
    return this.page.locator(".world").evaluate((world) => JSON.stringify(world.getBoundingClientRect()) + world.style.transform);
  }

  /** Clicks the map with the mouse, at the middle of something on it. */
  async clickOnMap(selector) {
    // A message stays for some seconds, so whether its button is in the way would depend on the machine's speed.
    await this.page.locator(".toast.note").evaluateAll((all) => all.forEach((each) => each.remove()));
    const { x, y } = await this.pointOf(selector);
    await this.page.mouse.click(x, y);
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
      for (const [base64, name] of files) held.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      return held;
    }, paths.map((path) => [readFileSync(path, "base64"), basename(path)]));
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  /** Types an order, and waits for the answer. */
  async give(order) {
    const line = this.page.getByLabel("Order", { exact: true });
    if (!(await line.isVisible())) await this.page.getByText("Type an order").click();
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

/** The selector of a piece's counter. */
export const counter = (id) => `[data-piece="${id}"] .body`;

/** The selector of a marked place. */
export const mark = (place) => `[data-target="${place}"] circle`;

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

/** A player on a what-if of a built-in replay, just before the first event whose text matches. */
export function before(test, replay, text) {
  const player = new Player(test);
  player.run("import", replay);
  const { n } = player.log().find((event) => text.test(event.text));
  player.run("branch", "trial", "--at", String(n - 1), "--seed", "1");
  return player;
}

/** A player of a new solo game, after some orders. */
export function solo(test, scenario, dice, ...orders) {
  const player = new Player(test);
  player.run("new", scenario, "--solo", "--dice", dice, "--name", "game");
  for (const order of orders) player.run("do", order);
  return player;
}

/** Whether all of something lies within the window, without scrolling. */
export function isInView(locator) {
  return locator.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth && bottom > top;
  });
}

/** How many of the things that a selector finds have their middle in the map's frame. */
export function seenOnMap(page, selector) {
  return page.locator(selector).evaluateAll((all) => {
    const frame = document.querySelector(".frame").getBoundingClientRect();
    const middles = all.map((each) => each.getBoundingClientRect()).map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
    return middles.filter(([x, y]) => x > frame.left && x < frame.right && y > frame.top && y < frame.bottom).length;
  });
}
