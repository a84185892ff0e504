// @ts-check
// The replay page. Its board has the shapes of all frames, and its address names the frame that is shown.

import { Viewer, all, remember } from "./viewer.js";

const shapes = all("[data-frames]", SVGElement).map((element) => ({
  element,
  runs: (element.dataset.frames ?? "").split(" ").map((run) => run.split("-").map(Number)),
}));

const viewer = new Viewer(() => {
  draw();
  remember(viewer.frame > 0 ? viewer.name : "");
});

function draw() {
  for (const { element, runs } of shapes) {
    const isShown = runs.some(([first, last]) => first <= viewer.frame && viewer.frame <= last);
    element.setAttribute("display", isShown ? "inline" : "none");
  }
}

/** Shows the move that the address names. */
function followHash() {
  const frame = location.hash ? viewer.frameNamed(location.hash.slice(1)) : 0;
  viewer.show(frame);
  draw();
  if (frame < 0) document.getElementById("caption")?.prepend("The address names a move that is not on this page. ");
}

/** Keeps room for the longest caption, so that the list below never moves. */
function reserveRoom() {
  const captions = all("#moves button", HTMLButtonElement).map((item) => item.dataset.caption ?? "");
  const longest = captions.reduce((left, right) => (right.length > left.length ? right : left));
  document.getElementById("words")?.setAttribute("data-longest", longest);
}

viewer.load();
reserveRoom();
addEventListener("hashchange", followHash);
followHash();
