// @ts-check
// Steps through a game, on the replay page and on the website. Each item of the list of moves is a frame,
// whether its move was played or rejected. Frame 0 is the position before the first.

/** How many pixels from a marker of the chart a click still selects it. */
const SNAP = 14;

/** The pixels between the centres of two markers that can still be told apart. */
const APART = 13;

/**
 * The elements of a `type` that a selector matches.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
export const all = (selector, type) =>
  [...document.querySelectorAll(selector)].flatMap((each) => (each instanceof type ? [each] : []));

/** The timer for the next try to change the address. */
let retry = 0;

/** Puts a `hash` in the address. Browsers allow that only so often, so it tries until it has worked.
 * @param {string} hash */
export function remember(hash) {
  const address = new URL(location.href);
  address.hash = hash;
  clearTimeout(retry);
  retry = setTimeout(() => remember(hash), 1000);
  try {
    history.replaceState(null, "", address);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "SecurityError")) throw error;
  }
  if (location.hash === address.hash) clearTimeout(retry);
}

/** Calls `act` for a key, unless that is meant for a field, a dialog or the browser.
 * @param {EventTarget} target @param {string} name @param {() => void} act */
export function onKey(target, name, act) {
  target.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.key !== name || event.defaultPrevented) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const fields = "input:not([type=range], [type=checkbox]), textarea, select, dialog, :popover-open";
    if (event.target instanceof Element && event.target.closest(fields)) return;
    event.preventDefault();
    act();
  });
}

/** @param {SVGCircleElement} marker */
function placeOf(marker) {
  const { x, y, width, height } = marker.getBoundingClientRect();
  return { marker, ply: Number(marker.dataset.ply), x: x + width / 2, y: y + height / 2 };
}

/** Hides each marker of the chart that would touch that of a costlier move. Those come first. */
function thinMarkers() {
  /** @type {ReturnType<typeof placeOf>[]} */
  const kept = [];
  for (const place of all("#plot circle", SVGCircleElement).map(placeOf)) {
    const isClear = kept.every(({ ply, x, y }) => ply === place.ply || Math.hypot(x - place.x, y - place.y) >= APART);
    place.marker.setAttribute("visibility", isClear ? "visible" : "hidden");
    if (isClear) kept.push(place);
  }
}

/** The moves at the left and at the right end of the chart. @param {SVGSVGElement} plot */
const endsOf = (plot) => [plot.dataset.first, plot.dataset.last].map(Number);

/** The move of the nearest marker, or else the one at that place.
 * @param {SVGSVGElement} plot @param {MouseEvent} click */
function plyAt(plot, { clientX, clientY }) {
  const shown = all("#plot [visibility=visible]", SVGCircleElement).map(placeOf);
  const near = shown.map(({ ply, x, y }) => ({ ply, distance: Math.hypot(x - clientX, y - clientY) }));
  const [nearest] = near.filter(({ distance }) => distance <= SNAP).sort((a, b) => a.distance - b.distance);
  const { left, width } = plot.getBoundingClientRect();
  const [first, last] = endsOf(plot);
  return nearest?.ply ?? first + Math.round(((last - first) * (clientX - left)) / width);
}

/** @param {HTMLButtonElement} item */
const isRejected = (item) => item.matches(".rejected > *");

export class Viewer {
  frame = 0;
  #slider = all("#slider", HTMLInputElement)[0];
  #caption = all("#caption", HTMLElement)[0];
  #list = all("#moves", HTMLElement)[0];
  #toRejected = all("#to-rejected", HTMLButtonElement)[0];
  /** The button of each frame. @type {HTMLButtonElement[]} */
  #items = [];
  #onStep;

