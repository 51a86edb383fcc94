// Standing orders: offered when a player takes a seat, and changed in the Game tab.

import { button, dialog } from "./controls.js";
import { capital, field, fill, h, select, sentence } from "./dom.js";

/** @import { Live } from "./game.js" */

/** The usual ones, ticked. @param {[topic: string, words: string][]} usual */
export function offerStanding(usual) {
  const boxes = usual.map(([value]) => h("input", { type: "checkbox", checked: true, value }));
  const element = h("fieldset", { class: "ticks", hidden: !usual.length },
    h("legend", {}, "Standing orders"),
    h("small", {}, "They answer routine questions for you, which saves most of the waiting. Your opponent can read them, and you can change them at any time."),
    boxes.map((box, at) => h("label", {}, box, ` ${sentence(usual[at][1])}`)));
  return { element, chosen: () => boxes.filter((box) => box.checked).map((box) => box.value) };
}

/** @param {Live} live */
export function standingOrders({ table: { standing, status, turns }, act }) {
  function change() {
    const topic = select(standing.topics.map(({ name }) => [name, capital(name.replaceAll("-", " "))]));
    const [answer, until] = [select([]), select([["", "The end of the game"], ...turns.map(([number, label]) => /** @type {[string, string]} */ ([String(number), label]))])];
    const list = () => fill(answer, [...standing.topics[topic.selectedIndex].answers, { name: "ask", help: "ask me each time" }].map(({ name, help }) => h("option", { value: name }, capital(help))));
    topic.onchange = list;
    list();
    dialog("A standing order", [field("Question", topic), field("Answer", answer), field("Until", until)],
      ["Save", () => act({ do: "standing", topic: topic.value, answer: answer.value, until: Number(until.value) || null })]);
  }
  /** @type {(whose: string, orders: string[]) => HTMLElement} */
  const list = (whose, orders) => h("div", {}, h("h3", {}, whose), orders.length ? h("ul", {}, orders.map((order) => h("li", {}, sentence(order)))) : h("p", {}, "None."));
  return [
    h("p", {}, `They answer routine questions for you${status.side ? ", which saves mails. Your opponent can read them" : ""}.`),
    ...standing.sides.map(({ side, sentences }) => list(capital(side), sentences)),
    standing.waiting_sentences && list("Yours, once the game comes to you", standing.waiting_sentences),
    h("div", { class: "row" },
      button("Use the usual ones", () => act({ do: "usual-standing" })),
      button("Change one…", change),
      button("Ask me everything", () => act({ do: "no-standing" }))),
  ];
}
