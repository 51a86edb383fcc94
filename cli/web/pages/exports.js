// The files that the board saves of a game.

import { call, download } from "./api.js";
import { button, tell } from "./controls.js";
import { h } from "./dom.js";

/** @import { Live } from "./game.js" */

const EXPORTS = { html: "Replay page", svg: "This position as a picture", adj: "Signed record", txt: "Orders as text", csv: "Tables" };
const WITH_PICTURES = ["html", "svg"];

/** @param {Live} live */
export function exporting({ screen, table: { status: { game }, outfit } }) {
  const pictures = h("input", { type: "checkbox" });
  const buttons = Object.entries(EXPORTS).map(([format, name]) => button(name, async () => {
    const at = format === "svg" ? String(screen.reel.at) : null;
    const { base64, notices } = await call("export", { game, format, at, branches: false, pictures: pictures.checked && WITH_PICTURES.includes(format) });
    download(`${game}.${format}`, Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
    tell(notices);
  }));
  return [h("div", { class: "row" }, buttons), outfit && h("label", {}, pictures, " With the module's pictures, which are its publisher's to share")];
}
