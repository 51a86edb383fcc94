// The map: terrain and counters as the program drew them, and over them what an event did and where
// an order may go.

import { button } from "./controls.js";
import { capital, fill, h, svg } from "./dom.js";
import { isRepeated } from "./pointer.js";
import { Viewport, distance } from "./viewport.js";

/** @import { Ground, Frame, Note, Piece, Point, Remark } from "./types.js" */
/** @import { Reel } from "./reel.js" */

/** @typedef {{key: string, at: Point, attack: boolean, label: string}} Target */
/** What is at a point of the map. @typedef {{at: Point, piece: Piece | null, place: string | null, target: string | null}} Spot */
/** @typedef {Spot & {isAdding: boolean, isRepeated: boolean, isOnHandle: boolean}} Click */

/** How far from a place's centre a click still means that place, and a drop where places are mere spots. */
const REACH = { click: 60, drop: 130 };
/** The radius of the ring around an enemy that can be attacked. */
const RING = 42;
/** How far the map zooms out when it is asked to show something. */
export const FARTHEST = 0.3;
const MOST_BOLD_ARROWS = 6;
/** The most that the account covers on a narrow screen, in pixels and as a share of the map. It shrinks where marked places lie there. */
const ACCOUNT = { width: 490, height: 0.38 };

/**
 * The only markup that the pages take from outside: SVG from the program's own renderer.
 * @param {SVGElement} element
 * @param {string} art
 */
export function paint(element, art) {
  // eslint-disable-next-line no-restricted-properties -- the renderer escapes all text
  element.innerHTML = art;
}

export class BattleMap {
  /** @type {Map<number, SVGGElement>} */
  #counters = new Map();
  /** The area of each of a module's pieces that joins no stack, by its number. @type {Map<number, number>} */
  loose = new Map();
  #layers = { markers: svg("g"), tints: svg("g", { class: "tints" }), counters: svg("g"), trail: svg("g", { class: "trail" }), path: svg("g", { class: "trail path" }), drawn: svg("g", { class: "trail drawn" }), targets: svg("g") };
  /** @type {(click: Click) => void} */
  onClick = () => {};
  /** A right click, or the menu key. @type {(click: Click) => void} */
  onMenu = () => {};
  onEscape = () => {};
  /** For an annotation that is being written. @type {((click: Click) => void) | null} */
  pen = null;
  /** Whether that annotation is in view, and so takes every click. */
  mayDraw = false;
  /** For whatever is drawn over all else. */
  overlay = svg("g", { class: "overlay" });
  /** @type {Target[]} */
  #targets = [];
  /** What the button under the map offers to show. @type {Point[]} */
  #wanted = [];
  #beckoner = button("", () => this.viewport.bring(this.#wanted, FARTHEST), { class: "primary", hidden: true });

