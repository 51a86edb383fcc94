// VASSAL's files on the board: a module to start from, the one that a game lacks, and old logs.

import { call, chooseFiles, home, markStale, sendAhead } from "./api.js";
import { Refusal, button, dialog, meanwhile, tell } from "./controls.js";
import { dress } from "./dressing.js";
import { field, goToGame, h, select, sentence } from "./dom.js";
import { newGame } from "./new-game.js";

/** @import { Live } from "./game.js" */
/** @import { Subject } from "./new-game.js" */

/**
 * @typedef {object} About
 * @property {string} name
 * @property {string} version
 * @property {string[]} setups
 * @property {string[]} sides
 * @property {Record<string, string[]>} boards
 * @property {string[]} skipped
 * @property {string[]} missing_pictures
 */

/** A file's name, and what calls know it by: its number among those sent, or its path. @typedef {{name: string, id: number | string}} Named */

const MOST_NAMED = 12;

/** @param {{name: string}} file */
const isLog = ({ name }) => /\.(vlog|vsav)$/i.test(name);

/** @param {File} file */
export const isVassal = (file) => isLog(file) || /\.(vmod|vmdx|vext|vmod\.zip)$/i.test(file.name);

/** @param {About} about */
function losses({ skipped, missing_pictures: missing }) {
  const more = missing.length > MOST_NAMED ? ` and ${missing.length - MOST_NAMED} more` : "";
  const lines = [...skipped, ...(missing.length ? [`Pictures that it lacks, and that are drawn plain: ${missing.slice(0, MOST_NAMED).join(", ")}${more}`] : [])];
  return lines.length > 0 && h("details", {}, h("summary", {}, "What only VASSAL can do, and is left to you"), h("ul", {}, lines.map((line) => h("li", {}, line))));
}

/**
 * The part of “Start a game” that is about a module.
 * @param {About} about
 * @param {Named["id"]} file
 * @param {Named[]} saves
 * @returns {Subject}
 */
export function moduleSubject(about, file, saves = []) {
  const setup = h("select", {},
    saves.map(({ name }, at) => h("option", { value: `save ${at}` }, `Go on from ${name}`)),
    about.setups.map((name, at) => h("option", { value: at + 1 }, name)));
  const sides = [0, 1].map((seat) => {
    const control = about.sides.length < 2 ? h("input", { required: true, maxlength: 40 }) : select(about.sides);
    control.value = about.sides[seat] ?? `Player ${seat + 1}`;
    return control;
  });
  const boards = Object.entries(about.boards).map(([map, names]) => ({ map, list: select([["", "As the set-up has it"], ...names]) }));
  return {
    title: `Start ${about.name}`,
    fields: [
      field("Set-up", setup, `Of the module ${about.name} ${about.version}. Adjutant keeps the turns, dice, cards and secrets; the rules are yours to follow.`),
      h("div", { class: "row", hidden: about.sides.length === 2 }, field("First side", sides[0]), field("Second side", sides[1])),
      losses(about),
    ],
    more: boards.map(({ map, list }) => field(`Board of ${map}`, list)),
    hasBot: false,
    follow: (changed) => {
      for (const side of sides) side.onchange = () => changed(sides.map(({ value }) => value.trim()), null);
      changed(sides.map(({ value }) => value), null);
    },
    wanted: async () => {
      const save = saves[setup.selectedIndex]?.id ?? null;
      const module = { file, save, setup: setup.value, sides: sides.map(({ value }) => value.trim()), boards: boards.map(({ list }) => list.value).filter(Boolean) };
      return { scenario: "", options: {}, module };
    },
  };
}

/**
 * @param {Named["id"][]} logs
 * @param {Named["id"] | null} file
 */
async function replay(logs, file) {
  const { game, summary } = await call("module", { do: "import", logs, file });
  goToGame(game);
  dialog("What the logs hold", [h("p", { class: "summary" }, summary)]);
}

/**
 * Resolves once the dialog that an action opens has closed, since the files must last that long.
 * @param {HTMLDialogElement} box
 */
function closed(box) {
  return new Promise((resolve) => box.addEventListener("close", resolve));
}

/**
 * @param {Named[]} files
 * @param {Live} [live] the game on whose page they were dropped
 */
async function offer(files, live) {
  const [module, saves] = [files.find((each) => !isLog(each)), files.filter(isLog)];
  const logs = saves.map(({ id }) => id);
  if (!module) return replay(logs, null);
  const file = module.id;
  if (live?.table.has_module) {
    const notices = await call("module", { do: "add", game: live.table.status.game, file, save: logs.at(-1) ?? null });
    tell(notices.length ? notices : ["This is the game's module."]);
    return markStale();
  }
  /** @type {About | null} */
  const about = await call("module", { do: "about", file });
  if (!about) throw new Refusal({ error: `${module.name} is no VASSAL module`, hint: "choose the game's .vmod file" });
  const start = async () => closed(newGame(moduleSubject(about, file, saves.toReversed()), await home("list")));
  /** @type {[label: string, action: () => Promise<unknown>][]} */
  const uses = [["Start a game from it", start]];
  if (live) uses.push(["Show its map and counters in this game", () => dress(live, file)]);
  if (logs.length) uses.push(["Replay the logs on its map", () => replay(logs, file)]);
  /** @type {(() => Promise<unknown>) | undefined} */
  let chosen = uses.length === 1 ? start : undefined;
  if (!chosen) {
    const box = dialog(`${about.name} ${about.version}`, uses.map(([label, action]) => button(label, () => {
      chosen = action;
      box.close();
    }, { class: "choice" })));
    await closed(box);
  }
  return chosen?.();
}

/**
 * @param {File[]} files a module, logs, or both
 * @param {Live} [live]
 */
export async function takeVassal(files, live) {
  if (!files.length) return;
  const note = tell([`reading ${files[0].name}…`]);
  try {
    await sendAhead(files).finally(() => note?.remove());
    await offer(files.map(({ name }, id) => ({ name, id })), live);
  } finally {
    meanwhile(sendAhead([]));
  }
}

/** The files that the program was opened with. @param {string[]} paths */
export function openVassal(paths) {
  return offer(paths.map((id) => ({ name: id.replace(/.*[\\/]/s, ""), id })));
}

/** @param {Live} [live] */
export async function chooseModule(live) {
  await takeVassal(await chooseFiles({ multiple: true }), live);
}

/** For the Play tab of a game whose module is not here. @param {Live} live */
export function lackedModule(live) {
  const { lacks_module: words } = live.table;
  return words && h("details", { class: "card" }, h("summary", {}, "The counters are drawn, for want of the module"),
    h("p", {}, sentence(words)), h("div", { class: "row" }, button("Choose the module…", () => chooseModule(live))));
}
