// Taking in invitations and moves: chosen, dropped or pasted.

import { call, chooseFiles, upload } from "./api.js";
import { Refusal, button, dialog, tell } from "./controls.js";
import { capital, field, h } from "./dom.js";

/** @typedef {{games: {game: string, first: number | null, notices: string[]}[], notices: string[]}} Received */

/**
 * @param {string} game
 * @param {number | null} [from] the first event that is news
 */
export function goToGame(game, from = null) {
  location.hash = String(new URLSearchParams({ game, from: String(from ?? -1) }));
}

/** @param {Received} received */
export function arrive({ games, notices }) {
  tell([...notices, ...games.flatMap((game) => game.notices)]);
  if (games.length) goToGame(games[0].game, games[0].first);
}

/** A field for the player's name, which offers the last one used. */
export function nameInput() {
  const input = h("input", { required: true, maxlength: 60, value: localStorage.getItem("player") ?? "" });
  input.onchange = () => localStorage.setItem("player", input.value);
  return input;
}

/**
 * @param {File[]} chosen
 * @param {boolean} importing
 */
export async function receiveFiles(chosen, importing = false) {
  if (!chosen.length) return;
  const files = await Promise.all(chosen.map(upload));
  try {
    arrive(await call("receive", { files, importing }));
  } catch (error) {
    // A file that shows a fork is refused, and still stops the game.
    window.dispatchEvent(new Event("stale"));
    if (!(error instanceof Refusal) || error.problem.needs !== "name") throw error;
    const name = nameInput();
    const join = async () => arrive(await call("receive", { files, player: name.value }));
    dialog("Join this game?", [h("p", {}, `${capital(error.message)}.`), field("Your name", name, "As your opponent will see it.")], ["Join", join]);
  }
}

/** @param {string} text */
export function pasted(text) {
  return [new File([text], "the pasted text")];
}

function paste() {
  const text = h("textarea", { rows: 8, required: true });
  dialog("Paste a move", [field("The mail", text, "All of it will do, as long as it has the BEGIN and END lines.")], ["Receive", () => receiveFiles(pasted(text.value))]);
}

export function dropZone() {
  return h("div", { class: "drop" },
    h("p", {}, "Drop an invitation or a move anywhere on this page."),
    h("div", { class: "row" },
      button("Open a file…", async () => receiveFiles(await chooseFiles({ multiple: true })), { class: "primary" }),
      button("Paste a mail…", paste)));
}
