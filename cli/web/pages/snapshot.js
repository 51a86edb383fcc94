// The part of the map that is in view, as a PNG file.

import { dataUrl, download } from "./api.js";
import { Refusal } from "./controls.js";
import { h, svg } from "./dom.js";

/** @import { BattleMap } from "./map.js" */

/** Pixels of the file to one of the screen. */
const SHARPNESS = 2;
const FOOT = 44;
/** A picture is drawn without the page's styles, so it takes these along. */
const STYLES = ["display", "opacity", "fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin", "paint-order", "font-size", "font-weight", "font-family", "text-anchor"];

/** @param {Element} sheet */
async function copyOf(sheet) {
  const copy = svg("g", {}, [...sheet.childNodes].map((part) => part.cloneNode(true)));
  const styled = "[class], .trail *, .target *, .results *";
  const [originals, copies] = [sheet, copy].map((root) => [root, ...root.querySelectorAll(styled)]);
  for (const [at, original] of originals.entries()) {
    const style = getComputedStyle(original);
    for (const name of STYLES) copies[at].setAttribute(name, style.getPropertyValue(name));
    // A counter may still be sliding to its place.
    if (original instanceof SVGGElement && original.style.transform) copies[at].setAttribute("transform", original.style.transform.replaceAll("px", ""));
    copies[at].removeAttribute("style");
  }
  for (const tool of copy.querySelectorAll(".handle")) tool.remove();
  /** @type {Map<string, Promise<string>>} */
  const fetched = new Map();
  for (const image of copy.querySelectorAll('image[href^="picture/"]')) {
    const href = image.getAttribute("href") ?? "";
    if (!fetched.has(href)) fetched.set(href, fetch(href).then((reply) => reply.blob()).then(dataUrl));
    image.setAttribute("href", (await fetched.get(href)) ?? "");
  }
  return copy;
}

/**
 * @param {BattleMap} map
 * @param {string} caption
 */
export async function savePicture({ viewport, world, ground }, caption) {
  const { clientWidth: width, clientHeight: height } = viewport.frame;
  const scan = world.querySelector(".scanned > .scan");
  const beneath = scan instanceof HTMLImageElement && svg("image", { href: scan.src, width: scan.naturalWidth, height: scan.naturalHeight, transform: scan.style.transform });
  const sheets = await Promise.all([...world.querySelectorAll(":scope > svg")].map(copyOf));
  const whole = svg("svg", { viewBox: viewport.seen.join(" "), width: width * SHARPNESS, height: height * SHARPNESS }, beneath, sheets);
  const picture = h("img", { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(whole))}` });
  await picture.decode();
  const canvas = h("canvas", { width: width * SHARPNESS, height: (height + FOOT) * SHARPNESS });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Refusal({ error: "this browser cannot draw the picture", hint: "try a smaller window" });
  pen.scale(SHARPNESS, SHARPNESS);
  pen.fillStyle = "#e9dfc4";
  pen.fillRect(0, 0, width, height + FOOT);
  pen.drawImage(picture, 0, 0, width, height);
  pen.fillStyle = "#2b2318";
  pen.font = "17px Georgia, serif";
  pen.fillText(caption, 10, height + 22, width - 20);
  pen.font = "10px sans-serif";
  pen.fillText(ground.credit, 10, height + 37, width - 20);
  /** @type {Blob | null} */
  const file = await new Promise((resolve) => canvas.toBlob(resolve));
  if (file) download(`${caption.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 90)}.png`, file);
}
