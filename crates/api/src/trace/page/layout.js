// Where the boxes and the arrows of an implication graph go.
//
// The boxes stand in layers, from the conflict back, and the arrows run as on a circuit board. Each box has one wire,
// which runs along the layers, between two lines of boxes if it goes far. In the gap before its target an arrow turns
// onto a trunk, which belongs to that target, or to the source if the target has no other. No two wires and no two
// trunks overlap, so arrows share a line only if they share an end, and all others cross at right angles.

/** @typedef {import("./graph.js").Graph} Graph */
/** @typedef {import("./graph.js").Vertex} Vertex */
/** @typedef {{width: number, height: number, em: number}} Room */

const SMALLEST_FONT = 11.5;

/** The pixels between two lines that run side by side. */
const SPACING = 4;

/**
 * Gives each span the first lane in which it meets no other.
 * @template Key
 * @param {Map<Key, number[]>} spans Each is the points that it must reach.
 * @param {number} margin
 */
function lanesOf(spans, margin) {
  /** @type {number[]} */
  const ends = [];
  /** @type {Map<Key, number>} */
  const lanes = new Map();
  for (const [key, points] of [...spans].sort((a, b) => Math.min(...a[1]) - Math.min(...b[1]))) {
    const free = ends.findIndex((end) => end + margin < Math.min(...points));
    const lane = free < 0 ? ends.length : free;
    ends[lane] = Math.max(...points);
    lanes.set(key, lane);
  }
  return { lanes, count: ends.length };
}

/**
 * Puts each vertex in the first layer behind its effects that has room, and near their middle.
 * @param {Graph} graph
 * @param {number} most The vertices of a layer.
 */
function layersOf(graph, most) {
  /** @type {Vertex[][]} */
  const layers = [];
  for (const vertex of graph.vertices) {
    vertex.layer = Math.max(0, ...vertex.effects.map((effect) => effect.layer + 1));
    while (layers[vertex.layer]?.length >= most) vertex.layer++;
    (layers[vertex.layer] ??= []).push(vertex);
  }
  const mean = (/** @type {Vertex} */ { effects }) => effects.reduce((sum, { place }) => sum + place, 0) / (effects.length || 1);
  const widest = Math.max(...layers.map((layer) => layer.length));
  for (const layer of layers) {
    layer.sort((a, b) => mean(a) - mean(b) || b.step - a.step);
    // Its caption needs the room above the first UIP.
    layer.sort((a, b) => Number(b.step === graph.point) - Number(a.step === graph.point));
    layer.forEach((vertex, place) => (vertex.place = place + Math.floor((widest - layer.length) / 2)));
  }
  return layers;
}

/** In pixels. Each pair is along the arrows, and then across them. */
export class Layout {
  /**
   * @param {Graph} graph Its vertices get the places of this layout.
   * @param {number} font
   * @param {boolean} isSideways
   * @param {number} most The vertices of a layer.
   */
  constructor(graph, font, isSideways, most) {
    const letters = Math.max(...graph.vertices.map((vertex) => graph.label(vertex).join("").length));
    const [wide, high] = [font * (0.6 + 0.63 * letters), 1.5 * font];
    this.font = font;
    this.isSideways = isSideways;
    this.box = isSideways ? [wide, high] : [high, wide];
    this.tip = 0.45 * font;
    this.layers = layersOf(graph, most);
    /** @type {number[]} Where each line of boxes begins, and where the last ends. */
    this.lines = [isSideways ? 1.3 * font : SPACING];
    /** @type {Map<Vertex, number>} Where each wire runs that passes a layer. */
    this.tracks = new Map();
    /** @type {Map<Vertex, number>[]} For the gap before each layer, the lane of each trunk. */
    this.trunks = [];
    /** @type {number[]} */
    this.gaps = [];
    /** @type {number[]} Where each layer begins. */
    this.starts = [];
    this.extra = 0;
    this.size = [0, 0];
    this.layTracks(graph.vertices);
    this.layers.forEach((layer) => this.layTrunks(layer));
    // Where the arrows run downwards, the caption of the first UIP stands in the gap before it.
    const point = graph.vertices.find(({ step }) => step === graph.point);
    if (point && !isSideways) this.gaps[point.layer] += font;
    this.spread(0);
  }

  /** @param {Vertex[]} vertices */
  layTracks(vertices) {
    for (let place = 0; vertices.some((vertex) => vertex.place >= place); place++) {
      const far = vertices.filter((vertex) => vertex.place === place && vertex.effects.some(({ layer }) => layer + 1 < vertex.layer));
      const { lanes, count } = lanesOf(new Map(far.map((vertex) => [vertex, [vertex.layer - 1, ...vertex.effects.map(({ layer }) => layer)]])), 0);
      const edge = this.lines[place] + this.box[1] + SPACING;
      lanes.forEach((lane, vertex) => this.tracks.set(vertex, edge + lane * SPACING));
      this.lines.push(edge + Math.max(count * SPACING, 0.2 * this.font));
    }
  }

