// Holds the sentences of a hint against a board. It shares nothing with the page: it knows only the rules.
import assert from "node:assert/strict";

const SQUARES = String.raw`\(\d+,\d+\)(?:(?:, | and | or )\(\d+,\d+\))*`;
const ANY = String.raw`${SQUARES}|any of the \d+ squares marked to close`;
const HOUSES = String.raw`(?:row|column|region)s? \w+(?:(?:, | and )\w+)*?`;
const LITTLE = String.raw`no square|no square for its last queen|too little room for the \d+ queens that it needs`;

const same = (one, other, what) => assert.deepEqual([...one].sort((a, b) => a - b), [...other].sort((a, b) => a - b), what);

export class Referee {
  /** `regionOf` has the name of each square's region, if there are any. */
  constructor({ n, stars, regionOf, queens, shut }) {
    Object.assign(this, { n, stars, regionOf, queens, shut });
    this.all = Array.from({ length: n * n }, (_, square) => square);
  }

  housesOf(square) {
    const lines = [`row ${Math.floor(square / this.n) + 1}`, `column ${(square % this.n) + 1}`];
    return this.regionOf ? [...lines, `region ${this.regionOf[square]}`] : lines;
  }

  needs(house) {
    return this.stars - this.queens.filter((queen) => this.housesOf(queen).includes(house)).length;
  }

  isOpen(square) {
    const sees = (queen) => {
      const [down, across] = [Math.floor(queen / this.n) - Math.floor(square / this.n), (queen % this.n) - (square % this.n)].map(Math.abs);
      return this.regionOf ? Math.max(down, across) <= 1 : down === across;
    };
    return !this.shut.includes(square) && !this.queens.some(sees) && this.housesOf(square).every((house) => this.needs(house) > 0);
  }

  open(house) {
    return this.all.filter((square) => this.housesOf(square).includes(house) && this.isOpen(square));
  }

  after(queens, shut = []) {
    return new Referee({ ...this, queens: [...this.queens, ...queens], shut: [...this.shut, ...shut] });
  }

  /** Whether a house could get its queens, by its own open squares and by touch alone. */
  fits(house) {
    const apart = (a, b) => Math.max(Math.abs(Math.floor(a / this.n) - Math.floor(b / this.n)), Math.abs((a % this.n) - (b % this.n))) > 1;
    const choose = (squares, count) => count <= 0 || squares.some((first, i) => choose(squares.slice(i + 1).filter((it) => apart(first, it)), count - 1));
    return choose(this.open(house), this.needs(house));
  }

  squares(text, marked) {
    const count = text.match(/any of the (\d+)/)?.[1];
    if (count) assert.equal(marked.length, Number(count));
    const squares = count ? marked : [...text.matchAll(/\((\d+),(\d+)\)/g)].map(([, row, col]) => (row - 1) * this.n + (col - 1));
    squares.forEach((square) => assert.ok(this.isOpen(square), `square ${square} is not open`));
    return squares;
  }

  houses(text) {
    const [, noun, names] = text.match(/^(row|column|region)s? (.*)/);
    const houses = names.split(/, | and /).map((name) => `${noun} ${name}`);
    houses.forEach((house) => assert.ok(this.needs(house) > 0, `${house} is full`));
    return houses;
  }

  assertStarved(house, little) {
    assert.ok(!this.fits(house), `${house} has room`);
    const needs = little.match(/\d+/)?.[0];
    if (!needs) same(this.open(house), []);
  }

  assertStarving(house, squares, little) {
    assert.equal(this.needs(house), Number(little.match(/\d+/)?.[0] ?? 1));
    squares.forEach((square) => this.after([square]).assertStarved(house, little));
  }

