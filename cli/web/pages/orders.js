// Giving orders by clicks: take up a piece, see where it may go and what it may attack, and choose.
// Whatever can be clicked on the map is also a button here, for the keyboard.

import { Refusal, attempt, button, confirm } from "./controls.js";
import { capital, fill, h, sentence } from "./dom.js";
import { describe } from "./forces.js";
import { oddsOf } from "./odds.js";
import { OrderLine } from "./order-line.js";

/** @import { Choice, Menu } from "./types.js" */
/** @import { Live } from "./game.js" */
/** @import { Click, Target } from "./map.js" */

/** More choices of one verb than this are folded away. */
const FEW = 8;
/** Each costs the server a fold of the game. */
const MOST_ODDS = 3;
/** How far the map zooms out to show a piece with its targets. */
const FARTHEST = 0.2;

/** What a choice points at on the map, if anything. @param {Choice} choice */
function keyOf({ place, point }) {
  return place ?? (point ? `${point.x},${point.y}` : null);
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string | null} key
 */
function groups(items, key) {
  /** @type {Map<string, T[]>} */
  const grouped = new Map();
  for (const item of items) {
    const name = key(item);
    if (name !== null) (grouped.get(name) ?? grouped.set(name, []).get(name))?.push(item);
  }
  return grouped;
}

export class Orders {
  /** @type {Menu | null} */
  #menu = null;
  /** The piece in hand. @type {string | null} */
  #piece = null;
  /** The target that was clicked. @type {string | null} */
  #aim = null;
  #list = h("div", { tabindex: -1 });
  #busy = false;

