// A position as logic sees it: the queens, and the squares that are still open. None is ever changed.

/** @typedef {import("./game.js").Limit} Limit */

export class Position {
  /**
   * @param {{houses: Limit[], limitsOf: Limit[][]}} rules
   * @param {Set<number>} queens
   * @param {Set<number>} open
   */
  constructor(rules, queens, open) {
    this.rules = rules;
    this.queens = queens;
    this.open = open;
  }

  /**
   * What is on the screen, where a dot closes a square as a cross does.
   * @param {import("./game.js").Game} game
   */
  static of(game) {
    const { n, limits } = game.puzzle;
    const limitsOf = Array.from({ length: n * n }, () => /** @type {Limit[]} */ ([]));
    for (const limit of limits) limit.squares.forEach((square) => limitsOf[square].push(limit));
    return new Position({ houses: limits.filter((limit) => limit.noun), limitsOf }, new Set(game.queens), new Set(game.openSquares()));
  }

  /** @param {Limit} house */
  needs({ most, squares }) {
    return most - squares.filter((square) => this.queens.has(square)).length;
  }

  /** @param {number[]} squares */
  openOf(squares) {
    return squares.filter((square) => this.open.has(square));
  }

  /** @param {number[]} squares */
  without(squares) {
    const open = new Set(this.open);
    squares.forEach((square) => open.delete(square));
    return new Position(this.rules, this.queens, open);
  }

  /** @param {number} queen */
  withQueen(queen) {
    const placed = new Position(this.rules, new Set(this.queens).add(queen), this.open);
    const full = this.rules.limitsOf[queen].filter((limit) => placed.needs(limit) === 0);
    return placed.without([queen, ...full.flatMap((limit) => limit.squares)]);
  }

  /** @param {Limit} house */
  isTight(house) {
    return this.needs(house) > 0 && this.openOf(house.squares).length === this.needs(house);
  }

  /** @param {Limit} house */
  isStarved(house) {
    return !this.hasRoom(this.openOf(house.squares), this.needs(house));
  }

  /** The first house that has no room for its queens. */
  starved() {
    return this.rules.houses.find((house) => this.isStarved(house));
  }

  /**
   * The open ones among some squares on which a queen would starve a house.
   * @param {Limit} house
   * @param {number[]} squares
   */
  starving(house, squares) {
    return this.openOf(squares).filter((square) => this.withQueen(square).isStarved(house));
  }

  /**
   * @param {number[]} squares
   * @param {number} queens
   * @returns {boolean} Whether so many fit on them without touching.
   */
  hasRoom(squares, queens) {
    if (queens <= 1 || squares.length < queens) return squares.length >= queens;
    /** @type {(one: number, other: number) => boolean} */
    const touch = (one, other) => one === other || this.rules.limitsOf[one].some((limit) => !limit.noun && limit.squares.includes(other));
    // If no queen touched the first square, one could move there.
    const tried = squares.filter((square) => touch(squares[0], square));
    return tried.some((queen) => this.hasRoom(squares.filter((square) => !touch(queen, square)), queens - 1));
  }
}
