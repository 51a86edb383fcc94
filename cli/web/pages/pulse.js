// Hearing of mail while a page is open, or that the program has stopped, and telling the player.

import { call } from "./api.js";
import { byId, capital, quoted } from "./dom.js";

const EVERY_MS = 400;
/** So many calls in a row may fail before the program is taken to have stopped. */
const MOST_MISSED = 5;

function mayNotify() {
  return "Notification" in window && Notification.permission === "granted";
}

/** A browser asks only after a click, so this is called when the player sends or sets up mail. */
export function askToNotify() {
  if ("Notification" in window && Notification.permission === "default") Notification.requestPermission();
}

/** Never ends. @param {() => Promise<unknown>} refresh */
export async function listen(refresh) {
  /** @type {{issue: number, called: number} | undefined} */
  let last;
  let missed = 0;
  for (;;) {
    /** @type {{issue: number, called: number, calls: string[]} | undefined} */
    const pulse = await call("pulse", { notifies: mayNotify() }).catch(() => undefined);
    missed = pulse ? 0 : missed + 1;
    byId("stopped").hidden = missed <= MOST_MISSED;
    if (pulse && pulse.issue !== last?.issue) await refresh().catch(() => {});
    if (pulse && last && pulse.called !== last.called && mayNotify()) {
      // The tag keeps two open pages from saying it twice.
      for (const text of pulse.calls) new Notification("Adjutant", { body: capital(quoted(text)), tag: text, icon: "icon.svg" });
    }
    last = pulse ?? last;
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  }
}
