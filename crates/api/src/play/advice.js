// Picks a hint from the steps that the page came with.
import { CROSS, QUEEN } from "./game.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Step} Step */

/**
 * @typedef {object} Advice
 * @property {string} kind
 * @property {string[]} sentences
 * @property {number} [wrong] The square of a mark to take back.
 * @property {Step} [step]
 */

/**
 * @param {number} square
 * @param {number} n
 */
export function nameOf(square, n) {
  return `(${Math.floor(square / n) + 1},${(square % n) + 1})`;
}

/**
 * The first mistake, or else the first step that is not on the board. All that it rests on is.
 * @param {Game} game
 * @returns {Advice}
 */
export function advise(game) {
  const { steps, n } = game.puzzle;
  const [never, always] = [new Set(steps.flatMap((step) => step.closed)), new Set(steps.flatMap((step) => step.queens))];
  const { clashing, closed } = game.survey();
  const isWrong = (/** @type {string} */ marks, /** @type {number} */ square) =>
    (marks[square] === QUEEN && never.has(square)) || (marks[square] === CROSS && always.has(square));
  const mistakes = [...game.marks].flatMap((_, square) => (isWrong(game.marks, square) ? [square] : []));
  const since = (/** @type {number} */ square) => game.history.findIndex((marks) => isWrong(marks, square));
  const wrong = mistakes.sort((a, b) => since(a) - since(b)).at(0) ?? clashing.find((queen) => !game.fixed.has(queen) && !always.has(queen));
  if (wrong !== undefined) {
    const why = !mistakes.includes(wrong) ? "it clashes with another" : never.has(wrong) ? "no solution has a queen there" : "a queen must go there";
    const mark = game.marks[wrong] === QUEEN ? "queen" : "cross";
    return { kind: "A mistake", sentences: [`The ${mark} on ${nameOf(wrong, n)} is wrong, as ${why}.`], wrong };
  }
  const isTaken = (/** @type {Step} */ step) =>
    step.queens.every((square) => game.marks[square] === QUEEN) &&
    step.closed.every((square) => game.marks[square] === CROSS || closed.has(square));
  const step = steps.find((each) => !isTaken(each));
  if (step) return { kind: `Hint, level ${step.level} of 5`, sentences: step.sentences, step };
  return { kind: "No hint", sentences: ["This puzzle has several solutions. The page has no more hints for it, and cannot tell whether your queens lead to one."] };
}
