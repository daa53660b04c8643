// The sentences of the card. They are those of `nq-sat hint`, said of the position on the screen.

/** @typedef {import("./game.js").Limit} Limit */
/** @typedef {import("./position.js").Position} Position */

/** More squares than this are only marked on the board. */
const MOST_NAMED = 4;

/** @param {string} text */
export function capital(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/**
 * @param {string[]} names
 * @param {string} [last] The word before the last.
 */
function listed(names, last = "and") {
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} ${last} ${names.at(-1)}` : names[0];
}

/** @param {number} count */
function queensCounted(count) {
  return count === 1 ? "1 queen" : `${count} queens`;
}

export class Words {
  /** @param {import("./game.js").Puzzle} puzzle */
  constructor({ n, limits }) {
    this.n = n;
    this.hasOneStar = limits[0].most === 1;
    this.hasRegions = limits.some(({ noun }) => noun === "region");
  }

  /**
   * @param {number[]} squares
   * @param {string} [last]
   */
  squares(squares, last) {
    return listed(squares.map((square) => `(${Math.floor(square / this.n) + 1},${(square % this.n) + 1})`), last);
  }

  /** @param {number[]} squares */
  anyOf(squares) {
    return squares.length > MOST_NAMED ? `any of the ${squares.length} squares marked to close` : this.squares(squares, "or");
  }

  /** @param {Limit[]} houses Of one kind. */
  houses(...houses) {
    const names = houses.map(({ name }) => name).sort((a, b) => a.length - b.length || Number(a > b) - Number(a < b));
    return `${houses[0].noun}${houses.length > 1 ? "s" : ""} ${listed(names)}`;
  }

  /**
   * @param {Position} position
   * @param {Limit} house
   */
  tooLittle(position, house) {
    const needs = position.needs(house);
    if (this.hasOneStar) return "no square";
    return needs === 1 ? "no square for its last queen" : `too little room for the ${needs} queens that it needs`;
  }

  /**
   * @param {Position} position
   * @param {Limit} house
   * @param {number[]} [placed] The squares that get a queen, if that is not all of them.
   */
  tight(position, house, placed) {
    const [needs, open] = [position.needs(house), this.squares(position.openOf(house.squares))];
    const more = needs < house.most ? "more " : "";
    const wanted = this.hasOneStar ? "" : `needs ${needs === 1 ? `one ${more}queen` : `${needs} ${more}queens`} and `;
    const where = placed ? `on ${this.squares(placed)}` : needs === 1 ? "there" : "on each";
    return `${this.houses(house)} ${wanted}has only ${open} left, so a queen goes ${where}.`;
  }

  /**
   * The same, as a link of a chain. There one of the queens may complete a house that has the square of another.
   * @param {Position} before
   * @param {Position} after
   * @param {Limit} house
   */
  filled(before, after, house) {
    const open = before.openOf(house.squares);
    const lost = open.find((square) => !after.queens.has(square));
    const full = lost === undefined ? undefined : after.rules.limitsOf[lost].find((limit) => limit.noun && after.needs(limit) === 0);
    if (lost === undefined || !full) return [`Then ${this.tight(before, house)}`];
    const placed = open.filter((square) => after.queens.has(square));
    return [`Then ${this.tight(before, house, placed)}`, `That completes ${this.houses(full)}, which closes ${this.squares([lost])}.`];
  }

  /**
   * @param {Position} position
   * @param {Limit} house
   * @param {number[]} closed
   */
  starves(position, house, closed) {
    const [open, name, little] = [position.openOf(house.squares), this.houses(house), this.tooLittle(position, house)];
    if (open.length > MOST_NAMED) return `A queen on ${this.anyOf(closed)} would leave ${name} ${little}.`;
    return `${capital(name)} has only ${this.squares(open)} left. A queen on ${this.anyOf(closed)} would leave it ${little}.`;
  }

  /**
   * The same, as a link of a chain.
   * @param {Position} position
   * @param {Limit} house
   * @param {number[]} closed
   */
  downTo(position, house, closed) {
    const open = position.openOf(house.squares);
    const left = open.length > MOST_NAMED ? `${open.length} squares` : this.squares(open);
    return `${this.houses(house)} is down to ${left}. That closes ${this.squares(closed)}, where a queen would leave it ${this.tooLittle(position, house)}.`;
  }

  /**
   * @param {Position} position
   * @param {Limit[]} inner
   * @param {Limit[]} outer
   */
  confined(position, inner, outer) {
    const [needs, those] = [inner.reduce((sum, house) => sum + position.needs(house), 0), this.houses(...outer)];
    let their = inner.length === 1 ? "Its queen" : "Their queens";
    if (!this.hasOneStar) their = `The ${queensCounted(needs)} that ${inner.length === 1 ? "it needs" : "they need"}`;
    return `${capital(this.houses(...inner))} can only use squares of ${those}. ${their} will fill ${those}, so the other squares there close.`;
  }

  /** @param {import("./game.js").Clash} clash */
  clash({ limit, queens }) {
    const who = `The queens on ${this.squares(queens)}`;
    if (limit.noun) return `${who} are in ${this.houses(limit)}, which takes only ${queensCounted(limit.most)}.`;
    return this.hasRegions ? `${who} touch.` : `${who} share a diagonal.`;
  }
}
