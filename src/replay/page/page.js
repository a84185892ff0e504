// @ts-check
// Steps through the frames of the board. Frame 0 is the position before the first move, and each move
// of the list has the next, whether it was played or rejected.

/** How many pixels from a marker of the chart a click still selects it. */
const SNAP = 14;

/** The pixels between the centres of two markers that can still be told apart. */
const APART = 13;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
const all = (selector, type) =>
  [...document.querySelectorAll(selector)].flatMap((each) => (each instanceof type ? [each] : []));

const [slider] = all("#slider", HTMLInputElement);
const [caption] = all("#caption", HTMLElement);
const [list] = all("#moves", HTMLElement);
const [notes, key] = all("#notes, #key", HTMLElement);
const [plot] = all("#plot", SVGSVGElement);
const [cursor] = all("#cursor", SVGLineElement);
const markers = all("#plot circle", SVGCircleElement);
const moves = all("#moves button", HTMLButtonElement);
const played = all("#moves :not(.rejected) > button", HTMLButtonElement);
const shapes = all("[data-frames]", SVGElement).map((element) => ({
  element,
  runs: (element.dataset.frames ?? "").split(" ").map((run) => run.split("-").map(Number)),
}));
const [firstPly, lastPly] = [slider.min, slider.max].map(Number);
let frame = 0;
let retry = 0;

/** Shows a frame. @param {number} wanted */
function show(wanted) {
  frame = Math.max(0, Math.min(wanted, moves.length));
  const current = moves[frame - 1];
  for (const { element, runs } of shapes) {
    const isShown = runs.some(([first, last]) => first <= frame && frame <= last);
    element.setAttribute("display", isShown ? "inline" : "none");
  }
  slider.valueAsNumber = Number(current?.dataset.ply ?? firstPly);
  caption.textContent = (current ?? caption).dataset.caption ?? "";
  const across = `${(100 * (slider.valueAsNumber - firstPly)) / (lastPly - firstPly)}%`;
  for (const end of ["x1", "x2"]) cursor?.setAttribute(end, across);

  // The list is one stop for the Tab key, and the arrow keys move within it.
  const stop = current ?? moves[0];
  for (const move of moves) {
    move.tabIndex = move === stop ? 0 : -1;
    move.ariaCurrent = move === current ? "step" : null;
  }
  if (list.contains(document.activeElement)) stop.focus({ preventScroll: true });
  scrollToCurrent();
}

function scrollToCurrent() {
  const { offsetTop, offsetHeight } = moves[frame - 1] ?? moves[0];
  const top = offsetTop - list.scrollTop;
  if (top < 0 || top + offsetHeight > list.clientHeight) {
    list.scrollTop = offsetTop - (list.clientHeight - offsetHeight) / 2;
  }
}

/** Shows a frame, and keeps it in the address. @param {number} wanted */
function go(wanted) {
  show(wanted);
  remember();
}

/** Browsers let a page change its address only so often. This tries again if it was refused. */
function remember() {
  const address = new URL(location.href);
  address.hash = moves[frame - 1]?.dataset.hash ?? "";
  clearTimeout(retry);
  retry = setTimeout(remember, 1000);
  history.replaceState(null, "", address);
  if (location.hash === address.hash) clearTimeout(retry);
}

/** Goes to the position after so many played moves, or to the nearer end. @param {number} ply */
function goToPly(ply) {
  go(moves.indexOf(played[Math.min(ply, lastPly) - firstPly - 1]) + 1);
}

/** Shows the move that the address names. */
function followHash() {
  show(moves.findIndex((move) => `#${move.dataset.hash}` === location.hash) + 1);
  if (frame === 0 && !["", `#${firstPly}`].includes(location.hash)) {
    caption.prepend("The address names a move that is not on this page. ");
  }
}

/** A rejected move comes after the position that it was tried in. */
function goBack() {
  const isRejected = frame > 0 && !played.includes(moves[frame - 1]);
  goToPly(slider.valueAsNumber - (isRejected ? 0 : 1));
}

/** Each button's id, its key, and what both do. @type {[string, string, () => void][]} */
const steps = [
  ["first", "Home", () => go(0)],
  ["back", "ArrowLeft", goBack],
  ["next", "ArrowRight", () => slider.valueAsNumber < lastPly && goToPly(slider.valueAsNumber + 1)],
  ["last", "End", () => goToPly(lastPly)],
];

/** @param {EventTarget} target @param {string} name @param {() => void} act */
function onKey(target, name, act) {
  target.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.key !== name) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
}

/** @param {SVGCircleElement} marker */
function placeOf(marker) {
  const { x, y, width, height } = marker.getBoundingClientRect();
  return { marker, ply: Number(marker.dataset.ply), x: x + width / 2, y: y + height / 2 };
}

/** The markers that are shown. @type {SVGCircleElement[]} */
let shownMarkers = [];

/** Hides each marker that would touch that of a costlier move. Those come first. */
function thinMarkers() {
  /** @type {ReturnType<typeof placeOf>[]} */
  const kept = [];
  for (const place of markers.map(placeOf)) {
    const isClear = kept.every(({ ply, x, y }) => ply === place.ply || Math.hypot(x - place.x, y - place.y) >= APART);
    place.marker.setAttribute("visibility", isClear ? "visible" : "hidden");
    if (isClear) kept.push(place);
  }
  shownMarkers = kept.map(({ marker }) => marker);
}

/** The move of the nearest marker, or else the one at that place. @param {MouseEvent} click */
function plyAt({ clientX, clientY }) {
  const near = shownMarkers.map(placeOf).map(({ ply, x, y }) => ({ ply, distance: Math.hypot(x - clientX, y - clientY) }));
  const [nearest] = near.filter(({ distance }) => distance <= SNAP).sort((a, b) => a.distance - b.distance);
  const { left, width } = plot.getBoundingClientRect();
  return nearest?.ply ?? firstPly + Math.round(((lastPly - firstPly) * (clientX - left)) / width);
}

for (const [id, name, act] of steps) {
  document.getElementById(id)?.addEventListener("click", act);
  onKey(document, name, act);
}
onKey(list, "ArrowUp", () => go(frame - 1));
onKey(list, "ArrowDown", () => go(frame + 1));
slider.addEventListener("input", () => goToPly(slider.valueAsNumber));
moves.forEach((move, index) => move.addEventListener("click", () => go(index + 1)));
plot?.parentElement?.addEventListener("click", (click) => goToPly(plyAt(click)));
// In the notes, Home and End scroll.
notes.addEventListener("keydown", (event) => /Home|End/.test(event.key) && event.stopPropagation());
document.getElementById("to-key")?.addEventListener("click", () => {
  notes.scrollTop = notes.scrollTop > 0 ? 0 : key.offsetTop;
});
addEventListener("hashchange", followHash);
new ResizeObserver(scrollToCurrent).observe(list);
if (plot?.parentElement) new ResizeObserver(thinMarkers).observe(plot.parentElement);
followHash();
