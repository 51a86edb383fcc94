// The Branches tab: the tree of what-ifs, and two lines side by side.

import { showDiff } from "./compare.js";
import { button } from "./controls.js";
import { counted, field, fill, h, select } from "./dom.js";

/** @import { Line } from "./types.js" */
/** @import { Screen } from "./screen.js" */

/**
 * @param {Screen} screen
 * @param {(line: Line) => HTMLElement[]} actions more buttons for a branch
 */
export function branchesTab(screen, actions) {
  const element = h("div");
  /** @type {unknown} */
  let drawn;

  /**
   * @param {string | null} parent
   * @returns {HTMLElement | false}
   */
  function tree(parent) {
    const lines = screen.lines.filter((line) => line.parent === parent);
    return lines.length > 0 && h("ul", { class: "tree" }, lines.map((line) => {
      const length = line.at === null ? counted(line.events, "event") : `from event ${line.at}, and ${line.events - line.at - 1} of its own`;
      const label = [h("b", {}, line.name), h("small", {}, [length, line.note].filter(Boolean).join(" · "))];
      const visit = button(label, () => screen.source.visit(line.name), { class: "choice", "aria-current": line.name === screen.line && "true" });
      return h("li", {}, h("div", { class: "row" }, visit, line.parent !== null && actions(line)), tree(line.name));
    }));
  }

  function update() {
    if (drawn === screen.lines) return;
    drawn = screen.lines;
    const names = screen.lines.map((line) => line.name);
    const [a, b] = [select(names), select([])];
    a.onchange = () => {
      const wanted = b.value || (screen.line === "main" ? names[names.length - 1] : screen.line);
      fill(b, names.filter((name) => name !== a.value && screen.source.compares(a.value, name)).map((value) => h("option", { value, selected: value === wanted }, value)));
    };
    a.dispatchEvent(new Event("change"));
    const compare = button("Compare", async () => showDiff(screen, await screen.source.diff(a.value, b.value)));
    fill(element, tree(null), names.length > 1
      ? [h("h3", {}, "Compare two lines"), h("div", { class: "row bottom" }, field("This", a), field("With", b), compare)]
      : h("p", {}, "There are no what-ifs. A branch plays on from any event, and leaves the real game as it is."));
  }
  return { name: "Branches", element, update };
}
