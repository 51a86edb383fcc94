// The Play tab: what is wanted of the player now, be it an order, a file or patience.

import { about } from "./about.js";
import { bar } from "./bar.js";
import { button } from "./controls.js";
import { capital, fill, h } from "./dom.js";
import { hand, handPanel } from "./hand.js";
import { dropZone } from "./intake.js";
import { halted, notes, outbox, proposals, sending } from "./mail.js";
import { lackedModule } from "./modules.js";
import { Orders } from "./orders.js";
import { tabletopPanel } from "./tabletop.js";

/** @import { Live } from "./game.js" */

/**
 * Parts of the tab that offer some of the menu in a way of their own. `update` is called at each
 * new position, and each change of the pieces in hand.
 * @type {((orders: Orders) => {element: HTMLElement, update: () => void})[]}
 */
const PANELS = [handPanel, tabletopPanel];

/** @param {Live} live */
function lookingBack({ screen, news, table: { status } }) {
  const { reel, timeline } = screen;
  const looking = status.replay && status.branch === "main" ? "This is a replay. “Branch from here” tries another way." : "You are looking at an earlier position.";
  return [
    h("h2", {}, news === null ? looking : "A file has come. Step through what happened."),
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
  if (status.mail?.captain) return [h("h2", {}, "You follow this game."), h("p", {}, `${status.mail.captain} sends it. To suggest orders, click “Branch from here” and give them.`)];
  if (!status.side) return [h("h2", {}, "You have no seat in this game."), h("p", {}, "“Branch from here” plays on from any point.")];
  return [
    h("h2", {}, debt ? `Waiting for ${debt.who}` : "Waiting for your opponent"),
    debt && h("p", {}, `You have been waiting for ${debt.what}${debt.since ? ` since ${debt.since}` : ""}.`),
    status.mail ? h("p", {}, "The answer will show here by itself.") : dropZone(),
    h("details", {}, h("summary", {}, "Send my last file again"), sending(live, false, "Send again")),
  ];
}

/** @param {Live} live */
export function playTab(live) {
  const { screen } = live;
  const orders = new Orders(live);
  const panels = PANELS.map((panel) => panel(orders));
  fill(orders.panels, panels.map((panel) => panel.element));
  orders.onChange = () => panels.forEach((panel) => panel.update());
  const element = h("div", { class: "play", tabindex: -1 });
  /** What the tab was last built for. @type {unknown} */
  let built;

  function present() {
    const { status, menu, halt } = live.table;
    const queued = status.branch === "main" && status.mail?.outbox;
    const deciding = menu.choices.length + menu.forms.length > 0;
    const invitation = status.players.length < 2;
    // Until their first signature, the second one of the game, a player who joins can still walk away.
    const joining = !invitation && status.side && status.branch === "main" && screen.reel.frames[0] && screen.reel.frames.filter((frame) => frame.kind === "sign").length === 1;
    return [
      joining && h("div", { class: "card" }, h("h3", {}, "The game that you are joining"), about(status)),
      lackedModule(live),
      ...notes(live),
      ...proposals(live),
      status.replay && status.branch === "main" && h("h2", {}, "The replay ends here. “Branch from here” plays on."),
      status.result && h("h2", {}, capital(status.result)),
      ...(halt ? halted(live, halt) : []),
      ...(queued ? outbox(live) : []),
      ...(status.next === "send" && !queued ? [
        h("h2", {}, invitation ? "Send your opponent the invitation." : `Send your opponent your ${!live.table.owes_events ? "note" : status.mail ? "move" : "file"}.`),
        h("p", {}, invitation && !status.mail ? "Attach it to a mail, or paste it in." : "Sending signs it, and then it cannot be undone."),
        sending(live, false),
      ] : []),
      ...(status.next === "wait" && !queued ? waiting(live) : []),
      deciding ? orders.element : hand(menu, orders),
      deciding && h("div", { class: "row foot" }, button("Let the bot give one order", () => live.act({ do: "bot" }))),
    ];
  }

  screen.onSeek = () => {
    const now = screen.reel.at === screen.reel.last;
    if (now) live.news = null;
    const wanted = now ? live.table : live.news;
    if (wanted === built) return;
    built = wanted;
    // The button that had the focus is about to go, and a keyboard must not lose its place.
    const focused = [screen.bar, element].find((part) => part.contains(document.activeElement));
    // On an open table one order follows another from the same panel, which must stay where it is.
    const scrolled = orders.index.isOpen ? (element.parentElement?.scrollTop ?? 0) : 0;
    fill(element, now ? present() : lookingBack(live));
    focused?.focus({ preventScroll: true });
    orders.reset(now ? live.table.menu : null);
    fill(screen.bar, bar(orders, now));
    element.parentElement?.scrollTo(0, orders.index.isOpen ? scrolled : 0);
  };
  return { name: "Play", element, update() {} };
}
