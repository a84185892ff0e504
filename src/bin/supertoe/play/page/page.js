// @ts-check
// Steps through the frames of the board. Frame 0 is the position before the first move.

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
const [plot, cursor] = all("#plot, #cursor", SVGRectElement);
const moves = all("#moves button", HTMLButtonElement);
const shapes = all("[data-frames]", SVGElement).map((element) => ({
  element,
  runs: (element.dataset.frames ?? "").split(" ").map((run) => run.split("-").map(Number)),
}));

/** @param {number} wanted */
function show(wanted) {
  const frame = Math.max(0, Math.min(wanted, moves.length));
  const current = moves[frame - 1];
  for (const { element, runs } of shapes) {
    const isShown = runs.some(([first, last]) => first <= frame && frame <= last);
    element.setAttribute("display", isShown ? "inline" : "none");
  }
  slider.valueAsNumber = frame;
  caption.textContent = (current ?? caption).dataset.caption ?? "";
  cursor?.setAttribute("transform", `translate(${(plot.width.baseVal.value * frame) / moves.length})`);

  // The list is one stop for the Tab key, and the arrow keys move within it.
  const stop = current ?? moves[0];
  for (const move of moves) {
    move.tabIndex = move === stop ? 0 : -1;
    move.ariaCurrent = move === current ? "step" : null;
  }
  if (list.contains(document.activeElement)) stop.focus({ preventScroll: true });
  const top = stop.offsetTop - list.scrollTop;
  if (top < 0 || top + stop.offsetHeight > list.clientHeight) {
    list.scrollTop = stop.offsetTop - list.clientHeight / 2;
  }
}

/** Each button's id, its key, and by how many frames it moves. @type {[string, string, number][]} */
const steps = [
  ["first", "Home", -Infinity],
  ["back", "ArrowLeft", -1],
  ["next", "ArrowRight", 1],
  ["last", "End", Infinity],
];
for (const [id, key, step] of steps) {
  document.getElementById(id)?.addEventListener("click", () => show(slider.valueAsNumber + step));
  document.addEventListener("keydown", (event) => {
    if (event.key !== key || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(slider.valueAsNumber + step);
  });
}
slider.addEventListener("input", () => show(slider.valueAsNumber));
moves.forEach((move, index) => move.addEventListener("click", () => show(index + 1)));
plot?.ownerSVGElement?.addEventListener("click", (event) => {
  const { left, width } = plot.getBoundingClientRect();
  show(Math.round((moves.length * (event.clientX - left)) / width));
});
show(0);