  /**
   * Checks each sentence, and gives the squares that they conclude about, the reason's, and the queens that would follow.
   * `marked` is what has a solid ring.
   */
  judge(sentences, marked) {
    let [board, found] = [this, { result: [], cause: [], follow: [] }];
    /** Squares of a tight house that got no queen. */
    let unexplained = [];
    const forms = [
      [`Suppose that (${SQUARES}) has a queen`, (square) => (board = board.after(board.squares(square)))],
      [`(Then )?(${HOUSES}) (?:needs (one|\\d+) (?:more )?queens? and )?has only (${SQUARES}) left, so a queen goes (?:there|on each|on (${SQUARES}))`, (then, name, needs, left, some) => {
        const [[house], squares] = [board.houses(name), board.squares(left)];
        same(squares, board.open(house));
        assert.deepEqual([board.needs(house), Number(needs ?? 1) || 1], [squares.length, squares.length]);
        const placed = some ? board.squares(some) : squares;
        found[then ? "follow" : "result"].push(...placed);
        for (const queen of placed) {
          assert.ok(squares.includes(queen) && board.isOpen(queen), `square ${queen} cannot have a queen beside the others`);
          board = board.after([queen]);
        }
        unexplained = squares.filter((square) => !placed.includes(square));
      }],
      [`That completes (${HOUSES}), which closes (${SQUARES})`, (house, lost) => {
        const [square] = this.squares(lost);
        assert.ok(unexplained.includes(square) && board.housesOf(square).includes(house) && board.needs(house) === 0);
        unexplained = [];
      }],
      [`Then (${HOUSES}) is down to (${SQUARES}|\\d+ squares)\\. That closes (${SQUARES}), where a queen would leave it (${LITTLE})`, (name, left, closed, little) => {
        const [house] = board.houses(name);
        if (left.endsWith("squares")) assert.equal(board.open(house).length, Number.parseInt(left));
        else same(board.squares(left), board.open(house));
        board.assertStarving(house, board.squares(closed), little);
        board = board.after([], board.squares(closed));
      }],
      [`That leaves (${HOUSES}) (${LITTLE}), so (${SQUARES}) cannot have a queen`, (name, little, square) => {
        const [house] = board.houses(name);
        board.assertStarved(house, little);
        found = { ...found, result: this.squares(square), cause: this.open(house) };
      }],
      [`(${HOUSES}) has only (${SQUARES}) left\\. A queen on (${ANY}) would leave it (${LITTLE})`, (name, left, closed, little) => {
        const [house] = board.houses(name);
        same(board.squares(left), board.open(house));
        found = { ...found, result: board.squares(closed, marked), cause: board.open(house) };
        board.assertStarving(house, found.result, little);
      }],
      [`A queen on (${ANY}) would leave (${HOUSES}) (${LITTLE})`, (closed, name, little) => {
        const [house] = board.houses(name);
        found = { ...found, result: board.squares(closed, marked), cause: board.open(house) };
        board.assertStarving(house, found.result, little);
      }],
      [`(${HOUSES}) can only use squares of (${HOUSES})\\. (?:Its queen|Their queens|The (\\d+) queens? that (?:it needs|they need)) will fill \\2, so the other squares there close`, (these, those, count) => {
        const [inner, outer] = [board.houses(these), board.houses(those)];
        const [cause, within] = [inner, outer].map((houses) => houses.flatMap((house) => board.open(house)));
        const [needed, taken] = [inner, outer].map((houses) => houses.reduce((sum, house) => sum + board.needs(house), 0));
        assert.deepEqual([taken, Number(count ?? needed)], [needed, needed]);
        assert.ok(cause.every((square) => within.includes(square)));
        found = { ...found, cause, result: within.filter((square) => !cause.includes(square)) };
      }],
      [`Only a search shows it: (?:a queen must go|no solution has a queen) on (${ANY})`, (squares) => (found.result = board.squares(squares, marked))],
    ];
    for (const sentence of sentences) {
      const text = sentence.replace(/^(Row|Column|Region)/, (word) => word.toLowerCase());
      const [match, check] = forms.map(([form, check]) => [text.match(new RegExp(`^${form}\\.$`)), check]).find(([match]) => match) ?? [];
      assert.ok(match, `no rule for: ${sentence}`);
      check(...match.slice(1));
    }
    assert.deepEqual(unexplained, [], "it does not say why these close");
    assert.ok(found.result.length > 0, "it concludes nothing");
    same(found.result, marked, "the solid rings");
    return { ...found, cause: found.cause.filter((square) => !found.result.includes(square)) };
  }
}
