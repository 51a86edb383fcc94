// What passes between the players: the move file, proposals to answer, and halts in play.

import { download, home } from "./api.js";
import { button, dialog, tell } from "./controls.js";
import { capital, field, h, sentence } from "./dom.js";
import { dropZone } from "./intake.js";
import { askToNotify } from "./pulse.js";

/** @import { Live } from "./game.js" */

/**
 * @param {Live} live
 * @param {boolean} whole
 */
function byHand(live, whole) {
  const write = async () => (await live.act({ do: "send", whole })).file ?? ["", ""];
  async function save() {
    const [name, text] = await write();
    download(name, text);
    tell([`${name} is in your downloads. Mail it to your opponent.`]);
  }
  async function copy() {
    const [, text] = await write();
    try {
      await navigator.clipboard.writeText(text);
      tell(["Copied. Paste it into a mail to your opponent."]);
    } catch {
      const area = h("textarea", { rows: 10, readonly: true }, text);
      dialog("Copy this into a mail", [field("Your file", area, "The browser did not let the page copy it.")]);
      area.select();
    }
  }
  return [button("Download the file", save, { class: !live.table.status.mail && "primary" }), button("Copy it as text", copy)];
}

/**
 * The ways in which a file can go: through the account, where there is one, and by hand.
 * @param {Live} live
 * @param {boolean} whole
 * @param {string} label
 */
export function sending(live, whole, label = "Send") {
  const { status, has_account: hasAccount } = live.table;
  /** @param {string | null} to */
  function mail(to) {
    askToNotify();
    return live.act({ do: "mail", to, whole });
  }
  function askAddress() {
    const to = h("input", { required: true, inputmode: "email" });
    dialog("Send by mail", [field("Your opponent's address", to, "It is remembered for this game.")], ["Send", () => mail(to.value)]);
  }
  if (!hasAccount || !status.mail?.to) return h("div", { class: "row" }, byHand(live, whole), hasAccount && button("Send by mail…", askAddress));
  return h("div", {},
    h("div", { class: "row" }, button(label, () => mail(null), { class: "primary" }), h("small", {}, `to ${status.mail.to}`)),
    h("details", {}, h("summary", {}, "Carry it by hand"), h("div", { class: "row" }, byHand(live, whole))));
}

/** @param {Live} live */
export function outbox(live) {
  return [
    h("h2", {}, "Your move is in the outbox."),
    h("p", {}, "It goes as soon as the mail server takes it."),
    live.table.cautions.length > 0 && h("div", { class: "row" }, button("Try again now", () => home("check-mail")), byHand(live, false)),
  ];
}

/** The opponent's address, and those who follow the game. @param {Live} live */
export function addresses({ table: { status: { mail } }, act }) {
  function change() {
    const [to, cc] = [h("input", { required: true, value: mail?.to ?? "" }), h("textarea", { rows: 4 }, mail?.cc.join("\n"))];
    const save = () => act({ do: "mail", to: to.value, cc: cc.value.split(/[\n,;]/).filter((address) => address.trim()) });
    dialog("Addresses", [
      field("Your opponent's address", to),
      field("Teammates and umpire", cc, "One address a line. They are sent what both players can see, and may send you plans."),
    ], ["Save", save]);
  }
  return [
    h("p", {}, mail?.to ? `Your moves go to ${mail.to}.` : "This game's files are carried by hand.", mail?.cc[0] && ` It is followed by ${mail.cc.join(", ")}.`),
    h("div", { class: "row" }, button("Addresses…", change)),
  ];
}

/** What stands until the player has dealt with it: troubles, unread notes, and plans. @param {Live} live */
export function notes({ table: { status, cautions }, act }) {
  if (status.branch !== "main") {
    const send = async () => tell([await home("send-plan", { game: status.game })]);
    return status.mail?.captain ? [h("div", { class: "card row spread" }, h("span", {}, "Give the orders here, up to the first dice."), button("Send as a plan", send))] : [];
  }
  return [
    ...cautions.map((caution) => h("p", { class: "refusal" }, sentence(caution))),
    status.unread.length > 0 && h("div", { class: "card unread" },
      status.unread.map((note) => h("p", {}, sentence(note))),
      button("Mark as read", () => act({ do: "mark-read" }))),
    ...status.plans.map(({ from, orders }) => h("div", { class: "card" },
      h("h3", {}, `A plan from ${from}`),
      h("ol", {}, orders.map((order) => h("li", {}, order))),
      button("Give these orders", () => act({ do: "give-plan", from })))),
  ];
}

/** @param {Live} live */
export function proposals({ table: { status }, act }) {
  return status.proposals.filter((proposal) => proposal.state === "open").map(({ id, side, terms, warnings }) =>
    h("div", { class: "card" }, side === status.side ? h("p", {}, sentence(`You have proposed: ${terms}`)) : [
      h("p", {}, h("b", {}, `${capital(side)} proposes: `), sentence(terms)),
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
      h("p", {}, "With your mail set up, it catches up from your sent mail. If you carry files by hand, open the last one that you sent and any that came after it. From then on, play this game on one computer only."),
      dropZone(),
      button("I have sent no newer file", () => act({ do: "confirm" })),
    ];
  }
  const reason = table.fork?.reason;
  const choices = reason ? ["Set the file aside", "Take it all the same"] : ["The one that came first", "The one that came second"];
  return [
    h("h2", {}, reason ? "A file waits for your ruling." : "Your opponent's key has signed two different moves."),
    h("p", {}, reason ? sentence(reason) : "A restored backup can cause this. You choose which one stands."),
    ...choices.map((choice, at) => h("div", { class: "card" },
      h("ul", {}, table.fork?.lines[at].map((step) => h("li", {}, `Event ${step}`))),
      button(choice, () => act({ do: "choose-line", first: at === 0 })))),
  ];
}
