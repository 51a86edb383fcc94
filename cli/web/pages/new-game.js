// The dialog that starts a game.

import { home } from "./api.js";
import { botChoice } from "./bot.js";
import { attempt, dialog, tell } from "./controls.js";
import { capital, field, fill, goToGame, h, select } from "./dom.js";
import { askToNotify } from "./pulse.js";
import { offerStanding } from "./standing.js";

/** @import { Child } from "./dom.js" */
/** @import { Listed } from "./types.js" */

/**
 * @typedef {object} Listing
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {{name: string, values: string[], help: string}[]} options
 * @property {number} stand_in
 */

/** @typedef {{scenarios: Listing[], replays: string[], battles: [id: string, title: string][], sides: Record<string, string[]>}} Catalogue */

/** A short one, for a player who has no wish yet. */
const FIRST_GAME = "shiloh-16.2";

/** Each mode's name, and what it is good for. @type {Record<string, [string, string]>} */
export const DICE = {
  mutual: ["Both computers", "Neither player can foresee, choose or repeat a roll. A mail goes each way at a roll, by itself once your mail is set up."],
  witness: ["A witness", "As safe, with fewer files, unless the witness is in league with a player."],
  trust: ["The mover's computer", "This proves nothing: the faces are only reported."],
  table: ["Real dice, typed in", "This proves nothing: the faces are only reported."],
};

/**
 * The modes to choose from, each with its name. Those that prove something take two players.
 * @param {boolean} isSolo
 * @returns {[mode: string, name: string][]}
 */
export function diceModes(isSolo) {
  return (isSolo ? ["trust", "table"] : Object.keys(DICE)).map((mode) => [mode, DICE[mode][0]]);
}

/**
 * What a game is started from.
 * @typedef {object} Subject
 * @property {string} title
 * @property {Child[]} fields
 * @property {Child[]} more those that are seldom wanted
 * @property {boolean} hasBot
 * @property {(changed: (sides: string[], id: string | null) => void) => void} follow tells of the sides, now and at each change
 * @property {() => Promise<object | null>} wanted its part of the call; none if it has dealt with the player itself
 */

/**
 * @param {Catalogue} catalogue
 * @param {(path: string) => Promise<boolean>} takesFolder whether this folder is a module's, which has a dialog of its own
 * @returns {Subject}
 */
export function scenarioSubject(catalogue, takesFolder) {
  // A bare table is the least likely choice.
  const listings = catalogue.scenarios.toSorted((a, b) => Number(a.id === "blank") - Number(b.id === "blank"));
  const scenario = select(listings.map(({ id, title }) => [id, `${title} (${id})`]));
  scenario.value = FIRST_GAME;
  const [summary, options, folder, tabletop] = [h("span"), h("div"), h("input"), h("input", { type: "checkbox" })];
  /** @type {Map<string, HTMLSelectElement>} */
  let chosen = new Map();
  return {
    title: "Start a game",
    fields: [field("Scenario", scenario, summary)],
    more: [options,
      field("Scenario folder", folder, "The path of your own data, or of an unpacked module, to play in place of the scenario above."),
      h("label", {}, tabletop, " Enforce only turns, dice, cups and secrets")],
    hasBot: true,
    follow: (changed) => (scenario.onchange = () => {
      const listing = listings[scenario.selectedIndex];
      const unsaid = listing.stand_in > 0 && !listing.summary.includes("stand-in");
      fill(summary, listing.summary, unsaid && " Some of its figures are stand-ins, and not the published ones.");
      chosen = new Map(listing.options.map((option) => [option.name, select(option.values)]));
      fill(options, [...chosen].map(([option, control], at) => field(capital(option), control, listing.options[at].help)));
      changed(catalogue.sides[listing.id], listing.id);
    })(),
    async wanted() {
      const [path, changed] = [folder.value.trim(), [...chosen].filter(([, control]) => control.selectedIndex > 0)];
      if (path && (await takesFolder(path))) return null;
      return {
        scenario: path || scenario.value,
        rules: tabletop.checked ? "tabletop" : null,
        options: Object.fromEntries(changed.map(([option, control]) => [option, control.value])),
        // The ticks are for the scenario in the list, and not for a folder.
        ...(path && { standing: null }),
      };
    },
  };
}

/**
 * @param {Subject} subject
 * @param {Listed} listed
 */
export function newGame(subject, listed) {
  const opponent = select([["mail", "An opponent, by mail"], ["bot", "The bot"], ["solo", "Nobody: I move both sides"]]);
  if (!subject.hasBot) opponent.options[1].remove();
  const [player, side, dice] = [h("input", { required: true, maxlength: 60, value: listed.player ?? "" }), select([]), select([])];
  const witness = h("input", { type: "url", required: true, placeholder: "https://" });
  const [name, proves] = [h("input", { maxlength: 48 }), h("span")];
  const [invited, standingBox] = [h("input", { inputmode: "email", placeholder: "bob@example.org" }), h("div")];
  const seat = h("fieldset", {},
    h("div", { class: "row" }, field("Your name", player), field("Your side", side)),
    listed.address && field("Your opponent's address", invited, "The invitation goes there. Leave it empty to carry the files yourself."));
  const bot = botChoice([]);
  let standing = Promise.resolve(offerStanding([]));
  const address = h("fieldset", {}, field("The witness's address", witness));

  subject.follow((sides, id) => {
    const held = side.value;
    fill(side, sides.map((value) => h("option", { value, selected: value === held }, capital(value))));
    bot.offer(sides);
    if (id === null) return;
    const asked = (standing = home("usual-standing", { scenario: id }).then(offerStanding));
    attempt(async () => {
      const { element } = await asked;
      if (asked === standing) fill(standingBox, element);
    });
  });

  function chooseDice() {
    fill(proves, DICE[dice.value][1]);
    address.hidden = address.disabled = dice.value !== "witness";
  }

  function chooseOpponent() {
    const solo = opponent.value !== "mail";
    bot.element.hidden = opponent.value !== "bot";
    standingBox.hidden = seat.hidden = seat.disabled = solo;
    fill(dice, diceModes(solo).map(([value, text]) => h("option", { value }, text)));
    chooseDice();
  }

  async function start() {
    const to = (!seat.hidden && invited.value.trim()) || null;
    if (to) askToNotify();
    const wanted = await subject.wanted();
    if (!wanted) return;
    const { game, notices } = await home("start", {
      address: to,
      standing: (await standing).chosen(),
      player: seat.hidden ? null : [player.value, side.value],
      bot: bot.element.hidden ? null : bot.chosen(),
      dice: address.hidden ? dice.value : `witness=${witness.value}`,
      name: name.value.trim() || null,
      ...wanted,
    });
    tell(notices);
    goToGame(game);
  }

  [opponent.onchange, dice.onchange] = [chooseOpponent, chooseDice];
  chooseOpponent();
  return dialog(subject.title, [
    ...subject.fields, field("Against", opponent), seat, bot.element, field("Dice", dice, proves), address, standingBox,
    h("details", {}, h("summary", {}, "More choices"), field("Name of the game", name), subject.more),
  ], ["Start", start]);
}
