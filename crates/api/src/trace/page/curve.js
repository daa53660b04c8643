// The attacks of a local search, step by step, in place of a tree.
import { addShape } from "../../page/dom.js";

export class Curve {
  /**
   * @param {Element} svg
   * @param {import("./steps.js").Steps} steps
   * @param {(step: number) => void} goTo
   */
  constructor(svg, steps, goTo) {
    this.svg = svg;
    this.steps = steps;
    this.most = steps.all.reduce((most, { level }) => Math.max(most, level), 1);
    /** @type {number[]} The steps that have fewer attacks than any before. */
    this.records = [];
    for (let step = 1, best = Infinity; step <= steps.last; step++) {
      if (steps.all[step].level < best) this.records.push(step);
      best = Math.min(best, steps.all[step].level);
    }
    this.left = this.across = 1;
    svg.addEventListener("click", (event) => {
      const x = /** @type {MouseEvent} */ (event).clientX - svg.getBoundingClientRect().left;
      goTo(Math.min(steps.last, Math.max(1, Math.round(1 + (x - this.left) / this.across))));
    });
  }

  /**
   * @param {number} step
   * @param {{width: number, height: number, em: number}} room
   */
  draw(step, { width, height, em }) {
    const { all, last } = this.steps;
    const [top, bottom] = [em, height - 1.8 * em];
    this.left = em * (1 + 0.6 * String(this.most).length);
    this.across = (width - this.left - em) / Math.max(1, last - 1);
    const x = (/** @type {number} */ at) => this.left + (at - 1) * this.across;
    const y = (/** @type {number} */ attacks) => bottom - ((bottom - top) * attacks) / this.most;

    this.svg.replaceChildren();
    for (const [name, value] of Object.entries({ width, height, "font-size": 0.85 * em })) this.svg.setAttribute(name, String(value));
    for (const attacks of new Set([0, Math.round(this.most / 2), this.most])) {
      addShape(this.svg, "path", { class: "grid", d: `M${this.left} ${y(attacks)}H${width - em}` });
      addShape(this.svg, "text", { class: "before", x: this.left - em / 2, y: y(attacks) }, String(attacks));
    }
    addShape(this.svg, "text", { class: "after", x: this.left, y: bottom + em }, "step 1");
    addShape(this.svg, "text", { class: "before", x: width - em, y: bottom + em }, last.toLocaleString("en"));
    if (step === 0) return;

    // Where a pixel has many steps, it shows their least and their most.
    const stride = Math.ceil(1 / this.across);
    const points = [];
    for (let first = 1; first <= step; first += stride) {
      const levels = all.slice(first, Math.min(first + stride, step + 1)).map(({ level }) => level);
      points.push(`${x(first)},${y(Math.max(...levels))}`, `${x(first)},${y(Math.min(...levels))}`);
    }
    addShape(this.svg, "polyline", { class: "curve", points: points.join(" ") });
    addShape(this.svg, "circle", { class: "now", cx: x(step), cy: y(all[step].level), r: em / 3 });
  }
}
