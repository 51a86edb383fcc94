// Zoom and pan by mouse, touch and keys. One CSS transform moves everything, so a drag redraws nothing.

import { restsOn } from "./pointer.js";

/** @import { Point } from "./types.js" */

/**
 * What follows a pointer in place of the map. The element is what lies under it; none off the map.
 * @typedef {object} Drag
 * @property {(at: Point, element: Element | null) => void} move
 * @property {(at: Point, element: Element | null) => void} drop
 * @property {() => void} cancel
 */

/** A pointer that has moved fewer pixels than this has clicked. */
const SLOP = 6;
const CLOSEST = 3;
/** The share of the frame's height that the caption leaves clear. */
const CLEAR = 0.66;
/** How far from the left the caption reaches, in pixels. */
const CAPTION_WIDTH = 570;

export class Viewport {
  #x = 0;
  #y = 0;
  #scale = 1;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** The one press that may yet be a click, or the start of a drag. @type {PointerEvent | null} */
  #pressed = null;
  /** @type {Drag | null} */
  #drag = null;
  #settling = 0;
  /** @type {Viewport | null} */
  #follower = null;
  /** @type {(at: Point, target: Element, event: PointerEvent) => void} */
  onClick = () => {};
  /** Asked when a press begins to move; with no answer, the map is panned. @type {(at: Point, target: Element, event: PointerEvent) => Drag | null} */
  onGrab = () => null;
  /** @type {(at: Point, target: Element | null) => void} */
  onHover = () => {};
  /** Called after each pan or zoom. @type {(scale: number) => void} */
  onPlace = () => {};

  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} world
   * @param {[number, number, number, number]} bounds
   */
  constructor(frame, world, bounds) {
    this.frame = frame;
    this.world = world;
    this.bounds = bounds;
    frame.onpointerdown = (event) => this.#press(event);
    frame.onpointermove = (event) => this.#move(event);
    frame.onpointerleave = (event) => this.onHover(this.toBoard(event), null);
    frame.onpointerup = frame.onpointercancel = (event) => this.#release(event);
    frame.onkeydown = (event) => this.#key(event);
    frame.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), this.#within(event));
    }, { passive: false });
    /** @type {Point | undefined} */
    let size;
    // When the window changes, the middle of the view stays in the middle. A frame that is not yet in the page has none.
    new ResizeObserver(() => {
      if (size?.[0]) this.#pan((frame.clientWidth - size[0]) / 2, (frame.clientHeight - size[1]) / 2);
      size = [frame.clientWidth, frame.clientHeight];
    }).observe(frame);
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  #within(event) {
    const box = this.frame.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  toBoard(event) {
    const [x, y] = this.#within(event);
    return [(x - this.#x) / this.#scale, (y - this.#y) / this.#scale];
  }

  /**
   * @param {Point} at
   * @returns {Point} in the frame's pixels
   */
  toFrame([x, y]) {
    return [x * this.#scale + this.#x, y * this.#scale + this.#y];
  }

  /** @param {Point} at */
  sees(at) {
    const [x, y] = this.toFrame(at);
    return x > 0 && y > 0 && x < this.frame.clientWidth && y < this.frame.clientHeight;
  }

  /** What of the map lies under a pointer, even one that is captured. @param {MouseEvent} event */
  under({ clientX, clientY }) {
    return document.elementsFromPoint(clientX, clientY).find((element) => this.frame.contains(element)) ?? null;
  }

  get isDragging() {
    return this.#drag !== null;
  }

  /** The pointers that are down do nothing more until they are pressed again. */
  cancelDrag() {
    const drag = this.#drag;
    if (drag || this.#pressed) this.#pointers.clear();
    this.#drag = this.#pressed = null;
    drag?.cancel();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    this.frame.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, this.#within(event));
    // A second finger means to zoom, so whatever the first had taken up goes back.
    this.#drag?.cancel();
    this.#drag = null;
    this.#pressed = this.#pointers.size > 1 ? null : event;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [from, to, pressed] = [this.#pointers.get(event.pointerId), this.#within(event), this.#pressed];
    if (!from) return this.onHover(this.toBoard(event), event.target instanceof Element ? event.target : null);
    if (pressed) {
      if (distance(from, to) < SLOP * (event.pointerType === "mouse" ? 1 : 2)) return;
      this.#pressed = null;
      this.#drag = pressed.target instanceof Element ? this.onGrab(this.toBoard(pressed), pressed.target, pressed) : null;
    }
    this.#pointers.set(event.pointerId, to);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (this.#drag) this.#drag.move(this.toBoard(event), this.under(event));
    else if (other) this.zoom(distance(to, other) / Math.max(distance(from, other), 1), other);
    else this.#pan(to[0] - from[0], to[1] - from[1]);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    const [drag, target] = [this.#drag, this.#pressed?.target];
    this.#drag = this.#pressed = null;
    if (event.type !== "pointerup") drag?.cancel();
    else if (drag) drag.drop(this.toBoard(event), this.under(event));
    else if (target instanceof Element) this.onClick(this.toBoard(event), target, event);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      ArrowLeft: () => this.#pan(80, 0),
      ArrowRight: () => this.#pan(-80, 0),
      ArrowUp: () => this.#pan(0, 80),
      ArrowDown: () => this.#pan(0, -80),
      "+": () => this.zoom(1.3),
      "=": () => this.zoom(1.3),
      "-": () => this.zoom(1 / 1.3),
      0: () => this.fit(),
    };
    const action = keys[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  #pan(dx, dy) {
    this.#x += dx;
    this.#y += dy;
    // While it moves the browser keeps the world as a bitmap; at rest it is drawn sharp again.
    this.world.classList.add("moving");
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.world.classList.remove("moving"), 200);
    this.#place();
  }

  #place() {
    this.world.style.transform = `translate(${this.#x}px, ${this.#y}px) scale(${this.#scale})`;
    this.world.classList.toggle("far", this.#scale < 0.45);
    this.onPlace(this.#scale);
    const other = this.#follower;
    if (!other || (other.#x === this.#x && other.#y === this.#y && other.#scale === this.#scale)) return;
    [other.#x, other.#y, other.#scale] = [this.#x, this.#y, this.#scale];
    other.#place();
  }

  /** Has another viewport show whatever this one does. @param {Viewport} other */
  leads(other) {
    this.#follower = other;
  }

  /** The left, top, width and height of what is in view, on the board. */
  get seen() {
    return [-this.#x, -this.#y, this.frame.clientWidth, this.frame.clientHeight].map((length) => length / this.#scale);
  }

  /**
   * @param {number} factor
   * @param {Point} about in the frame's pixels
   */
  zoom(factor, about = [this.frame.clientWidth / 2, this.frame.clientHeight / 2]) {
    const farthest = Math.min(this.#scaleFor(this.bounds[2], this.bounds[3]) / 2, 1);
    const grown = Math.max(farthest, Math.min(this.#scale * factor, CLOSEST)) / this.#scale;
    this.#scale *= grown;
    this.#pan((about[0] - this.#x) * (1 - grown), (about[1] - this.#y) * (1 - grown));
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #scaleFor(width, height) {
    return Math.min(this.frame.clientWidth / width, this.frame.clientHeight / height) || 1;
  }

  /**
   * @param {Point} at
   * @param {number} scale
   */
  #centre([x, y], scale) {
    const [left, top, width, height] = this.bounds;
    /** Shows no more of the bare table than it must. @type {(at: number, from: number, length: number, pixels: number) => number} */
    const along = (at, from, length, pixels) => {
      const half = pixels / 2 / scale;
      if (at < from || at > from + length) return pixels / 2 - at * scale;
      const middle = length < 2 * half ? from + length / 2 : Math.max(from + half, Math.min(at, from + length - half));
      return pixels / 2 - middle * scale;
    };
    this.#scale = scale;
    this.#x = along(x, left, width, this.frame.clientWidth);
    this.#y = along(y, top, height, this.frame.clientHeight);
    this.#place();
  }

  /** Shows the whole map. @param {Point[]} beyond what may lie off it, and is to be seen too */
  fit(beyond = []) {
    const [left, top, across, down] = this.bounds;
    const outside = beyond.filter(([x, y]) => x < left || y < top || x > left + across || y > top + down);
    /** @type {Point[]} */
    const corners = outside.flatMap(([x, y]) => [[x - 50, y - 50], [x + 50, y + 50]]);
    this.show([[left, top], [left + across, top + down], ...corners]);
  }

  /** Shows all these points, however far out that takes it. @param {Point[]} points */
  show(points) {
    const { middle, width, height } = extent(points);
    this.#centre(middle, Math.min(this.#scaleFor(width, height), 1.2));
  }

  /**
   * Zooms to some points, but never so far out that counters cannot be read.
   * @param {Point[]} points
   */
  frameAll(points) {
    if (!points.length) return this.fit();
    const { middle, width, height } = extent(points);
    const whole = this.#scaleFor(this.bounds[2], this.bounds[3]);
    const scale = Math.max(0.5, whole, Math.min(this.#scaleFor(width + 260, height + 260), 0.7));
    // The middle of two armies may be empty ground.
    const nearest = points.reduce((best, point) => (distance(point, middle) < distance(best, middle) ? point : best));
    this.#centre(this.#scaleFor(width, height) < scale ? nearest : middle, Math.min(scale, 1.2));
  }

  /**
   * As `bring`, but the map never moves under the pointer.
   * @param {Point[]} points
   * @param {number} farthest
   */
  reveal(points, farthest = this.#scale) {
    if (!restsOn(this.frame) && !this.#pointers.size) this.bring(points, farthest);
  }

  /**
   * Pans to some points if any of them is out of sight; to the last, if they do not all fit.
   * @param {Point[]} points
   * @param {number} farthest the scale to which it may zoom out to fit them
   */
  bring(points, farthest = this.#scale) {
    const seen = points.every((point) => {
      const [left, top] = this.toFrame(point);
      const foot = left < CAPTION_WIDTH ? this.frame.clientHeight * CLEAR : this.frame.clientHeight - 20;
      return left > 20 && top > 20 && left < this.frame.clientWidth - 20 && top < foot;
    });
    if (seen) return;
    const { middle, width, height } = extent(points);
    const fits = this.#scaleFor(width + 200, (height + 200) / CLEAR);
    const [x, y] = fits < farthest ? points[points.length - 1] : middle;
    this.#centre([x, y], fits < farthest ? this.#scale : Math.min(fits, this.#scale));
    // At the foot of the map, some bare table must show for the points to clear the caption.
    const lowest = y + (fits < farthest ? 0 : height / 2) + 100;
    this.#y = Math.min(this.#y, this.frame.clientHeight * CLEAR - lowest * this.#scale);
    this.#place();
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** @param {Point[]} points */
function extent(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { middle: /** @type {Point} */ ([(left + right) / 2, (top + bottom) / 2]), width: right - left, height: bottom - top };
}
