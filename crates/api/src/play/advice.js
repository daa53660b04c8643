// Picks a hint. The page has no solver, but the facts of the steps along one path to the solution. A player may
// know more than a step did, so its conclusion holds, and its reason is worked out again for what is on the screen.
import { CROSS, QUEEN } from "./game.js";
import { Position } from "./position.js";
import { Words, capital } from "./words.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Limit} Limit */
/** @typedef {import("./game.js").Link} Link */

/**
 * @typedef {object} Hint
 * @property {number} level
 * @property {string[]} sentences
 * @property {Limit[]} houses Those that it names.
 * @property {number[]} queens What to mark: these, or else
 * @property {number[]} closed
 * @property {number[]} cause
 * @property {number[]} wouldStand
 * @property {number[]} wouldClose
 */

/**
 * @typedef {object} Advice
 * @property {string} kind
 * @property {string[]} sentences
 * @property {number} [wrong] The square of a mark to take back.
 * @property {Hint} [hint]
 */

const NO_MARKS = { houses: [], queens: [], closed: [], cause: [], wouldStand: [], wouldClose: [] };

/**
 * The first mistake, or a house without a square to spare, or else the first step that is not on the board.
 * @param {Game} game
 * @returns {Advice}
 */
export function advise(game) {
  const words = new Words(game.puzzle);
  const mistake = firstMistake(game, words);
  if (mistake) return mistake;
  const position = Position.of(game);
  const starved = position.starved();
  // With several solutions, marks that are each possible may be impossible together.
  if (starved) {
    const sentence = `Your marks leave ${words.houses(starved)} ${words.tooLittle(position, starved)}. Take some of them back.`;
    return { kind: "A dead end", sentences: [sentence] };
  }
  const hint = tightHint(position, words) ?? storedHint(game.puzzle, position, words);
  if (hint) return { kind: `Hint, level ${hint.level} of 5`, sentences: hint.sentences, hint };
  return { kind: "No hint", sentences: ["This puzzle has several solutions. The page has no more hints for it, and cannot tell whether your queens lead to one."] };
}

/**
 * @param {Game} game
 * @param {Words} words
 * @returns {Advice | undefined}
 */
function firstMistake(game, words) {
  const [never, always] = [new Set(game.puzzle.never), new Set(game.puzzle.always)];
  const isWrong = (/** @type {string} */ marks, /** @type {number} */ square) =>
    (marks[square] === QUEEN && never.has(square)) || (marks[square] === CROSS && always.has(square));
  const mistakes = [...game.marks].flatMap((_, square) => (isWrong(game.marks, square) ? [square] : []));
  const since = (/** @type {number} */ square) => game.history.map((marks) => isWrong(marks, square)).lastIndexOf(false);
  const clashing = game.survey().clashes.flatMap(({ queens }) => queens);
  const wrong = mistakes.sort((a, b) => since(a) - since(b)).at(0) ?? clashing.find((queen) => !game.fixed.has(queen) && !always.has(queen));
  if (wrong === undefined) return undefined;
  const why = !mistakes.includes(wrong) ? "it clashes with another" : never.has(wrong) ? "no solution has a queen there" : "a queen must go there";
  const mark = game.marks[wrong] === QUEEN ? "queen" : "cross";
  return { kind: "A mistake", sentences: [`The ${mark} on ${words.squares([wrong])} is wrong, as ${why}.`], wrong };
}

/**
 * @param {Position} position
 * @param {Words} words
 * @returns {Hint | undefined}
 */
function tightHint(position, words) {
  const tight = position.rules.houses.filter((house) => position.isTight(house));
  const house = tight.sort((a, b) => position.needs(a) - position.needs(b)).at(0);
  if (!house) return undefined;
  return { ...NO_MARKS, level: 1, houses: [house], queens: position.openOf(house.squares), sentences: [capital(words.tight(position, house))] };
}

/**
 * @param {import("./game.js").Puzzle} puzzle
 * @param {Position} position
 * @param {Words} words
 * @returns {Hint | undefined}
 */
