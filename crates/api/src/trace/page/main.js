// Moves through the steps by mouse and keyboard, and keeps every panel at the current one.
import { Board } from "../../page/board.js";
import { byId, offerTheme, pageData, roomFor } from "../../page/dom.js";
import { showCard } from "./card.js";
import { Curve } from "./curve.js";
import { Lesson } from "./lesson.js";
import { CHOICES, FAILURES, Steps } from "./steps.js";
import { Tree } from "./tree.js";

const steps = new Steps(pageData());
const board = new Board(byId("board"), steps.tables);
const overview = new (steps.tables.local ? Curve : Tree)(byId("tree"), steps, jump);
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
const { learns } = steps.tables;
const lesson = learns ? new Lesson(steps) : undefined;

const longestSteps = steps.longest();

let current = 0;
/** @type {number | undefined} The frame that is awaited, while it plays. */
let frame;
let addressTimer = 0;

/** @type {Record<string, () => number | undefined>} Where each button leads. */
const MOVES = {
  first: () => 0,
  back: () => Math.max(current - 1, 0),
  next: () => Math.min(current + 1, steps.last),
  last: () => steps.last,
  "previous-conflict": () => steps.nearest(FAILURES, current, -1),
  "next-conflict": () => steps.nearest(FAILURES, current, 1),
  "next-guess": () => (overview instanceof Curve ? overview.records.find((step) => step > current) : steps.nearest(CHOICES, current, 1)),
};

/** @type {Record<string, string | undefined>} A presenter's remote sends Page Up and Page Down. */
const KEYS = {
  Home: "first",
  ArrowLeft: "back",
  PageUp: "back",
  ArrowRight: "next",
  PageDown: "next",
  End: "last",
  "Shift+c": "previous-conflict",
  c: "next-conflict",
  g: "next-guess",
  r: "resolve",
  "Shift+r": "unresolve",
  p: "play",
  " ": "play",
};

function showBoard() {
  const { kind, literal, involved, moves } = steps.all[current];
  steps.marksAfter(current).forEach((mark, square) => board.set(square, mark));
  board.clearHighlights();
  const square = steps.square(literal);
  if (steps.tables.local) {
    involved.forEach((attacked) => board.ring(attacked, "bad cause"));
    for (let from = 0; from < moves.length; from += 2) {
      board.connect(moves[from], moves[from + 1]);
      board.ring(moves[from + 1], "");
    }
    return;
  }
  const tone = FAILURES.includes(kind) ? "bad" : "";
  involved.forEach((other) => board.ring(other, tone && square === undefined ? tone : "cause"));
  if (square !== undefined) board.ring(square, tone);
  const ends = square === undefined ? involved : [...involved, square];
  if (ends.length === 2 && kind !== "learn" && board.hasQueen(ends[0])) board.connect(ends[0], ends[1]);
}

function showTree() {
  if (overview instanceof Curve) return overview.draw(current, roomFor("tree"));
  const { hiddenBranches, hiddenLevels } = overview.draw(current, roomFor("tree"));
  const parts = [hiddenBranches && `branch ${(hiddenBranches + 1).toLocaleString("en")}`, hiddenLevels && `level ${hiddenLevels}`];
  const from = parts.filter(Boolean).join(", ");
  byId("tree-title").textContent = from ? `Search tree, from ${from}` : "Search tree";
}

/** On a phone the board gets what the controls and the longest card leave of the screen, so it is alike at every step. */
function shareScreen() {
  const parts = [document.querySelector("header"), document.querySelector("footer"), byId("legend")];
  const cards = longestSteps.map((step) => {
    showCard(steps, step);
    return byId("card").offsetHeight;
  });
  const { style } = document.body;
  style.setProperty("--around", `${parts.reduce((sum, part) => sum + (part?.offsetHeight ?? 0), 0)}px`);
  style.setProperty("--footer", `${parts[1]?.offsetHeight}px`);
  style.setProperty("--card", `${Math.max(0, ...cards)}px`);
}

/** @param {number} step */
function show(step) {
  current = step;
  slider.value = String(step);
  showBoard();
  showCard(steps, step);
  lesson?.show(step);
  showTree();
  for (const [id, move] of Object.entries(MOVES)) byId(id).ariaDisabled = String((move() ?? step) === step);
  // The address names the step, for a link or a reload. Browsers refuse frequent changes to it.
  clearTimeout(addressTimer);
  // A page inside a notebook has no address.
  if (location.protocol === "about:") return;
  addressTimer = window.setTimeout(() => history.replaceState(null, "", `#${current}`), 400);
}

/** @param {number | undefined} step */
function jump(step) {
  pause();
  show(step ?? current);
}

function pause() {
  if (frame !== undefined) cancelAnimationFrame(frame);
  frame = undefined;
  byId("play").textContent = "Play";
  byId("card").ariaLive = "polite";
}

function play() {
  byId("play").textContent = "Pause";
  byId("card").ariaLive = "off";
  show(current === steps.last ? 0 : current + 1);
  let [before, owed] = [performance.now(), 0];
  const tick = () => {
    const now = performance.now();
    // A tab that was hidden gets no frames, and must not catch up.
    owed += (Math.min(now - before, 250) * Number(speed.value)) / 1000;
    before = now;
    if (owed >= 1) show(Math.min(current + Math.floor(owed), steps.last));
    owed %= 1;
    if (current === steps.last) pause();
    else frame = requestAnimationFrame(tick);
  };
  frame = requestAnimationFrame(tick);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const key = event.key.length === 1 ? (event.shiftKey ? "Shift+" : "") + event.key.toLowerCase() : event.key;
  const isOwned = key === " " && (event.target === speed || event.target instanceof HTMLButtonElement);
  const button = KEYS[key];
  if (!button || isOwned || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  byId(button).click();
}

function followAddress() {
  const step = Math.floor(Number(location.hash.slice(1)));
  jump(step > 0 ? Math.min(step, steps.last) : 0);
}

document.querySelector("main")?.classList.toggle("learns", learns);
byId("graph-panel").hidden = !learns;
if (learns) byId("keys").append(" R");
// A graph needs the width.
if (learns) byId("left").append(byId("tree-panel"));
if (!steps.tables.key) {
  const [failure, choice, legend] = steps.tables.local
    ? ["restart", "best", "dashed: a queen that is attacked · solid: one that moved"]
    : ["dead end", "queen", "✕ ruled out · dashed: the queen that attacks"];
  byId("next-conflict").textContent = `Next ${failure} »`;
  byId("previous-conflict").ariaLabel = `Previous ${failure}`;
  byId("next-guess").textContent = `Next ${choice}`;
  byId("legend").textContent = legend;
}
if (steps.tables.local) byId("tree-title").textContent = "Pairs of queens that attack each other";
slider.max = String(steps.last);
slider.addEventListener("input", () => jump(Number(slider.value)));
for (const [id, move] of Object.entries(MOVES)) byId(id).addEventListener("click", () => jump(move()));
byId("play").addEventListener("click", () => (frame === undefined ? play() : pause()));
// While it plays, a node is drawn anew between the press and the click.
byId("tree").addEventListener("pointerdown", pause);
// After a click with the mouse, Space plays and the arrows step, whatever was clicked.
document.addEventListener("click", ({ target, detail }) => detail > 0 && target instanceof HTMLButtonElement && target.blur());
speed.addEventListener("change", () => speed.matches(":hover") && speed.blur());
offerTheme(byId("theme"));
addEventListener("keydown", press);
addEventListener("resize", () => {
  shareScreen();
  show(current);
});
addEventListener("hashchange", followAddress);
shareScreen();
followAddress();
