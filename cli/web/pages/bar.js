// What stays in view whatever the tab: who is to act, what is wanted, Done and Undo.

import { button } from "./controls.js";
import { capital, h, quoted } from "./dom.js";
import { labelOf } from "./menu.js";

/** @import { Orders } from "./orders.js" */

/**
 * @param {Orders} orders
 * @param {boolean} isPresent whether the latest position is on show
 */
export function bar(orders, isPresent) {
  const { index, live: { table: { status, menu, draft }, screen } } = orders;
  if (status.replay && status.branch === "main") return [];
  if (!isPresent) return [h("div", { class: "row spread" }, h("b", { class: "badge" }, "Looking back"), button("To the present", () => screen.timeline.go(screen.reel.last)))];
  const state = status.result ? "Game over" : status.next === "send" ? "Ready to send" : menu.side ? `${capital(menu.side)} to act` : "Dice or a draw";
  const undo = button("Undo", () => orders.undo(), { disabled: menu.no_undo !== null, title: draft ? `Withdraw: ${draft}` : capital(menu.no_undo ?? "") });
  const endings = index.general.filter((choice) => choice.done).map((choice) => {
    const rolls = orders.rolls(choice);
    const title = [choice.detail, rolls && `dice follow: ${orders.noUndo}`].filter(Boolean).join("; ");
    return button(labelOf(choice), () => orders.choose(choice), { class: rolls ? "primary done rolls" : "primary done", title: capital(title) });
  });
  const final = index.general.filter((choice) => choice.done && orders.rolls(choice)).map((choice) => `“${labelOf(choice)}”`);
  const isFinal = final.length > 0;
  const details = index.general.filter((choice) => choice.done && choice.detail).map((choice) => `${labelOf(choice)}: ${choice.detail}`);
  return [
    // Undo keeps the end of the row, so that it never slides under a second click on Done.
    h("div", { class: "row" }, h("b", { class: index.isDeciding ? "badge decide" : "badge" }, state), endings.length === 1 && endings, undo),
    index.isDeciding && h("h2", { class: "prompt" }, capital(quoted(menu.prompt))),
    endings.length > 1 && h("div", { class: "row endings" }, endings),
    (details.length === 1 || isFinal) && h("small", {}, [details.length === 1 && `${details[0]}.`, isFinal && `Dice or a draw follow ${final.join(" and ")}, and then there is ${orders.noUndo}.`].filter(Boolean).join(" ")),
  ];
}
