// The panel of the implication graph. It shows how the clause is learned, one resolution at a time, and the reason of any box.
import { byId, roomFor } from "../../page/dom.js";
import { Drawing } from "./drawing.js";
import { Graph, MOST_VERTICES } from "./graph.js";
import { fitted, tall } from "./layout.js";

/** A longer clause is cut short. */
const MOST_NAMED = 26;

export class Lesson {
  /** @param {import("./steps.js").Steps} steps */
  constructor(steps) {
    this.steps = steps;
    this.current = 0;
    this.resolutions = 0;
    /** All that the graph on the screen depends on. */
    this.drawn = "";
    /** @type {{graph: Graph, drawing: Drawing} | undefined} Only at a conflict and at what is learned from it. */
    this.shown = undefined;
    byId("resolve").addEventListener("click", () => this.resolve(1));
    byId("unresolve").addEventListener("click", () => this.resolve(-1));
    byId("history").addEventListener("click", () => {
      byId("history").ariaPressed = String(byId("history").ariaPressed !== "true");
      this.show(this.current);
    });
    // A finger leaves as soon as it is lifted, so what it has tapped stays lit until the next tap.
    byId("graph").addEventListener("click", ({ target }) => this.point(target));
    byId("graph").addEventListener("pointerover", ({ target, pointerType }) => pointerType === "mouse" && this.point(target));
    byId("graph").addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.point(null));
  }

  /**
   * A graph belongs to its conflict and the clause learned from it. After those it fades, and takes no more room.
   * @param {number} step
   */
  show(step) {
    const conflict = this.steps.nearest(["conflict"], step + 1, -1);
    const isPast = conflict === undefined || (step !== conflict && this.steps.all[step].kind !== "learn");
    const hasHistory = byId("history").ariaPressed === "true";
    const wanted = [conflict, isPast, hasHistory, innerWidth, innerHeight, byId("card").offsetHeight].join();
    if (wanted !== this.drawn) this.draw(conflict === undefined ? undefined : new Graph(this.steps, conflict, hasHistory), isPast);
    if (step !== this.current) this.resolutions = step === conflict ? 0 : (this.shown?.graph.pivots.length ?? 0);
    [this.drawn, this.current] = [wanted, step];
    this.tell();
  }

  /**
   * @param {Graph | undefined} graph
   * @param {boolean} isPast
   */
  draw(graph, isPast) {
    const [svg, scrolled] = [byId("graph"), scrollY];
    const when = graph ? `, ${isPast ? "back at " : ""}step ${graph.conflict.toLocaleString("en")}` : "";
    byId("graph-title").textContent = `Implication graph${when}`;
    byId("graph-panel").classList.toggle("past", isPast);
    // Behind a first UIP that is a guess there is nothing to show.
    byId("history").hidden = !graph?.point || this.steps.all[graph.point].kind === "guess";
    svg.replaceChildren();
    svg.setAttribute("height", "0");
    svg.setAttribute("width", "0");
    const layout = graph && (fitted(graph, roomFor("graph")) ?? (isPast ? undefined : tall(graph, roomFor("graph"))));
    const drawing = graph && layout && new Drawing(svg, graph, layout);
    this.shown = graph && drawing && !isPast ? { graph, drawing } : undefined;
    svg.parentElement?.scrollTo(0, svg.parentElement.scrollHeight);
    scrollTo(scrollX, scrolled);
  }

  /** @param {number[]} literals */
  clause(literals) {
    const names = literals.map((literal) => this.steps.name(literal));
    return names.length > MOST_NAMED + 1 ? `${names.slice(0, MOST_NAMED).join(" ∨ ")} ∨ ${names.length - MOST_NAMED} more` : names.join(" ∨ ");
  }

  /** @param {1 | -1} direction */
  resolve(direction) {
    if (!this.shown) return;
    const { graph, drawing } = this.shown;
    this.resolutions = Math.max(0, Math.min(this.resolutions + direction, graph.pivots.length));
    this.tell();
    const pivot = graph.pivots[this.resolutions - 1];
    drawing.light(pivot);
    drawing.boxes.find(({ vertex }) => vertex === (pivot ?? graph.vertices[0]))?.group.scrollIntoView({ block: "nearest" });
  }

  /** Draws the cut, and says what it is. */
  tell() {
    byId("unresolve").ariaDisabled = String(this.resolutions === 0);
    byId("resolve").ariaDisabled = String(this.resolutions === this.shown?.graph.pivots.length);
    if (!this.shown) {
      byId("graph-note").textContent = "Each conflict has one. The board is not at a conflict now.";
      byId("graph-lesson").textContent = "";
      return;
    }
    const { graph, drawing } = this.shown;
    const cut = graph.cut(this.resolutions);
    drawing.showCut(cut);
    drawing.light();
    const part = graph.vertices.length > MOST_VERTICES ? ` The graph has only the ${graph.vertices.length} literals nearest the conflict.` : "";
    byId("graph-lesson").textContent = (graph.point ? `It learns ${this.clause(graph.learned)}.` : "No clause is learned: the search or the trace ends here.") + part;
    const soFar = this.clause(cut.before.map(({ step }) => -this.steps.all[step].literal));
    const pivot = graph.pivots[this.resolutions - 1];
    if (!pivot) {
      const next = graph.pivots.length > 0 ? "Resolve moves the dashed cut back. " : "";
      byId("graph-note").textContent = `The thick boxes make the clause false, and @ is their level. ${next}Point at a box for its reason.`;
      return;
    }
    const { literal, clause, level } = this.steps.all[pivot.step];
    const isLast = cut.before[0].step === graph.point;
    const end = isLast ? ` Only ${this.steps.name(graph.learned[0])} is of level ${level}, so it stops.` : "";
    const count = `${this.resolutions} of ${graph.pivots.length}`;
    byId("graph-note").textContent = `Resolution ${count}, on ${this.steps.name(literal)} with its reason ${this.clause(clause)}, gives ${soFar}.${end}`;
  }

  /** @param {EventTarget | null} target */
  point(target) {
    const box = this.shown?.drawing.boxes.find(({ group }) => target instanceof Node && group.contains(target));
    if (!this.shown || !box) return this.tell();
    this.shown.drawing.light(box.vertex);
    const { words, clause } = this.steps.all[box.vertex.step];
    const reason = clause.length > 0 ? ` The clause is ${this.clause(clause)}.` : "";
    byId("graph-note").textContent = `Step ${box.vertex.step.toLocaleString("en")}: ${words}.${reason}`;
  }
}
