// The files that the board saves of a game.

import { call, download, fromBase64 } from "./api.js";
import { button, tell } from "./controls.js";
import { h } from "./dom.js";

/** @import { Live } from "./game.js" */

/** Each one's format, name, and the end of its file's name. */
const EXPORTS = [
  ["report", "Report", "-report.html"],
  ["md", "Report in Markdown", "-report.md"],
  ["html", "Replay page", ".html"],
  ["svg", "This position as a picture", ".svg"],
  ["adj", "Signed record", ".adj"],
  ["txt", "Orders as text", ".txt"],
  ["csv", "Tables", ".csv"],
];
const WITH_PICTURES = ["report", "md", "html", "svg"];

/** @param {Live} live */
export function exporting({ screen, table: { status: { game, side, result }, outfit, annotations } }) {
  const pictures = h("input", { type: "checkbox" });
  const isPrivate = side !== null && !result;
  const annotated = h("input", { type: "checkbox", checked: !isPrivate });
  /** Until the player chooses, the program does what is usual. @type {boolean | null} */
  let chosen = null;
  annotated.onchange = () => (chosen = annotated.checked);
  const buttons = EXPORTS.map(([format, name, ending]) => button(name, async () => {
    const at = format === "svg" ? String(screen.reel.at) : null;
    const wanted = { format, at, pictures: pictures.checked && WITH_PICTURES.includes(format), annotations: chosen ?? (format === "adj" && !isPrivate ? true : null) };
    const { base64, notices } = await call("export", { game, ...wanted });
    download(game + ending, fromBase64(base64));
    tell(notices);
  }));
  return [
    h("div", { class: "row" }, buttons),
    h("div", { class: "ticks" },
      (annotations.length > 0 || screen.lines.length > 1) && h("label", {}, annotated, " With my annotations"),
      outfit && h("label", {}, pictures, " With the module's pictures, which are its publisher's to share")),
  ];
}
