// Two lines side by side, at the same moment or at their ends: on two maps, and in a table.

import { button, dialog } from "./controls.js";
import { capital, fill, h, table } from "./dom.js";
import { BattleMap } from "./map.js";
import { Reel } from "./reel.js";

/** @import { Diff, End } from "./types.js" */
/** @import { Screen } from "./screen.js" */

/**
 * @param {Screen} screen
 * @param {End} end
 * @param {string[]} differing the pieces to be rimmed
 */
async function mapOf({ source, map: { ground } }, { name, event, turn }, differing) {
  const reel = new Reel();
  const map = new BattleMap(ground, reel);
  reel.splice({ from: 0, frames: await source.position(name, event), cancelled: [] });
  reel.seek(event);
  map.update(reel.takeChanges());
  map.highlight("ready", differing);
  return { map, element: h("figure", {}, h("figcaption", {}, h("b", {}, name), ` · ${turn}, event ${event}`), map.element) };
}

/**
 * @param {Screen} screen
 * @param {Diff} ends
 */
export async function showDiff(screen, ends) {
  const [said, maps, rows] = [h("div", { class: "row spread" }), h("div", { class: "pair" }), h("div")];

  /** @param {Diff} diff */
  async function show(diff) {
    const { a, b, shared, pieces, markers, reports } = diff;
    const differing = pieces.map(({ name }) => name);
    const pair = await Promise.all([a, b].map((end) => mapOf(screen, end, differing)));
    const course = [
      ["First difference", a.parts_with ?? "none", b.parts_with ?? "none"],
      ["Ends at", ...[ends.a, ends.b].map(({ event, turn }) => `event ${event}, ${turn}`)],
      ["Result", ends.a.result ?? "none yet", ends.b.result ?? "none yet"],
    ];
    const changes = [...pieces, ...markers, ...reports].map((change) => [capital(change.name), change.a, change.b]);
    const other = diff === ends ? ends.same_moment : ends;
    const when = !other ? "" : diff === ends ? " These are their ends." : " This is the last moment that both have reached.";
    fill(said, h("p", {}, `They are the same up to event ${shared}.${when} ${changes.length ? "Pieces that differ have a gold rim." : "Their positions do not differ."}`),
      other && button(other === ends ? "Compare their ends" : "Compare the same moment", () => show(other)));
    fill(maps, pair.map(({ element }) => element));
    fill(rows, table(["", a.name, b.name], [...changes, ...course]));
    const [left, right] = pair.map(({ map }) => map.viewport);
    left.leads(right);
    right.leads(left);
    const points = pair.flatMap(({ map }) => map.spots(differing));
    requestAnimationFrame(() => left.frameAll(points.length ? points : pair[0].map.spots()));
  }
  await show(ends.same_moment ?? ends);
  dialog(`${ends.a.name} and ${ends.b.name}`, [said, maps, rows]).classList.add("broad", "comparison");
}
