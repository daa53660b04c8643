// A player's marks on one puzzle, with their history, which the browser keeps.

/**
 * @typedef {object} Limit So many queens at most. A row, a column or a region is a house, and needs them all.
 * @property {number} most
 * @property {number[]} squares
 * @property {string} noun Empty unless it is a house.
 * @property {string} name
 */

/** @typedef {{limit: Limit, queens: number[]}} Clash */

/** @typedef {{house: number, closed: number[]}} Link Without squares to close, the house gets its queens. */

/**
 * @typedef {{marks: number[]} & (
 *   {reason: "starves", house: number} | {reason: "confined", inner: number[], outer: number[]} |
 *   {reason: "refuted", chain: Link[]} | {reason: "placed"} | {reason: "closed"}
 * )} Step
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
 * @property {[number, string][]} regions Where their names stand.
 * @property {Limit[]} limits The houses first.
 * @property {number[]} always Squares that have a queen in every solution,
 * @property {number[]} never and in none.
 * @property {Step[]} steps Those above level 1, from the start to the end.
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
    this.history = [EMPTY.repeat(puzzle.n ** 2)];
    /** @type {string | null} What the browser had when this tab last read or wrote it. */
    this.kept = null;
    /** Whether the browser has refused to keep the last move. */
    this.isUnsaved = false;
    this.catchUp();
  }

  /** @returns {boolean} Whether the browser had a history that is new to this tab, which it has now taken. */
  catchUp() {
    try {
      const kept = localStorage.getItem(`nq-sat ${this.puzzle.key}`);
      if (kept === null || kept === this.kept) return false;
      const [history, position] = [JSON.parse(kept), new RegExp(`^[.xQ]{${this.puzzle.n ** 2}}$`)];
      if (history.length === 0 || !history.every((/** @type {string} */ each) => position.test(each))) return false;
      [this.history, this.kept] = [history, kept];
      return true;
    } catch {
      return false;
    }
  }

  /** A browser that is short of room may still take the position without its history. */
  store() {
    this.isUnsaved = !this.keep(KEPT_MOVES) && !this.keep(1);
  }

  /** @param {number} positions */
  keep(positions) {
    try {
      const kept = JSON.stringify(this.history.slice(-positions));
      localStorage.setItem(`nq-sat ${this.puzzle.key}`, kept);
      this.kept = kept;
      return true;
    } catch {
      return false;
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

  /**
   * Whether all that the last move did was to put a cross on this empty square.
   * @param {number} square
   */
  hasJustCrossed(square) {
    return this.marks[square] === CROSS && this.history.at(-2) === this.marks.slice(0, square) + EMPTY + this.marks.slice(square + 1);
  }

  undo() {
    if (this.history.length === 1) return;
    this.history.pop();
    this.store();
  }

  /** Those with no mark, and no dot. */
  openSquares() {
    const { closed } = this.survey();
    return this.squaresWith(EMPTY).filter((square) => !this.fixed.has(square) && !closed.has(square));
  }

  /** The rules that queens break, and the free squares on which one more queen would break one. */
  survey() {
    const queens = new Set(this.queens);
    /** @type {Map<string, Clash>} Queens that break two rules are named once. */
    const clashes = new Map();
    /** @type {Set<number>} */
    const closed = new Set();
    for (const limit of this.puzzle.limits) {
      const here = limit.squares.filter((square) => queens.has(square)).sort((a, b) => a - b);
      if (here.length > limit.most && !clashes.has(here.join())) clashes.set(here.join(), { limit, queens: here });
      if (here.length >= limit.most) limit.squares.forEach((square) => queens.has(square) || this.fixed.has(square) || closed.add(square));
    }
    return { clashes: [...clashes.values()], closed, isSolved: clashes.size === 0 && queens.size === this.puzzle.queens };
  }
}
