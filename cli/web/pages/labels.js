// Results written on the map, each where it hides the least.

import { svg } from "./dom.js";

/** @import { Point } from "./types.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box about its middle */

const MOST_LINES = 3;
/** With results at more places than this, the counters matter more than their labels. */
const FEW_PLACES = 2;
/** On the board: the height of a line, the width of a letter, the side of a counter, and the gap beside one. */
const [LINE, LETTER, COUNTER, GAP] = [26, 15, 60, 10];

/** @type {(one: Box, others: Box[]) => number} */
const overlaps = (one, others) => others.filter((other) => 2 * Math.abs(one.x - other.x) < one.width + other.width && 2 * Math.abs(one.y - other.y) < one.height + other.height).length;

/**
 * Below a place, above it, and to each side.
 * @param {Point} at
 * @param {string[]} lines
 * @returns {Box[]}
 */
function around([x, y], lines) {
  const [width, height] = [LETTER * Math.max(...lines.map((line) => line.length)), LINE * lines.length];
  const [across, down] = [width, height].map((length) => (length + COUNTER) / 2 + GAP);
  return [[0, down], [0, -down], [across, 0], [-across, 0]].map(([dx, dy]) => ({ x: x + dx, y: y + dy, width, height }));
}

/**
 * No label is written over another, or across the edge of the view. One that finds no room is left out, since the account has it too.
 * @param {{at: Point, texts: string[]}[]} results
 * @param {Point[]} pieces
 * @param {number[]} seen the left, top, width and height of the view
 */
export function labels(results, pieces, [left, top, across, down]) {
  /** @type {(at: Point, width?: number, height?: number) => boolean} */
  const isSeen = ([x, y], width = 0, height = 0) => 2 * Math.min(x - left, left + across - x) >= width && 2 * Math.min(y - top, top + down - y) >= height;
  const counters = pieces.map(([x, y]) => ({ x, y, width: COUNTER, height: COUNTER }));
  /** @type {Box[]} */
  const written = [];
  return results.flatMap(({ at, texts }) => {
    const more = texts.length - MOST_LINES;
    const lines = more > 0 ? [...texts.slice(0, MOST_LINES - 1), `and ${more + 1} more`] : texts;
    const isFree = (/** @type {Box} */ box) => !overlaps(box, written) && (!isSeen(at) || isSeen([box.x, box.y], box.width, box.height));
    const [box] = around(at, lines).filter(isFree).sort((a, b) => overlaps(a, counters) - overlaps(b, counters));
    if (!box || (results.length > FEW_PLACES && overlaps(box, counters))) return [];
    written.push(box);
    return lines.map((line, row) => svg("text", { x: box.x, y: box.y - box.height / 2 + LINE * (row + 0.8) }, line));
  });
}
