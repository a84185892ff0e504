// Judge: a text of moves, and the three lines or the error at its place.

/** @import { Fault, Options, Source } from "./supertoe.js" */
/** @import { Stage } from "./stage.js" */
import { button, byId, copy, element, listTexts, messageOf, tell } from "./dom.js";
import { GameList } from "./files.js";
import { CHOICES, Game, fault } from "./library.js";
import { all } from "./viewer.js";

const EXAMPLE =
  "NW.CC, NC.CC, NW.NW, NE.CC, NW.SE, CE.CC, CW.CC, SE.CC, CW.NW, CC.CC, CW.SE, CC.NW, CC.SE, CE.NW, SW.CC, CE.SE, SW.NW, SE.SE, SW.SE";

export class Judge {
  name = "judge";
  /** @type {Source} */
  source = { text: EXAMPLE, options: {} };
  /** What the text was before each change that was not typed. @type {Source[]} */
  #history = [];
  #field = byId("text", HTMLTextAreaElement);
  #form = byId("options", HTMLFormElement);
  #restore = button("restore", () => this.#undo());
  /** Where the fault is in the text. */
  #span = [0, 0];
  #files = new GameList((text) => this.#replace({ text, options: {} }), (message) => this.#refuse(message));
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    const [notation, kind] = all("#options select", HTMLSelectElement);
    notation.append(...CHOICES.notations.map((name) => new Option(name)));
    kind.append(...CHOICES.kinds.map((name) => new Option(name)));
    element("variants").append(...CHOICES.boards.map(({ name }) => new Option(name)));

    this.#field.addEventListener("input", () => this.#read());
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("change", () => (this.#files.isOfFile ? this.#files.reread(this.#options()) : this.#read()));
    button("copy-moves", () => copy(this.source.text, "the moves"));
    button("copy-lines", () => copy(`${element("lines").textContent}\n`, "the three lines"));
    button("clear", () => this.#replace({ text: "", options: this.#options() }));
    button("excerpt", () => {
      this.#field.focus();
      this.#field.setSelectionRange(this.#span[0], this.#span[1]);
    });
  }

  /** Takes a game from the address, to be shown when the tab is next entered. @param {Source} source */
  take(source) {
    if (this.#field.value) this.#history.push(this.source);
    this.source = source;
    this.#form.reset();
    for (const [name, value] of Object.entries(source.options)) {
      Object.assign(this.#form.elements.namedItem(name) ?? {}, { value });
      byId("more-options", HTMLDetailsElement).open = true;
    }
  }

  /** @param {File} file */
  openFile(file) {
    return this.#files.open(file, this.#options());
  }

  /** @param {string} [move] */
  enter(move) {
    this.#field.value = this.source.text;
    this.#judge(move);
  }

  leave() {}

  /** Adds a move after the one that is shown, even one that is rejected. @param {string} square */
  choose(square) {
    const { game, viewer } = this.#stage;
    if (!game) return;
    const dropped = viewer.lastFrame - viewer.frame;
    this.#replace({ ...this.source, text: game.continued(viewer.frame, square) });
    viewer.go(viewer.lastFrame);
    if (dropped > 0) tell(`The list now ends with this move. Undo brings back the ${dropped} that came later.`);
  }

  /** @returns {Options} */
  #options() {
    return Object.fromEntries([...new FormData(this.#form)].filter(([, value]) => value));
  }

  /** Judges what has been typed. */
  #read() {
    this.source = { text: this.#field.value, options: this.#options() };
    if (!this.#files.isOfFile) this.#files.close();
    this.#judge();
  }

  /** @param {Source} source */
  #replace(source) {
    this.#history.push(this.source);
    this.source = source;
    if (this.#stage.tab === this) this.enter();
  }

  #undo() {
    this.source = this.#history.pop() ?? this.source;
    this.enter();
  }

  /** @param {string} [move] */
  #judge(move) {
    this.#restore.disabled = this.#history.length === 0;
    let found;
    try {
      found = fault(this.source);
    } catch (error) {
      return this.#refuse(messageOf(error));
    }
    if (found?.isFile || found?.mayBeSeveral) this.#files.openText(this.source.text, this.source.options);
    if (found?.isFile) return this.#refuse("The text is read as a file of games. Pick one below.");
    if (found) return this.#refuse(found.message, found);

    const game = new Game(this.source);
    const { lines, notes } = game.report() ?? { lines: [], notes: ["There is no move yet."] };
    all("#lines span", HTMLElement).forEach((span, index) => (span.textContent = lines[index] ?? ""));
    listTexts("notes", notes);
    this.#show("report", lines.length > 0);
    this.#stage.open(game, move);
  }

  /** Shows why there is no game. @param {string} message @param {Fault} [fault] */
  #refuse(message, fault) {
    if (this.#stage.tab !== this) return;
    element("cause").textContent = message;
    element("remedy").textContent = fault?.hint ?? "";
    element("excerpt").hidden = !fault;
    all("#excerpt > *", HTMLElement).forEach((part, index) => (part.textContent = fault?.excerpt[index] ?? ""));
    this.#span = fault?.span ?? [0, 0];
    this.#show("fault", false);
    if (!this.#stage.game) this.#stage.open(new Game({ text: "", options: {} }));
    this.#stage.setStale(true);
  }

  /** @param {"report" | "fault"} shown @param {boolean} hasLines */
  #show(shown, hasLines) {
    for (const id of ["report", "fault"]) element(id).hidden = id !== shown;
    this.#field.ariaInvalid = String(shown === "fault");
    byId("copy-lines", HTMLButtonElement).disabled = !hasLines;
  }
}