function storedHint({ steps, limits }, position, words) {
  const step = steps.find(({ marks }) => position.openOf(marks).length > 0);
  if (!step) return undefined;
  const marks = position.openOf(step.marks);
  switch (step.reason) {
    case "starves":
      return starvesHint(position, limits[step.house], marks, words);
    case "confined":
      return confinedHint(position, step.inner.map((house) => limits[house]), step.outer.map((house) => limits[house]), words);
    case "refuted":
      return refutedHint(position, marks[0], step.chain, words);
    case "placed":
      return { ...NO_MARKS, level: 5, queens: marks, sentences: [`Only a search shows it: a queen must go on ${words.squares(marks)}.`] };
    case "closed":
      return searchedHint(marks, words);
  }
}

/**
 * @param {number[]} closed
 * @param {Words} words
 * @returns {Hint}
 */
function searchedHint(closed, words) {
  return { ...NO_MARKS, level: 5, closed, sentences: [`Only a search shows it: no solution has a queen on ${words.anyOf(closed)}.`] };
}

/**
 * @param {Position} position
 * @param {Limit} house
 * @param {number[]} closed
 * @param {Words} words
 * @returns {Hint}
 */
function starvesHint(position, house, closed, words) {
  const cause = position.openOf(house.squares).filter((square) => !closed.includes(square));
  return { ...NO_MARKS, level: 2, houses: [house], closed, cause, sentences: [words.starves(position, house, closed)] };
}

/**
 * A queen of an inner house stands in an outer one, so the houses that are full drop out evenly.
 * @param {Position} position
 * @param {Limit[]} allInner
 * @param {Limit[]} allOuter
 * @param {Words} words
 * @returns {Hint}
 */
function confinedHint(position, allInner, allOuter, words) {
  const [inner, outer] = [allInner, allOuter].map((houses) => houses.filter((house) => position.needs(house) > 0));
  const [cause, within] = [inner, outer].map((houses) => position.openOf(houses.flatMap(({ squares }) => squares)));
  const closed = within.filter((square) => !cause.includes(square));
  return { ...NO_MARKS, level: 3, houses: [...inner, ...outer], closed, cause, sentences: [words.confined(position, inner, outer)] };
}

/**
 * @param {Position} position
 * @param {number} queen
 * @param {Link[]} stored
 * @param {Words} words
 * @returns {Hint}
 */
function refutedHint(position, queen, stored, words) {
  const supposed = position.withQueen(queen);
  let chain = stored;
  for (const spare of [...stored].reverse()) {
    const shorter = chain.filter((link) => link !== spare);
    if (follow(supposed, shorter, words).starved) chain = shorter;
  }
  const { end, starved, links } = follow(supposed, chain, words);
  if (!starved) return searchedHint([queen], words);
  if (links.length === 0) return starvesHint(position, starved, [queen], words);
  const name = words.squares([queen]);
  const last = `That leaves ${words.houses(starved)} ${words.tooLittle(end, starved)}, so ${name} cannot have a queen.`;
  return {
    level: 4,
    sentences: [`Suppose that ${name} has a queen.`, ...links.flatMap(({ sentences }) => sentences), last],
    houses: [...links.map(({ house }) => house), starved],
    queens: [],
    closed: [queen],
    cause: position.openOf(starved.squares).filter((square) => square !== queen),
    wouldStand: [...end.queens].filter((square) => !supposed.queens.has(square)),
    wouldClose: [...position.open].filter((square) => !end.open.has(square) && !end.queens.has(square)),
  };
}

/**
 * Takes as much of each link as holds, until some house has no room.
 * @param {Position} start
 * @param {Link[]} chain
 * @param {Words} words
 */
function follow(start, chain, words) {
  let [end, starved] = [start, start.starved()];
  /** @type {{house: Limit, sentences: string[]}[]} */
  const links = [];
  for (const link of chain) {
    if (starved) break;
    const house = start.rules.houses[link.house];
    const closed = end.starving(house, link.closed);
    if (closed.length > 0) {
      links.push({ house, sentences: [`Then ${words.downTo(end, house, closed)}`] });
      end = end.without(closed);
    } else if (link.closed.length === 0 && end.isTight(house)) {
      const before = end;
      for (const queen of before.openOf(house.squares)) if (end.open.has(queen)) end = end.withQueen(queen);
      links.push({ house, sentences: words.filled(before, end, house) });
    }
    starved = end.starved();
  }
  return { end, starved, links };
}
