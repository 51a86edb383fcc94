// An invitation: its card among the games, and the look at it before joining.

import { about } from "./about.js";
import { home, markStale } from "./api.js";
import { button, dialog, tell } from "./controls.js";
import { capital, field, goToGame, h } from "./dom.js";
import { DICE } from "./new-game.js";
import { askToNotify } from "./pulse.js";
import { offerStanding } from "./standing.js";

/** @import { Invitation } from "./types.js" */

/** @param {Invitation} invitation */
function offer({ players: [host], title, side }) {
  return `${host.name} invites you to play ${title}, on the ${capital(side)} side.`;
}

/** Looking changes nothing. @param {string} id */
export async function showInvitation(id) {
  /** @type {{invitation: Invitation, map: string, standing: [string, string][], player: string | null}} */
  const { invitation, map, standing, player } = await home("invitation", { id });
  const [you, name] = [h("input", { required: true, maxlength: 60, value: player ?? "" }), h("input", { maxlength: 48 })];
  const [orders, dice] = [offerStanding(standing), DICE[invitation.dice.split(/\W/)[0]]];
  async function join() {
    if (invitation.from) askToNotify();
    const { game, notices } = await home("join", { id, player: you.value, name: name.value.trim() || null, standing: orders.chosen() });
    tell(notices);
    goToGame(game);
  }
  dialog("Join this game?", [
    h("p", {}, offer(invitation), invitation.from && ` Your moves would go to ${invitation.from}.`),
    h("img", { class: "preview", alt: "The map, with the set-up", src: `data:image/svg+xml,${encodeURIComponent(map)}` }),
    dice && h("p", {}, h("b", {}, `Dice: ${dice[0].toLowerCase()}. `), dice[1]),
    ...about(invitation),
    field("Your name", you, "As your opponent will see it."),
    field("Name of the game", name, "Only you see it. Leave it empty for the scenario's."),
    orders.element,
  ], ["Join", join]);
}

/** @param {Invitation} invitation */
export function invitationCard(invitation) {
  const { invitation: id, from, in_spam: inSpam } = invitation;
  async function decline() {
    await home("decline", { id });
    markStale();
  }
  return h("li", { class: "card invitation" },
    h("b", {}, offer(invitation)),
    h("small", {}, from ? `From ${from}${inSpam ? ", in your spam folder" : ""}` : "From a file"),
    h("div", { class: "row" }, button("Look at it…", () => showInvitation(id), { class: "primary" }), button("No, thanks", decline)));
}
