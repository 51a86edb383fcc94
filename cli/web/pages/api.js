// Calls to the server, and files on their way to and from it.

import { Refusal, confirm } from "./controls.js";
import { h } from "./dom.js";

/**
 * @param {string} verb
 * @param {Record<string, unknown> | Blob} body
 * @returns {Promise<any>} of a shape that the caller knows from the verb
 */
export async function call(verb, body = {}) {
  const response = await fetch(`api/${verb}`, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) }).catch(() => {
    throw new Refusal({ error: "Adjutant is not running", hint: "start it again, and use the page that it opens" });
  });
  if (response.ok) return response.json();
  if (response.status !== 400) throw new Refusal({ error: await response.text() });
  const refusal = new Refusal(await response.json());
  const approve = refusal.problem.witness;
  if (approve && (await approves(refusal.message))) return call(verb, { ...body, approve });
  throw refusal;
}

/**
 * One of the first page's requests.
 * @param {string} request
 * @param {Record<string, unknown>} body
 */
export function home(request, body = {}) {
  return call("home", { do: request, ...body });
}

/** Has the page ask the program again for what it shows. */
export function markStale() {
  window.dispatchEvent(new Event("stale"));
}

/** @param {string} reason */
function approves(reason) {
  const advice = "Approve it only if you trust it not to be in league with your opponent.";
  return confirm("Contact the dice witness?", [h("p", {}, `Adjutant says: ${reason}.`), h("p", {}, advice)], "Approve");
}

function unreadable() {
  return new Refusal({ error: "that file cannot be read", hint: "choose a file, and not a folder" });
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function dataUrl(file) {
  const MOST_MB = 45;
  if (file.size > MOST_MB * 2 ** 20) {
    throw new Refusal({ error: `that file is larger than the board's limit of ${MOST_MB} MB`, hint: "check that it is the right file" });
  }
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(unreadable());
    reader.readAsDataURL(file);
  });
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** @param {File} file */
export async function upload(file) {
  return { label: file.name, base64: (await dataUrl(file)).split("base64,")[1] ?? "" };
}

/**
 * Sends files of any size, which later calls name by their numbers. With none, the last are forgotten.
 * @param {File[]} files
 */
export async function sendAhead(files) {
  const PART = 8 * 2 ** 20;
  await call("module", { do: "expect", labels: files.map(({ name }) => name) });
  for (const [number, file] of files.entries()) {
    for (let at = 0; at === 0 || at < file.size; at += PART) {
      const part = await file.slice(at, at + PART).arrayBuffer().catch(() => Promise.reject(unreadable()));
      await call(`upload/${number}`, new Blob([part]));
    }
  }
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Opens the browser's file chooser.
 * @param {{accept?: string, multiple?: boolean}} kinds
 * @returns {Promise<File[]>}
 */
export function chooseFiles(kinds) {
  const input = h("input", { type: "file", ...kinds });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}
