// The menu as buttons: what the pieces in hand can do, the orders that belong to no piece, and the
// pieces by formation. Whatever can be done on the map can be done here, by keyboard.

import { diceMark } from "./card.js";
import { button } from "./controls.js";
import { capital, h, quoted } from "./dom.js";
import { layers } from "./faces.js";
import { describe } from "./forces.js";
import { blankOf } from "./forms.js";
import { groups, keyOf, labelOf } from "./menu.js";

/** @import { Choice, Form } from "./types.js" */
/** @import { Orders } from "./orders.js" */

/** More choices of one group than this are folded away. */
const FEW = 6;
/** When the pieces have no more choices than this between them, none need be taken up first. */
const ALL_SHOWN = 10;
/** The group of what a panel offers in its own way. */
const IN_PANEL = "panel";

/**
 * @param {Orders} orders
 * @param {Choice} choice
 */
function choiceButton(orders, choice) {
  const rolls = orders.rolls(choice);
  const label = [labelOf(choice) + (choice.asks ? "…" : ""), choice.detail && h("small", {}, choice.detail), rolls && diceMark(orders)];
  const kind = choice.asks || rolls ? "grave" : choice.attack && "aim";
  return button(label, () => orders.choose(choice), { class: `choice ${kind || ""}` });
}

/**
 * The short groups come first, and the long ones are built when they are opened.
 * @template T
 * @param {Map<string, T[]>} grouped
 * @param {(item: T) => HTMLElement} one
 * @param {(items: T[]) => boolean} isOpen
 */
function folded(grouped, one, isOpen) {
  const long = [...grouped].filter(([, same]) => same.length > FEW);
  const short = [...grouped.values()].filter((same) => same.length <= FEW);
  return [short.flat().map(one), long.map(([name, same]) => {
    const details = h("details", { open: isOpen(same) }, h("summary", {}, `${capital(name || "more")} (${same.length})`));
    const build = () => details.open && details.childElementCount === 1 && details.append(...same.map(one));
    details.ontoggle = build;
    build();
    return details;
  })];
}

/**
 * @param {Orders} orders
 * @param {Choice[]} choices
 * @param {Form[]} forms
 * @param {string[]} who
 */
function buttons(orders, choices, forms, who) {
  /** @param {Form} form */
  const formButton = (form) => (who.length > 0 && form.blanks.length === 1 && form.blanks[0].name === "who"
    ? button(form.label, () => orders.submit(form.id, { who }), { class: "choice" })
    : button([`${form.label}…`, form.help && h("small", {}, quoted(form.help))], () => orders.open(form, { who }), { class: "choice" }));
  const isApart = (/** @type {Choice} */ choice) => Boolean(choice.asks) || orders.rolls(choice);
  const [plain, apart] = [false, true].map((wanted) => choices.filter((choice) => isApart(choice) === wanted));
  // A lone list is what is wanted, unless the player can as well fill in a form or be done.
  const isOptional = forms.length > 0 && orders.index.general.some((choice) => choice.done);
  /** @param {Choice[]} some */
  const listOf = (some) => folded(groups(some, (choice) => choice.group), (choice) => choiceButton(orders, choice), (same) => !isOptional && same.length === some.length && !keyOf(same[0]));
  const [[few, many], [fewForms, manyForms]] = [listOf(plain), folded(groups(forms, (form) => (form.group === IN_PANEL ? form.id : form.group)), formButton, (same) => !same[0].group)];
  return [...few, ...fewForms, ...manyForms, ...many, apart.length > 0 && h("div", { class: plain.length + forms.length > 0 && "apart" }, listOf(apart).flat())];
}

