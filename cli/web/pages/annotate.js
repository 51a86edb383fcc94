// Writing an annotation: its words in the Story tab, and its arrows and marks by clicks on the map.

import { botPart } from "./bot.js";
import { attempt, button, confirm } from "./controls.js";
import { field, fill, h } from "./dom.js";

/** @import { Writing } from "./chapters.js" */
/** @import { Live } from "./game.js" */
/** @import { Annotation, Remark } from "./types.js" */

/**
 * @param {Live} live
 * @returns {Writing}
 */
export function writing(live) {
  const { screen } = live;
  const { map, reel } = screen;
  const element = h("div");
  const opener = button("Annotate", () => open({ event: reel.told, chapter: null, text: "", arrows: [], places: [] }));
  /** The annotation that is being written, and its line. @type {{draft: Remark, line: string} | null} */
  let inHand = null;

  function close() {
    [inHand, map.pen] = [null, null];
    fill(element, h("div", { class: "row" }, opener, h("small", {}, "Only you see it, until you export it.")));
    screen.showAnnotations();
  }

  /** @param {Annotation} old */
  function open(old) {
    const draft = { event: old.branch === null ? reel.told : old.event, chapter: old.chapter, text: old.text, arrows: [...old.arrows], places: [...old.places] };
    const [text, chapter] = [h("textarea", { rows: 4 }), h("input", { maxlength: 120, value: draft.chapter ?? "" })];
    const [help, drawn, tools] = [h("small"), h("div", { class: "row" }), h("div", { class: "row" })];
    text.value = draft.text;
    let tool = "arrow";
    /** Where an arrow has been begun. @type {string | null} */
    let tail = null;

    function show() {
      /** @type {(label: string, list: unknown[], at: number) => HTMLElement} */
      const chip = (label, list, at) => button(`${label} ×`, () => list.splice(at, 1) && show(), { class: "chip", "aria-label": `Rub out ${label}` });
      fill(drawn, draft.arrows.map((ends, at) => chip(ends.join(" → "), draft.arrows, at)), draft.places.map((place, at) => chip(place, draft.places, at)));
      fill(tools, [["arrow", "Arrow"], ["mark", "Mark"]].map(([name, label]) => button(label, () => {
        [tool, tail] = [name, null];
        show();
      }, { class: "chip", "aria-pressed": String(name === tool) })), help);
      fill(help, tool === "mark" ? "Click a place on the map." : tail ? "Now click where it points." : "Click where it starts.");
      map.draw([{ ...draft, places: [...draft.places, ...(tail ? [tail] : [])] }]);
    }
    const line = screen.line;
    inHand = { draft, line };
    map.pen = ({ at, place }) => {
      const name = (!map.ground.ruler && place) || map.figures(at);
      if (tool === "mark") draft.places.push(name);
      else if (tail && tail !== name) draft.arrows.push([tail, name]);
      tail = tool === "arrow" && !tail ? name : null;
      show();
    };
    const form = h("form", { class: "card" }, field(`Your words on event ${draft.event}`, text), tools, drawn, field("Title, if a chapter begins here", chapter),
      h("div", { class: "row end" }, button("Cancel", close), h("button", { class: "primary" }, "Keep it")));
    form.onsubmit = (event) => {
      event.preventDefault();
      attempt(async () => {
        await live.act({ do: "annotate", annotation: { ...draft, text: text.value, chapter: chapter.value }, replaces: old.number ?? null });
        close();
      });
    };
    fill(element, form);
    show();
    text.focus();
  }

  /** @param {Annotation} annotation */
  async function remove({ number, text }) {
    if (await confirm("Remove this annotation?", [h("p", { class: "words" }, text)], "Remove it")) await live.act({ do: "strike", number });
  }

  close();
  return {
    element,
    actions: (each) => [
      button(each.branch === null ? "Move it to this event" : "Edit", () => open(each), { class: "quiet" }),
      button("Remove", () => remove(each), { class: "quiet" }),
    ],
    playOn: () => (live.table.status.result ? [] : [
      button("Play on", () => {
        screen.timeline.go(reel.last);
        screen.open("Play");
      }, { class: "primary" }),
      ...botPart(live).slice(1),
    ]),
    update() {
      // Its event's number would mean another event on another line, so the words wait.
      for (const control of element.querySelectorAll("button.primary")) control.toggleAttribute("disabled", inHand !== null && inHand.line !== screen.line);
    },
  };
}
