// The Dice tab: what the dice mode proves, how the faces have fallen, and who has been lucky.

import { button, explain } from "./controls.js";
import { capital, counted, fill, h, quoted, svg } from "./dom.js";

/** @import { Audit, Luck, Tally } from "./types.js" */
/** @import { Screen } from "./screen.js" */

const WIDTH = 320;

/**
 * @param {string} title
 * @param {Tally} tally
 */
function histogram(title, { counts, total, mean, chi2, p, verdict }) {
  const [tallest, width] = [Math.max(...counts, 1), WIDTH / counts.length];
  /** @param {number} count */
  const y = (count) => 78 - (62 * count) / tallest;
  const labelled = counts.length <= 20;
  const bars = counts.flatMap((count, at) => [
    svg("rect", { x: (at + 0.15) * width, y: y(count), width: width * 0.7, height: 78 - y(count) }),
    labelled && svg("text", { x: (at + 0.5) * width, y: y(count) - 4 }, String(count)),
    labelled && svg("text", { x: (at + 0.5) * width, y: 93, class: "axis" }, String(at + 1)),
  ]);
  const fair = svg("path", { class: "expected", d: `M0 ${y(total / counts.length)}H${WIDTH}` });
  const chart = svg("svg", { viewBox: `0 0 ${WIDTH} 98`, role: "img", "aria-label": `Counts of each face: ${counts.join(", ")}` }, bars, fair);
  const figures = `${total} dice, mean ${mean?.toFixed(2)}, χ² ${chi2.toFixed(1)}, p ${p.toFixed(3)}`;
  return h("figure", { class: "chart" }, h("h3", {}, title), chart, h("figcaption", {}, `${capital(verdict)}. `, h("small", {}, figures)));
}

/**
 * @param {Luck} luck
 * @param {(event: number) => unknown} go
 */
function luckChart(luck, go) {
  const [first, second] = Object.keys(luck.sides);
  let sum = 0;
  const sums = [0, ...luck.rolls.map((roll) => (sum += Math.abs(roll.points) * (roll.favoured === first ? 1 : -1)))];
  const reach = Math.max(...sums.map(Math.abs), 0.01);
  const points = sums.map((value, at) => `${(WIDTH * at) / luck.rolls.length},${65 - (45 * value) / reach}`).join(" ");
  const chart = svg("svg", { viewBox: `0 0 ${WIDTH} 130`, role: "img", "aria-label": "Luck in results, roll by roll" },
    svg("path", { class: "expected", d: `M0 65H${WIDTH}` }),
    svg("polyline", { points }),
    svg("text", { x: WIDTH / 2, y: 12 }, `▲ luck for ${first}`),
    svg("text", { x: WIDTH / 2, y: 126 }, `▼ luck for ${second}`));
  const ahead = sum >= 0 ? first : second;
  const caption = `The dice have given ${ahead} ${Math.abs(luck.sides[ahead]).toFixed(1)} points more than the average. `
    + `Fair dice usually stay within ${(2 * luck.deviation).toFixed(1)} either way.`;
  const most = luck.mattered_most.flatMap((n) => luck.rolls.filter((roll) => roll.n === n));
  return [
    h("figure", { class: "chart" }, h("h3", {}, "Luck in results"), chart, h("figcaption", {}, caption)),
    h("h3", {}, "The rolls that mattered most"),
    ...most.map((roll) => button([roll.text, h("small", {}, `${Math.abs(roll.points).toFixed(1)} for ${roll.favoured}`)], () => go(roll.n), { class: "choice" })),
  ];
}

/**
 * @param {Audit} audit
 * @param {(event: number) => unknown} go
 */
function report(audit, go) {
  const dice = Object.entries({ d6: audit.dice, ...audit.other_dice }).flatMap(([die, tallies]) =>
    Object.entries(tallies).filter(([, tally]) => tally.total).map(([side, tally]) => histogram(`${side === "all" ? "Both sides" : capital(side)}, ${die}`, tally)));
  return [
    h("p", {}, `The real game has had ${counted(audit.rolls.length, "roll")} and ${counted(audit.draws, "draw")}. Click any dice in the log for their audit.`),
    ...audit.modes.map((mode) => h("div", { class: "card" }, h("h3", {}, `${capital(mode.mode)} dice`),
      h("p", {}, h("b", {}, "What it proves: "), `${mode.proves}.`), h("p", {}, h("b", {}, "What it leaves open: "), `${mode.does_not_prove}.`))),
    ...audit.incidents.map(({ text }) => h("p", { class: audit.warnings.includes(text) ? "refusal" : "card" }, `${capital(quoted(text))}.`)),
    ...(audit.luck?.rolls.length ? luckChart(audit.luck, go) : []),
    ...dice,
  ];
}

/** @param {Screen} screen */
export function diceTab(screen) {
  const element = h("div");
  /** The frames that the figures were asked for. @type {unknown} */
  let asked;

  /** @param {number} event */
  async function go(event) {
    if (screen.line !== "main") await screen.source.visit("main");
    screen.timeline.go(event);
  }

  function update() {
    if (asked === screen.reel.frames) return;
    asked = screen.reel.frames;
    if (!element.hasChildNodes()) fill(element, h("p", {}, "Counting the dice…"));
    screen.source.audit().then((audit) => fill(element, report(audit, go)), (error) => fill(element, explain(error)));
  }
  return { name: "Dice", element, update };
}
