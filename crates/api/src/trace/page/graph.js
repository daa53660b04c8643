// The implication graph of a conflict: each literal, with an arrow from those that forced it.
import { addShape } from "../../page/dom.js";

/**
 * @typedef {object} Vertex
 * @property {number} step The step that made it true.
 * @property {Vertex[]} effects
 * @property {boolean} isCause Whether the learned clause negates it.
 * @property {number} rank Its column, from the conflict on the right.
 * @property {number} y
 */

/** What led to the cut is shown too, if the graph then has no more vertices. */
const MOST_WITH_HISTORY = 36;
const MOST_VERTICES = 400;

/** The size of a vertex, and the room that it takes, in a font of 16. */
const BOX = { height: 26, down: 36, gap: 30 };
const MARGIN = 16;

export class Graph {
  /**
   * @param {import("./steps.js").Steps} steps
   * @param {number} conflict Its step.
   */
  constructor(steps, conflict) {
    this.steps = steps;
    this.conflict = conflict;
    const next = steps.all.at(conflict + 1);
    this.learned = next?.kind === "learn" ? next.clause : [];
    /** @type {Map<number, number>} The latest step that made each literal true. */
    this.made = new Map();
    for (let step = conflict; step > 0; step--) {
      const { literal } = steps.all[step];
      if (!this.made.has(literal)) this.made.set(literal, step);
    }
    /** The step of the first unique implication point. The cut lies just after it. */
    this.point = this.made.get(-this.learned[0]) ?? 0;
    const highest = steps.all[this.point].level;
    const isHighest = (/** @type {Vertex} */ vertex) => steps.all[vertex.step].level === highest;
    this.vertices = this.ancestors(isHighest);
    if (this.vertices.length > MOST_WITH_HISTORY && this.learned.length) {
      this.vertices = this.ancestors((vertex) => !vertex.isCause);
    }
    this.arrange();
  }

  /** @param {number} literal A true one. */
  levelOf(literal) {
    return this.steps.all[this.made.get(literal) ?? 0].level;
  }

  /**
   * The conflict and what forced it, newest first. What holds at level 0 is no part of a learned clause.
   * @param {(vertex: Vertex) => boolean} isFollowed
   */
  ancestors(isFollowed) {
    /** @type {(step: number, isCause: boolean) => Vertex} */
    const vertexAt = (step, isCause) => ({ step, isCause, effects: [], rank: 0, y: 0 });
    const found = new Map([[this.conflict, vertexAt(this.conflict, false)]]);
    for (const effect of found.values()) {
      if (effect.step !== this.conflict && (!isFollowed(effect) || found.size > MOST_VERTICES)) continue;
      const { clause, literal } = this.steps.all[effect.step];
      for (const other of clause) {
        if (other === literal || (this.learned.length && this.levelOf(-other) === 0)) continue;
        const step = this.made.get(-other) ?? 0;
        const vertex = found.get(step) ?? vertexAt(step, this.learned.includes(other));
        vertex.effects.push(effect);
        found.set(step, vertex);
      }
    }
    return [...found.values()].sort((a, b) => b.step - a.step);
  }

  /** Puts each vertex just left of its effects, and level with them as far as there is room. */
  arrange() {
    for (const vertex of this.vertices) vertex.rank = Math.max(0, ...vertex.effects.map((effect) => effect.rank + 1));
    const mean = (/** @type {Vertex[]} */ some) => some.reduce((sum, { y }) => sum + y, 0) / (some.length || 1);
    for (const column of this.columns()) {
      column.forEach((vertex) => (vertex.y = mean(vertex.effects)));
      // Those that lead further back go to the middle, where their own causes will be.
      const aside = (/** @type {Vertex} */ { step, isCause }) => (isCause && step !== this.point ? (step % 2 ? 0.4 : -0.4) : 0);
      column.sort((a, b) => a.y + aside(a) - b.y - aside(b) || a.step - b.step);
      // Its caption needs the room above the first UIP.
      column.sort((a, b) => Number(b.step === this.point) - Number(a.step === this.point));
      column.forEach((vertex, place) => (vertex.y = place - Math.floor((column.length - 1) / 2)));
    }
  }

