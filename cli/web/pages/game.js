// A live game: keeps the screen in step with the server, and sends it what the player does.

import { writing } from "./annotate.js";
import { call, markStale } from "./api.js";
import { botChoice } from "./bot.js";
import { button, confirm, dialog, meanwhile, tell } from "./controls.js";
import { field, fill, h, select } from "./dom.js";
import { gameTab } from "./game-tab.js";
import { playTab } from "./play.js";
import { isEventful } from "./recap.js";
import { Scan } from "./scan.js";
import { Screen } from "./screen.js";
import { isChance } from "./story.js";

/** @import { Act, Line, Table } from "./types.js" */

/**
 * @typedef {object} Live
 * @property {Screen} screen
 * @property {Table} table what the server last said
 * @property {Act} act
 * @property {(verb: string, about: string) => Promise<any>} ask
 * @property {number | null} news the first event of a file that is being stepped through
 */

/** @param {Live} live */
function branchHere({ screen, act, table }) {
  const { reel } = screen;
  const frame = reel.frames[isChance(reel.frames[reel.told]) ? reel.told : reel.at];
  let number = screen.lines.length;
  while (screen.lines.some((line) => line.name === `what-if-${number}`)) number++;
  const name = h("input", { required: true, maxlength: 48, value: `what-if-${number}` });
  const [outcome, note, replay] = [h("input", { placeholder: frame.faces?.join(" ") }), h("input"), h("input", { type: "checkbox" })];
  const { bot: before } = table.status;
  const [opponent, bot] = [select([["solo", "Nobody: I move both sides"], ["bot", "The bot"]]), botChoice(table.sides, before ?? { side: table.status.side ?? undefined })];
  const warning = h("small", {}, "Moving both sides shows all that the bot has kept secret so far.");
  opponent.value = before ? "bot" : "solo";
  const chooseOpponent = () => {
    bot.element.hidden = opponent.value !== "bot";
    warning.hidden = !before || opponent.value === "bot";
  };
  (opponent.onchange = chooseOpponent)();
  const create = async () => {
    const wanted = { name: name.value, at: frame.n, outcome: outcome.value.trim() || null, replay: replay.checked, note: note.value || null };
    await act({ do: "branch", ...wanted, bot: bot.element.hidden ? null : bot.chosen() });
    screen.open("Play");
  };
  dialog("Branch from here", [
    h("p", {}, `A what-if from just after event ${frame.n}. Your opponent's secrets are guessed, and the real game is untouched.`),
    field("Name", name),
    field("Against", opponent, warning),
    bot.element,
    isChance(frame) && field("Another outcome", outcome, `For this ${frame.kind}. Leave it empty to keep what came up.`),
    field("Note", note),
    frame.n < reel.last && h("label", {}, replay, " Give the later orders again, for as long as they stay legal"),
  ], ["Branch", create]);
}

/**
 * @param {Act} act
 * @param {Line} line
 */
function branchActions(act, line) {
  function edit() {
    const [to, note] = [h("input", { required: true, value: line.name }), h("input", { value: line.note })];
    dialog("Edit the branch", [field("Name", to), field("Note", note)], ["Save", () => act({ do: "relabel", name: line.name, to: to.value, note: note.value })]);
  }
  async function remove() {
    if (await confirm("Delete the branch?", [h("p", {}, `${line.name} cannot be brought back.`)], "Delete")) await act({ do: "delete", name: line.name });
  }
  return [button("Edit", edit, { class: "quiet", "aria-label": `Edit ${line.name}` }), button("Delete", remove, { class: "quiet", "aria-label": `Delete ${line.name}` })];
}

/**
 * Where the account begins when a game is opened: at the player's last order, if the opponent or
 * the bot has had a say since.
 * @param {Table} table
 */
function lastSeen({ status, orders }) {
  const hasOpponent = status.bot || (status.side && status.branch === "main");
  return hasOpponent ? (orders[0]?.[0] ?? 1) : null;
}

/**
 * @param {HTMLElement} root
 * @param {string} game
 * @param {{from: number | null, line: string | null}} way the first event that the player has not seen, and the line to turn to.
 *   With neither, the page goes back to where it was.
 */
