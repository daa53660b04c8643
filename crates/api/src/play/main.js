// Turns taps and keys into moves.
import { addElement, byId, offerTheme, pageData } from "../page/dom.js";
import { advise } from "./advice.js";
import { CROSS, EMPTY, Game, QUEEN } from "./game.js";
import { watchPointer } from "./pointer.js";
import { View } from "./view.js";
import { Words } from "./words.js";

const games = /** @type {import("./game.js").Puzzle[]} */ (pageData()).map((puzzle) => new Game(puzzle));
const [surface, chosen] = [byId("board"), /** @type {HTMLSelectElement} */ (byId("chosen"))];

let place = 0;
let view = new View(games[place], place);
let cursor = 0;
/** @type {import("./advice.js").Advice | undefined} */
let advice;
/** Whether the drag under way has made a move, which the rest of it joins. */
let hasDragged = false;
/** Whether an arrow key is turning the list of puzzles now, and whether one has since the list got the focus. */
let [isBrowsing, hasBrowsed] = [false, false];

/** @param {number} number From 0. */
function label(number) {
  chosen.options[number].textContent = `No. ${number + 1} · ${games[number].puzzle.caption}${games[number].survey().isSolved ? " ✓" : ""}`;
}

/** @param {import("./advice.js").Advice} [given] */
function redraw(given) {
  advice = given;
  view.draw(advice);
  view.point(cursor);
  label(place);
  byId("hint").textContent = advice?.hint ? "Mark it" : advice?.wrong === undefined ? "Hint" : "Take it back";
  const { game } = view;
  byId("unsaved").hidden = !game.isUnsaved;
  byId("black").hidden = game.puzzle.givens.length === 0;
  byId("grey").hidden = game.puzzle.blocked.length === 0;
  const unusable = { hint: game.survey().isSolved, undo: game.history.length === 1, previous: place === 0, next: place === games.length - 1 };
  for (const [id, is] of Object.entries(unusable)) byId(id).setAttribute("aria-disabled", String(is));
}

/** Takes over what another tab has played, so that a move here erases none of it. */
function catchUp() {
  if (view.game.catchUp()) redraw();
}

/** @param {number} wanted */
function choose(wanted) {
  place = Math.max(0, Math.min(games.length - 1, wanted || 0));
  view.board.observer.disconnect();
  games[place].catchUp();
  [view, cursor, chosen.selectedIndex] = [new View(games[place], place), 0, place];
  if (games.length > 1) location.replace(`#${place + 1}`);
  redraw();
}

/**
 * @param {number} square
 * @param {string} [mark] It is put or taken away. Without one, the square gets its next.
 */
function tap(square, mark) {
  const now = view.game.marks[square];
  const next = mark ? (now === mark ? EMPTY : mark) : now === EMPTY ? CROSS : now === CROSS ? QUEEN : EMPTY;
  // The cross on the way to a queen is no move of its own.
  view.game.move([[square, next]], !mark && view.game.hasJustCrossed(square));
  redraw();
}

/** Shows the next hint, or follows the one that is shown. */
function hint() {
  const { game } = view;
  /** @type {(squares: number[], mark: string) => [number, string][]} */
  const marked = (squares, mark) => squares.map((square) => [square, mark]);
  if (advice?.hint) game.move([...marked(advice.hint.queens, QUEEN), ...marked(advice.hint.closed, CROSS)]);
  else if (advice?.wrong !== undefined) game.move([[advice.wrong, EMPTY]]);
  else if (!game.survey().isSolved) return redraw(advise(game));
  redraw();
}

/**
 * @param {number} down
 * @param {number} right
 */
function step(down, right) {
  const { n } = view.game.puzzle;
  const within = (/** @type {number} */ line) => Math.max(0, Math.min(n - 1, line));
  cursor = within(Math.floor(cursor / n) + down) * n + within((cursor % n) + right);
  view.point(cursor);
}

