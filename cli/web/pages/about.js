// What anyone can tell from a record: who plays, under what rules and dice, and what they have said.

import { capital, h, table } from "./dom.js";

/** @import { Facts } from "./types.js" */

/** @param {Facts} facts */
export function about(facts) {
  const options = Object.entries(facts.options).map(([name, value]) => `${name}: ${value}`);
  return [
    facts.result && h("p", { class: "card" }, h("b", {}, capital(facts.result))),
    facts.players.length > 0 && table(["player", "side", "key"], facts.players.map((player) => [player.name, player.side, player.fingerprint])),
    h("p", {}, [`Scenario ${facts.scenario}`, `rules: ${facts.rules}`, `dice: ${facts.dice}`, ...options].join(" · ")),
    !facts.built_in && h("p", {}, "This scenario is not one of those built in."),
    facts.earlier_figures && h("p", {}, "It has the figures of an earlier release, which this one has corrected."),
    facts.differences.length > 0 && h("details", { open: true },
      h("summary", {}, "It differs from the built-in scenario"),
      h("ul", {}, facts.differences.map((difference) => h("li", {}, difference)))),
  ];
}

/** @param {string[]} lines */
export function talk(lines) {
  return h("ul", { class: "talk" }, lines.map((line) => h("li", {}, line)));
}
