// Makes the pictures of the battles on the first page, and those of the manual, anew: node tests/browser/pictures.js

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Player, counter, launch, mark, seated, send } from "./player.js";
import { map, png, saveModule, tag } from "./vmod.js";

/** Each battle, and how far through it its picture is taken. */
const BATTLES = {
  "bloody-april-history": 0.75,
  "guns-of-gettysburg-history": 0.7,
  "picketts-charge-history": 0.75,
  "shiloh-16.2-history": 0.4,
  "shiloh-16.7-history": 0.6,
  "stones-river-6.1-history": 0.3,
  "stones-river-6.2-history": 0.3,
};

const inManual = (name) => fileURLToPath(new URL(`../../docs/${name}.png`, import.meta.url));
const ends = [];
const scope = { after: (end) => ends.push(end) };
const browser = await launch();
try {
  const player = new Player(scope);
  const page = await player.sit(browser, null, { width: 1290, height: 740 });
  for (const [id, share] of Object.entries(BATTLES)) {
    const { game, events } = player.json("import", id).games[0];
    await page.goto(`${player.url}#game=${game}&from=${Math.floor(events * share)}`);
    await page.locator(".screen", { hasText: `/ ${events - 1}` }).waitFor();
    await page.locator(".map-foot").evaluate((foot) => foot.remove());
    const { x, y, width, height } = await page.locator(".frame").boundingBox();
    const tools = await page.context().newCDPSession(page);
    const { data } = await tools.send("Page.captureScreenshot", { format: "jpeg", quality: 70, clip: { x, y, width, height, scale: 0.42 } });
    writeFileSync(new URL(`../../cli/web/pages/battles/${id}.jpg`, import.meta.url), data, "base64");
  }
  await page.setViewportSize({ width: 1280, height: 760 });
  player.run("annotate", "55", "--game", "shiloh-16.2-history", "--arrow", "2918", "2717", "--arrow", "2820", "2719", "--mark", "2618");
  await page.goto(`${player.url}#game=shiloh-16.2-history&from=55`);
  await player.tab("Story");
  await page.locator(".course .decisive").first().waitFor();
  await page.screenshot({ path: inManual("study") });

  await page.goto(`${player.url}#games`);
  await player.press("Start a game");
  await page.getByLabel("Scenario", { exact: true }).selectOption("shiloh-16.2");
  await page.getByLabel("Your name").fill("Alice");
  await page.locator("dialog .ticks").waitFor();
  await page.locator("dialog").screenshot({ path: inManual("start") });
  await player.press("Cancel");
  const components = [map("map.png", ""), ...["Dawn attack", "The whole day"].map((name) => tag("PredefinedSetup", `name='${name}' useFile='false'`)), "<org.example.Weather/>"];
  await player.drop(saveModule(player.path("game.vmod"), { name: "Mill Ford", sides: ["Union", "Confederate"], components, pictures: { "map.png": png(800, 600, [200, 220, 160]) } }));
  await page.getByLabel("Your name").fill("Alice");
  await page.locator("dialog").screenshot({ path: inManual("module") });

  const mover = new Player(scope);
  const [opening] = readFileSync(new URL("../../replays/shiloh-example.txt", import.meta.url), "utf8").split("move 6 AR");
  writeFileSync(mover.path("game.txt"), opening.replace(/^#.*\n/gm, ""));
  await mover.sit(browser, mover.json("import", "game.txt").games[0].game);
  await mover.clickOnMap(counter("6 AR"));
  await mover.drag(counter("6 AR"), mark("2719"), async () => {
    await mover.page.locator(".way .guess").waitFor({ state: "detached" });
    await mover.page.screenshot({ path: inManual("board") });
  });

  const [alice, bob] = seated(scope, "mutual");
  alice.run("do", "roll 2d6 assault on the bridge");
  bob.run("receive", send(alice));
  alice.run("receive", send(bob));
  await alice.sit(browser, "blank");
  await alice.page.locator("button.dice").first().click();
  await alice.page.locator("dialog").screenshot({ path: inManual("audit") });
} finally {
  for (const end of ends) await end();
  await browser.close();
}