  /** @param {Vertex[]} layer */
  layTrunks(layer) {
    /** @type {Map<Vertex, number[]>} */
    const spans = new Map();
    for (const effect of layer) {
      for (const cause of effect.causes) {
        const owner = this.ownerOf(cause, effect);
        spans.set(owner, [...(spans.get(owner) ?? []), this.wire(cause, effect), this.middle(effect)]);
      }
    }
    const { lanes, count } = lanesOf(spans, 2 * SPACING);
    this.trunks.push(lanes);
    this.gaps.push(count > 0 ? (count + 2) * SPACING + this.tip : 3 * SPACING);
  }

  /**
   * Sets the layers apart, the last first.
   * @param {number} extra For each gap.
   */
  spread(extra) {
    this.extra = extra;
    let along = this.isSideways ? SPACING : 1.3 * this.font;
    for (let layer = this.layers.length - 1; layer >= 0; layer--) {
      this.starts[layer] = along;
      along += this.box[0] + (layer > 0 ? this.gaps[layer - 1] + extra : 2 * SPACING);
    }
    this.size = [along, this.lines[this.lines.length - 1] + SPACING];
  }

  /** @param {number[]} pair */
  onScreen([along, across]) {
    return this.isSideways ? [along, across] : [across, along];
  }

  /** @param {Vertex} vertex */
  middle({ place }) {
    return this.lines[place] + this.box[1] / 2;
  }

  /**
   * Whose trunk an arrow takes.
   * @param {Vertex} cause
   * @param {Vertex} effect
   */
  ownerOf(cause, effect) {
    return effect.causes.length > 1 ? effect : cause;
  }

  /**
   * Where the wire leaves a box. Arrows enter a box in the middle, so it keeps clear of those to the box ahead.
   * @param {Vertex} cause
   */
  exit(cause) {
    const ahead = this.layers[cause.layer - 1].find(({ place }) => place === cause.place);
    const isClear = !ahead || ahead.causes.every((other) => other === cause) || cause.effects.every((other) => other === ahead);
    return this.middle(cause) + (isClear ? 0 : 1.25 * SPACING);
  }

  /**
   * Where an arrow runs before it turns onto its trunk.
   * @param {Vertex} cause
   * @param {Vertex} effect
   */
  wire(cause, effect) {
    return cause.layer === effect.layer + 1 ? this.exit(cause) : (this.tracks.get(cause) ?? 0);
  }

  /**
   * The corners of an arrow, up to its head.
   * @param {Vertex} cause
   * @param {Vertex} effect
   */
  route(cause, effect) {
    const [from, to] = [this.starts[cause.layer] + this.box[0], this.starts[effect.layer] - this.tip];
    const [exit, wire, entry] = [this.exit(cause), this.wire(cause, effect), this.middle(effect)];
    const lane = this.trunks[effect.layer].get(this.ownerOf(cause, effect)) ?? 0;
    const gap = this.gaps[effect.layer] - this.tip;
    const trunk = to - (lane + 1) * SPACING * (1 + this.extra / gap);
    const aside = wire === exit ? [] : [[from + SPACING, exit], [from + SPACING, wire]];
    const across = wire === entry ? [] : [[trunk, wire], [trunk, entry]];
    return [[from, exit], ...aside, ...across, [to, entry]];
  }
}

/**
 * The shortest that is no broader than so many pixels, or else the narrowest.
 * @param {Graph} graph
 * @param {number} font
 * @param {boolean} isSideways
 * @param {number} breadth
 */
function shortest(graph, font, isSideways, breadth) {
  let narrowest = { most: 1, breadth: Infinity };
  for (let most = Math.ceil(breadth / (isSideways ? 1.8 * font : 4 * font)); most >= 3; most--) {
    const layout = new Layout(graph, font, isSideways, most);
    if (layout.size[1] <= breadth) return layout;
    if (layout.size[1] < narrowest.breadth) narrowest = { most, breadth: layout.size[1] };
  }
  return new Layout(graph, font, isSideways, narrowest.most);
}

/**
 * The largest that fits in some room.
 * @param {Graph} graph
 * @param {Room} room
 */
export function fitted(graph, room) {
  if (room.height < 4 * SMALLEST_FONT) return undefined;
  for (let font = SMALLEST_FONT + Math.max(0, Math.floor(1.15 * room.em - SMALLEST_FONT)); font >= SMALLEST_FONT; font--) {
    for (const isSideways of [true, false]) {
      const [length, breadth] = isSideways ? [room.width, room.height] : [room.height, room.width];
      const layout = shortest(graph, font, isSideways, breadth);
      const extra = (length - layout.size[0]) / layout.layers.length;
      // Room between the lines matters more than larger letters.
      if (extra < (font > SMALLEST_FONT ? font : 0) || layout.size[1] > breadth) continue;
      layout.spread(Math.min(extra, 3 * font));
      return layout;
    }
  }
  return undefined;
}

/**
 * As tall as it must be.
 * @param {Graph} graph
 * @param {Room} room
 */
export function tall(graph, { width, em }) {
  return shortest(graph, Math.max(SMALLEST_FONT, 0.8 * em), false, width);
}
