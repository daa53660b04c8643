// The search tree: a node for each choice, and a leaf for each failure and solution.
//
// Each branch has a column. A large tree shows only the columns and the depths near the current step.
import { addShape } from "../../page/dom.js";
import { CHOICES, FAILURES } from "./steps.js";

/**
 * @typedef {object} TreeNode
 * @property {TreeNode | undefined} parent
 * @property {number} depth
 * @property {number} step The step that makes it.
 * @property {string} label
 * @property {string} tone
 */

export class Tree {
  /**
   * @param {Element} svg
   * @param {import("./steps.js").Steps} steps
   * @param {(step: number) => void} goTo
   */
  constructor(svg, steps, goTo) {
    this.svg = svg;
    this.goTo = goTo;
    /** @type {TreeNode[]} The choice of each level. */
    const path = [{ parent: undefined, depth: 0, step: 0, label: "start", tone: "" }];
    /** The deepest node of each column. */
    this.tips = [path[0]];
    /** @type {TreeNode[]} Where the search stands after each step. */
    this.nodes = [];
    /** @type {number[]} The newest column after each step. */
    this.columns = [];
    steps.all.forEach(({ kind, level, literal }, step) => {
      let node = path[level];
      if (CHOICES.includes(kind)) node = path[level] = this.grow(path[level - 1], step, steps.name(literal), "");
      if (FAILURES.includes(kind)) node = this.grow(node, step, "✕", "bad");
      if (kind === "solution") node = this.grow(node, step, "✓", "good");
      this.nodes.push(kind === "learn" ? this.nodes[step - 1] : node);
      this.columns.push(this.tips.length - 1);
    });
    this.letters = 1 + steps.tables.squares.reduce((most, name) => Math.max(most, name.length), 0);
  }

  /**
   * A first child stays in the column of its parent.
   * @param {TreeNode} parent
   * @param {number} step
   * @param {string} label
   * @param {string} tone
   */
  grow(parent, step, label, tone) {
    const node = { parent, depth: parent.depth + 1, step, label, tone };
    if (this.tips.at(-1) === parent) this.tips.pop();
    this.tips.push(node);
    return node;
  }

  /**
   * The nodes above some tips, each in the middle of the columns below it.
   * @param {TreeNode[]} tips
   * @returns {Map<TreeNode, number>}
   */
  static middles(tips) {
    /** @type {Map<TreeNode, [number, number]>} */
    const spans = new Map();
    tips.forEach((tip, column) => {
      for (let /** @type {TreeNode | undefined} */ node = tip; node; node = node.parent) {
        spans.set(node, [spans.get(node)?.[0] ?? column, column]);
      }
    });
    return new Map([...spans].map(([node, [first, last]]) => [node, (first + last + 1) / 2]));
  }

  /**
   * @param {number} step
   * @param {{width: number, height: number, em: number}} room
   */
  draw(step, { width, height, em }) {
    const size = 0.85 * em;
    const box = { width: size * (0.8 + 0.6 * this.letters), height: 1.45 * size };
    const fitting = Math.max(2, Math.floor(width / (box.width + 0.25 * size)));
    // The window moves by half its width, so that the tree holds still most of the time.
    const half = Math.floor(fitting / 2);
    const hidden = Math.max(0, Math.ceil((this.columns[step] + 1 - fitting) / half)) * half;
    const tips = this.tips.slice(hidden, hidden + fitting);
    const middles = Tree.middles(tips);

    const depths = 1 + Math.max(...tips.map((tip) => tip.depth));
    const rows = Math.min(depths, Math.max(3, Math.floor(height / (1.3 * box.height))));
    const current = this.nodes[step];
    const top = Math.max(0, Math.min(depths - rows, current.depth + 2 - rows));
    const across = Math.min(width / tips.length, 3 * box.width);
    const down = Math.min(height / rows, 2.6 * box.height);
    const at = (/** @type {TreeNode} */ node) => [
      (width - across * tips.length) / 2 + across * (middles.get(node) ?? 0),
      down * (node.depth - top + 0.5),
    ];

    const taken = new Set();
    for (let /** @type {TreeNode | undefined} */ node = current; node; node = node.parent) taken.add(node);
    this.svg.replaceChildren();
    for (const [name, value] of Object.entries({ width, height, "font-size": size })) this.svg.setAttribute(name, String(value));
    const edges = addShape(this.svg, "g", {});
    for (const node of middles.keys()) {
      if (node.step > step || node.depth < top || node.depth >= top + rows) continue;
      const [x, y] = at(node);
      const state = taken.has(node) ? "taken" : "left";
      if (node.parent) addShape(edges, "path", { class: `edge ${state}`, d: `M${at(node.parent).join(" ")}L${x} ${y}` });
      const classes = `node ${state} ${node.tone} ${node === current ? "current" : ""}`;
      const group = addShape(this.svg, "g", { class: classes, transform: `translate(${x} ${y})` });
      const wide = node.tone ? box.height : Math.max(box.width, size * (0.8 + 0.5 * node.label.length));
      addShape(group, "rect", { x: -wide / 2, y: -box.height / 2, width: wide, height: box.height, rx: size / 3 });
      addShape(group, "text", {}, node.label);
      group.addEventListener("click", () => this.goTo(node.step));
    }
    return { hiddenBranches: hidden, hiddenLevels: top };
  }
}
