// An implication graph on the screen, with its cut and with the arrows of one box lit.
import { addShape } from "../../page/dom.js";

const CORNER = 3;

/**
 * A path through some points, with round corners.
 * @param {number[][]} points
 */
function rounded(points) {
  /** @type {(from: number[], to: number[]) => string} */
  const near = ([x, y], to) => {
    const part = Math.min(0.5, CORNER / Math.hypot(to[0] - x, to[1] - y));
    return `${x + part * (to[0] - x)} ${y + part * (to[1] - y)}`;
  };
  const corners = points.slice(1, -1).map((corner, before) => `L${near(corner, points[before])}Q${corner.join(" ")} ${near(corner, points[before + 2])}`);
  return `M${points[0].join(" ")}${corners.join("")}L${points[points.length - 1].join(" ")}`;
}

export class Drawing {
  /**
   * @param {Element} svg
   * @param {import("./graph.js").Graph} graph
   * @param {import("./layout.js").Layout} layout The last that was made of it.
   */
  constructor(svg, graph, layout) {
    const { font, box, tip, starts } = layout;
    const [[width, height], [wide, high]] = [layout.onScreen(layout.size), layout.onScreen(box)];
    for (const [name, value] of Object.entries({ width, height, "font-size": font })) svg.setAttribute(name, String(value));
    this.svg = svg;
    this.layout = layout;
    this.shade = addShape(svg, "g", {});
    const edges = addShape(svg, "g", {});
    this.arrows = graph.vertices.flatMap((cause) =>
      cause.effects.map((effect) => {
        const group = addShape(edges, "g", { class: "arrow", "data-from": cause.step, "data-to": effect.step });
        addShape(group, "path", { class: "edge", d: rounded(layout.route(cause, effect).map((point) => layout.onScreen(point))) });
        const head = [[0, 0], [-tip, -tip / 2], [-tip, tip / 2]].map(([along, across]) => layout.onScreen([starts[effect.layer] + along, layout.middle(effect) + across]));
        addShape(group, "polygon", { class: "head", points: head.join(" ") });
        return { cause, effect, group };
      }));
    this.boxes = graph.vertices.map((vertex) => {
      const centre = layout.onScreen([starts[vertex.layer] + box[0] / 2, layout.middle(vertex)]);
      const group = addShape(svg, "g", { class: vertex.step === graph.conflict ? "node bad" : "node", "data-step": vertex.step, transform: `translate(${centre.join(" ")})` });
      addShape(group, "rect", { x: -wide / 2, y: -high / 2, width: wide, height: high, rx: font / 3 });
      const [name, level] = graph.label(vertex);
      addShape(addShape(group, "text", {}, name), "tspan", {}, level);
      if (vertex.step === graph.point) addShape(group, "text", { class: "note", y: -high / 2 - 0.65 * font }, "first UIP");
      return { vertex, group };
    });
  }

  /**
   * Shades the side of the conflict.
   * @param {ReturnType<import("./graph.js").Graph["cut"]>} cut
   */
  showCut({ behind, before }) {
    const { layout } = this;
    this.shade.replaceChildren();
    // The cells are outlined first and then filled, which leaves the outline of them all.
    for (const className of ["cut-line", "cut-side"]) {
      for (const { layer, place } of behind) {
        const [from, to] = [layout.starts[layer], layout.starts[layer - 1] ?? layout.size[0] + layout.tip].map((along) => along - layout.tip - 2);
        const [x, y] = layout.onScreen([from, layout.lines[place] - 2]);
        const [width, height] = layout.onScreen([to - from, layout.lines[place + 1] - layout.lines[place]]);
        addShape(this.shade, "rect", { class: className, x, y, width, height });
      }
    }
    for (const { vertex, group } of this.boxes) group.classList.toggle("cause", before.includes(vertex));
  }

  /** @param {import("./graph.js").Vertex} [lit] */
  light(lit) {
    this.svg.classList.toggle("dim", lit !== undefined);
    for (const { vertex, group } of this.boxes) group.classList.toggle("lit", vertex === lit);
    for (const { cause, effect, group } of this.arrows) {
      group.classList.toggle("lit", lit === cause || lit === effect);
      if (lit === cause || lit === effect) group.parentNode?.append(group);
    }
  }
}
