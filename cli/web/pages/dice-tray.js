// The tabletop's dice tray: dice are picked or typed, shown as they were read, and then rolled.

import { whyNot } from "./card.js";
import { button } from "./controls.js";
import { capital, fill, h, quoted } from "./dom.js";
import { blankOf, itemsOf } from "./forms.js";
import { filled } from "./plans.js";
import { diceButton } from "./story.js";
import { Trials } from "./trials.js";

/** @import { Live } from "./game.js" */
/** @import { Orders } from "./orders.js" */

const USUAL = ["d6", "2d6", "d10", "d0-9", "d20", "d100"];
const LAST_ROLLS = 3;
/** Dice whose faces the record numbers otherwise than they are printed. */
const OWN_FACES = /d\[|d0-/;

/**
 * Dice with one more or one less of something. What is no plain notation stays as it is.
 * @param {string} dice
 * @param {{count?: number, modifier?: number}} more
 */
function adjusted(dice, { count = 0, modifier = 0 }) {
  const parts = /^(\d*)(d(?:[01]-\d+|\d+|\[[^\]]*\]))([+-]\d+)?$/i.exec(dice.trim());
  if (!parts) return dice;
  const [many, sum] = [Math.max(1, Number(parts[1] || 1) + count), Number(parts[3] ?? 0) + modifier];
  return `${many > 1 ? many : ""}${parts[2]}${sum > 0 ? "+" : ""}${sum || ""}`;
}

/** @param {Live} live */
function lastRolls({ screen: { reel, source } }) {
  const rolls = [];
  for (let at = reel.last; at > 0 && rolls.length < LAST_ROLLS; at--) {
    const frame = reel.frames[at];
    if (frame?.kind === "roll" && frame.notes.length && !reel.cancelled.has(at)) rolls.push(frame);
  }
  return rolls.map((frame) => {
    const { text } = frame.notes[0];
    return h("li", {}, !OWN_FACES.test(text) && diceButton(frame, source), h("span", {}, capital(quoted(text))));
  });
}

/** @param {Orders} orders */
export function diceTray(orders) {
  const dice = h("input", { value: "2d6", "aria-label": "Dice to roll", autocomplete: "off" });
  const why = h("input", { "aria-label": "What the roll is for", placeholder: "What for (optional)", autocomplete: "off" });
  const passes = h("input", { type: "checkbox" });
  const handOver = h("label", {}, passes, " Then pass");
  const [kinds, tables, reading, rolls] = [h("div", { class: "row" }), h("div", { class: "row" }), h("div", { class: "reading", "aria-live": "polite" }), h("ol", { class: "rolls" })];
  let trials = new Trials("");
  const handingOver = () => itemsOf(blankOf(orders.index.formsCalled("roll")[0], "then")).map(({ value }) => value);
  const given = () => ({ dice: [dice.value.trim()].filter(Boolean), why: [why.value.trim()].filter(Boolean), then: passes.checked ? handingOver() : [] });

  const rollButton = () => button("Roll", async () => {
    await orders.submit("roll", given());
    why.value = "";
    passes.checked = false;
    read();
  }, { class: "primary" });
  let roll = rollButton();

  /** Nothing is rolled until the player has been shown how it was read. */
  function read() {
    roll.disabled = true;
    trials.forget();
    const [form] = orders.index.formsCalled("roll");
    const wanted = form ? filled(form, [given()]).orders : [];
    if (!wanted.length) return fill(reading);
    trials.follow(wanted, (trial) => {
      roll.disabled = "error" in trial;
      fill(reading, "error" in trial ? whyNot(trial) : trial.notes.map((note) => h("small", {}, quoted(note.text))));
    });
  }
  dice.oninput = why.oninput = passes.onchange = read;
  dice.onkeydown = why.onkeydown = (event) => void (event.key === "Enter" && roll.click());

  /** @type {(label: string, next: () => string, name?: string) => HTMLElement} */
  const setter = (label, next, name) => button(label, () => {
    dice.value = next();
    read();
  }, { class: "chip", "aria-label": name });

  function update() {
    trials = new Trials(orders.live.table.status.game);
    const own = orders.index.formsCalled("own-dice").flatMap((form) => itemsOf(blankOf(form, "dice")));
    fill(kinds, own.map(({ value, label }) => setter(label, () => value)), USUAL.map((usual) => setter(usual, () => usual)));
    fill(tables, [...orders.index.formsCalled("table"), ...orders.index.formsCalled("attack")].map((form) => button(`${form.label}…`, () => orders.open(form, { who: orders.held }), { class: "chip" })));
    // The second half of a double click is dropped only if it lands on another button than the first.
    roll.replaceWith((roll = rollButton()));
    fill(rolls, lastRolls(orders.live));
    handOver.hidden = !handingOver().length;
    read();
  }
  const element = h("div", { class: "tray" }, kinds,
    h("div", { class: "row spread" }, dice,
      setter("+ die", () => adjusted(dice.value, { count: 1 }), "One more die"),
      setter("−1", () => adjusted(dice.value, { modifier: -1 }), "Take 1 from the roll"),
      setter("+1", () => adjusted(dice.value, { modifier: 1 }), "Add 1 to the roll")),
    h("div", { class: "row spread" }, why, handOver, roll), reading, tables, rolls);
  return { element, update };
}
