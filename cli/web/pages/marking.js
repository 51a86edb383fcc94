// The dialog in which a player marks a few places on a picture of a map.

import { Refusal, button, dialog } from "./controls.js";
import { field, h } from "./dom.js";
import { Viewport } from "./viewport.js";

/** @import { Child } from "./dom.js" */
/** @import { Point } from "./types.js" */

/** @typedef {{name: string, picture: Point}} Pin */

/**
 * @param {string} src
 * @param {string} label
 */
export async function loadPicture(src, label) {
  const picture = h("img", { src, alt: "Your scan", draggable: "false" });
  await picture.decode().catch(() => {
    throw new Refusal({ error: `${label} is not a picture that the board can show`, hint: "save the scan as PNG, JPEG or WebP" });
  });
  return picture;
}

/**
 * @param {HTMLImageElement} picture
 * @param {{kept: Pin[], example: string, more?: Child}} start
 * @param {(pins: Pin[], insist: boolean) => Promise<unknown>} lay
 */
export function markMap(picture, { kept, example, more }, lay) {
  /** @type {Set<{picture: Point, input: HTMLInputElement}>} */
  const pins = new Set();
  const world = h("div", { class: "world" }, picture);
  const frame = h("div", { class: "frame marking", tabindex: 0 }, world);
  const names = h("div", { class: "row marks" });
  const anyway = h("input", { type: "checkbox" });
  const insist = h("label", { hidden: true }, anyway, " The marks are right: lay it anyway");
  const viewport = new Viewport(frame, world, [0, 0, picture.naturalWidth, picture.naturalHeight]);
  let count = 0;
  /** @type {(at: Point, value: string) => HTMLElement} */
  const addPin = (at, value) => {
    const number = ++count;
    const pin = { picture: at, input: h("input", { placeholder: `such as ${example}`, value }) };
    const head = h("span", { class: "pin" }, String(number));
    Object.assign(head.style, { left: `${at[0]}px`, top: `${at[1]}px`, fontSize: `${picture.naturalWidth / 45}px` });
    const drop = () => {
      pins.delete(pin);
      for (const part of [head, row]) part.remove();
    };
    const row = h("div", { class: "mark" }, field(`Place ${number}`, pin.input), button("×", drop, { class: "quiet", "aria-label": `Drop mark ${number}` }));
    pin.input.oninput = () => (anyway.checked = false);
    pins.add(pin);
    world.append(head);
    names.append(row);
    return pin.input;
  };
  for (const mark of kept) addPin(mark.picture, mark.name);
  viewport.onClick = (at) => addPin(at, "").focus({ preventScroll: true });

  async function submit() {
    const named = [...pins].map((pin) => ({ name: pin.input.value.trim(), picture: pin.picture })).filter(({ name }) => name);
    try {
      await lay(named, anyway.checked);
    } catch (error) {
      insist.hidden = named.length < 3;
      throw error;
    }
  }
  const help = "Click the centres of three or more places that are far apart, and type the name of each. Drag and scroll to get closer.";
  const box = dialog("Mark your map", [h("p", {}, help), more, frame, names, insist], ["Lay it under the grid", submit]);
  box.classList.add("broad");
  viewport.fit();
  return box;
}
