// An owner of the box corrects a scenario on the board: its map, a counter and a table.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { Player, launch } from "./player.js";

const browser = await launch();
after(() => browser.close());

const MARKUP = "<img src=x>";

/** Makes a scenario called `mine` from the first page. */
async function begin(owner, id) {
  const page = await owner.sit(browser);
  await owner.button("Correct a scenario…").click();
  await page.getByLabel("Begin with").selectOption(id);
  await page.getByLabel("Call it").fill("mine");
  await owner.button("Make it").click();
  await page.locator(".editor .counter").first().waitFor();
  return page;
}

/** What differs from the built-in scenario, other than origins. */
const figures = (owner, scenario = "mine") => owner.json("scenario", "check", scenario).differences.filter((line) => !line.includes(": origin of "));

async function centre(page, hex) {
  const { x, y, width, height } = await page.locator(`[data-hex="${hex}"]`).boundingBox();
  return [x + width / 2, y + height / 2];
}

async function save(owner) {
  await owner.button("Save").click();
  await owner.page.getByRole("dialog").waitFor({ state: "detached" });
}

test("terrain is painted over a scan by dragging, undone, and played", async (t) => {
  const owner = new Player(t);
  const page = await begin(owner, "shiloh-16.2");
  await owner.button("marsh").click();
  const frame = await page.locator(".frame").boundingBox();
  await page.locator(".frame").screenshot({ path: owner.path("scan.png") });
  const marks = await Promise.all(["1815", "3815", "2822"].map(async (hex) => [hex, ...(await centre(page, hex))]));
  await owner.upload("Choose a picture…", owner.path("scan.png"));
  for (const [hex, x, y] of marks) {
    const picture = await page.getByAltText("Your scan").boundingBox();
    await page.mouse.click(picture.x + ((x - frame.x) * picture.width) / frame.width, picture.y + ((y - frame.y) * picture.height) / frame.height);
    await page.keyboard.type(hex);
  }
  await owner.button("Lay it under the grid").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.locator(".scanned .scan").waitFor();

  // One leap of the mouse along a row of hexes paints those in between.
  await page.mouse.move(...(await centre(page, "2014")));
  await page.mouse.down();
  await page.mouse.move(...(await centre(page, "2017")));
  await page.mouse.up();
  await owner.settle();
  const marshes = () => figures(owner).map((line) => /^map\.csv: terrain of (\d+) is marsh, not /.exec(line)[1]);
  const row = ["2014", "2015", "2016", "2017"];
  assert.deepEqual(marshes(), row);

  await page.getByLabel("Brush").selectOption("7 hexes");
  await page.mouse.click(...(await centre(page, "3420")));
  await owner.settle();
  assert.equal(marshes().length, row.length + 7);
  await page.keyboard.press("Control+z");
  await owner.settle();
  assert.deepEqual(marshes(), row);

  await owner.button("Other…").click();
  await page.getByLabel("Value", { exact: true }).fill("lava");
  await owner.button("Paint with it").click();
  await page.mouse.click(...(await centre(page, "3420")));
  assert.match(await page.locator(".toast.refusal").innerText(), /^Sheet map, cell B\d+: “terrain” is “lava”/);
  assert.equal(await page.locator('[data-value="lava"]').count(), 0);
  assert.deepEqual(marshes(), row);

  await page.getByRole("link", { name: "My games" }).click();
  await owner.button("Start a game").click();
  await page.getByLabel("Scenario", { exact: true }).selectOption("mine");
  await page.getByLabel("Against").selectOption("solo");
  await owner.button("Start").click();
  await owner.tab("Game");
  await page.getByText("map.csv: terrain of 2015 is marsh").waitFor();
  await page.locator(".scanned .scan").waitFor();
});

test("a counter and a table cell are corrected by clicks, and go out and come back as a workbook", async (t) => {
  const owner = new Player(t);
  const page = await begin(owner, "shiloh-16.2");
  const munch = page.locator('[data-piece="Munch"]');
  await owner.clickOnMap('[data-piece="Munch"] .body');
  await page.getByLabel("sp", { exact: true }).fill("nine");
  await owner.button("Save").click();
  assert.match(await page.locator("dialog .refusal strong").innerText(), /^Sheet units, cell F\d+: “sp” is “nine”/);
  assert.deepEqual(figures(owner), []);
  await page.getByLabel("sp", { exact: true }).fill("9");
  await page.getByLabel("name", { exact: true }).fill(MARKUP);
  await save(owner);
  assert.match(await munch.textContent(), /9-3/);
  await owner.clickOnMap('[data-piece="Munch"] .body');
  await page.getByRole("heading", { name: MARKUP }).waitFor();
  assert.equal(await page.locator('img[src="x"]').count(), 0);
  await owner.button("Cancel").click();

  await owner.button("terrain").click();
  await page.getByLabel("Find rows").fill("marsh");
  await page.getByLabel("infantry_mp of marsh").fill("4");
  await save(owner);
  const expected = [
    "terrain.csv: infantry_mp of marsh is 4, not 3",
    "units.csv: sp of Munch is 9, not 6",
    `units.csv: name of Munch is ${MARKUP}, not Munch's MN Battery`,
  ];
  assert.deepEqual(figures(owner), expected);

  const workbook = await owner.download("Download the workbook");
  assert.deepEqual(figures(owner, workbook), expected);
  await page.getByRole("link", { name: "My games" }).click();
  writeFileSync(owner.path("bad.xlsx"), "unit,sp");
  await owner.upload("Open a workbook…", owner.path("bad.xlsx"));
  await owner.button("Keep it").click();
  assert.match(await page.locator("dialog .refusal strong").innerText(), /cannot be read as a workbook/);
  await owner.button("Cancel").click();
  await owner.upload("Open a workbook…", workbook);
  await page.getByLabel("Call it").fill("again");
  await owner.button("Keep it").click();
  await page.getByRole("heading", { name: "again" }).waitFor();
  assert.deepEqual(figures(owner, "again"), expected);
});

for (const id of ["stones-river-6.1", "bloody-april", "picketts-charge", "guns-of-gettysburg"]) {
  test(`a click on a counter of ${id} opens its row`, async (t) => {
    const owner = new Player(t);
    const page = await begin(owner, id);
    await owner.clickOnMap(".counter:last-child .body");
    assert.match(await page.locator("dialog legend").first().innerText(), /, row \d+$/i);
  });
}