  /**
   * @param {() => void} onStep is called when the person has gone to a frame.
   * @param {() => void} [onJump] is called before the chart or the turning point leads to a move.
   */
  constructor(onStep, onJump) {
    this.#onStep = onStep;
    /** Each button's id, its key, and what both do. @type {[string, string, () => void][]} */
    const steps = [
      ["first", "Home", () => this.go(0)],
      // A rejected move comes after the position that it was tried in.
      ["back", "ArrowLeft", () => this.goToPly(this.ply - (isRejected(this.#current) ? 0 : 1))],
      ["next", "ArrowRight", () => this.ply < this.lastPly && this.goToPly(this.ply + 1)],
      ["last", "End", () => this.goToPly(this.lastPly)],
    ];
    for (const [id, name, act] of steps) {
      document.getElementById(id)?.addEventListener("click", act);
      onKey(document, name, act);
    }
    onKey(this.#list, "ArrowUp", () => this.go(this.frame - 1));
    onKey(this.#list, "ArrowDown", () => this.go(this.frame + 1));
    this.#slider.addEventListener("input", () => this.goToPly(this.#slider.valueAsNumber));
    this.#list.addEventListener("click", (click) => {
      const frame = this.#items.findIndex((item) => click.composedPath().includes(item));
      if (frame >= 0) this.go(frame);
    });
    this.#toRejected.addEventListener("click", () => {
      const later = this.#items.findIndex((item, frame) => frame > this.frame && isRejected(item));
      this.go(later >= 0 ? later : this.#items.findIndex(isRejected));
    });

    const [analysis] = all("#analysis", HTMLElement);
    analysis.addEventListener("click", (click) => {
      if (!(click.target instanceof Element)) return;
      const [plot] = all("#plot", SVGSVGElement);
      const named = click.target.closest("button")?.dataset.ply;
      const ply = click.target.closest("#chart") ? plyAt(plot, click) : Number(named);
      if (Number.isNaN(ply)) return;
      onJump?.();
      this.goToPly(ply);
    });
    new ResizeObserver(thinMarkers).observe(analysis);
    new ResizeObserver(() => this.#scrollToCurrent()).observe(this.#list);
  }

  /** Takes in the list and the chart that the page now has. Call `show` next. */
  load() {
    this.#items = all("#moves button", HTMLButtonElement);
    for (const item of this.#items) item.tabIndex = -1;
    this.#slider.min = this.#items[0].dataset.ply ?? "";
    this.#slider.max = this.#items[this.lastFrame].dataset.ply ?? "";
    const rejected = this.#items.filter(isRejected).length;
    this.#toRejected.hidden = rejected === 0;
    this.#toRejected.textContent = `${rejected} rejected`;
    thinMarkers();
  }

  get #current() {
    return this.#items[this.frame];
  }

  /** The number of moves that have been played in the frame that is shown. */
  get ply() {
    return Number(this.#current.dataset.ply);
  }

  get lastPly() {
    return Number(this.#slider.max);
  }

  get lastFrame() {
    return this.#items.length - 1;
  }

  /** The name of the frame in an address, such as `21` or `rejected-7`. */
  get name() {
    return this.#current.dataset.hash ?? "";
  }

  /** The frame with this name, or -1. @param {string} name */
  frameNamed(name) {
    return this.#items.findIndex((item) => item.dataset.hash === name);
  }

  /** Shows a frame, or the nearer end. @param {number} frame */
  show(frame) {
    this.frame = Math.max(0, Math.min(frame, this.lastFrame));
    const current = this.#current;
    this.#slider.valueAsNumber = this.ply;
    // A screen reader would read the same words again.
    if (this.#caption.textContent !== current.dataset.caption) this.#caption.textContent = current.dataset.caption ?? "";
    this.#moveCursor();

    // The list is one stop for the Tab key, and the arrow keys move within it.
    for (const item of all("#moves [tabindex='0']", HTMLButtonElement)) Object.assign(item, { tabIndex: -1, ariaCurrent: null });
    const stop = this.#items[Math.max(this.frame, 1)];
    if (!stop) return;
    Object.assign(stop, { tabIndex: 0, ariaCurrent: stop === current ? "step" : null });
    if (this.#list.contains(document.activeElement)) stop.focus({ preventScroll: true });
    this.#scrollToCurrent();
  }

  /** Shows a frame that the person has asked for. @param {number} frame */
  go(frame) {
    this.show(frame);
    this.#onStep();
  }

  /** Goes to the position after so many played moves, or to the nearer end. @param {number} ply */
  goToPly(ply) {
    this.go(this.frameNamed(String(Math.min(ply, this.lastPly))));
  }

  /** In a line that is tried, the chart's cursor stays where that leaves the game. */
  #moveCursor() {
    const [plot] = all("#plot", SVGSVGElement);
    if (!plot) return;
    const [first, last] = endsOf(plot);
    const [tried] = all("#moves .in-line button", HTMLButtonElement);
    const ply = Math.min(this.ply, Number(tried?.dataset.ply ?? Infinity) - 1);
    const across = `${(100 * (ply - first)) / Math.max(last - first, 1)}%`;
    for (const end of ["x1", "x2"]) document.getElementById("cursor")?.setAttribute(end, across);
  }

  #scrollToCurrent() {
    const { offsetTop = 0, offsetHeight = 0 } = this.#items[this.frame] ?? {};
    const top = offsetTop - this.#list.scrollTop;
    if (top < 0 || top + offsetHeight > this.#list.clientHeight) {
      this.#list.scrollTop = offsetTop - (this.#list.clientHeight - offsetHeight) / 2;
    }
  }
}
