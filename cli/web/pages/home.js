// The first page: my games and whose turn it is, the mail, replays, and the key.

import { call, chooseFiles, download, upload } from "./api.js";
import { checkFiles } from "./check.js";
import { button, tell } from "./controls.js";
import { capital, fill, h } from "./dom.js";
import { ownScenarios } from "./editor-list.js";
import { arrive, dropZone } from "./intake.js";
import { newGame } from "./new-game.js";

/** @import { Status } from "./types.js" */
/** @import { Catalogue } from "./new-game.js" */

const NEXT = { decide: "Your move", send: "Send your file", wait: "Waiting", over: "Finished" };

/** @param {Status} status */
function card(status) {
  const players = status.players.map((player) => `${player.name} (${player.side})`).join(" against ") || "Solo";
  const since = status.next === "wait" && status.owed[0]?.since;
  return h("li", {}, h("a", { class: "card game", href: `#${new URLSearchParams({ game: status.game })}` },
    h("span", {}, h("b", {}, status.title), h("small", {}, [status.game, players, status.result ?? status.turn].join(" · "))),
    h("span", { class: `badge ${status.next}` }, NEXT[status.next], since && ` since ${since.slice(0, 10)}`)));
}

async function restoreKey() {
  const [file] = await chooseFiles({});
  if (!file) return;
  const fingerprint = await call("restore-key", await upload(file));
  tell([`This computer now has the key ${fingerprint}. For each game, open its files, your own too, or ask your opponent to send the whole game.`]);
}

/** @param {HTMLElement} root */
export async function showHome(root) {
  const list = h("ul", { class: "games" });
  let drawn = "";

  async function refresh() {
    /** @type {{games: Status[], unreadable: string[]}} */
    const { games, unreadable } = await call("games");
    const state = JSON.stringify([games, unreadable]);
    if (state === drawn) return;
    drawn = state;
    const order = Object.keys(NEXT);
    games.sort((a, b) => order.indexOf(a.next) - order.indexOf(b.next));
    fill(list, games.map(card), unreadable.map((why) => h("li", { class: "refusal" }, why)),
      !games.length && h("li", { class: "card" }, "You have no games yet. Start one, open an invitation, or look at a replay."));
  }

  /** @type {[Catalogue, void]} */
  const [catalogue] = await Promise.all([call("scenarios"), refresh()]);
  const replays = catalogue.replays.map((id) => button(capital(id.replaceAll("-", " ")), async () => arrive(await call("replay", { about: id }))));
  document.title = "Adjutant";
  fill(root, h("main", { class: "sheet" },
    h("div", { class: "masthead" }, h("h1", {}, "Adjutant"), h("p", {}, "Board wargames by mail")),
    h("div", { class: "row spread" }, h("h2", {}, "My games"), button("Start a game", () => newGame(catalogue), { class: "primary" })),
    list,
    h("h2", {}, "Mail"),
    dropZone(),
    h("h2", {}, "Replays"),
    h("div", { class: "row" }, replays, button("Only look at a game file…", async () => checkFiles(await chooseFiles({ multiple: true })))),
    ownScenarios(catalogue),
    h("h2", {}, "For an umpire"),
    h("p", {}, "See whether a game's files are sound, where two of them part, and whose key signed what."),
    h("div", { class: "row" }, button("Check a game", () => (location.hash = "check"))),
    h("h2", {}, "My key"),
    h("p", {}, "Your key signs your moves and opens your secrets. With it and your last file you can restore any game. Keep a copy away from this computer, and never send it to an opponent."),
    h("div", { class: "row" },
      button("Back up my key", async () => download("adjutant-key.txt", await call("back-up-key"))),
      button("Restore a key…", restoreKey))));
  return { refresh };
}
