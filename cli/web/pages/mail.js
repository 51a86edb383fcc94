// What passes between the players: the move file, proposals to answer, and halts in play.

import { download } from "./api.js";
import { button, dialog, tell } from "./controls.js";
import { capital, field, h } from "./dom.js";
import { dropZone } from "./intake.js";

/** @import { Live } from "./game.js" */

/**
 * @param {Live} live
 * @param {boolean} whole
 */
export function sending(live, whole) {
  async function save() {
    const { file, status } = await live.act({ do: "send", whole });
    const name = `${status.game}-${String(status.events).padStart(4, "0")}.adj`;
    download(name, file ?? "");
    tell([`${name} is in your downloads. Mail it to your opponent.`]);
  }
  async function copy() {
    const text = (await live.act({ do: "send", whole })).file ?? "";
    try {
      await navigator.clipboard.writeText(text);
      tell(["Copied. Paste it into a mail to your opponent."]);
    } catch {
      const area = h("textarea", { rows: 10, readonly: true }, text);
      dialog("Copy this into a mail", [field("Your file", area, "The browser did not let the page copy it.")]);
      area.select();
    }
  }
  return h("div", { class: "row" }, button("Download the file", save, { class: "primary" }), button("Copy it as text", copy));
}

/** @param {Live} live */
export function proposals({ table: { status }, act }) {
  return status.proposals.filter((proposal) => proposal.state === "open").map(({ id, side, terms, warnings }) =>
    h("div", { class: "card" }, side === status.side ? h("p", {}, `You have proposed: ${terms}.`) : [
      h("p", {}, h("b", {}, `${capital(side)} proposes: `), `${terms}.`),
      ...warnings.map((warning) => h("p", { class: "refusal" }, `Before you answer: there is ${warning}.`)),
      h("div", { class: "row" }, button("Accept", () => act({ do: "accept", id })), button("Decline", () => act({ do: "decline", id }))),
    ]));
}

/**
 * @param {Live} live
 * @param {"restored" | "fork" | "witness"} halt
 */
export function halted({ act, table }, halt) {
  if (halt === "witness") {
    return [
      h("h2", {}, "The witness has not sent the dice."),
      h("p", {}, "Your orders are kept. If the witness is gone for good, propose other dice in the Game tab."),
      button("Ask again", () => act({ do: "retry" }), { class: "primary" }),
    ];
  }
  if (halt === "restored") {
    return [
      h("h2", {}, "This game was restored from files."),
      h("p", {}, "Open the last file that you sent, and any that came after it, before you play on."),
      dropZone(),
      button("I have sent no newer file", () => act({ do: "confirm" })),
    ];
  }
  const reason = table.fork?.reason;
  const choices = reason ? ["Set the file aside", "Take it all the same"] : ["The one that came first", "The one that came second"];
  return [
    h("h2", {}, reason ? "A file waits for your ruling." : "Your opponent's key has signed two different moves."),
    h("p", {}, reason ? `${capital(reason)}.` : "A restored backup can cause this. You choose which one stands."),
    ...choices.map((choice, at) => h("div", { class: "card" },
      h("ul", {}, table.fork?.lines[at].map((step) => h("li", {}, `Event ${step}`))),
      button(choice, () => act({ do: "choose-line", first: at === 0 })))),
  ];
}
