// A player's marks on one puzzle, with their history, which the browser keeps.

/**
 * @typedef {object} Step
 * @property {number} level
 * @property {number[]} queens
 * @property {number[]} closed
 * @property {string[]} sentences
 * @property {number[]} result
 * @property {number[]} cause
 * @property {number[]} wouldStand
 * @property {number[]} wouldClose
 */

/**
 * @typedef {object} Puzzle
 * @property {number} n
 * @property {string} key
 * @property {string} caption
 * @property {string} rules
 * @property {number} queens How many a solution has.
 * @property {number[]} givens
 * @property {number[]} blocked
 * @property {{most: number, squares: number[]}[]} limits
 * @property {Step[]} steps From the start to the end.
 */

export const [EMPTY, CROSS, QUEEN] = [".", "x", "Q"];

/** So many moves can be undone after a reload. */
const KEPT_MOVES = 200;

export class Game {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.fixed = new Set([...puzzle.givens, ...puzzle.blocked]);
    /** Each position so far, as one mark for each square. */
    this.history = this.stored() ?? [EMPTY.repeat(puzzle.n ** 2)];
  }

  /** @returns {string[] | undefined} */
  stored() {
    try {
      const history = JSON.parse(localStorage.getItem(`nq-sat ${this.puzzle.key}`) ?? "[]");
      const position = new RegExp(`^[.xQ]{${this.puzzle.n ** 2}}$`);
      return history.length > 0 && history.every((/** @type {string} */ each) => position.test(each)) ? history : undefined;
    } catch {
      return undefined;
    }
  }

  store() {
    try {
      localStorage.setItem(`nq-sat ${this.puzzle.key}`, JSON.stringify(this.history.slice(-KEPT_MOVES)));
    } catch {
      // A browser that keeps nothing can still play.
    }
  }

  get marks() {
    return this.history[this.history.length - 1];
  }

  /** @param {string} mark */
  squaresWith(mark) {
    return [...this.marks].flatMap((each, square) => (each === mark ? [square] : []));
  }

  get queens() {
    return [...this.puzzle.givens, ...this.squaresWith(QUEEN)];
  }

  /**
   * @param {[number, string][]} changes Squares with their new marks.
   * @param {boolean} [joinsLast] Whether one undo takes it back together with the move before.
   * @returns {boolean} Whether anything changed.
   */
  move(changes, joinsLast = false) {
    const marks = [...this.marks];
    for (const [square, mark] of changes) if (!this.fixed.has(square)) marks[square] = mark;
    if (marks.join("") === this.marks) return false;
    this.history.splice(this.history.length - Number(joinsLast), 1, marks.join(""));
    this.store();
    return true;
  }

  undo() {
    if (this.history.length > 1) this.history.pop();
    this.store();
  }

  /** The queens that break a rule, and the free squares on which one more would. */
  survey() {
    const [queens, clashing, closed] = [new Set(this.queens), new Set(), new Set()];
    for (const { most, squares } of this.puzzle.limits) {
      const here = squares.filter((square) => queens.has(square));
      if (here.length > most) here.forEach((queen) => clashing.add(queen));
      if (here.length >= most) squares.forEach((square) => queens.has(square) || this.fixed.has(square) || closed.add(square));
    }
    const isSolved = clashing.size === 0 && queens.size === this.puzzle.queens;
    return { clashing: /** @type {number[]} */ ([...clashing]), closed: /** @type {Set<number>} */ (closed), isSolved };
  }
}
