// Fitting a picture to the board from a few marked points.

/** @import { Point } from "./types.js" */

/**
 * The affine map that takes the marks in the picture closest to their places, by least squares, as
 * the six figures of SVG's `matrix`. Marks that lie nearly in a line fix no such map.
 * @param {{picture: Point, board: Point}[]} marks
 * @returns {number[] | null}
 */
export function fit(marks) {
  const rows = marks.map(({ picture, board }) => [...picture, ...board]);
  const mean = [0, 1, 2, 3].map((at) => rows.reduce((sum, row) => sum + row[at], 0) / rows.length);
  /** @type {(a: number, b: number) => number} */
  const moment = (a, b) => rows.reduce((sum, row) => sum + (row[a] - mean[a]) * (row[b] - mean[b]), 0);
  /** @type {(a: number, b: number) => number} */
  const spread = (a, b) => (moment(a, a) * moment(b, b) - moment(a, b) ** 2) / (moment(a, a) + moment(b, b)) ** 2;
  if (!(spread(0, 1) > 0.002 && spread(2, 3) > 0.002)) return null;
  const determinant = moment(0, 0) * moment(1, 1) - moment(0, 1) ** 2;
  const [[a, c, e], [b, d, f]] = [2, 3].map((axis) => {
    const byX = (moment(0, axis) * moment(1, 1) - moment(1, axis) * moment(0, 1)) / determinant;
    const byY = (moment(1, axis) * moment(0, 0) - moment(0, axis) * moment(0, 1)) / determinant;
    return [byX, byY, mean[axis] - byX * mean[0] - byY * mean[1]];
  });
  return [a, b, c, d, e, f];
}
