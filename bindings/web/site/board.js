// The board: the library's picture, under a grid of squares that take a mouse, a finger or keys.

/** @import { Board as Drawing, Cell } from "./supertoe.js" */
import { element, make } from "./dom.js";

/** Squares of fewer pixels are hard to hit with a finger. */
const SMALL = 32;

/** @type {Record<string, [number, number]>} */
const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

/** @typedef {Cell & {element: HTMLElement, column: number, row: number}} Square */

/** The name of the board directly around a square. @param {string} name */
const boardOf = (name) => name.slice(0, name.lastIndexOf(".") + 1);

/** Shows a picture. The shapes that it shares with the last one stay, so that the browser repaints little.
 * @param {string} svg */
function paint(svg) {
  const [shown] = element("picture").children;
  const [next] = make("template", { innerHTML: svg }).content.children;
  if (shown?.getAttribute("viewBox") !== next.getAttribute("viewBox")) return element("picture").replaceChildren(next);

  const shapes = [...next.children];
  const wanted = new Set(shapes.map((shape) => shape.outerHTML));
  for (const shape of [...shown.children]) if (!wanted.has(shape.outerHTML)) shape.remove();
  for (const [index, shape] of shapes.entries()) {
    if (!shape.isEqualNode(shown.children[index])) shown.insertBefore(shape, shown.children[index] ?? null);
  }
  while (shown.children.length > shapes.length) shown.lastElementChild?.remove();
}

export class Board {
  /** Whether a first tap may only show a move. */
  confirmsTaps = () => false;
  #grid = element("squares");
  /** @type {Drawing | undefined} */
  #drawing;
  /** In rows from the top. @type {Square[][]} */
  #squares = [];
  /** The column and the row of the square that the Tab key leads to. */
  #cursor = [0, 0];
  /** The name of the square that a first tap has picked. @type {string | undefined} */
  #tapped;
  /** The name of the square whose move is shown. @type {string | undefined} */
  #previewed;
  #pointerType = "";
  #answers;
  #onChoice;

