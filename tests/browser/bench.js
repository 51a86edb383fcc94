// Measures the board on the longest games, on crowded tables and on a full home. Needs Linux.
// ADJUTANT=target/release/adjutant node tests/browser/bench.js [games] [scale] [list] [module]

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { BINARY, Player, counter, launch } from "./player.js";
import { hexes, layer, map, png, saveModule, slot, stack } from "./vmod.js";

const SAMPLES = 30;
/** Each game's least length, since bots end many early, and how it is started. */
const GAMES = [
  [11_000, "bloody-april", "--option", "length=both-days"],
  [3_000, "stones-river-6.5"],
  [5_000, "shiloh-16.7"],
];
const ends = [];
const scope = { after: (end) => ends.push(end) };

const ms = (time) => `${time.toFixed(0)} ms`;
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;
const some = (each) => Array.from({ length: SAMPLES }, (_, at) => each(at));

/** The milliseconds of CPU in two fields of a process's `stat`: its own from 13, its children's from 15. */
function ticks(pid, field) {
  return readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(field, field + 2).reduce((sum, each) => sum + 10 * each, 0);
}

/** Runs a command, and returns its time, its CPU time and its most memory. */
async function command(player, ...args) {
  const [began, before] = [performance.now(), ticks("self", 15)];
  const child = spawn(BINARY, args, { env: player.env, cwd: player.folder, stdio: "ignore" });
  let memory = 0;
  const watch = setInterval(() => {
    memory = Math.max(memory, 1024 * (/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1] ?? 0));
  }, 5);
  const [code] = await once(child, "exit").finally(() => clearInterval(watch));
  if (code !== 0) throw new Error(`${args.join(" ")} failed`);
  const [time, cpu] = [performance.now() - began, ticks("self", 15) - before];
  return { time, cpu, text: `${ms(time)}; CPU ${ms(cpu)}; memory ${megabytes(memory)}` };
}

/** The milliseconds of CPU that a page's own thread, and the server if there is one, have used. */
async function meter({ page, server }) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await tools.send("Performance.getMetrics");
    return [metrics.find(({ name }) => name === "TaskDuration").value * 1000, server ? ticks(server.pid, 13) : 0];
  };
}

/** Runs in the page: from a scrub to an event, or a click on the button with this text, until the frame after its answer. */
async function timed(target) {
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  // Slower than a double click, which would give one order.
  if (typeof target === "string") await new Promise((resolve) => setTimeout(resolve, 500));
  await drawn();
  const began = performance.now();
  if (typeof target === "number") {
    const slider = document.querySelector(".timeline [type=range]");
    slider.value = target;
    slider.dispatchEvent(new Event("input"));
  } else {
    [...document.querySelectorAll("button")].find((button) => button.textContent === target).click();
  }
  for (let busy; (busy = document.querySelector("[aria-busy]")); ) {
    await new Promise((resolve) => new MutationObserver(resolve).observe(busy, { attributeFilter: ["aria-busy"] }));
  }
  await drawn();
  return performance.now() - began;
}

async function measure(what, player, targets) {
  const cpu = await meter(player);
  const [before, times] = [await cpu(), []];
  for (const target of targets) times.push(await player.page.evaluate(timed, target));
  const [page, server] = (await cpu()).map((after, at) => ms((after - before[at]) / times.length));
  const at = (share) => ms(times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))]);
  console.log(`  ${what}: median ${at(0.5)}, 95% ${at(0.95)}; CPU ${page} in the page, ${server} in the server`);
}

/** From the address to the first frame with counters in it. */
async function open(page, url) {
  await page.goto(url, { waitUntil: "commit" });
  await page.waitForFunction(() => document.querySelector(".counter"), null, { polling: "raf" });
  return page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))));
}

async function longGame(browser, [least, ...start]) {
  const player = new Player(scope);
  let [seed, game] = [0, { events: 0 }];
  while (game.events < least) {
    if (++seed > 50) throw new Error(`no game of ${start[0]} is long enough`);
    player.run("new", ...start, "--solo");
    game = player.json("auto", "--seed", String(seed));
  }
  const { events } = game;
  console.log(`${start.join(" ")}, seed ${seed}: ${events} events`);
  console.log(`  audit: ${(await command(player, "audit")).text}`);
  console.log(`  export: ${(await command(player, "export", "-o", "game.html")).text}; file ${megabytes(statSync(player.path("game.html")).size)}`);
  const page = await player.browse(browser);
  console.log(`  opening the export: ${ms(await open(page, pathToFileURL(player.path("game.html")).href))}`);

  await player.serve();
  const reply = page.waitForResponse((response) => response.url().endsWith("/table"));
  const time = await open(page, `${player.url}#game=${game.game}`);
  console.log(`  opening, on a new server: ${ms(time)}; CPU ${ms(ticks(player.server.pid, 13))} in the server; first reply ${megabytes((await (await reply).body()).length)}`);
  await measure("scrub by one event", player, some((at) => events - 2 - at));
  await measure("scrub to a stretch that must be fetched", player, some((at) => Math.floor((events * at) / SAMPLES)).filter((_, at) => at % 3 === 0));

  player.run("branch", "late", "--at", String(events - 400));
  await page.goto("about:blank");
  await open(page, `${player.url}#game=${game.game}`);
  await measure("a click that gives an order", player, some(() => "Let the bot give one order"));
  await page.goto("about:blank");
  await player.stop();
}

