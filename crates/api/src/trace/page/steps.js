// The steps, as mod.rs writes them.

/**
 * @typedef {object} Step
 * @property {string} kind
 * @property {string} words
 * @property {number} level After the step. A local search has its attacks here.
 * @property {number} literal What it makes true, or 0. Variable v is square v - 1.
 * @property {number[]} clause
 * @property {number[]} involved The other squares that it is about.
 * @property {number[]} changes A square and its new mark, again and again.
 * @property {number[]} moves The square that a queen leaves and its new one, for each that moves.
 * @property {string} family A generation's best new child, as the JSON of a Family, or nothing.
 */

/**
 * @typedef {object} Family
 * @property {string} words
 * @property {{role: string, columns: string[], fitness: number}[]} members The parents, and then the child.
 * @property {[number, number] | null} cut The rows that took the second parent's columns.
 * @property {number[]} mutated
 * @property {number[]} displaced The other rows in which the child lacks the column of its parent.
 */

/**
 * @typedef {object} Tables
 * @property {boolean} learns
 * @property {boolean} local Whether it is a local search.
 * @property {string | null} key How to read a clause.
 * @property {string} summary
 * @property {string[]} rows
 * @property {[number, string][]} regions
 * @property {string[]} columns
 * @property {string[]} squares
 * @property {number[]} variables That of each square, or 0.
 * @property {string[]} texts
 * @property {number[][]} lists
 */

/** @typedef {[number, number, number, number, number, number, number[], number, number]} Packed */

/** So many steps lie between two boards that are kept whole. */
const STRIDE = 1024;

export class Steps {
  /** @param {unknown} data */
  constructor(data) {
    const [packed, tables] = /** @type {[Packed[], Tables]} */ (data);
    const { texts, lists } = tables;
    this.tables = tables;
    this.squareOf = new Map(tables.variables.map((variable, square) => [variable, square]));
    /** @type {Step[]} */
    this.all = packed.map(([kind, words, level, literal, clause, involved, changes, moves, family]) => {
      return { kind: texts[kind], words: texts[words], level, literal, clause: lists[clause], involved: lists[involved], changes, moves: lists[moves], family: texts[family] };
    });
    this.last = this.all.length - 1;
    /** @type {Uint8Array[]} The marks before every STRIDE-th step. */
    this.boards = [new Uint8Array(tables.squares.length)];
    for (let end = STRIDE; end <= this.last; end += STRIDE) this.boards.push(this.marksAfter(end - 1));
  }

  /**
   * @param {number} index
   * @returns {Uint8Array} The mark of each square.
   */
  marksAfter(index) {
    const kept = Math.floor(index / STRIDE);
    const marks = this.boards[kept].slice();
    for (const { changes } of this.all.slice(kept * STRIDE, index + 1)) {
      for (let i = 0; i < changes.length; i += 2) marks[changes[i]] = changes[i + 1];
    }
    return marks;
  }

  /**
   * The nearest step of one of these kinds, after `from` or before it.
   * @param {string[]} kinds
   * @param {number} from
   * @param {1 | -1} direction
   * @returns {number | undefined}
   */
  nearest(kinds, from, direction) {
    for (let index = from + direction; index >= 0 && index <= this.last; index += direction) {
      if (kinds.includes(this.all[index].kind)) return index;
    }
    return undefined;
  }

  /** Of each kind the steps with the most words and with the longest clause. The first and the last are left out. */
  longest() {
    /** @type {Map<string, {step: number, length: number}>} */
    const records = new Map();
    for (let step = 1; step < this.last; step++) {
      const { kind, words, clause, family } = this.all[step];
      for (const [what, length] of Object.entries({ words: words.length + family.length, clause: clause.length, both: words.length + 6 * clause.length })) {
        if (length > (records.get(kind + what)?.length ?? -1)) records.set(kind + what, { step, length });
      }
    }
    return [...new Set([...records.values()].map(({ step }) => step))];
  }

  /**
   * @param {number} literal
   * @returns {number | undefined} Its square, unless it is a helper.
   */
  square(literal) {
    return literal === 0 ? undefined : this.squareOf.get(Math.abs(literal));
  }

  /** @param {number} literal */
  name(literal) {
    const square = this.square(literal);
    return (literal < 0 ? "¬" : "") + (square === undefined ? `#${Math.abs(literal)}` : this.tables.squares[square]);
  }
}

export const CHOICES = ["guess", "place"];
export const FAILURES = ["conflict", "dead end", "restart", "wrong"];