export async function openGame(root, game, { from, line }) {
  /** @type {Table} */
  const first = await call("table", { game, line });
  if (!first.ground) throw new Error("the map did not come");
  /** @type {Live["ask"]} */
  const ask = (verb, about) => call(verb, { game, about });
  /** @type {(question: string, more?: object) => Promise<any>} */
  const study = (question, more) => call("study", { game, ask: question, ...more });
  const screen = new Screen(first.ground, first.status.title, {
    audit: () => ask("audit", ""),
    roll: (event) => ask("roll", String(event)),
    diff: (...lines) => study("diff", { lines }),
    compares: () => true,
    position: (line, event) => study("position", { line, event }),
    score: () => study("score"),
    decisive: () => study("decisive"),
    steps: () => study("steps"),
    visit: (name) => act({ do: "switch", name }),
  });
  /** @param {object} wanted */
  const recall = (wanted) => call("history", { game, last: screen.reel.landmarks()[0], ...wanted }).catch((error) => {
    markStale();
    throw error;
  });
  screen.reel.history = { show: (show) => recall({ show }), tell: (from, to) => recall({ tell: [from, to] }) };
  /** @type {Live} */
  const live = { screen, table: first, act, ask, news: from !== null && from > 0 ? from : null };
  const bookmark = () => `${first.status.id} ${screen.line}`;
  screen.line = first.status.branch;
  const left = from === null && line === null ? sessionStorage.getItem(bookmark()) : null;
  const isReplay = first.status.replay && first.status.branch === "main";
  const start = left === null ? (isReplay ? 0 : Infinity) : Number(left);
  screen.onMove = () => sessionStorage.setItem(bookmark(), String(screen.reel.at === screen.reel.last ? Infinity : screen.reel.at));
  const back = button("Back to the real game", () => screen.source.visit("main"));
  /** Calls go one at a time, since each builds on the frames of the last. @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /**
   * Takes in new frames, and keeps the account in step. One of a combat outlasts the plain moves after it.
   * @param {Table} before
   * @param {Table} table
   */
  function follow(before, table) {
    const { reel, recap } = screen;
    const [had, stands] = [reel.frames.length, !recap.isPutAway && isEventful(recap.frames())];
    reel.splice(table);
    const isSameLine = table.status.branch === before.status.branch && table.viewer === before.viewer;
    const news = table.frames.filter((frame) => !frame.routine);
    const isNew = (/** @type {Line} */ line) => line.name === table.status.branch && !before.branches.branches.some(({ name }) => name === line.name);
    const forked = table.branches.branches.find(isNew)?.at ?? null;
    if (forked !== null) recap.begin(forked + 1);
    else if (!isSameLine) recap.begin(lastSeen(table));
    else if (table.from < had) recap.begin(stands && (recap.since ?? 0) < table.from ? recap.since : null);
    else if (news.length > 0 && (!stands || isEventful(news) || table.frames[0].n > had)) recap.begin(Math.min(had, unanswered(table)));
    completeAccount();
  }

  /** One turn of the opponent's may come in many mails, and their account grows until the player answers it. @param {Table} table */
  function unanswered(table) {
    const { since, isPutAway } = screen.recap;
    return isPutAway ? Infinity : Math.max(since ?? Infinity, lastSeen(table) ?? Infinity);
  }

  /** A long turn of the opponent's comes with the words of its last events only. */
  function completeAccount() {
    const { reel, recap } = screen;
    if (recap.since !== null) meanwhile(reel.fetchWords(recap.since).then((hasMore) => hasMore && recap.update()));
  }

  /**
   * @param {Table} table
   * @param {number} [event]
   */
  function take(table, event = Infinity) {
    const before = live.table;
    live.table = table;
    if (table !== first) follow(before, table);
    screen.line = table.status.branch;
    screen.lines = table.branches.branches;
    screen.began = table.began;
    [screen.annotations, screen.loose] = [true, false].map((hasEvent) => table.annotations.filter(({ branch }) => (branch !== null) === hasEvent));
    back.hidden = screen.line === "main";
    const { next, side, mail, opponent, title } = table.status;
    const isMyTurn = side && screen.line === "main" && (next === "decide" || (next === "send" && !mail?.outbox));
    if (root.isConnected) document.title = `${isMyTurn ? "Your turn · " : ""}${game}${opponent ? ` against ${opponent}` : ""} · Adjutant`;
    const against = table.status.bot ? "the bot" : opponent;
    screen.entitle(against ? `${title}, against ${against}` : title);
    screen.timeline.go(event);
    tell(table.notices);
  }

  /** @param {object} [deed] */
  function visit(deed) {
    const done = queue.then(async () => {
      /** @type {Table} */
      const table = await call("table", { game, have: screen.reel.landmarks(), viewer: live.table.viewer, ...deed });
      // Other pictures mean another map, and another face for every piece.
      if (table.outfit !== first.outfit && root.isConnected) window.dispatchEvent(new Event("reroute"));
      /** @param {Table} each */
      const gist = (each) => JSON.stringify([each.status, each.branches, each.talk, each.standing, each.has_account, each.annotations]);
      // What is written about the past must not carry the reader off to the present.
      const stays = table.status.head === live.table.status.head && table.status.branch === screen.line && table.viewer === live.table.viewer && screen.tab === "Story";
      if (deed || gist(table) !== gist(live.table)) take(table, stays ? screen.reel.at : Infinity);
      return table;
    });
    queue = done.catch(() => {});
    return done;
  }

  /** @type {Act} */
  async function act(deed) {
    const { branch, head } = live.table.status;
    screen.element.setAttribute("aria-busy", "true");
    try {
      return await visit({ act: deed, seen: [branch, head] });
    } catch (error) {
      await visit().catch(() => {});
      throw error;
    } finally {
      screen.element.removeAttribute("aria-busy");
    }
  }

  const scan = new Scan(screen, first.status.scenario);
  screen.header.prepend(h("a", { href: "#games", class: "home" }, "‹ My games"));
  screen.header.append(back);
  screen.timeline.element.append(button("Branch from here", () => branchHere(live)));
  screen.setTabs([playTab(live)], gameTab(live, scan), (each) => branchActions(act, each), writing(live));
  const opening = live.news ?? start;
  screen.reel.splice(first);
  screen.recap.begin(live.news ?? lastSeen(first));
  if (!screen.reel.has(opening)) await screen.reel.fetch(opening);
  fill(root, screen.element);
  take(first, opening);
  const ready = screen.map.spots(first.menu.choices.flatMap((choice) => choice.piece ?? []));
  screen.map.open(ready);
  if (live.news !== null || !ready.length) screen.seek(screen.reel.at);
  if (isReplay && first.annotations.length) screen.open("Story");
  completeAccount();
  scan.load();
  return { live, refresh: () => visit(), key: screen.key.bind(screen), leave: () => screen.timeline.stop() };
}
