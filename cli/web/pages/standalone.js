// The exported page: unpacks the game that it carries, and shows it.

import { about, talk } from "./about.js";
import { fromBase64 } from "./api.js";
import { Refusal, attempt } from "./controls.js";
import { byId, fill, h } from "./dom.js";
import { Screen } from "./screen.js";

/** @import { Annotation, Ground, Audit, Diff, Facts, Frame, Line, Piece } from "./types.js" */

/**
 * @typedef {object} Course
 * @property {number} from how many frames it shares with the real game
 * @property {Frame[]} frames
 * @property {number[]} cancelled
 * @property {[number, string][]} began
 * @property {Annotation[]} annotations
 * @property {[number, number][]} score
 */

/**
 * @typedef {object} Packed
 * @property {Facts} facts
 * @property {Ground} ground
 * @property {(Line & Course)[]} lines the real game first
 * @property {(string | null)[]} faces
 * @property {string[]} talk
 * @property {Audit} audit
 * @property {Record<number, string>} rolls
 * @property {Diff[]} diffs
 */

/** @returns {Promise<Packed>} */
function unpack() {
  const bytes = fromBase64(byId("game").textContent ?? "");
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** Puts each face in place of its number. @param {Packed} packed */
function restoreFaces({ lines, faces }) {
  for (const { slots = {} } of lines.flatMap((line) => line.frames)) {
    for (const key in slots) if (key.startsWith("face:")) slots[key] = faces[Number(slots[key])];
  }
}

/**
 * All of a line's frames, with those that it shares with the real game.
 * @param {Packed} packed
 * @param {string} name
 */
function whole({ lines }, name) {
  const line = lines.find((each) => each.name === name) ?? lines[0];
  return { ...line, from: 0, frames: [...lines[0].frames.slice(0, line.from), ...line.frames], shared: line.from };
}

/** @param {Frame} frame */
function stepsOf({ n, slots = {} }) {
  return Object.entries(slots).flatMap(([key, piece]) => (key.startsWith("piece:") && piece ? [{ .../** @type {Piece} */ (piece), event: n }] : []));
}

/** @type {(diff: Diff) => Diff} */
function reversed({ a, b, shared, pieces, markers, reports, same_moment: same }) {
  const [ofPieces, ofMarkers, ofReports] = [pieces, markers, reports].map((all) => all.map((change) => ({ ...change, a: change.b, b: change.a })));
  return { a: b, b: a, shared, pieces: ofPieces, markers: ofMarkers, reports: ofReports, same_moment: same && reversed(same) };
}

async function start() {
  const packed = await unpack();
  restoreFaces(packed);
  let line = whole(packed, "main");
  /** @type {(a: string, b: string) => Diff | undefined} */
  const comparison = (a, b) => packed.diffs.find((diff) => [a, b].every((name) => name === diff.a.name || name === diff.b.name));
  const screen = new Screen(packed.ground, packed.facts.title, {
    audit: async () => ({ ...packed.audit, rolls: packed.lines[0].frames.filter((frame) => frame.faces) }),
    roll: async (event) => packed.rolls[event],
    async diff(a, b) {
      const found = comparison(a, b);
      if (!found) throw new Refusal({ error: "this page does not hold that comparison" });
      return found.a.name === a ? found : reversed(found);
    },
    compares: (a, b) => comparison(a, b) !== undefined,
    position: async (name) => whole(packed, name).frames,
    score: async () => line.score,
    decisive: async () => packed.audit.luck?.mattered_most.filter((event) => line.name === "main" || event < line.shared) ?? [],
    steps: async () => line.frames.flatMap(stepsOf),
    async visit(name) {
      line = whole(packed, name);
      screen.reel.splice(line);
      Object.assign(screen, { line: line.name, lines: [...packed.lines], began: line.began, annotations: line.annotations });
      screen.timeline.go(line.parent === null ? 0 : screen.reel.last);
    },
  });
  const head = h("p", { class: "quoted" }, `The record ends at ${packed.facts.head}`);
  screen.setTabs([], { name: "Game", element: h("div", {}, about(packed.facts), head, talk(packed.talk)), update() {} }, () => []);
  fill(byId("page"), screen.element);
  document.onkeydown = (event) => screen.key(event);
  await screen.source.visit("main");
  if (line.annotations.length) screen.open("Story");
  screen.map.open();
}

await attempt(start);
