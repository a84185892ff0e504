// The list of a file's games. A worker reads the file and keeps them.

/** @import { Options, Row } from "./supertoe.js" */
import { button, byId, element, listTexts, make, messageOf, prose } from "./dom.js";
import { Jobs } from "./jobs.js";
import { CHOICES } from "./library.js";

/** How many games are listed at a time. */
const PAGE = 100;

export class GameList {
  /** Whether the games are those of a file, and not of a text that was typed. */
  isOfFile = false;
  #jobs = new Jobs();
  /** @type {File | undefined} */
  #file;
  #start = 0;
  #onlyFaulty = byId("only-faulty", HTMLInputElement);
  #earlier = button("earlier", () => this.#list(this.#start - PAGE));
  #later = button("later", () => this.#list(this.#start + PAGE));
  #onGame;
  #onFault;

  /** @param {(text: string) => void} onGame @param {(message: string, excerpt?: string[]) => void} onFault */
  constructor(onGame, onFault) {
    this.#onGame = onGame;
    this.#onFault = onFault;
    this.#onlyFaulty.addEventListener("change", () => this.#list(0));
    button("close-file", () => this.close());
  }

  /** Lists a file's games, and opens the first. @param {File} file @param {Options} options */
  async open(file, options) {
    this.isOfFile = true;
    const [first] = await this.#read(file, options);
    first?.click();
  }

  /** @param {Options} options */
  reread(options) {
    return this.#file && this.open(this.#file, options);
  }

  /** Lists the games of a text, and opens none, since that would replace it.
   * @param {string} text @param {Options} options */
  async openText(text, options) {
    this.isOfFile = false;
    await this.#read(new File([text], "text"), { ...options, encoding: undefined });
  }

  close() {
    this.#jobs.cancel();
    this.#jobs.close();
    this.#file = undefined;
    this.isOfFile = false;
    element("file").hidden = true;
  }

  /** @param {File} file @param {Options} options */
  async #read(file, options) {
    this.#jobs.cancel();
    this.#jobs.close();
    this.#file = file;
    this.#onlyFaulty.checked = false;
    this.#onlyFaulty.disabled = this.#earlier.disabled = this.#later.disabled = true;
    element("file").hidden = false;
    element("file-name").textContent = file.name;
    element("file-summary").textContent = "Reading…";
    for (const id of ["file-warnings", "rows"]) listTexts(id, []);
    try {
      if (file.size > CHOICES.maxFile) throw new Error(`the file has over ${CHOICES.maxFile >> 20} MiB; the command takes more`);
      const bytes = await file.arrayBuffer();
      if (file !== this.#file) return [];
      await this.#jobs.run("read", [file.name, bytes, options]);
    } catch (error) {
      element("file-summary").textContent = "It was not read.";
      this.#onFault(messageOf(error));
      return [];
    }
    this.#onlyFaulty.disabled = false;
    const buttons = await this.#list(0);
    if (buttons.length === 0) this.#onFault("The file has no game.");
    return buttons;
  }

  /** Lists the games from an index on, and gives their buttons. @param {number} start */
  async #list(start) {
    const page = await this.#jobs.run("page", [start, PAGE, this.#onlyFaulty.checked], { ms: 0 });
    if (!page) return [];
    this.#start = start;
    this.#earlier.disabled = start === 0;
    this.#later.disabled = start + PAGE >= page.count;
    const range = page.count > PAGE ? ` Listed: ${start + 1} to ${start + page.rows.length} of ${page.count}.` : "";
    element("file-summary").textContent = `${page.summary}.${range}`;
    listTexts("file-warnings", page.warnings);
    const buttons = page.rows.map((row) => this.#buttonOf(row));
    element("rows").replaceChildren(...buttons.map((each) => make("li", {}, each)));
    element("rows").scrollTop = 0;
    return buttons;
  }

  /** @param {Row} row */
  #buttonOf({ line, text, words, excerpt, isFaulty }) {
    const place = make("span", { title: "Its line in the file" }, `${line} `);
    const made = make("button", { className: isFaulty ? "faulty" : "" }, place, make("bdi", {}, ...prose(words)));
    made.addEventListener("click", () => {
      element("rows").querySelector("[aria-current]")?.removeAttribute("aria-current");
      made.ariaCurrent = "true";
      if (text) this.#onGame(text);
      else this.#onFault(words, excerpt ?? undefined);
    });
    return made;
  }
}