  /** The vertices of each rank. */
  columns() {
    const ranks = 1 + Math.max(...this.vertices.map((vertex) => vertex.rank));
    return Array.from({ length: ranks }, (_, rank) => this.vertices.filter((vertex) => vertex.rank === rank));
  }

  /** @param {Vertex} vertex */
  label({ step }) {
    const { kind, literal } = this.steps.all[step];
    return step === this.conflict ? "✕" : this.steps.name(literal) + (kind === "guess" ? "?" : "");
  }

  /**
   * @param {Element} svg
   * @param {{width: number, height: number, em: number}} room
   */
  draw(svg, room) {
    const columns = this.columns();
    const wide = 30 + 10 * Math.max(...this.vertices.map((vertex) => this.label(vertex).length));
    const rows = Math.max(...columns.map((column) => column.length));
    const widthWith = (/** @type {number} */ gap) => columns.length * (wide + gap) - gap + 8;
    const height = BOX.down * rows + MARGIN;
    // Past the size at which it can be read, it scrolls.
    const scale = Math.max(0.6, Math.min(room.width / widthWith(BOX.gap), room.height / height, room.em / 13));
    const spare = Math.max(0, room.width / scale - widthWith(BOX.gap)) / columns.length;
    const gap = Math.min(BOX.gap + spare, 4 * BOX.gap);
    const width = widthWith(gap);
    const attributes = { viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale, "font-size": 16 };
    for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, String(value));
    const x = (/** @type {number} */ rank) => width - 4 - wide / 2 - rank * (wide + gap);
    const y = (/** @type {Vertex} */ vertex) => MARGIN + BOX.down * (vertex.y + Math.floor((rows - 1) / 2) + 0.5);

    svg.replaceChildren();
    const edges = addShape(svg, "g", {});
    for (const vertex of this.vertices) {
      for (const effect of vertex.effects) {
        const [from, to] = [x(vertex.rank) + wide / 2, x(effect.rank) - wide / 2];
        // A long arrow runs between two rows of boxes, not through one.
        const lane = y(vertex) + (y(vertex) < y(effect) ? BOX.down : -BOX.down) / 2;
        const curve = (/** @type {number[]} */ ...[x1, y1, x2, y2]) => `C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`;
        const d = vertex.rank === effect.rank + 1
          ? curve(from, y(vertex), to - 6, y(effect))
          : `${curve(from, y(vertex), from + gap, lane)}H${to - gap}${curve(to - gap, lane, to - 6, y(effect))}`;
        addShape(edges, "path", { class: vertex.isCause && effect.step > this.point ? "edge cut" : "edge", d: `M${from} ${y(vertex)}${d}` });
        addShape(edges, "path", { class: "head", d: `M${to} ${y(effect)}l-8 -4v8z` });
      }
      const classes = `node ${vertex.isCause ? "cause" : ""} ${vertex.step === this.conflict ? "bad" : ""}`;
      const group = addShape(svg, "g", { class: classes, transform: `translate(${x(vertex.rank)} ${y(vertex)})` });
      addShape(group, "rect", { x: -wide / 2, y: -BOX.height / 2, width: wide, height: BOX.height, rx: 6 });
      const { words, level } = this.steps.all[vertex.step];
      addShape(addShape(group, "text", {}, this.label(vertex)), "tspan", {}, ` @${level}`);
      addShape(group, "title", {}, words);
      if (vertex.step === this.point) addShape(group, "text", { class: "note", y: -BOX.height / 2 - 8 }, "first UIP");
    }
  }

  /** What the picture shows, in words. */
  note() {
    if (!this.learned.length) return "No clause is learned: the search or the trace ends here.";
    const names = this.learned.map((literal) => this.steps.name(literal));
    const clause = names.length > 12 ? `${names.slice(0, 10).join(" ∨ ")} ∨ ${names.length - 10} more` : names.join(" ∨ ");
    return `The thick boxes cannot all hold, so it learns ${clause}. Dashed arrows cross the cut, and @ is the level.`;
  }
}
