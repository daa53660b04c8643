// Draws a game, and any advice, on the board and on the card.
import { Board, addBadge } from "../page/board.js";
import { addElement, addShape, byId } from "../page/dom.js";
import { CROSS, QUEEN } from "./game.js";
import { Words } from "./words.js";

/** The numbers of the board's marks. */
const DRAWN = { open: 0, closed: 1, queen: 3, given: 5 };

/** The card names so many clashes. */
const MOST_CLASHES = 3;

const KEYS = [
  "",
  "Solid: what to mark.",
  "Solid: what closes. Dashed: the reason.",
  "Solid: what closes. Dashed: the reason.",
  "Solid: the supposed queen. Pale: what would follow, in order. Dashed: the dead end.",
  "Solid: what to mark.",
];

export class View {
  /**
   * @param {import("./game.js").Game} game
   * @param {number} place Which puzzle of the page it is.
   */
  constructor(game, place) {
    const [svg, { n }] = [byId("board"), game.puzzle];
    const numbers = Array.from({ length: n }, (_, line) => String(line + 1));
    svg.replaceChildren();
    addShape(svg, "use", { href: `#ground-${place}` });
    this.game = game;
    this.board = new Board(svg, { rows: numbers, columns: numbers, regions: game.puzzle.regions });
    this.extras = addShape(svg, "g", {});
    svg.append(this.board.highlights, this.extras, this.board.lettering);
    for (let square = 0; square < n * n; square++) {
      const [x, y] = this.board.corner(square);
      addShape(svg, "rect", { x, y, width: 1, height: 1, class: "cell", "data-square": square });
    }
    this.cursor = addShape(svg, "rect", { x: 0.08, y: 0.08, width: 0.84, height: 0.84, class: "cursor" });
  }

  /** @param {number} square */
  point(square) {
    this.cursor.setAttribute("transform", `translate(${this.board.corner(square).join(" ")})`);
  }

  /** @param {import("./advice.js").Advice} [advice] */
  draw(advice) {
    const { game, board } = this;
    const { clashes, closed, isSolved } = game.survey();
    board.clearHighlights();
    this.extras.replaceChildren();
    [...game.marks].forEach((mark, square) => {
      const own = mark === QUEEN ? DRAWN.queen : mark === CROSS ? DRAWN.closed : DRAWN.open;
      board.set(square, game.puzzle.givens.includes(square) ? DRAWN.given : own);
      if (own === DRAWN.open && closed.has(square) && !isSolved) {
        addShape(this.on(square, ""), "circle", { cx: 0.5, cy: 0.5, r: 0.06, class: "dot" });
      }
    });
    const clashing = new Set(clashes.flatMap(({ queens }) => queens));
    (advice?.wrong === undefined ? [...clashing] : [advice.wrong]).forEach((square) => board.ring(square, "bad"));
    if (advice?.hint) this.show(advice.hint);
    if (isSolved) game.queens.forEach((queen) => board.ring(queen, "good"));
    const named = advice ? (advice.hint?.houses ?? []) : clashes.map(({ limit }) => limit);
    board.stressed = new Set(named.filter(({ noun }) => noun === "region").flatMap(({ squares }) => squares));
    board.label();

    if (isSolved) this.say("good", "Solved!", ["Every queen stands where it should."]);
    else if (advice) this.say(advice.wrong === undefined ? "hint" : "bad", advice.kind, advice.sentences, advice.hint?.level);
    else if (clashes.length > 0) this.sayClashes(clashes);
    else this.say("", game.puzzle.caption, [game.puzzle.rules]);
  }

  /** @param {import("./game.js").Clash[]} clashes */
  sayClashes(clashes) {
    const words = new Words(this.game.puzzle);
    const sentences = clashes.slice(0, MOST_CLASHES).map((clash) => words.clash(clash));
    if (clashes.length > MOST_CLASHES) sentences.push("More of the ringed queens clash.");
    this.say("bad", "A clash", sentences);
  }

  /**
   * @param {number} square
   * @param {string} className
   */
  on(square, className) {
    return addShape(this.extras, "g", { transform: `translate(${this.board.corner(square).join(" ")})`, class: className });
  }

  /** @param {import("./advice.js").Hint} hint */
  show({ level, queens, closed, cause, wouldStand, wouldClose }) {
    cause.forEach((square) => this.board.ring(square, "cause"));
    [...queens, ...closed].forEach((square) => this.board.ring(square, "result"));
    const standing = level === 4 ? [...closed, ...wouldStand] : queens;
    standing.forEach((square) => addShape(this.on(square, "ghost"), "use", { href: "#found" }));
    const closing = level === 4 ? wouldClose : closed;
    closing.forEach((square) => addShape(this.on(square, "ghost"), "path", { d: "M.36 .36L.64 .64M.64 .36L.36 .64" }));
    wouldStand.forEach((square, before) => addBadge(this.on(square, ""), String(before + 1)));
  }

  /**
   * @param {string} mood
   * @param {string} kind
   * @param {string[]} sentences
   * @param {number} [level]
   */
  say(mood, kind, sentences, level = 0) {
    byId("card").className = `panel ${mood}`;
    byId("kind").textContent = kind;
    byId("count").textContent = `queens: ${this.game.queens.length} of ${this.game.puzzle.queens}`;
    byId("words").replaceChildren();
    sentences.forEach((sentence) => addElement(byId("words"), "p", "", sentence));
    byId("key").textContent = KEYS[level];
  }
}