/** A table on which so many pieces are placed, and then so many moves made. */
async function table(pieces, moves) {
  const player = new Player(scope);
  const hex = (n) => `${20 + (n % 15)}${10 + ((n * 7) % 13)}`;
  const orders = Array.from({ length: pieces + moves }, (_, n) => (n < pieces ? `place P${n} at ${hex(n)}` : `move P${n % pieces} to ${hex(n + Math.floor(n / pieces))}`));
  writeFileSync(player.path("orders.txt"), orders.join("\n"));
  player.run("new", "blank", "--solo");
  player.run("do", "-f", "orders.txt");
  const exported = await command(player, "export", "-o", "game.html");
  console.log(`  ${pieces} pieces, ${pieces + moves} events: ${exported.text}`);
  return exported;
}

async function scale() {
  console.log("the export of a tabletop");
  for (const [what, small, large] of [["pieces", [1000, 0], [10_000, 0]], ["events", [100, 3900], [100, 39_900]]]) {
    const [few, many] = [await table(...small), await table(...large)];
    console.log(`  ten times the ${what}: ${(many.time / few.time).toFixed(1)} times the time, ${(many.cpu / few.cpu).toFixed(1)} times the CPU`);
  }
}

async function list() {
  const player = new Player(scope);
  const ids = player.json("scenarios").scenarios.map(({ id }) => id);
  for (let n = 0; n < 300; n++) player.run("new", ids[n % ids.length], "--solo");
  console.log(`300 games of ${ids.length} scenarios`);
  console.log(`  games: ${(await command(player, "games")).text}`);
  await player.serve();
  const began = performance.now();
  const { games } = await (await fetch(`${player.url}api/home`, { method: "POST", body: JSON.stringify({ do: "list" }) })).json();
  console.log(`  the board's list of ${games.length}: ${ms(performance.now() - began)}`);
  await player.stop();
  rmSync(player.path("home/listing"), { recursive: true, force: true });
  console.log(`  games, the first time after an update: ${(await command(player, "games")).text}`);
}

/** A module of 100 MB: 2,000 pieces with two pictures each, on a map 8,000 pixels a side. */
async function largeModule(browser) {
  const player = new Player(scope);
  const units = Array.from({ length: 2000 }, (_, id) => id);
  const faces = units.flatMap((id) => [`${id}-front.png`, `${id}-back.png`].map((name) => [name, png(75, 75, [id % 250, 90, 200], 10_000)]));
  const stacks = units.map((id) => stack(50 + (id % 50) * 150, 50 + Math.floor(id / 50) * 172, slot(`Unit ${id}`, "", layer("Step", `${id}-front.png,${id}-back.png`))));
  const path = saveModule(player.path("large.vmod"), {
    name: "Large",
    sides: ["Red", "Blue"],
    components: [map("map.png", hexes("x0='50' y0='50' dx='75' dy='86'"), stacks)],
    pictures: { "map.png": png(8000, 8000, [200, 220, 160], 60e6), ...Object.fromEntries(faces) },
  });
  console.log(`a module of 2,000 pieces, ${megabytes(statSync(path).size)}`);
  const page = await player.sit(browser);
  let began = performance.now();
  await player.upload("Open a VASSAL module…", path);
  await page.getByLabel("Set-up").waitFor();
  console.log(`  from choosing it to its set-ups: ${ms(performance.now() - began)}`);
  await page.getByLabel("Against").selectOption("solo");
  began = performance.now();
  await player.button("Start").click();
  await page.waitForFunction(() => document.querySelector(".counter image"), null, { polling: "raf" });
  console.log(`  from Start to the board: ${ms(performance.now() - began)}`);
  await page.waitForLoadState("networkidle");
  await page.waitForTimeout(5000);
  const [cpu, times] = [await meter(player), []];
  const id = await page.locator(".counter").evaluateAll((all) => all.find((each) => {
    const { x, y } = each.getBoundingClientRect();
    return x > 500 && x < 700 && y > 200 && y < 400;
  }).dataset.piece);
  const before = await cpu();
  for (const step of some((at) => (at % 2 ? -40 : 40))) {
    const from = await player.pointOf(counter(id));
    const answered = page.evaluate(() => new Promise((resolve) => addEventListener("pointerup", ({ timeStamp }) => {
      const main = document.querySelector("main");
      new MutationObserver(() => main.ariaBusy || requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)))).observe(main, { attributeFilter: ["aria-busy"] });
    }, { once: true, capture: true })));
    await player.drag(from, { x: from.x + step, y: from.y }, () => page.waitForTimeout(500));
    times.push(await answered);
  }
  if (player.orders().length !== SAMPLES) throw new Error("a drag moved nothing");
  const [inPage, inServer] = (await cpu()).map((after, at) => ms((after - before[at]) / SAMPLES));
  times.sort((a, b) => a - b);
  console.log(`  from letting go of a piece to the frame that shows the move: median ${ms(times[SAMPLES / 2])}, worst ${ms(times.at(-1))}`);
  console.log(`  CPU in a whole drag: ${inPage} in the page, ${inServer} in the server`);
  console.log(`  the server's most memory: ${megabytes(1024 * /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${player.server.pid}/status`, "utf8"))[1])}`);
}

const isWanted = (part) => process.argv.length < 3 || process.argv.includes(part);
const browser = await launch();
try {
  for (const game of GAMES) if (isWanted("games") || isWanted(game[1])) await longGame(browser, game);
  if (isWanted("scale")) await scale();
  if (isWanted("list")) await list();
  if (isWanted("module")) await largeModule(browser);
} finally {
  for (const end of ends) await end();
  await browser.close();
}