  /**
   * @param {(square: string) => void} onChoice
   * @param {(square: string) => string[]} answers gives the squares where a move lets the other play.
   */
  constructor(onChoice, answers) {
    this.#onChoice = onChoice;
    this.#answers = answers;
    const grid = this.#grid;
    grid.addEventListener("pointerdown", (event) => (this.#pointerType = event.pointerType));
    // After a click, the arrow keys should step through the game. So it leaves the focus nowhere.
    grid.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    grid.addEventListener("click", (event) => this.#click(this.#squareOf(event.target)));
    grid.addEventListener("pointerover", (event) => event.pointerType === "touch" || this.#hover(this.#squareOf(event.target)));
    grid.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.#preview());
    grid.addEventListener("focusin", (event) => this.#preview(this.#squareOf(event.target)));
    grid.addEventListener("focusout", () => this.#preview());
    grid.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {Drawing} drawing */
  draw(drawing) {
    const hadFocus = this.#grid.contains(document.activeElement);
    const isSameLayout = String([drawing.size, drawing.side]) === String([this.#drawing?.size, this.#drawing?.side]);
    const isSamePosition = JSON.stringify(drawing.rows) === JSON.stringify(this.#drawing?.rows);
    if (drawing.svg !== this.#drawing?.svg) paint(drawing.svg);
    this.#drawing = drawing;
    element("surface").style.setProperty("--ratio", String(drawing.size[0] / drawing.size[1]));
    element("surface").dataset.turn = drawing.turn;

    this.#squares = drawing.rows.map((cells, row) =>
      cells.map((cell, column) => {
        const kept = isSameLayout ? this.#squares[row][column].element : this.#makeElement(cell, drawing);
        if (kept.dataset.square !== cell.name) kept.dataset.square = cell.name;
        if (kept.ariaLabel !== cell.words) kept.ariaLabel = cell.words;
        kept.classList.toggle("legal", cell.isLegal);
        return { ...cell, element: kept, column, row };
      }),
    );
    if (!isSameLayout) {
      const rowOf = (/** @type {Square[]} */ squares) => make("div", { role: "row" }, ...squares.map((it) => it.element));
      this.#grid.replaceChildren(...this.#squares.map(rowOf));
      this.#cursor = [this.#squares[0].length >> 1, this.#squares.length >> 1];
    }
    if (!isSamePosition) {
      this.#tapped = this.#previewed = undefined;
      this.#moveCursor(this.#nearestLegal(), hadFocus);
    }
    const shown = this.#tapped ?? this.#previewed;
    this.#preview(this.#squares.flat().find(({ name }) => name === shown));
  }

  /** @param {Cell} cell @param {Drawing} drawing */
  #makeElement({ corner }, { side }) {
    const made = make("div", { role: "gridcell", tabIndex: -1 });
    this.#place(made, corner, side);
    return made;
  }

  /** Lays an element over a square part of the picture.
   * @param {HTMLElement} placed @param {number[]} corner @param {number} side */
  #place(placed, [left, top], side) {
    const [width, height] = this.#drawing?.size ?? [1, 1];
    const shares = { left: left / width, top: top / height, width: side / width, height: side / height };
    for (const [name, share] of Object.entries(shares)) placed.style.setProperty(name, `${100 * share}%`);
  }

  /** @param {EventTarget | null} target */
  #squareOf(target) {
    return this.#squares.flat().find((square) => square.element === target);
  }

  /** Where the cursor starts a turn: it stays unless moves pick the next board. */
  #nearestLegal() {
    const [x, y] = this.#cursor;
    const distance = (/** @type {Square} */ { column, row }) => Math.hypot(column - x, row - y);
    const legal = this.#squares.flat().filter(({ isLegal }) => isLegal && this.#drawing?.sends);
    return legal.sort((left, right) => distance(left) - distance(right))[0] ?? this.#squares[y][x];
  }

  /** @param {Square} square @param {boolean} takesFocus */
  #moveCursor(square, takesFocus) {
    this.#grid.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    this.#cursor = [square.column, square.row];
    square.element.tabIndex = 0;
    if (takesFocus) square.element.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const square = this.#squareOf(event.target);
    if (!square || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = ARROWS[event.key];
    if (step) {
      const within = (/** @type {number} */ index, /** @type {unknown[]} */ all) => Math.max(0, Math.min(index, all.length - 1));
      const row = this.#squares[within(square.row + step[1], this.#squares)];
      this.#moveCursor(row[within(square.column + step[0], row)], true);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#onChoice(square.name);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** Over a square that takes no move, the line under the board goes on saying how the game stands.
   * @param {Square} [square] */
  #hover(square) {
    this.#preview(square?.isLegal || this.#drawing?.better.includes(square?.name ?? "") ? square : undefined);
  }

  /** A finger can't hover, so its first tap may stand for that. @param {Square} [square] */
  #click(square) {
    if (!square) return;
    const isRisky = this.#drawing?.sends || square.element.offsetWidth < SMALL;
    if (this.#pointerType === "touch" && isRisky && square.isLegal && this.confirmsTaps() && this.#tapped !== square.name) {
      this.#tapped = square.name;
      this.#preview(square);
    } else {
      this.#onChoice(square.name);
    }
  }

  /** Shows what a move on a square would do, or with none how the game stands. @param {Square} [square] */
  #preview(square) {
    this.#previewed = square?.name;
    const answers = new Set(square?.isLegal ? this.#answers(square.name) : []);
    const squares = this.#squares.flat();
    for (const each of squares) {
      each.element.classList.toggle("previewed", each === square);
      each.element.classList.toggle("answer", answers.has(each.name));
    }
    const boards = new Set([...answers].map(boardOf));
    const destination = squares.filter(({ name }) => boards.size === 1 && boards.has(boardOf(name)));
    element("destination").hidden = destination.length === 0;
    if (destination.length > 0) this.#place(element("destination"), destination[0].corner, 3 * (this.#drawing?.side ?? 0));

    const words = square && `${square.words}.${square.name === this.#tapped ? " Tap again to play." : ""}`;
    element("outlook").textContent = words ?? this.#drawing?.title ?? "";
  }
}
