// Joins the three tabs, and follows the address.

/** @import { Tab } from "./stage.js" */
import { readAddress } from "./address.js";
import { button, byId, copy, element, messageOf, tell } from "./dom.js";
import { Judge } from "./judge.js";
import { Play } from "./play.js";
import { Stage } from "./stage.js";
import { load, save } from "./storage.js";
import { Study } from "./study.js";

const stage = new Stage();
const judge = new Judge(stage);
const play = new Play(stage);
const study = new Study(stage);

/** @param {Tab} tab @param {string} [move] */
function open(tab, move) {
  stage.tab?.leave();
  stage.tab = tab;
  document.body.dataset.tab = tab.name;
  for (const { name } of [judge, play, study]) {
    element(name).hidden = name !== tab.name;
    element(`to-${name}`).ariaCurrent = name === tab.name ? "page" : null;
  }
  tab.enter(move);
}

/** Studies the game that is on the stage, at the same move. */
function studyShown() {
  if (!stage.tab || stage.tab === study) return;
  if (element("board").inert) return tell("There is no game to study yet.");
  study.take(stage.tab.source);
  open(study, stage.viewer.name);
}

function followAddress() {
  const { source, move, tab, line } = readAddress();
  // Someone else's game in play must not replace the game in hand, so it is studied.
  const isInHand = !source || source.text === play.source.text || source.text.endsWith(":");
  if (tab === "play" && isInHand) return open(play, source?.text === play.source.text ? move : undefined);
  if (source) judge.take(source);
  if (tab === "play" || tab === "study") {
    try {
      study.take(judge.source, line);
      return open(study, move);
    } catch {
      // Judge shows what is wrong with the text.
    }
  }
  open(judge, move);
}

/** @param {File | undefined} file */
function openFile(file) {
  if (!file) return;
  open(judge);
  return judge.openFile(file);
}

button("to-judge", () => stage.tab === judge || open(judge));
button("to-play", () => stage.tab === play || open(play));
button("to-study", studyShown);
button("review", studyShown);
button("share", () => copy(location.href, "the link"));
button("browse", () => openFile(play.games));
button("play-on", () => {
  const { game, viewer, drawing } = stage;
  if (game) play.playFrom(game.opening(viewer.ply), game.depth, drawing?.turn === "o");
  open(play);
});

const picker = byId("picker", HTMLInputElement);
button("open-file", () => picker.click());
picker.addEventListener("change", () => {
  openFile(picker.files?.[0]);
  picker.value = "";
});
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const [first, ...others] = event.dataTransfer?.files ?? [];
  if (!first) return;
  event.preventDefault();
  openFile(first);
  if (others.length > 0) tell(`Only ${first.name} is opened: drop one file at a time.`);
});

const confirmsTaps = byId("confirms-taps", HTMLInputElement);
confirmsTaps.checked = load("confirmsTaps");
confirmsTaps.addEventListener("change", () => save("confirmsTaps", confirmsTaps.checked));

addEventListener("error", (event) => event.error && tell(messageOf(event.error)));
addEventListener("unhandledrejection", (event) => tell(messageOf(event.reason)));
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => tell(""), { capture: true });

addEventListener("hashchange", followAddress);
followAddress();
