// The Play tab: what is wanted of the player now, be it an order, a file or patience.

import { about } from "./about.js";
import { button } from "./controls.js";
import { capital, fill, h, quoted } from "./dom.js";
import { dropZone } from "./intake.js";
import { halted, proposals, sending } from "./mail.js";
import { Orders } from "./orders.js";

/** @import { Live } from "./game.js" */

/** @param {Live} live */
function lookingBack({ screen, news }) {
  const { reel, timeline } = screen;
  return [
    h("h2", {}, news === null ? "You are looking at an earlier position." : "A file has come. Step through what happened."),
    h("div", { class: "row" },
      button("Next step", () => timeline.go(reel.neighbour(1)), { class: "primary" }),
      button("Play it", () => timeline.play()),
      button("Skip to the present", () => timeline.go(reel.last))),
  ];
}

/** @param {Live} live */
function waiting(live) {
  const { status } = live.table;
  const [debt] = status.owed;
  if (!status.side) return [h("h2", {}, "You have no seat in this game."), h("p", {}, "“Branch from here” plays on from any point.")];
  return [
    h("h2", {}, debt ? `Waiting for ${debt.who}` : "Waiting for your opponent"),
    debt && h("p", {}, `${capital(debt.what)} is due${debt.since ? `, since ${debt.since}` : ""}.`),
    dropZone(),
    h("details", {}, h("summary", {}, "Send my last file again"), sending(live, false)),
  ];
}

/** @param {Live} live */
export function playTab(live) {
  const { screen } = live;
  const orders = new Orders(live);
  const element = h("div", { class: "play", tabindex: -1 });
  /** What the tab was last built for. @type {unknown} */
  let built;

  function present() {
    const { status, menu, halt } = live.table;
    const undo = button("Undo", () => live.act({ do: "undo" }));
    const deciding = menu.choices.length + menu.forms.length > 0;
    const invitation = status.players.length < 2;
    // Until their first signature, the second one of the game, a player who joins can still walk away.
    const joining = !invitation && status.branch === "main" && screen.reel.frames.filter((frame) => frame.kind === "sign").length === 1;
    return [
      joining && h("div", { class: "card" }, h("h3", {}, "The game that you are joining"), about(status)),
      ...proposals(live),
      status.result && h("h2", {}, capital(status.result)),
      ...(halt ? halted(live, halt) : []),
      ...(status.next === "send" ? [
        h("h2", {}, invitation ? "Send your opponent the invitation." : "Send your opponent your file."),
        h("p", {}, invitation ? "Attach it to a mail, or paste it in." : "Sending signs it, and then it cannot be undone."),
        sending(live, false),
      ] : []),
      ...(status.next === "wait" ? waiting(live) : []),
      ...(deciding ? [h("h2", { class: "prompt" }, capital(quoted(menu.prompt))), orders.element] : []),
      (deciding || (status.next === "send" && !invitation)) && h("div", { class: "row foot" },
        undo, deciding && button("Let the bot give one order", () => live.act({ do: "bot" }))),
    ];
  }

  screen.onSeek = () => {
    const now = screen.reel.at === screen.reel.last;
    if (now) live.news = null;
    const wanted = now ? live.table : live.news;
    if (wanted === built) return;
    built = wanted;
    // The button that had the focus is about to go, and a keyboard must not lose its place.
    const focused = element.contains(document.activeElement);
    orders.reset(now ? live.table.menu : null);
    fill(element, now ? present() : lookingBack(live));
    if (focused) element.focus({ preventScroll: true });
  };
  return { name: "Play", element, update() {} };
}
