// Taking in invitations and moves: chosen, dropped or pasted.

import { call, chooseFiles, markStale, upload } from "./api.js";
import { button, dialog, tell } from "./controls.js";
import { field, goToGame, h, sentence } from "./dom.js";
import { showInvitation } from "./invitation.js";

/**
 * What came of one game's files, or of a file that names no game.
 * @typedef {object} Outcome
 * @property {string | null} game
 * @property {string | null} invitation
 * @property {boolean} is_news
 * @property {number | null} first
 * @property {string[]} notices
 * @property {string | null} trouble
 */

/** @param {Outcome} outcome */
async function open({ game, invitation, is_news: isNews, first }) {
  if (invitation) await showInvitation(invitation);
  else if (game) goToGame(game, isNews ? first : null);
}

/** @param {Outcome[]} outcomes */
function list(outcomes) {
  const box = dialog("What came in", outcomes.map((outcome) => {
    const { game, invitation, is_news: isNews, notices, trouble } = outcome;
    const heading = invitation ? "An invitation, which now waits under “My games”" : game ? `${game}: ${isNews ? "a move has come" : "nothing new"}` : "Not taken";
    return h("div", { class: "card" },
      h("b", {}, heading),
      notices.slice(0, 3).map((notice) => h("small", {}, sentence(notice))),
      trouble && h("p", { class: "refusal" }, sentence(trouble)),
      (game || invitation) && h("div", { class: "row" }, button(invitation ? "Look at it…" : "Open", () => open(outcome).then(() => game && box.close()))));
  }));
}

/**
 * @param {File[]} chosen
 * @param {boolean} importing
 */
export async function receiveFiles(chosen, importing = false) {
  if (!chosen.length) return;
  const files = await Promise.all(chosen.map(upload));
  /** @type {Outcome[]} */
  let outcomes = [];
  try {
    outcomes = await call("receive", { files, importing });
  } finally {
    // A file that shows a fork is refused, and still stops the game.
    if (outcomes.length !== 1 || !outcomes[0].is_news || outcomes[0].trouble) markStale();
  }
  const [only] = outcomes;
  if (outcomes.length > 1 || only.trouble) return list(outcomes);
  tell(only.notices);
  if (only.is_news || only.invitation) await open(only);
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
