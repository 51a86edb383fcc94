// The Story tab: a line's chapters, its annotations, and the what-ifs that leave it.

import { button } from "./controls.js";
import { fill, h } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Annotation, Line } from "./types.js" */

/**
 * What the live board adds.
 * @typedef {object} Writing
 * @property {HTMLElement} element stands above the story
 * @property {(annotation: Annotation) => Child[]} actions
 * @property {() => Child[]} playOn on a what-if
 * @property {() => void} update
 */

/** Of one chapter's annotations, so many are shown on either side of the one in hand. */
const AROUND = 60;

/**
 * @param {Screen} screen
 * @param {Writing} [writing]
 */
export function storyTab(screen, writing) {
  const { reel, timeline } = screen;
  const [turner, list] = [h("div", { class: "row" }), h("div", { class: "story" })];
  const element = h("div", { class: "column" }, turner, writing?.element, list);
  /** @type {unknown[]} */
  let drawn = [];

  /** @type {(annotation: Annotation, isCurrent: boolean) => HTMLElement | false} */
  const remark = (annotation, isCurrent) => {
    const { event, chapter, text } = annotation;
    const words = text || (!chapter && "Drawn on the map");
    const label = [h("span", { class: "number" }, String(event)), h("span", { class: "words" }, words, reel.cancelled.has(event) && h("small", {}, " (taken back)"))];
    return h("div", { class: "remark", "aria-current": isCurrent && "true" },
      words && button(label, () => timeline.go(event), { class: "event" }),
      isCurrent && writing && h("div", { class: "row end" }, writing.actions(annotation)));
  };

  /** @param {Line} line */
  const whatIf = ({ name, note }) => button(note || `What if: ${name}`, () => screen.source.visit(name), { class: "choice what-if-door" });

  function update() {
    writing?.update();
    const { annotations, lines, line } = screen;
    const own = lines.find(({ name }) => name === line);
    const current = annotations.findLast(({ event }) => event <= reel.at)?.event ?? -1;
    const [before, after] = [annotations.findLast(({ event }) => event < reel.at), annotations.find(({ event }) => event > reel.at)];
    const state = [annotations, lines, current, before];
    if (state.every((part, at) => part === drawn[at])) return;
    drawn = state;
    const focused = [...turner.children].findIndex((each) => each === document.activeElement);
    fill(turner, annotations.length === 0 ? [] : [
      button("‹ Earlier", () => timeline.go(before?.event ?? 0)),
      button("Read on ›", () => timeline.go(after?.event ?? reel.last), { class: "primary" }),
    ]);
    turner.querySelectorAll("button")[focused]?.focus();

    const starts = annotations.filter(({ chapter }) => chapter);
    const open = starts.findLastIndex(({ event }) => event <= reel.at);
    const [from, to] = [starts[open]?.event ?? 0, starts[open + 1]?.event ?? Infinity];
    const here = annotations.filter(({ event }) => event >= from && event < to);
    const rank = here.findLastIndex(({ event }) => event <= reel.at);
    const doors = lines.filter(({ parent, at }) => parent === line && at !== null && at + 1 >= from && at + 1 < to);
    const items = [
      ...here.slice(Math.max(0, rank - AROUND), rank + AROUND).map((each) => ({ event: each.event, element: remark(each, each.event === current) })),
      ...doors.slice(0, AROUND).map((each) => ({ event: (each.at ?? 0) + 1.5, element: whatIf(each) })),
    ].sort((a, b) => a.event - b.event).map((item) => item.element);
    const titles = starts.map(({ event, chapter }, at) => h("h2", {}, button(chapter, () => timeline.go(event), { class: "quiet", "aria-expanded": String(at === open) })));
    fill(list,
      own?.parent && h("div", { class: "card" }, h("b", {}, own.note || `What if: ${line}`),
        h("div", { class: "row" }, button("From its start", () => timeline.go((own.at ?? 0) + 1)), writing?.playOn() ?? [], button(`Back to ${own.parent}`, async () => {
          await screen.source.visit(own.parent ?? "main");
          timeline.go(own.at ?? 0);
        }))),
      titles.slice(0, open + 1), items, titles.slice(open + 1),
      !annotations.length && h("p", {}, "Nothing has been written about this game yet."),
      screen.loose.length > 0 && h("h3", {}, "On events that were undone, or on deleted branches"),
      screen.loose.slice(0, AROUND).map((each) => h("div", { class: "card" }, h("small", {}, `Event ${each.event}${each.about && `: ${each.about}`}`),
        h("p", { class: "words" }, [each.chapter, each.text].filter(Boolean).join("\n")), h("div", { class: "row end" }, writing?.actions(each) ?? []))));
    const shown = list.querySelector("[aria-current]");
    // Scrolling it into view would also scroll a phone's page away from the map.
    if (shown instanceof HTMLElement) list.scrollTop = shown.offsetTop - 110;
  }
  return { name: "Story", element, update };
}