/** What the pieces in hand can do. @param {Orders} orders */
export function pieceMenu(orders) {
  const { held, index } = orders;
  const isShared = (/** @type {Choice} */ choice) => held.every((id) => id === choice.piece || choice.with?.includes(id));
  const choices = index.choicesOf(held).filter(isShared);
  const forms = index.formsOf(held).filter((form) => held.length === 1 || blankOf(form, "who")?.takes === "pieces");
  const first = index.pieces.get(held[0]);
  const mates = [...index.pieces.values()].filter(({ id, side, group }) => group && group === first?.group && side === first.side && index.actors.has(id)).map(({ id }) => id);
  const isIdle = !choices.length && !forms.length && held.length === 1;
  return [
    isIdle && h("p", { class: "help" }, "It has no order to give now. Drag it to where you want it, and you are told why not."),
    held.length === 1 && index.isOpen && layers(orders, held[0]),
    ...buttons(orders, choices, forms, held),
    mates.some((id) => !held.includes(id)) && button(["Take up its formation", h("small", {}, first?.group)], () => orders.take([...new Set([...held, ...mates])]), { class: "choice" }),
  ];
}

/** The pieces in hand, and the rest of their stack. @param {Orders} orders */
function hand(orders) {
  const { held, index } = orders;
  const piece = index.pieces.get(held[0]);
  const stack = index.pileOf(piece).filter((each) => index.mayTake(each)).map(({ id }) => id);
  const shown = [...new Set([...stack, ...held])];
  const place = orders.live.screen.map.terrainOf(piece?.at ?? null);
  const title = held.length === 1 ? [h("b", {}, piece?.name?.includes(piece.id) ? piece.name : [held[0], piece?.name].filter(Boolean).join(", ")), piece && h("small", {}, [describe(piece), place].filter(Boolean).join(" · "))] : [h("b", {}, `${held.length} pieces`)];
  return h("div", { class: "card hand" },
    h("div", { class: "row spread" }, h("span", {}, title), button("Put down", () => orders.take([]))),
    shown.length > 1 && h("div", { class: "row" }, shown.map((id) => button(id, () => orders.toggle(id), { class: "chip", "aria-pressed": String(held.includes(id)) }))));
}

/** @param {Orders} orders */
function actors(orders) {
  const { index } = orders;
  const pieces = [...index.pieces.values()].filter(({ id }) => index.actors.has(id));
  const waiting = groups(pieces, (piece) => (piece.at === null ? "Off the map" : null));
  const formations = groups(pieces, (piece) => (piece.at === null ? null : piece.group));
  /** @type {(ids: string[]) => void} */
  const take = (ids) => orders.take(ids, { reveal: true });
  return pieces.length > 0 && [h("h3", {}, "Pieces that can act"), ...[...waiting, ...formations].map(([name, members]) => h("div", { class: "formation" },
    members.length > 1 && formations.has(name) && name
      ? button(name, () => take(members.map(({ id }) => id)), { class: "quiet", "aria-label": `Take up all of ${name}` })
      : h("small", {}, name),
    h("div", { class: "row actors" }, members.map(({ id, name }) => button(id, () => take([id]), { title: name ?? id })))))];
}

/** @param {Orders} orders */
export function orderList(orders) {
  const { held, index } = orders;
  const isListed = (/** @type {Choice | Form} */ each) => each.group !== IN_PANEL;
  const own = index.menu.choices.filter((choice) => choice.piece !== null);
  const general = [...index.general, ...(!held.length && own.length <= ALL_SHOWN ? own : [])].filter((choice) => !choice.done && isListed(choice));
  const forms = index.menu.forms.filter((form) => isListed(form) && (held.length ? !blankOf(form, "who") : !blankOf(form, "who")?.among));
  const isMarked = (held.length ? index.choicesOf(held) : index.general).some((choice) => keyOf(choice) !== null);
  const isDragged = index.menu.forms.some((form) => form.gesture && blankOf(form, "who")?.among?.length);
  const forPieces = isDragged ? "Drag a piece with a gold rim to its place or its target, or click it." : "Click a piece with a gold rim for its orders.";
  const help = isMarked ? "Click a marked place on the map, or choose here." : !held.length && index.actors.size > 0 && forPieces;
  const others = buttons(orders, general, forms, []);
  return {
    top: [held.length > 0 && hand(orders), help && h("p", { class: "help" }, help), ...(held.length ? pieceMenu(orders) : []),
      held.length > 0 && others.some(Boolean) && h("h3", {}, "Or"), ...others],
    bottom: (!held.length && actors(orders)) || [],
  };
}
