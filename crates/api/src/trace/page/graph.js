// The implication graph of a conflict: each literal, with an arrow from those that forced it.

/**
 * @typedef {object} Vertex
 * @property {number} step The step that made it true.
 * @property {Vertex[]} causes
 * @property {Vertex[]} effects
 * @property {number} layer From the conflict back. The layout sets it,
 * @property {number} place and this, which is across the arrows.
 */

export const MOST_VERTICES = 400;

export class Graph {
  /**
   * @param {import("./steps.js").Steps} steps
   * @param {number} conflict Its step.
   * @param {boolean} hasHistory Whether to go on behind the first UIP, to the last guess.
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
    /** The step of the first unique implication point, or 0 if nothing is learned. */
    this.point = this.made.get(-this.learned[0]) ?? 0;
    const { level } = steps.all[this.point];
    const isFollowed = (/** @type {number} */ step) => this.point > 0 && (hasHistory ? steps.all[step].level === level : step > this.point);
    this.vertices = this.ancestors(isFollowed);
    /** The literals that are resolved on, in order. */
    this.pivots = this.vertices.slice(1).filter(({ step, causes }) => step > this.point && causes.length > 0);
  }

  /**
   * The conflict and what forced it, newest first. What holds at level 0 is no part of a learned clause.
   * @param {(step: number) => boolean} isFollowed
   */
  ancestors(isFollowed) {
    /** @type {(step: number) => Vertex} */
    const vertexAt = (step) => ({ step, causes: [], effects: [], layer: 0, place: 0 });
    const found = new Map([[this.conflict, vertexAt(this.conflict)]]);
    for (let step = this.conflict; step > 0 && found.size <= MOST_VERTICES; step--) {
      const effect = found.get(step);
      if (!effect || (step !== this.conflict && !isFollowed(step))) continue;
      const { clause, literal } = this.steps.all[step];
      for (const other of new Set(clause)) {
        const made = this.made.get(-other) ?? 0;
        if (other === literal || (this.point > 0 && this.steps.all[made].level === 0)) continue;
        const cause = found.get(made) ?? vertexAt(made);
        cause.effects.push(effect);
        effect.causes.push(cause);
        found.set(made, cause);
      }
    }
    return [...found.values()].sort((a, b) => b.step - a.step);
  }

  /**
   * The two sides of the cut after so many resolutions. The clause so far negates those before it.
   * @param {number} resolutions
   */
  cut(resolutions) {
    const behind = new Set([this.vertices[0], ...this.pivots.slice(0, resolutions)]);
    const before = this.vertices.filter((vertex) => !behind.has(vertex) && vertex.effects.some((effect) => behind.has(effect)));
    return { behind, before };
  }

  /**
   * @param {Vertex} vertex
   * @returns {[string, string]} Its literal and its level.
   */
  label({ step }) {
    const { kind, literal, level } = this.steps.all[step];
    return [step === this.conflict ? "✕" : this.steps.name(literal) + (kind === "guess" ? "?" : ""), ` @${level}`];
  }
}