  /**
   * @param {Ground} ground
   * @param {Reel} reel
   */
  constructor(ground, reel) {
    this.ground = ground;
    this.reel = reel;
    this.places = new Map(Object.entries(ground.places));
    const terrain = svg("g");
    /** @param {string} art */
    this.redraw = (art) => paint(terrain, art);
    this.redraw(ground.terrain);
    const sheets = [[terrain], [...Object.values(this.#layers), this.overlay]].map((layers) => {
      const [left, top, width, height] = ground.bounds;
      const sheet = svg("svg", { viewBox: ground.bounds.join(" "), width, height, "aria-hidden": "true" }, layers);
      Object.assign(sheet.style, { left: `${left}px`, top: `${top}px` });
      return sheet;
    });
    this.world = h("div", { class: "world" }, sheets);
    const label = "Map. Arrow keys pan, plus and minus zoom, and zero shows it all.";
    const frame = h("div", { class: "frame", tabindex: 0, role: "application", "aria-label": label }, this.world);
    this.viewport = new Viewport(frame, this.world, ground.bounds);
    this.viewport.onClick = (at, target, event) => ((this.mayDraw && this.pen) || this.onClick)(this.#clickAt(at, target, event));
    this.viewport.onPlace = (scale) => {
      this.overlay.style.setProperty("--pixel", String(1 / scale));
      this.#offerToShow();
    };
    frame.oncontextmenu = (event) => {
      event.preventDefault();
      if (this.viewport.isDragging) return;
      this.viewport.cancelDrag();
      this.onMenu(this.#clickAt(this.viewport.toBoard(event), this.viewport.under(event) ?? frame, event));
    };
    // The buttons lie beside the map, where they cover nothing.
    this.tools = h("div", { class: "tools" },
      button("+", () => this.viewport.zoom(1.4), { "aria-label": "Zoom in" }),
      button("−", () => this.viewport.zoom(1 / 1.4), { "aria-label": "Zoom out" }),
      button("All", () => this.viewport.fit(this.spots()), { "aria-label": "Show the whole map" }));
    this.foot = h("div", { class: "map-foot" });
    const credit = h("small", { class: "credit", title: ground.credit }, ground.credit);
    this.element = h("div", { class: "map" }, frame, h("div", { class: "map-edge" }, this.tools, this.#beckoner, credit), this.foot);
  }

  /**
   * @param {Point} at
   * @param {Element} element
   * @param {MouseEvent} event
   * @returns {Click}
   */
  #clickAt(at, element, event) {
    const isAdding = event.shiftKey || event.ctrlKey || event.metaKey;
    return { ...this.spotAt(at, element), isAdding, isRepeated: isRepeated(), isOnHandle: element.closest("[data-handle]") !== null };
  }

  /**
   * @param {Point} at
   * @param {Element} element what lies uppermost there
   * @param {boolean} isDrop
   * @returns {Spot}
   */
  spotAt(at, element, isDrop = false) {
    const number = element.closest("[data-number]")?.getAttribute("data-number");
    const target = element.closest("[data-target]")?.getAttribute("data-target") ?? null;
    /** @type {Piece | null} */
    const piece = number ? this.reel.slot("piece", Number(number)) : null;
    const near = this.placeNear(at, isDrop && !this.ground.cell.length ? REACH.drop : REACH.click);
    // A line is thin, so all within its ring counts as it.
    const ring = !piece && target === null && near === null && this.#targets.find((each) => each.attack && distance(each.at, at) < RING);
    if (ring) return this.spotOf(ring.at, null);
    const marked = target !== null && this.places.has(target) ? target : null;
    // Counters of a stack reach into the next hex, and a drop goes by the hex.
    const place = marked ?? (piece && !piece.centre && !(isDrop && this.ground.cell.length && near) ? piece.at : near);
    return { at, piece: piece?.centre || piece?.at === place ? piece : null, place, target };
  }

  /**
   * The spot of a place, or of the piece whose centre this is.
   * @param {Point} at
   * @param {string | null} place
   * @returns {Spot}
   */
  spotOf(at, place) {
    const piece = this.reel.pieces().find(({ centre }) => centre?.x === at[0] && centre.y === at[1]) ?? null;
    return { at, piece, place, target: null };
  }

  /**
   * @param {Point} at
   * @param {number} reach
   */
  placeNear(at, reach) {
    let [place, nearest] = [/** @type {string | null} */ (null), reach];
    for (const [name, [x, y]] of this.places) {
      const away = distance(at, [x, y]);
      if (away < nearest) [place, nearest] = [name, away];
    }
    return place;
  }

  /** A point of an open table, as an order gives it. @param {Point} at */
  figures(at) {
    const { ruler } = this.ground;
    if (!ruler) return at.map(Math.round).join(",");
    return [at[0] - ruler.origin.x, ruler.origin.y - at[1]].map((length) => (length / ruler.step).toFixed(1)).join(" ");
  }

  /** The first view of a game. @param {Point[]} wanted */
  open(wanted = []) {
    const { main_map: corners } = this.ground;
    if (corners) this.viewport.show(corners);
    else this.viewport.frameAll(wanted.length ? wanted : this.spots());
  }

  /** How this map names a place. */
  get example() {
    return this.places.keys().next().value ?? "12 30";
  }

  /** A place with its ground, in words. @param {string | null} place */
  terrainOf(place) {
    const ground = this.places.get(place ?? "");
    return ground && `${place} · ${capital(ground[2] || "clear")}, level ${ground[3]}`;
  }

  /** @param {string[]} ids */
  counters(ids) {
    return [...this.#layers.counters.children].filter((counter) => ids.includes(counter.getAttribute("data-piece") ?? ""));
  }

  /**
   * Has a button offer to show these points, for as long as none of them is in view.
   * @param {string} label
   * @param {Point[]} points
   */
  beckon(label, points) {
    this.#wanted = points;
    fill(this.#beckoner, label);
    this.#offerToShow();
  }

  #offerToShow() {
    this.#beckoner.hidden = !this.#wanted.length || this.#wanted.some((point) => this.viewport.sees(point));
    const { clientHeight } = this.viewport.frame;
    const marks = this.#targets.map(({ at }) => this.viewport.toFrame(at));
    const isCovered = (/** @type {Point} */ [x, y]) => x > 0 && x < ACCOUNT.width && y > clientHeight * (1 - ACCOUNT.height) && y < clientHeight;
    this.foot.classList.toggle("over-marks", marks.some(isCovered));
  }

  /**
   * A place by its name or, on an open table, by its two figures.
   * @param {string} name
   * @returns {Point | null}
   */
  centre(name) {
    const place = this.places.get(name);
    if (place) return [place[0], place[1]];
    const { ruler } = this.ground;
    const figures = /^(-?[\d.]+)[ ,]+(-?[\d.]+)$/.exec(name);
    if (!ruler) return figures && name.includes(",") ? [Number(figures[1]), Number(figures[2])] : null;
    return figures && [ruler.origin.x + Number(figures[1]) * ruler.step, ruler.origin.y - Number(figures[2]) * ruler.step];
  }

  /**
   * Where these pieces stand; by default, all that are on the map.
   * @param {string[]} [ids]
   * @returns {Point[]}
   */
  spots(ids) {
    const spots = this.reel.pieces().map((piece, number) => (!ids || ids.includes(piece.id)) && this.reel.slot("spot", number));
    return spots.filter(Boolean);
  }

  /** @param {Set<string>} changed */
  update(changed) {
    let [markers, moved] = [false, false];
    for (const key of changed) {
      const [name, index] = key.split(":");
      markers ||= name === "marker";
      moved ||= name === "spot";
      if (name === "face" || name === "spot") this.#setCounter(Number(index), name);
    }
    if (moved) this.#stack();
    if (!markers) return;
    fill(this.#layers.markers, this.reel.list("marker").map(([x, y, art]) => {
      const marker = svg("g", { transform: `translate(${x} ${y})` });
      paint(marker, art);
      return marker;
    }));
  }

  /**
   * @param {number} number
   * @param {"face" | "spot"} part
   */
  #setCounter(number, part) {
    const value = this.reel.slot(part, number);
    let counter = this.#counters.get(number);
    if (!value) {
      counter?.remove();
      this.#counters.delete(number);
      return;
    }
    if (!counter) this.#counters.set(number, (counter = svg("g", { class: "counter", "data-number": number })));
    counter.dataset.piece = this.reel.slot("piece", number).id;
    if (part === "spot") {
      counter.style.transform = `translate(${value[0]}px, ${value[1]}px)`;
      return;
    }
    paint(counter, value);
    const area = counter.querySelector("[data-loose]")?.getAttribute("data-loose");
    if (area) this.loose.set(number, Number(area));
    else this.loose.delete(number);
  }

  /** Lays counters down from the top of the map, after any that cover ground of their own. */
  #stack() {
    /** @param {number} number */
    const depth = (number) => (this.reel.slot("piece", number).size || this.loose.has(number) ? -1e9 - (this.loose.get(number) ?? 0) : this.reel.slot("spot", number)[1]);
    const order = [...this.#counters].map(([number, counter]) => ({ counter, depth: depth(number) }));
    const layer = this.#layers.counters;
    /** @type {Element | null} */
    let previous = null;
    const wanted = order.sort((a, b) => a.depth - b.depth).map(({ counter }) => counter);
    for (const [at, counter] of wanted.entries()) {
      /** @type {Element | null} */
      let next = previous ? previous.nextElementSibling : layer.firstElementChild;
      // One counter that has gone down the map must not make all that it passed move in the page.
      if (next && next !== counter && next.nextElementSibling === counter && next !== wanted[at + 1]) {
        next.remove();
        next = counter;
      }
      if (next !== counter) layer.insertBefore(counter, next);
      previous = counter;
    }
  }

  /**
   * Gives a class to the counters of these pieces, and to no others.
   * @param {"ready" | "chosen" | "involved"} role
   * @param {string[]} ids
   */
  highlight(role, ids) {
    for (const counter of this.#counters.values()) counter.classList.toggle(role, ids.includes(counter.dataset.piece ?? ""));
  }

  /**
   * Points at what an event did, and returns the points concerned.
   * @param {Pick<Frame, "notes">} frame
   */
  trace(frame) {
    const ids = frame.notes.flatMap((note) => note.pieces);
    const paths = this.paths(frame.notes);
    fill(this.#layers.trail, paths.filter((path) => path.length).map(arrow));
    this.#layers.trail.classList.toggle("busy", paths.filter((path) => path.length).length > MOST_BOLD_ARROWS);
    this.highlight("involved", ids);
    return [...paths.flat(), ...this.spots(ids)];
  }

  /**
   * The points of each note's places.
   * @param {Pick<Note, "places">[]} notes
   * @returns {Point[][]}
   */
  paths(notes) {
    return notes.map((note) => note.places.map((name) => this.centre(name)).filter((centre) => centre !== null));
  }

  /**
   * Draws the arrows and marks of some annotations, and returns their points.
   * @param {Remark[]} remarks
   */
  draw(remarks) {
    const named = remarks.flatMap(({ arrows, places }) => [...arrows, ...places.map((place) => [place])]);
    const paths = this.paths(named.map((places) => ({ places }))).filter((path) => path.length);
    fill(this.#layers.drawn, paths.map(arrow));
    return paths.flat();
  }

  /** The way of one piece through the battle. @param {Point[]} points */
  showPath(points) {
    fill(this.#layers.path, points.length > 0 && arrow(points), points.slice(0, -1).map(([cx, cy]) => svg("circle", { class: "stop", cx, cy, r: 9 })));
    if (points.length) this.viewport.bring(points, 0.1);
  }

  /** @param {Target[]} targets */
  offer(targets) {
    this.#targets = targets;
    const outline = this.ground.cell.map(([x, y]) => `${x * 0.92},${y * 0.92}`).join(" ");
    const cells = outline ? targets : [];
    fill(this.#layers.tints, cells.map(({ at }) => svg("polygon", { points: outline, transform: `translate(${at.join(" ")})` })));
    const taken = this.spots();
    fill(this.#layers.targets, targets.map(({ key, at, attack, label }) => {
      const occupied = taken.some((spot) => distance(spot, at) < 40);
      // A dot keeps to the corner of a counter, so that a click on its middle still takes it up.
      const corner = occupied && !attack ? 30 : 0;
      return svg("g", { class: attack ? "target attack" : "target", transform: `translate(${at.join(" ")})`, "data-target": key },
        svg("circle", { r: attack ? RING : 13, cx: -corner, cy: corner }),
        attack && svg("path", { d: "M-56 0h14M42 0h14M0-56v14M0 42v14" }),
        label && !occupied && svg("text", { y: 34 }, label));
    }));
  }
}

/** @param {Point[]} path */
export function arrow(path) {
  const [end, before] = [path[path.length - 1], path[path.length - 2]];
  if (!before || distance(before, end) === 0) return svg("circle", { cx: end[0], cy: end[1], r: 46 });
  // It stops short, so that it does not hide the counter that it points at.
  const angle = Math.atan2(end[1] - before[1], end[0] - before[0]);
  const short = Math.min(46, distance(before, end) / 2);
  const tip = [end[0] - short * Math.cos(angle), end[1] - short * Math.sin(angle)];
  const points = [...path.slice(0, -1), tip].join(" ");
  return svg("g", {},
    svg("polyline", { class: "casing", points }),
    svg("polyline", { points }),
    svg("path", { d: "M16 0l-28-15v30z", transform: `translate(${tip.join(" ")}) rotate(${(angle * 180) / Math.PI})` }));
}
