// The implication graph of a conflict: each literal, with an arrow from those that forced it.
//
// It is laid out in layers, from the conflict back. They stand side by side or one above the other, and
// take no more vertices than fit across the panel, so that the graph only ever grows downwards.
import { addShape } from "../../page/dom.js";

/**
 * @typedef {object} Vertex
 * @property {number} step The step that made it true.
 * @property {Vertex[]} effects
 * @property {boolean} isCause Whether the learned clause negates it.
 * @property {number} layer From the conflict back.
 * @property {number} place In its layer, from the middle.
 */

/**
 * @typedef {object} Layout In pixels. Each pair is along the arrows, and then across them.
 * @property {number} font
 * @property {boolean} isSideways
 * @property {number[]} box
 * @property {number[]} pitch
 * @property {number} width
 * @property {number} height
 */

const MOST_VERTICES = 400;
const SMALLEST_FONT = 11.5;

export class Graph {
  /**
   * @param {import("./steps.js").Steps} steps
   * @param {number} conflict Its step.
   * @param {boolean} hasHistory Whether to go on behind the cut, to the last guess.
   */
  constructor(steps, conflict, hasHistory) {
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
    const { level } = steps.all[conflict];
    const highest = this.learned.length ? steps.all[this.point].level : level;
    const isHighest = (/** @type {Vertex} */ vertex) => steps.all[vertex.step].level === highest;
    this.vertices = this.ancestors(hasHistory ? isHighest : (vertex) => this.learned.length > 0 && !vertex.isCause);
    this.letters = Math.max(...this.vertices.map((vertex) => this.label(vertex).join("").length));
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
    const vertexAt = (step, isCause) => ({ step, isCause, effects: [], layer: 0, place: 0 });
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

  /**
   * Puts each vertex in the first layer behind its effects that has room, and near their middle.
   * @param {number} most The vertices of a layer.
   */
  arrange(most) {
    /** @type {Vertex[][]} */
    const layers = [];
    for (const vertex of this.vertices) {
      vertex.layer = Math.max(0, ...vertex.effects.map((effect) => effect.layer + 1));
      while (layers[vertex.layer]?.length >= most) vertex.layer++;
      (layers[vertex.layer] ??= []).push(vertex);
    }
    const mean = (/** @type {Vertex[]} */ some) => some.reduce((sum, { place }) => sum + place, 0) / (some.length || 1);
    const widest = Math.max(...layers.map((layer) => layer.length));
    for (const layer of layers) {
      // Those that lead further back go to the middle, where their own causes will be.
      const aside = (/** @type {Vertex} */ { step, isCause }) => (isCause && step !== this.point ? (step % 2 ? 0.4 : -0.4) : 0);
      layer.sort((a, b) => mean(a.effects) + aside(a) - mean(b.effects) - aside(b) || a.step - b.step);
      // Its caption needs the room above the first UIP.
      layer.sort((a, b) => Number(b.step === this.point) - Number(a.step === this.point));
      layer.forEach((vertex, place) => (vertex.place = place + Math.floor((widest - layer.length) / 2) - (widest - 1) / 2));
    }
    return [layers.length, widest];
  }

  /**
   * @param {number} font
   * @param {boolean} isSideways
   * @param {{width: number, height: number}} room
   * @returns {Layout}
   */
  layout(font, isSideways, room) {
    const [wide, high, margin] = [font * (0.6 + 0.66 * this.letters), 1.55 * font, 1.3 * font];
    const box = isSideways ? [wide, high] : [high, wide];
    const pitch = [box[0] + 1.4 * font, box[1] + 0.6 * font];
    const [length, breadth] = (isSideways ? [room.width, room.height] : [room.height, room.width]).map((side) => side - margin);
    const [layers, widest] = this.arrange(Math.max(1, Math.floor(breadth / pitch[1])));
    pitch[0] = Math.max(pitch[0], Math.min(length / layers, box[0] + 5 * font));
    const sides = [layers * pitch[0] + margin, widest * pitch[1] + margin];
    return { font, isSideways, box, pitch, width: sides[isSideways ? 0 : 1], height: sides[isSideways ? 1 : 0] };
  }

  /**
   * The largest that fits in some room.
   * @param {{width: number, height: number, em: number}} room
   */
  fitted(room) {
    for (let font = SMALLEST_FONT + Math.max(0, Math.floor(1.15 * room.em - SMALLEST_FONT)); font >= SMALLEST_FONT; font--) {
      for (const isSideways of [true, false]) {
        const layout = this.layout(font, isSideways, room);
        if (layout.width <= room.width + 0.5 && layout.height <= room.height + 0.5) return layout;
      }
    }
    return undefined;
  }

  /**
   * As tall as it must be.
   * @param {{width: number, em: number}} room
   */
  tall({ width, em }) {
    return this.layout(Math.max(SMALLEST_FONT, 0.8 * em), false, { width, height: 0 });
  }

  /** @param {Vertex} vertex */
  label({ step }) {
    const { kind, literal, level } = this.steps.all[step];
    return [step === this.conflict ? "✕" : this.steps.name(literal) + (kind === "guess" ? "?" : ""), ` @${level}`];
  }

  /**
   * @param {Element} svg
   * @param {Layout} layout The last that was made.
   */
  draw(svg, { font, isSideways, box, pitch, width, height }) {
    for (const [name, value] of Object.entries({ width, height, "font-size": font })) svg.setAttribute(name, String(value));
    const [length, breadth] = isSideways ? [width, height] : [height, width];
    const along = (/** @type {Vertex} */ { layer }) => length - (layer + 0.5) * pitch[0] - (isSideways ? 0.65 * font : 0);
    const across = (/** @type {Vertex} */ { place }) => breadth / 2 + place * pitch[1] + (isSideways ? 0.6 * font : 0);
    const at = (/** @type {number[]} */ ...point) => (isSideways ? point : point.reverse()).join(" ");
    /** @type {(...ends: number[]) => string} */
    const curve = (a1, b1, a2, b2) => `C${at((a1 + a2) / 2, b1)} ${at((a1 + a2) / 2, b2)} ${at(a2, b2)}`;
    const [gap, tip, [wide, high]] = [pitch[0] - box[0], 0.45 * font, isSideways ? box : [box[1], box[0]]];

    svg.replaceChildren();
    const edges = addShape(svg, "g", {});
    for (const vertex of this.vertices) {
      for (const effect of vertex.effects) {
        const [from, to, start, end] = [along(vertex) + box[0] / 2, along(effect) - box[0] / 2, across(vertex), across(effect)];
        // A long arrow runs between two lines of boxes, not through one.
        const lane = start + (start < end ? pitch[1] : -pitch[1]) / 2;
        const d = vertex.layer === effect.layer + 1
          ? curve(from, start, to - tip, end)
          : `${curve(from, start, from + gap, lane)}L${at(to - gap, lane)}${curve(to - gap, lane, to - tip, end)}`;
        addShape(edges, "path", { class: vertex.isCause && effect.step > this.point ? "edge cut" : "edge", d: `M${at(from, start)}${d}` });
        addShape(edges, "path", { class: "head", d: `M${at(to, end)}l${at(-tip, -tip / 2)} ${at(0, tip)}z` });
      }
      const classes = `node ${vertex.isCause ? "cause" : ""} ${vertex.step === this.conflict ? "bad" : ""}`;
      const group = addShape(svg, "g", { class: classes, transform: `translate(${at(along(vertex), across(vertex))})` });
      addShape(group, "rect", { x: -wide / 2, y: -high / 2, width: wide, height: high, rx: font / 3 });
      const [name, level] = this.label(vertex);
      addShape(addShape(group, "text", {}, name), "tspan", {}, level);
      addShape(group, "title", {}, this.steps.all[vertex.step].words);
      if (vertex.step === this.point) addShape(group, "text", { class: "note", y: -high / 2 - 0.65 * font }, "first UIP");
    }
  }

  /** What the picture shows, in words. */
  note() {
    const part = this.vertices.length > MOST_VERTICES ? `These are the ${this.vertices.length} literals nearest the conflict. ` : "";
    if (!this.learned.length) return `${part}No clause is learned: the search or the trace ends here.`;
    const names = this.learned.map((literal) => this.steps.name(literal));
    const clause = names.length > 12 ? `${names.slice(0, 10).join(" ∨ ")} ∨ ${names.length - 10} more` : names.join(" ∨ ");
    return `${part}The thick boxes cannot all hold, so it learns ${clause}. Dashed arrows cross the cut, and @ is the level.`;
  }
}
