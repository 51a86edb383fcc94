// Measures the board on a whole shiloh-16.7, played solo by bots:
// ADJUTANT=target/release/adjutant node tests/browser/bench.js

import { readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Player, launch } from "./player.js";

const SAMPLES = 40;
const LAST_TURN = "7:30 PM";
const ends = [];
const scope = { after: (end) => ends.push(end) };

function report(what, times, cpu) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(1);
  console.log(`${what}: median ${at(0.5)} ms, 95% ${at(0.95)} ms, worst ${at(1)} ms; CPU ${(cpu / times.length).toFixed(1)} ms each`);
}

/** The milliseconds of CPU that a page's own thread, and the server if there is one, have used. Needs Linux. */
async function meter({ page, server }) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await tools.send("Performance.getMetrics");
    const ticks = server ? readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ").slice(13, 15) : [];
    return metrics.find(({ name }) => name === "TaskDuration").value * 1000 + ticks.reduce((sum, each) => sum + 10 * each, 0);
  };
}

/** Runs in the page: from a scrub to an event, or a click on a button, until the frame after its answer. */
async function timed(target) {
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await drawn();
  const began = performance.now();
  if (typeof target === "number") {
    const slider = document.querySelector("[type=range]");
    slider.value = target;
    slider.dispatchEvent(new Event("input"));
  } else {
    document.querySelector(target).click();
    const main = document.querySelector("main");
    if (main.ariaBusy) await new Promise((resolve) => new MutationObserver(resolve).observe(main, { attributeFilter: ["aria-busy"] }));
  }
  await drawn();
  return performance.now() - began;
}

async function measure(what, player, targets) {
  const cpu = await meter(player);
  const [before, times] = [await cpu(), []];
  for (const target of targets) times.push(await player.page.evaluate(timed, target));
  report(what, times, (await cpu()) - before);
}

const browser = await launch();
try {
  const [reader, player] = [new Player(scope), new Player(scope)];
  // Many games end early, by sudden death.
  let [seed, game] = [0, {}];
  while (game.turn !== LAST_TURN) {
    if (++seed > 50) throw new Error("no game lasts to the last turn");
    reader.run("new", "shiloh-16.7", "--solo");
    game = reader.json("auto", "--seed", String(seed));
  }
  const { events } = game;
  reader.run("export", "-o", "game.html");
  console.log(`seed ${seed}: ${events} events; the page has ${statSync(reader.path("game.html")).size} bytes`);
  await (await reader.browse(browser)).goto(pathToFileURL(reader.path("game.html")).href);
  await reader.page.locator(".counter").first().waitFor();
  const some = (place) => Array.from({ length: SAMPLES }, (_, at) => place(at));
  await reader.page.evaluate(timed, events - 200);
  await measure("scrub, one event", reader, some((at) => events - 199 + at));
  await measure("scrub, a fortieth of the game", reader, some((at) => Math.floor((events * (SAMPLES - 1 - at)) / SAMPLES)));

  reader.run("export", "-o", "late.txt", "--at", String(events - 400));
  player.run("import", reader.path("late.txt"), "--name", "late");
  const began = performance.now();
  await player.sit(browser, "late");
  console.log(`opening the game near its end: ${(performance.now() - began).toFixed(0)} ms`);
  await measure("a click that gives an order", player, some(() => ".foot button:last-child"));
} finally {
  for (const end of ends) await end();
  await browser.close();
}