function speak() {
  const { game } = view;
  const words = new Words(game.puzzle);
  const region = game.puzzle.limits.find(({ noun, squares }) => noun === "region" && squares.includes(cursor));
  let what = game.openSquares().includes(cursor) ? "empty" : "empty, and closed by a queen";
  if (game.marks[cursor] === CROSS) what = "a cross";
  if (game.fixed.has(cursor)) what = "blocked";
  if (game.queens.includes(cursor)) what = "a queen";
  byId("spoken").textContent = `${words.squares([cursor])}${region ? `, ${words.houses(region)}` : ""}: ${what}`;
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  hint,
  undo: () => {
    view.game.undo();
    redraw();
  },
  clear: () => {
    view.game.move([...view.game.marks].map((_, square) => [square, EMPTY]));
    redraw();
  },
  previous: () => choose(place - 1),
  next: () => choose(place + 1),
  print: () => print(),
};

/** @type {Record<string, () => void>} */
const ON_THE_BOARD = {
  arrowup: () => step(-1, 0),
  arrowdown: () => step(1, 0),
  arrowleft: () => step(0, -1),
  arrowright: () => step(0, 1),
  " ": () => tap(cursor),
  enter: () => tap(cursor),
  x: () => tap(cursor, CROSS),
  q: () => tap(cursor, QUEEN),
  delete: () => tap(cursor, EMPTY),
  backspace: () => tap(cursor, EMPTY),
};

/** @type {Record<string, () => void>} */
const ANYWHERE = { h: hint, u: BUTTONS.undo, pageup: BUTTONS.previous, pagedown: BUTTONS.next };

addEventListener("keydown", (event) => {
  const [key, isChord] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey || event.altKey];
  const pressesButton = event.target instanceof HTMLButtonElement && [" ", "enter"].includes(key);
  const isOfList = event.target === chosen && [" ", "enter", "arrowup", "arrowdown"].includes(key);
  isBrowsing = isOfList && !isChord && key.startsWith("arrow");
  hasBrowsed ||= isBrowsing;
  if (isOfList && key === "enter" && hasBrowsed) {
    event.preventDefault();
    return surface.focus({ preventScroll: true });
  }
  const action = isChord ? (key === "z" && !event.shiftKey ? BUTTONS.undo : undefined) : (ON_THE_BOARD[key] ?? ANYWHERE[key]);
  if (!action || pressesButton || isOfList) return;
  event.preventDefault();
  catchUp();
  action();
  if (action !== ON_THE_BOARD[key]) return;
  surface.classList.add("by-keys");
  surface.focus({ preventScroll: true });
  speak();
});
addEventListener("keyup", () => (isBrowsing = false));

surface.addEventListener("focus", () => {
  if (!surface.matches(":focus-visible")) return;
  surface.classList.add("by-keys");
  speak();
});
watchPointer(/** @type {SVGSVGElement} */ (/** @type {Element} */ (surface)), {
  side: () => view.game.puzzle.n,
  press: (square) => {
    catchUp();
    [cursor, hasDragged] = [square, false];
    surface.classList.remove("by-keys");
  },
  tap: (square) => {
    tap(square);
    speak();
  },
  drag: (squares) => {
    const empty = squares.filter((square) => view.game.marks[square] === EMPTY);
    if (!view.game.move(empty.map((square) => [square, CROSS]), hasDragged)) return;
    hasDragged = true;
    redraw();
  },
});
addEventListener("storage", catchUp);

const inAddress = () => Number.parseInt(location.hash.slice(1)) - 1;
addEventListener("hashchange", () => inAddress() === place || choose(inAddress()));
chosen.addEventListener("change", () => {
  choose(chosen.selectedIndex);
  if (!isBrowsing) surface.focus({ preventScroll: true });
});
chosen.addEventListener("blur", () => (hasBrowsed = false));
for (const [id, action] of Object.entries(BUTTONS)) {
  byId(id).addEventListener("click", () => {
    const isUsable = byId(id).ariaDisabled !== "true";
    catchUp();
    if (isUsable) action();
  });
}
offerTheme(byId("theme"));
games.forEach((_, number) => {
  addElement(chosen, "option", "");
  label(number);
});
byId("choice").hidden = games.length === 1;
choose(inAddress());
