// Buttons, dialogs and messages: whatever the player starts here either works or says why not.

import { byId, capital, fill, h, quoted } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */

const TOAST_MS = 9000;
const MOST_TOASTS = 3;

/** The program's reason for not doing something, and its hint. */
export class Refusal extends Error {
  /** @param {{error: string, hint?: string | null, needs?: string | null, witness?: string | null}} problem */
  constructor(problem) {
    super(problem.error);
    this.problem = problem;
  }
}

/** @param {unknown} error */
export function explain(error) {
  const hint = error instanceof Refusal && error.problem.hint;
  const cause = quoted(error instanceof Error ? error.message : String(error));
  return [h("strong", {}, capital(cause)), hint && h("p", {}, capital(quoted(hint)))];
}

/**
 * @param {Child | Child[]} content
 * @param {"note" | "refusal"} kind A refusal stays until the player closes it or does something else.
 */
function show(content, kind) {
  const toasts = byId("toasts");
  const close = h("button", { class: "quiet", "aria-label": "Dismiss" }, "×");
  const message = h("div", { class: `toast ${kind}`, role: kind === "refusal" && "alert" }, h("div", {}, content), close);
  close.onclick = () => message.remove();
  toasts.append(message);
  if (toasts.childElementCount > MOST_TOASTS) toasts.firstElementChild?.remove();
  if (kind === "note") setTimeout(() => message.remove(), TOAST_MS);
  return message;
}

/** @param {string[]} notices */
export function tell(notices) {
  return notices.length ? show(notices.map((notice) => h("p", {}, capital(quoted(notice)))), "note") : null;
}

/** @param {() => unknown} action */
export async function attempt(action) {
  for (const old of document.querySelectorAll(".toast.refusal")) old.remove();
  try {
    await action();
  } catch (error) {
    show(explain(error), "refusal");
  }
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.onclick = () => attempt(action);
  return element;
}

/**
 * A modal form. It stays open, with the reason, for as long as its action is refused.
 * @param {string} title
 * @param {Child[]} content
 * @param {[label: string, action: () => unknown]} [submit]
 */
export function dialog(title, content, submit) {
  const problem = h("div", { class: "refusal", role: "alert" });
  const go = submit && h("button", { class: "primary" }, submit[0]);
  const cancel = button(submit ? "Cancel" : "Close", () => box.close());
  const form = h("form", {}, h("h2", {}, title), content, h("div", { class: "closing" }, problem, h("div", { class: "row end" }, cancel, go)));
  const box = h("dialog", { "aria-label": title }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!go) return;
    go.disabled = true;
    try {
      await submit[1]();
      box.close();
    } catch (error) {
      fill(problem, explain(error));
    }
    go.disabled = false;
  };
  box.onclose = () => box.remove();
  document.body.append(box);
  box.showModal();
  box.scrollTop = 0;
  return box;
}

/**
 * @param {string} title
 * @param {Child[]} content
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirm(title, content, yes) {
  return new Promise((resolve) => {
    dialog(title, content, [yes, () => resolve(true)]).addEventListener("close", () => resolve(false));
  });
}

/**
 * For work that the player did not start: it leaves a refusal on show, unless it fails itself.
 * @param {Promise<unknown>} work
 */
export function meanwhile(work) {
  work.catch((error) => attempt(() => Promise.reject(error)));
}
