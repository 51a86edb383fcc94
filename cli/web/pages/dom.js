// Building elements. Strings become text nodes, so nobody's words are ever read as markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/** What would turn the words after it around. */
const REORDERS = /[\u202a-\u202e\u2066-\u2069]/g;

/**
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 * @returns {E}
 */
export function fill(element, ...children) {
  const kept = /** @type {(Node | string)[]} */ (children.flat().filter(Boolean));
  element.replaceChildren(...kept.map((child) => (typeof child === "string" ? child.replace(REORDERS, "\ufffd") : child)));
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @returns {E}
 */
function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(withAttributes(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {string[]} columns
 * @param {Child[][]} rows
 */
export function table(columns, rows) {
  const head = h("thead", {}, h("tr", {}, columns.map((column) => h("th", {}, column))));
  const body = h("tbody", {}, rows.map((row) => h("tr", {}, row.map((cell) => h("td", {}, cell)))));
  return h("div", { class: "wide" }, h("table", {}, head, body));
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [help]
 */
export function field(label, control, help) {
  control.setAttribute("aria-label", label);
  return h("label", { class: "field" }, h("span", {}, label), control, help && h("small", {}, help));
}

/** @param {(string | [value: string, text: string])[]} options */
export function select(options) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  return h("select", {}, pairs.map(([value, text]) => h("option", { value }, text)));
}

/** A file's name or an address at its start is left as it is spelt. @param {string} text */
export function capital(text) {
  return /^[^\s.@]+[.@]\w/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The program puts names between backquotes. @param {string} text */
export function quoted(text) {
  return text.replace(/`([^`]*)`/g, "“$1”");
}

/** The program's words, as a sentence of their own. @param {string} text */
export function sentence(text) {
  return capital(quoted(text)) + (/[.!?]["”)]?$/.test(text) ? "" : ".");
}

/**
 * @param {string} game
 * @param {number | null} [from] the first event that is news
 */
export function goToGame(game, from = null) {
  location.hash = String(new URLSearchParams({ game, from: String(from ?? -1) }));
}
