// The player's cards, in view whoever is to move. A click on one shows what can be done with it.

import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { illustrate } from "./faces.js";
import { groups, labelOf } from "./menu.js";

/** @import { Menu } from "./types.js" */
/** @import { Orders } from "./orders.js" */

const DEALING = ["deal", "fill-hands", "look", "take", "add"];

/**
 * @param {Menu["hand"]} cards
 * @param {Orders} orders
 */
function spread(cards, orders) {
  const actions = h("div", { class: "row actions" });
  const faces = cards.map(({ name, values, text, offers }) => {
    const face = button([h("b", {}, name), values && h("span", {}, values), text && h("small", {}, text)], () => {
      for (const other of faces) other.setAttribute("aria-pressed", String(other === face));
      fill(actions, offers.map((offer, at) => button(labelOf(offer), () => orders.choose(offer), { class: at ? "chip" : "primary" })));
      illustrate(orders.live, [[name, actions]]);
      actions.scrollIntoView({ block: "nearest" });
    }, { class: "playing-card", "aria-pressed": "false" });
    return face;
  });
  illustrate(orders.live, cards.map(({ name }, at) => [name, faces[at]]));
  return [h("div", { class: "spread-cards" }, faces), actions];
}

/**
 * @param {Menu} menu
 * @param {Orders} orders
 */
export function hand({ hand: cards, forms }, orders) {
  const dealing = forms.filter((form) => DEALING.includes(form.id) && form.group === "panel");
  return cards.length + dealing.length > 0 && h("details", { class: "card hand", open: true },
    h("summary", {}, "Cards"),
    [...groups(cards, ({ place }) => place)].flatMap(([place, some]) => [h("h3", {}, `${place} (${some.length})`), ...spread(some, orders)]),
    h("div", { class: "row" }, dealing.map((form) => button(`${form.label}…`, () => orders.open(form), { class: "chip" }))));
}

/** @param {Orders} orders */
export function handPanel(orders) {
  const element = h("div");
  /** What it was last built for. @type {unknown} */
  let built;
  function update() {
    if (built !== orders.index) fill(element, hand(orders.index.menu, orders));
    built = orders.index;
  }
  return { element, update };
}
