// A board with its coordinates, a mark on each square, and highlights. Squares count row by row from 0.
import { addShape } from "./dom.js";

/**
 * @typedef {object} Labels
 * @property {string[]} rows
 * @property {string[]} columns
 * @property {[number, string][]} regions The square on which each name stands.
 */

/** The marks, in the order of their numbers. */
const MARKS = ["open", "closed", "guessed closed", "queen", "guessed queen", "given queen"];

/** Letters are set so many times as large and scaled down, since browsers have a least size of font. */
const LETTERS = 100;

/** No text is smaller on the screen. */
const LEAST_PIXELS = 11.5;

/**
 * A small sign in the corner of a square.
 * @param {Element} square
 * @param {string} text
 */
export function addBadge(square, text) {
  const badge = addShape(square, "g", { class: "badge", transform: "translate(.78 .78)" });
  addShape(badge, "circle", {});
  addShape(badge, "text", { transform: `scale(${1 / LETTERS})` }, text);
}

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
    this.labels = labels;
    this.svg = svg;
    this.lettering = addShape(svg, "g", { transform: `scale(${1 / LETTERS})` });
    /** @type {Set<number>} The squares whose regions' names stand out. */
    this.stressed = new Set();
    // A shape that does not follow the labels, which follow the size.
    const [, , across, down] = this.box(this.usualSize());
    svg.setAttribute("style", `aspect-ratio: ${across} / ${down}`);
    this.observer = new ResizeObserver(() => this.label());
    this.observer.observe(svg);
  }

  /** That of the coordinates, in squares. */
  usualSize() {
    return 0.1 + Math.max(this.width, this.height, 4) / 40;
  }

  /** @param {number} size That of the coordinates. */
  box(size) {
    const left = size * (0.6 + 0.6 * Math.max(...this.labels.rows.map((name) => name.length)));
    return [-left, -0.6 * size, left + this.width + 0.6 * size, this.height + 2.2 * size];
  }

  /** Writes the coordinates and the names of regions, large enough for the room that the board has. */
  label() {
    const { svg, labels } = this;
    let least = 0;
    // Larger labels leave the squares a little less.
    for (let round = 0; round < 4; round++) {
      const [, , across, down] = this.box(Math.max(least, this.usualSize()));
      least = LEAST_PIXELS * Math.max(across / (svg.clientWidth || Infinity), down / (svg.clientHeight || Infinity));
    }
    const size = Math.max(least, this.usualSize());
    svg.setAttribute("viewBox", this.box(size).join(" "));
    svg.classList.toggle("tiny", least > 0.6);
    /** @type {SVGElement} */ (svg).style.setProperty("--least", `${least}px`);

    this.lettering.replaceChildren();
    const coordinates = addShape(this.lettering, "g", { class: "labels", "font-size": size * LETTERS });
    const every = Math.ceil(size * 0.7 * Math.max(2, labels.columns[this.width - 1].length));
    /** @type {(names: string[], anchor: string, at: (middle: number) => number[]) => void} */
    const write = (names, anchor, at) =>
      names.forEach((name, line) => {
        const [x, y] = at(line + 0.5).map((units) => units * LETTERS);
        if (line % every === 0) addShape(coordinates, "text", { x, y, "text-anchor": anchor }, name);
      });
    write(labels.rows, "end", (middle) => [-0.5 * size, middle]);
    write(labels.columns, "middle", (middle) => [middle, this.height + 0.85 * size]);

    // On a corner and above all else, a name hides little, and nothing hides it.
    const tag = Math.max(least, 0.22) * LETTERS;
    for (const [square, name] of labels.regions) {
      const [x, y] = this.corner(square).map((edge) => (edge + 0.12) * LETTERS);
      const group = addShape(this.lettering, "g", { class: this.stressed.has(square) ? "region stressed" : "region", "font-size": tag });
      const width = tag * (0.5 + 0.7 * name.length);
      addShape(group, "rect", { x: x - width / 2, y: y - 0.6 * tag, width, height: 1.2 * tag, rx: tag / 4 });
      addShape(group, "text", { x, y }, name);
    }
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
    if (name.startsWith("guessed")) addBadge(piece, "?");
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
