// The first page: my games and what each wants of me, the mail, replays, and the backup.

import { setUpMail, showAccount } from "./account.js";
import { call, chooseFiles, home } from "./api.js";
import { checkFiles } from "./check.js";
import { button } from "./controls.js";
import { capital, counted, fill, h, sentence } from "./dom.js";
import { ownScenarios } from "./editor-list.js";
import { dropZone } from "./intake.js";
import { invitationCard } from "./invitation.js";
import { chooseModule, moduleSubject } from "./modules.js";
import { newGame, scenarioSubject } from "./new-game.js";
import { backUp, restore, shelfButtons } from "./shelf.js";

/** @import { Listed, Status } from "./types.js" */
/** @import { Catalogue } from "./new-game.js" */

const NEXT = { decide: "Your move", send: "To be sent", wait: "Waiting", over: "Finished" };

/** @param {Status} status */
function wanted({ next, side, players, replay, mail, bot }) {
  if (replay) return "Replay";
  if (next === "send" && mail?.outbox) return "In the outbox";
  if (next !== "over" && !side) return players.length ? "Following" : bot ? "Against the bot" : "Solo";
  return NEXT[next];
}

/** @param {Status} status */
function marks({ proposals, side, unread, plans }) {
  const open = proposals.filter((proposal) => side && proposal.state === "open" && proposal.side !== side);
  return [open.length && counted(open.length, "proposal"), unread.length && `${unread.length} unread`, plans.length && counted(plans.length, "plan")].filter((mark) => typeof mark === "string");
}

/** Whether a game between two waits for the player. @param {Status} status */
function needsMe(status) {
  return status.side !== null && !status.archived && (status.next === "decide" || (status.next === "send" && !status.mail?.outbox));
}

/**
 * @param {Status} status
 * @param {() => Promise<unknown>} refresh
 */
function card(status, refresh) {
  const players = status.players.map((player) => `${player.name} (${player.side})`).join(" against ");
  const since = status.next !== "over" && status.since;
  return h("li", { class: "card" },
    h("a", { class: "game", href: `#${new URLSearchParams({ game: status.game, line: "main" })}` },
      h("span", {}, h("b", {}, status.title, status.opponent && `, against ${status.opponent}`), h("small", {}, [status.game, players, status.result ?? status.turn].filter(Boolean).join(" · "))),
      h("span", { class: "row end" },
        marks(status).map((mark) => h("span", { class: "badge unread" }, mark)),
        h("span", { class: `badge ${status.side ? status.next : ""}` }, wanted(status), since && ` since ${since.slice(0, 10)}`))),
    status.mail?.trouble && h("p", { class: "refusal" }, sentence(status.mail.trouble)),
    shelfButtons(status, refresh));
}

/** @param {HTMLElement} root */
export async function showHome(root) {
  const [list, replayed] = [h("ul", { class: "games" }), h("ul", { class: "replays" })];
  const [banner, account, awayList, away] = [h("div"), h("div"), h("ul", { class: "away" }), h("details")];
  /** @type {Listed} */
  let listed;
  let drawn = "";

  async function refresh() {
    listed = await home("list");
    const { games, invitations, unreadable, trouble, address } = listed;
    const count = games.filter(needsMe).length + invitations.length;
    if (root.isConnected) document.title = count ? `(${count}) Your turn · Adjutant` : "Adjutant";
    if (JSON.stringify(listed) === drawn) return;
    drawn = JSON.stringify(listed);
    /** @param {Status} status */
    const rank = (status) => (needsMe(status) ? 0 : marks(status).length ? 1 : status.next === "over" ? 4 : status.side ? 2 : 3);
    /** @param {(status: Status) => boolean} belongs */
    const cards = (belongs) => games.filter(belongs).sort((a, b) => rank(a) - rank(b)).map((status) => card(status, refresh));
    const [mine, archived] = [false, true].map((isAway) => cards((status) => !status.replay && status.archived === isAway));
    fill(banner,
      trouble && h("div", { class: "refusal" }, h("p", {}, sentence(trouble)), h("p", {}, "Your moves wait in the outbox meanwhile."), button("Change the account…", () => setUpMail(address ?? ""))),
      !listed.has_backup && games.some((status) => status.side) && h("div", { class: "card row spread" },
        h("span", {}, "You have no backup yet. Without your key, your games cannot go on."), button("Back up now", backUp)));
    fill(list, invitations.map(invitationCard), mine, unreadable.map((why) => h("li", { class: "refusal" }, sentence(why))),
      !mine.length && !invitations.length && h("li", { class: "card" }, "You have no games yet. Start one, open an invitation, or look at a replay."));
    fill(away, h("summary", {}, `Put away (${archived.length})`), fill(awayList, archived)).hidden = !archived.length;
    fill(replayed, cards((status) => status.replay));
    showAccount(account, listed);
  }

  /** @param {string} path */
  async function takesFolder(path) {
    const about = await call("module", { do: "about", file: path });
    return Boolean(about && newGame(moduleSubject(about, path), listed));
  }

  /** @type {[Catalogue, void]} */
  const [catalogue] = await Promise.all([call("scenarios"), refresh()]);
  /** @param {string} id */
  const open = async (id) => (location.hash = String(new URLSearchParams({ game: await home("replay", { id }), line: "main" })));
  const battles = catalogue.battles.map(([id, title]) =>
    button([h("img", { src: `battles/${id}.jpg`, alt: "", loading: "lazy" }), title], () => open(id), { class: "battle" }));
  const replays = catalogue.replays.filter((id) => catalogue.battles.every(([battle]) => battle !== id)).map((id) => button(capital(id.replaceAll("-", " ")), () => open(id)));
  fill(root, h("main", { class: "sheet" },
    h("div", { class: "masthead" }, h("h1", {}, "Adjutant"), h("p", {}, "Board wargames by mail")),
    h("div", { class: "row spread" }, h("h2", {}, "My games"),
      h("div", { class: "row" },
        button("Open a VASSAL module…", () => chooseModule()),
        button("Start a game", () => newGame(scenarioSubject(catalogue, takesFolder), listed), { class: "primary" }))),
    banner,
    list,
    away,
    h("h2", {}, "Mail"),
    account,
    dropZone(),
    h("h2", {}, "The battles as they were fought"),
    h("p", {}, "Read each by its chapters, and play on from its turning points. They are model-made reconstructions on stand-in maps."),
    h("div", { class: "battles" }, battles),
    h("h2", {}, "Replays"),
    h("div", { class: "row" }, replays, button("Only look at a game file…", async () => checkFiles(await chooseFiles({ multiple: true })))),
    replayed,
    ownScenarios(catalogue),
    h("h2", {}, "For an umpire"),
    h("p", {}, "See whether a game's files are sound, where two of them part, and whose key signed what."),
    h("div", { class: "row" }, button("Check a game", () => (location.hash = "check"))),
    h("h2", {}, "Backup"),
    h("p", {}, "One file holds your games as they stand today, and the key that signs your moves and opens your secrets. Later moves come back from your mail. Keep it away from this computer, and never send it to an opponent."),
    h("div", { class: "row" }, button("Back up everything", backUp), button("Restore a backup…", restore))));
  return { refresh };
}
