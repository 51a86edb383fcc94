// On the first page: the player's own scenarios, and the ways to begin one.

import { call, chooseFiles, upload } from "./api.js";
import { attempt, button, confirm, dialog, tell } from "./controls.js";
import { field, fill, h, select } from "./dom.js";

/** @import { Catalogue } from "./new-game.js" */

/** @param {string} name */
const address = (name) => `#${new URLSearchParams({ edit: name })}`;

const nameInput = () => h("input", { required: true, maxlength: 48, placeholder: "such as my-shiloh" });

/** @param {Catalogue} catalogue */
function copy(catalogue) {
  const listings = catalogue.scenarios.filter(({ id }) => id !== "blank");
  const [from, name] = [select(listings.map(({ id, title }) => [id, `${title} (${id})`])), nameInput()];
  dialog("A scenario of my own", [field("Begin with", from), field("Call it", name)], ["Make it", async () => {
    await call("editor", { do: "copy", from: from.value, name: name.value });
    location.hash = address(name.value.trim());
  }]);
}

async function openWorkbook() {
  const [file] = await chooseFiles({ accept: ".xlsx" });
  if (!file) return;
  const name = nameInput();
  name.value = file.name.replace(/\.xlsx$/i, "");
  dialog("Keep this workbook", [field("Call it", name)], ["Keep it", async () => {
    tell(await call("keep-workbook", { name: name.value, ...(await upload(file)) }));
    location.hash = address(name.value.trim());
  }]);
}

/** @param {string} name */
async function remove(name) {
  const warning = h("p", {}, "Its map and corrections will be gone, unless you have its workbook. Games that you started from it go on.");
  if (!(await confirm(`Delete ${name}?`, [warning], "Delete it"))) return;
  await call("editor", { do: "delete", name });
  // The list of scenarios to start a game with has it too.
  location.reload();
}

/** @param {{name: string, title?: string, fault?: string}} own */
function card({ name, title, fault }) {
  return h("li", { class: "card row spread" },
    h("a", { class: "own", href: address(name) }, h("b", {}, name), h("small", {}, fault ?? title)),
    button("Delete…", () => remove(name), { class: "quiet", "aria-label": `Delete ${name}` }));
}

/** @param {Catalogue} catalogue */
export function ownScenarios(catalogue) {
  const list = h("ul", { class: "own-scenarios" });
  attempt(async () => fill(list, (await call("editor", { do: "list" })).map(card)));
  return h("section", {},
    h("h2", {}, "My scenarios"),
    h("p", {}, "If you own the box, paint its map over your scan, and put in the printed counters and tables."),
    list,
    h("div", { class: "row" }, button("Correct a scenario…", () => copy(catalogue)), button("Open a workbook…", openWorkbook)));
}
