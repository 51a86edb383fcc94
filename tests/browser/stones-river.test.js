// Stones River on the board. The dice are typed in, so the game goes the same way every time.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Player, launch } from "./player.js";

const browser = await launch();
after(() => browser.close());

test("a written order and a volley's losses can be read beside the map", async (t) => {
  const player = new Player(t);
  player.run("new", "stones-river-6.3", "--solo", "--dice", "table", "--name", "game");
  for (const order of ["end", "end", "send B-H written attack: cross below <Wayne's Hill>"]) player.run("do", order);
  const page = await player.sit(browser, "game");
  const press = async (name) => {
    await page.getByRole("button", { name }).first().click();
    await player.settle();
  };
  await press(/^End/);
  await press(/^M-M-H$/);
  await player.button("Show the whole map").click();
  await player.clickOnMap('[data-target="43.12"]');
  assert.equal(player.json("show").pieces.find(({ id }) => id === "M-M-H").at, "43.12");
  await press(/^End/);
  await press(/^2-2-R$/);
  await press(/^Fire 2-2-R at 43\.12/);
  // By the series' charts: 9 on column 3-4 is one casualty, and a 6 at morale B one straggler.
  for (const faces of ["3 6", "6", "3 1"]) player.run("do", `rolled ${faces}`);

  await page.reload();
  await player.tab("Forces");
  for (const [title, row] of [
    ["Order log", /B-H, from Bragg at 6:00 AM \(written\).*on its way.*attack: cross below <Wayne's Hill>/],
    ["Confederate loss chart", /M-M-H McNair.*AB:X\/oo.*1 \+ 1/],
  ]) {
    const report = page.locator("details", { has: page.locator("summary", { hasText: title }) });
    await report.locator("summary").click();
    await report.locator("tr", { hasText: row }).waitFor();
    const [table, panel] = [await report.locator("table").boundingBox(), await report.boundingBox()];
    assert.ok(table.width <= panel.width + 1, `${title} is ${table.width} wide, in a panel of ${panel.width}`);
  }
});
