// A board with its coordinates, a mark on each square, and highlights. Squares count row by row from 0.
import { addShape } from "./dom.js";

/**
 * @typedef {object} Labels
 * @property {string[]} rows On the left.
 * @property {string[]} ranks On the right, if squares are named as in chess.
 * @property {string[]} columns
 */

/** The marks, in the order of their numbers. */
const MARKS = ["open", "closed", "guessed closed", "queen", "guessed queen", "given queen"];

/** Letters are set so many times as large and scaled down, since browsers have a least size of font. */
const LETTERS = 100;

export class Board {
  /**
   * @param {Element} svg It has the ground already.
   * @param {Labels} labels
   */
  constructor(svg, labels) {
    this.width = labels.columns.length;
    this.height = labels.rows.length;
    this.marks = new Uint8Array(this.width * this.height);
    /** @type {Map<number, SVGElement>} */
    this.drawn = new Map();
    this.highlights = addShape(svg, "g", {});
    this.pieces = addShape(svg, "g", {});
    this.label(svg, labels);
  }

  /**
   * @param {Element} svg
   * @param {Labels} labels
   */
  label(svg, { rows, ranks, columns }) {
    const side = Math.max(this.width, this.height, 4);
    const [size, every] = [0.1 + side / 40, Math.ceil(side / 20)];
    const room = (/** @type {string[]} */ names) => size * (0.6 + 0.55 * Math.max(0, ...names.map((name) => name.length)));
    const box = [-room(rows), -0.1, room(rows) + this.width + room(ranks), this.height + 0.1 + 1.6 * size];
    svg.setAttribute("viewBox", box.join(" "));
    const group = addShape(svg, "g", { class: "labels", transform: `scale(${1 / LETTERS})`, "font-size": size * LETTERS });
    /** @type {(names: string[], anchor: string, at: (middle: number) => number[]) => void} */
    const write = (names, anchor, at) =>
      names.forEach((name, line) => {
        const [x, y] = at(line + 0.5).map((units) => units * LETTERS);
        if (line % every === 0) addShape(group, "text", { x, y, "text-anchor": anchor }, name);
      });
    write(rows, "end", (middle) => [-0.4 * size, middle]);
    write(ranks, "start", (middle) => [this.width + 0.4 * size, middle]);
    write(columns, "middle", (middle) => [middle, this.height + 0.85 * size]);
  }

  /**
   * @param {number} square
   * @returns {[number, number]} Its top left corner.
   */
  corner(square) {
    return [square % this.width, Math.floor(square / this.width)];
  }

  /** @param {number} square */
  hasQueen(square) {
    return MARKS[this.marks[square]].endsWith("queen");
  }

  /**
   * @param {number} square
   * @param {number} mark
   */
  set(square, mark) {
    if (this.marks[square] === mark) return;
    this.marks[square] = mark;
    this.drawn.get(square)?.remove();
    const name = MARKS[mark];
    if (name === "open") return;
    const transform = `translate(${this.corner(square).join(" ")})`;
    const piece = addShape(this.pieces, "g", { transform, class: name, "data-square": square });
    if (this.hasQueen(square)) addShape(piece, "use", { href: name.startsWith("given") ? "#given" : "#found" });
    else addShape(piece, "path", { d: "M.36 .36L.64 .64M.64 .36L.36 .64" });
    if (name.startsWith("guessed")) {
      addShape(piece, "circle", { cx: 0.8, cy: 0.8, r: 0.16, class: "badge" });
      addShape(piece, "text", { x: 80, y: 81, transform: `scale(${1 / LETTERS})` }, "?");
    }
    this.drawn.set(square, piece);
  }

  clearHighlights() {
    this.highlights.replaceChildren();
  }

  /**
   * @param {number} square
   * @param {string} className
   */
  ring(square, className) {
    const [x, y] = this.corner(square);
    const box = { x: x + 0.04, y: y + 0.04, width: 0.92, height: 0.92, rx: 0.1 };
    // A light edge keeps the ring apart from a square of any colour.
    addShape(this.highlights, "rect", { ...box, class: "halo" });
    addShape(this.highlights, "rect", { ...box, class: `ring ${className}` });
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  connect(from, to) {
    const [[x1, y1], [x2, y2]] = [from, to].map((square) => this.corner(square).map((edge) => edge + 0.5));
    addShape(this.highlights, "line", { x1, y1, x2, y2, class: "attack" });
  }
}
