// One event in words and dice, and the audit of a roll.

import { button, dialog } from "./controls.js";
import { capital, h, quoted, sentence } from "./dom.js";

/** @import { Frame, Note, Source } from "./types.js" */

/** @param {Frame} frame */
export function isChance(frame) {
  return frame.kind === "roll" || frame.kind === "draw";
}

/** @param {Note} note */
export function isResult(note) {
  return typeof note.effect === "number";
}

/**
 * @param {Frame} frame
 * @param {Source} source
 */
async function showAudit(frame, source) {
  const words = frame.text.endsWith("(what-if)")
    ? "This is no part of the real game: its dice prove nothing, and the audit leaves it out."
    : await source.roll(frame.n);
  /** @param {string} text */
  const lines = (text) => text.split("\n").filter(Boolean).map((line) => {
    const indent = /[0-9a-f]{64}|^ +seat, count/.test(line) ? "quoted" : line.startsWith(" ") && "indented";
    return h("p", { class: indent }, quoted(line.trim()));
  });
  const [answer, ...working] = words.split("\n\n");
  dialog(`Audit of event ${frame.n}`, [h("div", { class: "audit" },
    h("div", { class: "answer" }, lines(answer)),
    h("p", {}, sentence(frame.text)),
    working.length > 0 && h("details", {}, h("summary", {}, "The working"), working.flatMap(lines)))]);
}

/**
 * @param {Frame} frame
 * @param {Source} source
 */
export function diceButton(frame, source) {
  const faces = frame.faces?.map((face) => h("span", { class: "die" }, String(face))) ?? h("span", { class: "die chit" }, "chit");
  const label = `Audit the ${frame.kind} at event ${frame.n}`;
  return isChance(frame) && button(faces, () => showAudit(frame, source), { class: "dice", "aria-label": label, title: label });
}

/** @param {Frame} frame */
export function words(frame) {
  // The record has their short names, which tell a player little.
  const isStanding = frame.kind === "standing";
  const text = isStanding ? "sets standing orders, which the Game tab lists" : frame.text;
  return [
    h("span", { class: "said", title: isStanding && frame.text }, frame.side && h("b", {}, `${capital(frame.side)}: `), frame.side ? text : capital(text)),
    ...frame.notes.map((note) => h("span", { class: isResult(note) ? "note result" : "note" }, quoted(note.text), note.stand_in && h("em", {}, " (stand-in)"))),
  ];
}
