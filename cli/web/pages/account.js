// The mail account: setting it up, and what the first page says of it.

import { home, markStale } from "./api.js";
import { button, confirm, dialog } from "./controls.js";
import { field, fill, h, sentence } from "./dom.js";
import { askToNotify } from "./pulse.js";

/** @import { Listed } from "./types.js" */

/** @param {string} known the address so far */
export function setUpMail(known = "") {
  const address = h("input", { required: true, value: known, autocomplete: "email", inputmode: "email" });
  dialog("Set up my mail", [
    h("p", {}, "Adjutant then sends and fetches your moves by itself. It reads only its own mails, and marks, moves and deletes nothing."),
    field("Your address", address),
  ], ["Next", async () => askForPassword(address.value, await home("provider", { address: address.value }))]);
}

/**
 * @param {string} address
 * @param {{advice: string, servers: string[]} | null} provider
 */
function askForPassword(address, provider) {
  const password = h("input", { type: "password", required: true, autocomplete: "off" });
  const [imap, smtp] = ["mail.example.org:993", "mail.example.org:465"].map((placeholder) => h("input", { required: !provider, placeholder }));
  const user = h("input");
  async function keep() {
    const [imapServer, smtpServer, name] = [imap, smtp, user].map((input) => input.value.trim() || null);
    askToNotify();
    /** @type {string[]} */
    const notices = await home("set-account", { account: { address, imap: imapServer, smtp: smtpServer, user: name }, password: password.value });
    markStale();
    if (notices.length) dialog("Your mail is set up", notices.map((notice) => h("p", {}, sentence(notice))));
  }
  const servers = [field("IMAP server", imap), field("SMTP server", smtp), field("User name", user, "Leave it empty if it is your address.")];
  function back() {
    box.close();
    setUpMail(address);
  }
  const box = dialog(`Log in as ${address}`, [
    h("p", {}, provider ? sentence(provider.advice) : "Your provider's help pages name its two servers, and say whether it wants an app password."),
    ...(provider ? [h("details", {}, h("summary", {}, `It goes to ${provider.servers.join(" and ")}`), servers)] : servers),
    field("Password", password, "It stays on this computer."),
    button("‹ Another address", back, { class: "quiet" }),
  ], ["Test and keep", keep]);
}

/** @param {HTMLElement} element @param {Listed} listed */
export function showAccount(element, { address, notices }) {
  async function remove() {
    if (!(await confirm("Remove the account?", [h("p", {}, "Adjutant forgets its password. Your games and your mails stay.")], "Remove"))) return;
    await home("remove-account");
    markStale();
  }
  fill(element, address ? [
    h("p", {}, `Moves come and go through ${address} for as long as Adjutant runs, even with this page closed.`),
    ...notices.map((notice) => h("p", { class: "help" }, sentence(notice))),
    h("div", { class: "row" },
      button("Check now", () => home("check-mail")),
      button("Change the account…", () => setUpMail(address)),
      button("Remove the account…", remove)),
  ] : [
    h("p", {}, "With your mail set up, moves come and go by themselves, and you are called only to decide."),
    h("div", { class: "row" }, button("Set up my mail", () => setUpMail(), { class: "primary" })),
  ]);
}
