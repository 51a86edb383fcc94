// Playing by hand, on Shiloh's Example of Play: drags, double clicks, cards and the bar.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LAPTOP, PHONE, Player, before, counter, isInView, launch, mark, seated, send, solo } from "./player.js";

const browser = await launch();
after(() => browser.close());

const GAME = "shiloh-example";

test("a drag shows its path and cost and moves the piece; a refused or stale one puts it back", async (t) => {
  const player = before(t, GAME, /^move 6 AR to 2621/);
  const page = await player.sit(browser, GAME, LAPTOP);
  const [home, start, view] = [player.piece("6 AR").at, await player.pointOf(counter("6 AR")), await player.view()];
  const isHome = async () => {
    const { x, y } = await player.pointOf(counter("6 AR"));
    assert.ok(Math.hypot(x - start.x, y - start.y) < 1);
    assert.equal(await page.locator(".carried > *, .lifted").count(), 0);
  };
  await player.clickOnMap(counter("6 AR"));
  const goal = await player.pointOf(mark("2621"));
  const { head } = player.json("status");
  await player.drag(start, { x: goal.x + 110, y: goal.y - 240 }, () => page.locator(".hint .no").waitFor());
  assert.match(await page.getByRole("alert").innerText(), /6 AR.*\(rule: \d/);
  await isHome();
  await player.drag(start, goal, () => page.keyboard.press("Escape"));
  await player.drag(start, page.locator(".play-bar"));
  await isHome();
  assert.equal(player.json("status").head, head);

  await player.drag(start, goal, async () => {
    // As in the Example of Play: three hexes, for 6 MP.
    await page.locator(".way polyline").first().waitFor({ state: "attached" });
    assert.match(await page.locator(".hint").innerText(), /6 AR to 2621\s+6 MP/);
    assert.equal((await page.locator(".way polyline").first().getAttribute("points")).split(" ").length, 4);
  });
  assert.equal(player.piece("6 AR").at, "2621");
  await player.press("Undo");
  assert.equal(player.piece("6 AR").at, home);
  assert.equal(await player.view(), view);

  await player.clickOnMap(counter("6 AR"));
  await player.drag(start, goal, () => player.run("do", "move 7 AR to 2323"));
  assert.match(await page.getByRole("alert").innerText(), /has changed/);
  assert.equal(player.piece("6 AR").at, home);
  await isHome();
});

test("several pieces are boxed and dragged as one, and one Undo takes them back", async (t) => {
  const player = before(t, GAME, /^move 3 CS to 2521/);
  const page = await player.sit(browser, GAME, LAPTOP);
  const ids = ["6 AR", "3 CS"];
  const [homes, given] = [ids.map((id) => player.piece(id).at), player.orders().length];
  const [one, two] = [await player.pointOf(counter(ids[0])), await player.pointOf(counter(ids[1]))];
  await page.keyboard.down("Shift");
  await player.drag({ x: Math.min(one.x, two.x) - 12, y: Math.min(one.y, two.y) - 12 }, { x: Math.max(one.x, two.x) + 12, y: Math.max(one.y, two.y) + 12 });
  await page.keyboard.up("Shift");
  assert.deepEqual((await page.locator(".chosen").evaluateAll((all) => all.map((each) => each.dataset.piece))).sort(), ids.toSorted());
  const { width } = await page.locator(counter(ids[0])).boundingBox();
  await player.drag(one, { x: one.x + 0.75 * width, y: one.y - 1.3 * width });
  assert.equal(player.orders().length, given + 2);
  const [oneNow, twoNow] = [await player.pointOf(counter(ids[0])), await player.pointOf(counter(ids[1]))];
  assert.ok(oneNow.y < one.y && twoNow.y < two.y);
  await player.press("Undo");
  assert.deepEqual(ids.map((id) => player.piece(id).at), homes);
});

test("a joint assault is offered from each of its units, with its odds, and the phase is named during it", async (t) => {
  const player = before(t, GAME, /^declare assault 2520/);
  const page = await player.sit(browser, GAME, LAPTOP);
  const given = player.orders().length;
  for (const id of ["6 AR", "3 CS"]) {
    await player.drag(counter(id), counter("16 WI b"));
    await page.locator(".popup .odds li").first().waitFor();
    assert.match(await page.locator(".popup").textContent(), /Assault 2520 with (6 AR, 3 CS|3 CS, 6 AR)/);
    assert.match(await page.locator(".popup").textContent(), /ends the brigade's activation/);
    await player.press("Close the card");
    await player.press("Put down");
  }
  assert.equal(player.orders().length, given);
  await player.drag(counter("3 CS"), counter("16 WI b"));
  await player.press(/^Assault 2520 with .+, /);
  assert.match(await page.locator(".when").innerText(), /Assault$/);
  assert.match(await page.locator(".play-bar .badge").innerText(), /^Union to act/);
});

test("a double click gives one order, whether the answer comes before its second half or after", async (t) => {
  for (const answered of [true, false]) {
    const player = solo(t, "stones-river-6.3", "trust");
    await player.sit(browser, "game", LAPTOP);
    await player.doubleClick(player.button("End"), { answered });
    assert.deepEqual(player.orders(), ["end"]);
    await player.press("End");
    await player.doubleClick(player.button("Undo"), { answered });
    assert.deepEqual(player.orders(), ["end"]);
  }
});

test("a double click on a counter at the edge moves neither it nor the map, and a card takes its own clicks", async (t) => {
  const player = before(t, GAME, /^move 6 AR to 2621/);
  const page = await player.sit(browser, GAME, LAPTOP);
  const [frame, at, { head }] = [await page.locator(".frame").boundingBox(), await player.pointOf(counter("6 AR")), player.json("status")];
  const ground = { x: frame.x + frame.width / 2, y: frame.y + 20 };
  await player.drag(ground, { x: ground.x + frame.x + frame.width - 14 - at.x, y: ground.y });
  const view = await player.view();
  await player.doubleClick(counter("6 AR"));
  assert.equal(await player.view(), view);

  await player.press("Put down");
  await player.press("Show the whole map");
  const { x: left, y: top } = await player.pointOf(counter("Munch"));
  await player.clickOnMap({ x: left, y: top + 150 });
  await player.clickOnMap(".inspector p");
  await player.press("Close the card");
  assert.equal(await page.locator(".inspector > *").count(), 0);

  // A piece's menu lies over the places to which it can go.
  const { x, y } = await player.pointOf(counter("6 AR"));
  await page.mouse.click(x, y, { button: "right" });
  await player.clickOnMap(".popup b");
  assert.equal(player.json("status").head, head);
  await page.locator(".popup").getByRole("button", { name: /^Move…/ }).click();
  await page.getByRole("form", { name: "Move" }).getByRole("button", { name: "Move", exact: true }).click();
  assert.match(await page.locator(".toast.refusal").innerText(), /still lacks: To/);
  assert.equal(player.json("status").head, head);

  const tools = await page.locator(".tools").boundingBox();
  assert.ok(tools.y >= frame.y + frame.height, "the zoom buttons cover none of the map");
});

test("on a phone a finger drags, taps and aims, and the bar stays in view", async (t) => {
  const player = before(t, GAME, /^move 6 AR to 2621/);
  const page = await player.sit(browser, GAME, PHONE);
  await player.touch(counter("6 AR"));
  const [from, to] = [await player.pointOf(counter("6 AR")), await player.pointOf(mark("2621"))];
  await player.touch({ x: from.x + 12, y: from.y + 12 }, { x: from.x - 20, y: from.y - 20 }, to);
  assert.equal(player.piece("6 AR").at, "2621");
  await player.touch(counter("16 WI b"));
  await page.locator(".popup .odds li").first().waitFor();
  await player.press("Close the card");
  for (const tab of ["Log", "Play"]) {
    await player.tab(tab);
    for (const part of [page.locator(".prompt"), player.button("Done"), player.button("Undo")]) assert.ok(await isInView(part));
  }
});

test("dice from a real table are picked or typed", async (t) => {
  const player = solo(t, "picketts-charge", "table", "fire McGraw at Woodruff");
  await player.sit(browser, "game", LAPTOP);
  await player.press("Die 1 shows 7");
  await player.press("Enter the dice");
  assert.deepEqual(player.log().find(({ kind }) => kind === "roll").faces, [7]);

  const other = solo(t, "stones-river-6.3", "table", "end", "end", "end", "move M-M-H to 43.12", "end", "fire 2-2-R at 43.12");
  await other.sit(browser, "game", LAPTOP);
  await other.page.getByLabel("Faces").fill("3 6");
  await other.page.keyboard.press("Enter");
  await other.settle();
  assert.deepEqual(other.log().find(({ kind }) => kind === "roll").faces, [3, 6]);
  await other.give("6");
  assert.deepEqual(other.log().findLast(({ kind }) => kind === "roll").faces, [6]);
});

test("Undo cannot be pressed just after joining or resigning, and the side to act is named", async (t) => {
  const [alice, bob] = [new Player(t), new Player(t)];
  alice.run("new", "blank", "--as", "Alice", "--side", "union", "--dice", "trust");
  bob.run("receive", send(alice), "--as", "Bob", "--yes");
  await bob.sit(browser, "blank");
  assert.ok(await bob.button("Undo").isDisabled());

  const [carol] = seated(t, "trust");
  const page = await carol.sit(browser, "blank");
  assert.equal(await page.locator(".play-bar .badge").innerText(), "Union to act");
  await carol.give("place Guns at 0101");
  assert.ok(await carol.button("Undo").isEnabled());
  await carol.tab("Game");
  await page.locator("summary", { hasText: "Proposals" }).click();
  await carol.press(/^Resign/);
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await page.getByText("Game over", { exact: true }).waitFor();
  assert.ok(await carol.button("Undo").isDisabled());
});
