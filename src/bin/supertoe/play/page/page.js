// @ts-check
// Steps through the frames of the board. Frame 0 is the position before the first move, and each move
// of the list has the next, whether it was played or rejected.

/** How many pixels from a marker of the chart a click still selects it. */
const SNAP = 14;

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

  // The played moves are one stop for the Tab key, and the arrow keys move among them.
  const stop = current ?? moves[0];
  for (const move of played) move.tabIndex = move === stop ? 0 : -1;
  for (const move of moves) move.ariaCurrent = move === current ? "step" : null;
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

/** @param {string} hash @returns {number} */
const frameOf = (hash) => moves.findIndex((move) => `#${move.dataset.hash}` === hash) + 1;

/** A rejected move comes after the position that it was tried in. */
function goBack() {
  const isRejected = frame > 0 && !played.includes(moves[frame - 1]);
  goToPly(slider.valueAsNumber - (isRejected ? 0 : 1));
}

/** Each button's id, its key, and what both do. @type {[string, string, () => void][]} */
const steps = [
  ["first", "Home", () => go(0)],
  ["back", "ArrowLeft", goBack],
  ["next", "ArrowRight", () => goToPly(slider.valueAsNumber + 1)],
  ["last", "End", () => goToPly(lastPly)],
];

/** @param {EventTarget} target @param {string} key @param {() => void} act */
function onKey(target, key, act) {
  target.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.key !== key) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
}

/** The move of the nearest marker, or else the one at that place. @param {MouseEvent} click */
function plyAt({ clientX, clientY }) {
  const near = markers.map((marker) => {
    const { x, y, width, height } = marker.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    return { ply: Number(marker.dataset.ply), distance };
  });
  const [nearest] = near.filter(({ distance }) => distance <= SNAP).sort((a, b) => a.distance - b.distance);
  const { left, width } = plot.getBoundingClientRect();
  return nearest?.ply ?? firstPly + Math.round(((lastPly - firstPly) * (clientX - left)) / width);
}

for (const [id, key, act] of steps) {
  document.getElementById(id)?.addEventListener("click", act);
  onKey(document, key, act);
}
onKey(list, "ArrowUp", () => go(frame - 1));
onKey(list, "ArrowDown", () => go(frame + 1));
slider.addEventListener("input", () => goToPly(slider.valueAsNumber));
moves.forEach((move, index) => move.addEventListener("click", () => go(index + 1)));
plot?.parentElement?.addEventListener("click", (click) => goToPly(plyAt(click)));
addEventListener("hashchange", () => show(frameOf(location.hash)));
new ResizeObserver(scrollToCurrent).observe(list);
show(frameOf(location.hash));
