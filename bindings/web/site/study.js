// Study: lines that are tried in a game, the best moves in each position, and the game's mistakes.

/** @import { Candidate, Reply, Source } from "./supertoe.js" */
/** @import { Address } from "./address.js" */
/** @import { Stage } from "./stage.js" */
import { button, byId, element, make, messageOf, tell } from "./dom.js";
import { Jobs } from "./jobs.js";
import { Game } from "./library.js";
import { load, save } from "./storage.js";
import { all, onKey } from "./viewer.js";

/** The milliseconds of the first search in a position, and of the last. Each is twice the one before. */
const FIRST_SEARCH = 50;
const LAST_SEARCH = 12_800;

export class Study {
  name = "study";
  /** @type {Source} */
  source = { text: "", options: {} };
  #game = new Game(this.source);
  #hasLessons = false;
  /** The best moves in the position that is shown. @type {Candidate[]} */
  #candidates = [];
  #searches = new Jobs();
  #analyses = new Jobs();
  #engine = byId("engine", HTMLInputElement);
  #comeBack = button("come-back", () => this.comeBack());
  #instead = button("instead", () => this.choose(this.#stage.drawing?.better[0] ?? ""));
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#engine.checked = load("usesEngine");
    this.#engine.addEventListener("change", () => {
      save("usesEngine", this.#engine.checked);
      this.leave();
      this.enter(stage.viewer.name);
    });
    // The rows stay while the search rewrites them, so that they keep the focus and take a slow click.
    for (const index of [0, 1, 2]) {
      const row = make("button", {}, make("i", {}), make("b", {}), make("span", {}), make("span", {}));
      row.addEventListener("click", () => this.#try(stage.viewer.ply, this.#candidates[index].line[0]));
      element("candidates").append(make("li", {}, row));
    }
    onKey(document, "Escape", () => stage.tab === this && this.comeBack());
  }

  /** Takes the game to study, unless it has it already. It throws if that is malformed.
   * @param {Source} source @param {Address["line"]} [line] */
  take(source, line) {
    if (JSON.stringify(source) !== JSON.stringify(this.source)) {
      this.#game = new Game(source);
      this.source = source;
      this.#hasLessons = false;
    }
    this.#game.comeBack();
    try {
      if (line) this.#game.tryLine(line.after, line.moves);
    } catch (error) {
      tell(`The line in the address can’t be followed to its end: ${messageOf(error)}`);
    }
  }

  /** @param {string} [move] */
  enter(move) {
    this.#stage.open(this.#game, move);
    this.#findMistakes();
  }

  leave() {
    this.#searches.cancel();
    this.#analyses.cancel();
    element("progress").textContent = "";
  }

  /** A square that is drawn as better than a mistake is tried in its place, unless it was typed.
   * @param {string} move @param {boolean} [isTyped] */
  choose(move, isTyped) {
    const { viewer, drawing } = this.#stage;
    this.#try(viewer.ply - (!isTyped && drawing?.better.includes(move) ? 1 : 0), move);
  }

  comeBack() {
    const { branch } = this.#game;
    if (branch === undefined) return;
    this.#game.comeBack();
    this.#stage.open(this.#game, String(Math.min(branch, this.#stage.viewer.ply)));
  }

  async onShown() {
    const { viewer, drawing } = this.#stage;
    this.#searches.cancel();
    this.#offer();
    if (drawing?.isOver) return this.#rate(drawing.title);
    if (!this.#engine.checked) return this.#rate("The computer is off.");
    this.#rate("Thinking…");
    const source = { text: this.#game.opening(viewer.ply), options: { depth: String(this.#game.depth) } };
    try {
      for (let ms = FIRST_SEARCH, isDone = false; !isDone; ms *= 2) {
        const reply = await this.#searches.run("best", [source, { ms, top: 3 }], { ms });
        isDone = ms >= LAST_SEARCH || reply.candidates.every(({ isProven }) => isProven);
        const effort = `${reply.nodes.toLocaleString("en")} positions${isDone ? "" : "…"}`;
        this.#rate(`Best for ${drawing?.turn.toUpperCase()}, from ${effort}`, reply);
      }
    } catch (error) {
      this.#rate(messageOf(error));
    }
  }

  /** @param {number} played @param {string} move */
  #try(played, move) {
    this.#game.tryMove(played, move);
    this.#stage.open(this.#game, String(played + 1));
  }

  /** Enables the buttons that apply to the frame that is shown. */
  #offer() {
    const { drawing } = this.#stage;
    this.#comeBack.disabled = this.#game.branch === undefined;
    this.#instead.disabled = !drawing?.better.length;
    byId("play-on", HTMLButtonElement).disabled = drawing?.isOver ?? true;
  }

  /** Shows what the search has found so far. @param {string} words @param {Reply} [reply] */
  #rate(words, reply) {
    this.#candidates = reply?.candidates ?? [];
    element("effort").textContent = words;
    for (const [index, row] of all("#candidates button", HTMLButtonElement).entries()) {
      const candidate = this.#candidates.at(index);
      const [move, ...rest] = candidate?.line ?? [];
      const texts = [candidate?.letter, move, candidate?.verdict, rest.join(" ")];
      [...row.children].forEach((part, place) => (part.textContent = texts[place] ? `${texts[place]} ` : ""));
      row.disabled = !candidate;
      row.ariaLabel = candidate ? null : "No move";
    }
    element("candidates").classList.toggle("unlettered", !this.#instead.disabled);
    const bar = element("chances");
    bar.classList.toggle("unknown", !reply);
    bar.ariaLabel = reply ? `X’s chances: ${Math.round(100 * reply.chancesOfX)}%` : "X’s chances are not known";
    if (reply) {
      bar.style.setProperty("--share", String(reply.chancesOfX));
      this.#stage.mark(this.#candidates.map(({ line }) => line[0]));
    }
  }

  async #findMistakes() {
    if (this.#hasLessons || !this.#engine.checked || !this.#game.report()) return;
    const progress = element("progress");
    /** @param {number} done @param {number} total */
    const onProgress = (done, total) => (progress.textContent = `Looking for mistakes: ${done} of ${total} positions.`);
    try {
      this.#game.learn(await this.#analyses.run("lessons", [this.source], { onProgress }));
      this.#analyses.close();
      this.#hasLessons = true;
      progress.textContent = "";
      this.#stage.refresh();
      this.#offer();
    } catch (error) {
      progress.textContent = `Mistakes are not marked: ${messageOf(error)}.`;
    }
  }
}
