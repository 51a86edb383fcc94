// "My own map": a scan that is laid by marks, corrected, hidden, shared and removed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Player, counter, launch } from "./player.js";

const browser = await launch();
after(() => browser.close());

async function openPart(player) {
  await player.tab("Game");
  await player.page.getByText("My own map").click();
}

test("a mistyped mark is named and spoils nothing, and the scan is hidden, shared and removed", async (t) => {
  const player = new Player(t);
  player.run("new", "shiloh-16.3", "--solo", "--name", "other");
  player.run("new", "shiloh-16.2", "--solo", "--name", "game");
  const page = await player.sit(browser, "game");
  await player.press("Show the whole map");
  const frame = await page.locator(".frame").boundingBox();
  await page.locator(".frame").screenshot({ path: player.path("scan.png") });
  const alone = player.json("show").pieces.filter(({ at }, _, all) => at && all.filter((each) => each.at === at).length === 1);
  const spots = await Promise.all(alone.map(async ({ id, at }) => ({ at, ...(await player.pointOf(counter(id))) })));
  const measures = [({ x }) => -x, ({ x }) => x, ({ y }) => y, ({ y }) => -y];
  const marks = measures.map((measure) => spots.reduce((a, b) => (measure(a) > measure(b) ? a : b)));
  await openPart(player);
  await player.upload("Choose a picture…", player.path("scan.png"));
  for (const { at, x, y } of marks) {
    const picture = await page.getByAltText("Your scan").boundingBox();
    await page.mouse.click(picture.x + ((x - frame.x) * picture.width) / frame.width, picture.y + ((y - frame.y) * picture.height) / frame.height);
    await page.keyboard.type(at);
  }
  await player.press("Lay it under the grid");
  await page.locator(".scanned .scan").waitFor();
  const kept = () => readFileSync(player.path("home/scans/shiloh-16.2.json"), "utf8");
  const good = kept();

  await player.press("Change the marks…");
  assert.equal(await page.getByLabel("Place 2").inputValue(), marks[1].at);
  const wrong = spots.find(({ x, y }) => Math.abs(Math.hypot(x - marks[1].x, y - marks[1].y) - 150) < 50).at;
  await page.getByLabel("Place 2").fill(wrong);
  await player.press("Lay it under the grid");
  assert.equal(await page.locator("dialog .refusal strong").innerText(), `The mark “${wrong}” does not agree with the others`);
  assert.equal(kept(), good);
  await player.press("Cancel");

  const stored = page.waitForResponse(/show-scan/);
  await page.getByLabel("Show it").uncheck();
  await stored;
  await page.goto(`${player.url}#game=other`);
  await page.reload();
  await openPart(player);
  assert.equal(await page.getByLabel("Show it").isChecked(), false);
  assert.equal(await page.locator(".scanned").count(), 0);
  await page.getByLabel("Show it").check();
  await page.locator(".scanned .scan").waitFor();

  await player.press("Remove it…");
  await player.press("Cancel");
  assert.equal(kept(), good);
  await player.press("Remove it…");
  await player.press("Remove it");
  await page.locator(".scanned").waitFor({ state: "detached" });
  assert.throws(kept, /ENOENT/);
});

test("a picture is laid on a blank table", async (t) => {
  const player = new Player(t);
  player.run("new", "blank", "--solo", "--name", "game");
  const page = await player.sit(browser, "game");
  await page.locator("header").screenshot({ path: player.path("scan.png") });
  await openPart(player);
  await player.upload("Choose a picture…", player.path("scan.png"));
  const [cover, scan] = [player.button("Just cover the table with it"), page.locator(".scanned .scan")];
  await cover.or(scan).waitFor();
  if (await cover.isVisible()) await cover.click();
  await scan.evaluate((picture) => picture.decode());
  const [laid, table] = [await scan.boundingBox(), await page.locator(".world > svg").first().boundingBox()];
  for (const side of ["x", "y", "width"]) assert.ok(Math.abs(laid[side] - table[side]) < 2, side);
});
