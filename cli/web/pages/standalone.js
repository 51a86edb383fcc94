// The exported page: unpacks the game that it carries, and shows it.

import { about, talk } from "./about.js";
import { Refusal, attempt } from "./controls.js";
import { byId, fill, h } from "./dom.js";
import { Screen } from "./screen.js";

/** @import { Ground, Audit, Diff, Facts, Frame, Line } from "./types.js" */

/**
 * @typedef {object} Packed
 * @property {Facts} facts
 * @property {Ground} ground
 * @property {(Line & {from: number, frames: Frame[], cancelled: number[]})[]} lines the real game first
 * @property {(string | null)[]} faces
 * @property {string[]} talk
 * @property {Audit} audit
 * @property {Record<number, string>} rolls
 * @property {Diff[]} diffs
 */

/** @returns {Promise<Packed>} */
function unpack() {
  const bytes = Uint8Array.from(atob(byId("game").textContent ?? ""), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** Puts each face in place of its number. @param {Packed} packed */
function restoreFaces({ lines, faces }) {
  for (const { slots = {} } of lines.flatMap((line) => line.frames)) {
    for (const key in slots) if (key.startsWith("face:")) slots[key] = faces[Number(slots[key])];
  }
}

async function start() {
  const packed = await unpack();
  restoreFaces(packed);
  const screen = new Screen(packed.ground, packed.facts.title, {
    audit: async () => ({ ...packed.audit, rolls: packed.lines[0].frames.filter((frame) => frame.faces) }),
    roll: async (event) => packed.rolls[event],
    async diff(a, b) {
      const found = packed.diffs.find((diff) => a !== b && [a, b].every((name) => name === diff.a.name || name === diff.b.name));
      if (found) return found;
      throw new Refusal({
        error: "this page does not hold that comparison",
        hint: "the page of a solo or finished game compares each branch with its parent and with main",
      });
    },
    async visit(name) {
      const [main] = packed.lines;
      const line = packed.lines.find((each) => each.name === name) ?? main;
      screen.reel.splice(main);
      screen.reel.splice(line);
      screen.line = line.name;
      screen.lines = [...packed.lines];
      screen.timeline.go(line.from);
    },
  });
  const head = h("p", { class: "quoted" }, `The record ends at ${packed.facts.head}`);
  screen.setTabs([], { name: "Game", element: h("div", {}, about(packed.facts), head, talk(packed.talk)), update() {} }, () => []);
  fill(byId("page"), screen.element);
  document.onkeydown = (event) => screen.key(event);
  await screen.source.visit("main");
  screen.map.open();
}

await attempt(start);