  /** @param {Live} live */
  constructor(live) {
    this.live = live;
    this.line = new OrderLine(live.screen.map.ground.ruler, (text) => this.#give(text));
    this.element = h("div", {}, this.#list, this.line.element);
    live.screen.map.onClick = (click) => attempt(() => this.#click(click));
  }

  /** @param {Menu | null} menu none while the player looks at the past */
  reset(menu) {
    this.#menu = menu;
    const actors = this.#actors();
    const only = actors.length === 1 && menu?.choices.every((choice) => choice.piece || !keyOf(choice));
    this.line.clear();
    if (menu && menu.forms.length > FEW) this.line.element.open = true;
    this.#take(only ? actors[0] : null);
  }

  #actors() {
    const ids = [...(this.#menu?.choices ?? []), ...(this.#menu?.forms ?? [])].map((each) => each.piece);
    return [...new Set(ids)].filter((id) => typeof id === "string");
  }

  /** The choices of the piece in hand or, with none, those that belong to no piece. */
  #choices() {
    return this.#menu?.choices.filter((choice) => choice.piece === this.#piece) ?? [];
  }

  /** @param {string} text */
  async #give(text) {
    // A double click must not give its second half in the next position.
    if (this.#busy) return;
    this.#busy = true;
    try {
      await this.live.act({ do: "order", text });
    } catch (error) {
      if (!(error instanceof Refusal) || error.problem.needs !== "force") throw error;
      const why = "This rests on a stand-in alone. If your copy of the game allows the order, give it anyway: your opponent is shown that you did.";
      if (await confirm("Override a stand-in?", [h("p", {}, sentence(error.message)), h("p", {}, why)], "Give it anyway")) {
        await this.live.act({ do: "order", text, force: true });
      }
    } finally {
      this.#busy = false;
    }
  }

  /**
   * @param {string | null} piece
   * @param {string | null} aim
   */
  #take(piece, aim = null) {
    [this.#piece, this.#aim] = [piece, aim];
    const focused = this.#list.contains(document.activeElement);
    this.#draw();
    if (focused) this.#list.focus({ preventScroll: true });
  }

  /** @param {Click} click */
  async #click(click) {
    const { screen } = this.live;
    const actors = this.#actors();
    if (this.#menu && this.line.fillIn(click)) return;
    const takesUp = click.piece && click.piece.id !== this.#piece && actors.includes(click.piece.id);
    const key = click.target ?? (takesUp ? null : click.place);
    const there = this.#choices().filter((choice) => key !== null && keyOf(choice) === key);
    // An attack may roll dice that no undo takes back, so it is always shown with its odds first.
    if (there.length === 1 && !there[0].attack && this.#piece && click.piece?.id !== this.#piece) return this.#give(there[0].order);
    screen.inspect(click, (id) => (actors.includes(id) ? () => this.#take(id) : undefined));
    if (there.length) this.#take(this.#piece, key);
    else if (takesUp) this.#take(click.piece?.id ?? null);
    else if (!this.#menu || !this.line.startAt(click)) this.#take(null);
    if (there.length || takesUp) screen.open("Play");
  }

  /** @param {Choice[]} choices */
  #buttons(choices) {
    let odds = 0;
    /** @param {Choice} choice */
    const one = (choice) => {
      const label = [capital(choice.order), choice.detail && h("small", {}, choice.detail)];
      const give = button(label, () => this.#give(choice.order), { class: choice.attack ? "choice attack" : "choice" });
      if (!choice.attack) return give;
      return h("div", {}, give, oddsOf(this.live, choice.order, this.#aim !== null && odds++ < MOST_ODDS));
    };
    return [...groups(choices, (choice) => choice.order.split(" ")[0])].map(([verb, same]) => {
      if (same.length <= FEW) return h("div", {}, same.map(one));
      const details = h("details", { open: same.length === choices.length && !keyOf(same[0]) }, h("summary", {}, `${capital(verb)} (${same.length})`));
      const build = () => details.open && details.childElementCount === 1 && details.append(...same.map(one));
      details.ontoggle = build;
      build();
      return details;
    });
  }

  #draw() {
    const { map, reel } = this.live.screen;
    const [actors, choices, id] = [this.#actors(), this.#choices(), this.#piece];
    const aimed = choices.filter((choice) => this.#aim === null || keyOf(choice) === this.#aim);
    /** @type {Target[]} */
    const targets = [...groups(aimed, keyOf)].flatMap(([key, there]) => {
      const { point, detail } = there.find((choice) => choice.attack) ?? there[0];
      const at = point ? /** @type {[number, number]} */ ([point.x, point.y]) : map.centre(key);
      return at ? [{ key, at, attack: there.some((choice) => choice.attack), label: detail.length <= 12 ? detail : "" }] : [];
    });
    map.offer(targets);
    map.highlight("ready", actors);
    map.highlight("chosen", id ? [id] : []);
    const attacks = targets.filter((target) => target.attack).map((target) => target.at);
    if (id) map.viewport.reveal([...attacks, ...map.spots([id])], attacks.length ? FARTHEST : undefined);

    const pieces = new Map(reel.pieces().map((piece) => [piece.id, piece]));
    const piece = id === null ? undefined : pieces.get(id);
    const held = id !== null || this.#aim !== null;
    const others = id !== null && this.#aim === null ? (this.#menu?.choices.filter((choice) => !choice.piece) ?? []) : [];
    /** @param {string} actor */
    const chip = (actor) => button(actor, () => this.#take(actor), { title: pieces.get(actor)?.name ?? actor });
    fill(this.#list,
      held && h("div", { class: "row spread card" },
        h("span", {}, h("b", {}, piece?.name ?? id ?? this.#aim), piece && h("small", {}, describe(piece))),
        button(this.#aim && id ? "Back" : "Put down", () => this.#take(this.#aim && id))),
      targets.length > 0 && this.#aim === null && h("p", { class: "help" }, "Click a marked place on the map, or choose here."),
      this.#buttons(aimed),
      others.length > 0 && [h("h3", {}, "Or"), ...this.#buttons(others)],
      !held && actors.length > 0 && [h("h3", {}, "Pieces that can act"), h("div", { class: "row actors" }, actors.map(chip))]);
    // A page cannot name a file on the disk, so those forms are for the terminal.
    this.line.offer(this.#menu?.forms.filter((form) => (!form.piece || form.piece === id) && !form.syntax.includes("FILE")) ?? [], id);
  }
}
