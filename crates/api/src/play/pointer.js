// Tells a tap from a drag, and which squares a drag has crossed.

/** A press is a tap until it has gone so many pixels, and half a square. */
const WOBBLE = 8;

/**
 * @param {SVGSVGElement} svg
 * @param {object} on
 * @param {() => number} on.side That of the board.
 * @param {(square: number) => void} on.press
 * @param {(square: number) => void} on.tap
 * @param {(squares: number[]) => void} on.drag
 */
export function watchPointer(svg, on) {
  /** @type {{pointer: number, last: DOMPoint, start: number, isDrag: boolean} | undefined} */
  let press;
  const onBoard = (/** @type {PointerEvent} */ event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  /** @type {(x: number, y: number) => number[]} None beside the board. */
  const squareAt = (x, y) => (Math.min(x, y) >= 0 && Math.max(x, y) < on.side() ? [Math.floor(y) * on.side() + Math.floor(x)] : []);

  svg.addEventListener("pointerdown", (event) => {
    const last = onBoard(event);
    const start = squareAt(last.x, last.y).at(0);
    press = start === undefined || event.button !== 0 || !event.isPrimary ? undefined : { pointer: event.pointerId, last, start, isDrag: false };
    if (press) on.press(press.start);
  });
  addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const [from, to] = [press.last, onBoard(event)];
    const distance = Math.hypot(to.x - from.x, to.y - from.y);
    const hasLeft = squareAt(to.x, to.y).at(0) !== press.start;
    press.isDrag ||= hasLeft && distance >= Math.max(0.5, WOBBLE / (svg.getScreenCTM()?.a ?? 1));
    if (!press.isDrag) return;
    // A quick pointer is reported only every few squares.
    const strides = Math.max(1, Math.ceil(3 * distance));
    const along = Array.from({ length: strides + 1 }, (_, stride) => stride / strides);
    on.drag(along.flatMap((part) => squareAt(from.x + part * (to.x - from.x), from.y + part * (to.y - from.y))));
    press.last = to;
  });
  addEventListener("pointerup", (event) => {
    if (press?.pointer !== event.pointerId) return;
    if (!press.isDrag) on.tap(press.start);
    press = undefined;
  });
  addEventListener("pointercancel", (event) => {
    if (press?.pointer === event.pointerId) press = undefined;
  });
  // Otherwise the browser takes a drag for a fling, and spends the next tap on stopping it.
  svg.addEventListener("touchmove", (event) => {
    if (press?.isDrag && event.cancelable) event.preventDefault();
  }, { passive: false });
}
