// The implication graph: its arrows can be told apart, and its cut follows resolution.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, nq, screenshot, withPage } from "./browser.js";

const LAPTOP = { viewport: { width: 1280, height: 800 } };

/** Writes graph.html, and gives the events with the steps of the conflicts. */
function traced(args) {
  nq(`trace ${args} --engine cdcl --format html -o graph.html`);
  const events = nq(`trace ${args} --engine cdcl --format json`).trim().split("\n").map(JSON.parse);
  return { events, conflicts: events.flatMap(({ event }, i) => (event === "conflict" ? [i + 1] : [])) };
}

/** The boxes, and each arrow as the points of its path. */
function drawn(page) {
  return page.evaluate(() => {
    const origin = document.getElementById("graph").getBoundingClientRect();
    const boxes = [...document.querySelectorAll("#graph .node rect")].map((rect) => {
      const { x, y, width, height } = rect.getBoundingClientRect();
      return { step: rect.parentNode.dataset.step, x: x - origin.x, y: y - origin.y, width, height };
    });
    const points = (path) => [...path.getAttribute("d").matchAll(/([\d.e-]+) ([\d.e-]+)/g)].map(([, x, y]) => [Number(x), Number(y)]);
    return { boxes, arrows: [...document.querySelectorAll("#graph .edge")].map((path) => ({ ...path.parentNode.dataset, points: points(path) })) };
  });
}

/** A point for each pixel of an arrow's length, with whether the arrow is upright there. */
function dotted({ points }) {
  return points.slice(1).flatMap(([x, y], before) => {
    const [dx, dy] = [x - points[before][0], y - points[before][1]];
    const length = Math.hypot(dx, dy);
    return Array.from({ length }, (_, back) => [x - (dx * back) / length, y - (dy * back) / length, Math.abs(dy) > Math.abs(dx)]);
  });
}

/** The pairs of arrows with no end in common that run the same way, within two pixels, for more than four. */
function sharedLines(arrows) {
  const [cells, together] = [new Map(), new Map()];
  arrows.forEach((arrow, number) => {
    for (const [x, y, isUpright] of dotted(arrow)) {
      const [along, across] = isUpright ? [y, x] : [x, y];
      const key = `${isUpright} ${Math.round(along)}`;
      if (!cells.has(key)) cells.set(key, []);
      for (const other of cells.get(key)) {
        const isRelated = other.arrow.from === arrow.from || other.arrow.to === arrow.to;
        const pair = `${other.number} and ${number}`;
        if (!isRelated && Math.abs(other.across - across) <= 2) together.set(pair, (together.get(pair) ?? 0) + 1);
      }
      cells.get(key).push({ arrow, number, across });
    }
  });
  return [...together].filter(([, pixels]) => pixels > 4).map(([pair]) => pair);
}

test("the count of shared lines sees one, and no crossing", () => {
  const arrow = (from, ...points) => ({ from, to: -from, points });
  assert.deepEqual(sharedLines([arrow(1, [0, 0], [30, 0]), arrow(2, [10, -20], [10, 20]), arrow(3, [20, 9], [20, 1], [40, 1])]), ["0 and 2"]);
});

for (const [name, screen] of Object.entries({ phone: PHONE, laptop: LAPTOP })) {
  for (const args of ["8", "7 --amo sequential --all --limit 1000000", "12"]) {
    test(`no unrelated arrows share a line on a ${name}, in ${args}`, async () => {
      const { conflicts } = traced(args);
      await withPage("graph.html", screen, async (page) => {
        for (const step of conflicts.slice(0, 40)) {
          await page.locator("#slider").fill(String(step));
          const { boxes, arrows } = await drawn(page);
          assert.deepEqual(sharedLines(arrows), [], `step ${step}`);
          const boxAt = ([x, y], margin) => boxes.find((box) => x > box.x - margin && x < box.x + box.width + margin && y > box.y - margin && y < box.y + box.height + margin)?.step;
          for (const arrow of arrows) {
            assert.deepEqual([boxAt(arrow.points[0], 1), boxAt(arrow.points.at(-1), 9)], [arrow.from, arrow.to], `step ${step}`);
            assert.ok(dotted(arrow).every((dot) => !boxAt(dot, -2)), `an arrow runs through a box at step ${step}`);
          }
          if (screen === LAPTOP) {
            const [canvas, conflict, lesson] = await Promise.all(["#graph-panel .canvas", "#graph .bad", "#graph-lesson"].map((it) => page.locator(it).boundingBox()));
            assert.ok(conflict.y >= canvas.y && conflict.y + conflict.height <= canvas.y + canvas.height && lesson.y + lesson.height < 800, `step ${step}`);
          }
          if (args === "8" && [166, 367, 498, 648].includes(step)) await screenshot(page, `graph-${name}-${step}`);
        }
      });
    });
  }

  test(`on a ${name} a box lights its arrows and gives its reason`, async () => {
    const { events } = traced("8");
    await withPage("graph.html", screen, async (page) => {
      await page.locator("#slider").fill("367");
      const box = page.locator("#graph .node", { hasText: /^f2/ });
      await (screen === PHONE ? box.tap() : box.hover());
      const step = await box.getAttribute("data-step");
      const lit = await page.$$eval("#graph .arrow.lit", (arrows) => arrows.map(({ dataset }) => ({ ...dataset })));
      assert.ok(lit.every(({ from, to }) => from === step || to === step) && lit.some(({ from }) => from === step));
      const causes = lit.filter(({ to }) => to === step).map(({ from }) => -events[from - 1].literal);
      assert.deepEqual(causes.sort(), events[step - 1].clause.filter((literal) => literal !== events[step - 1].literal).sort());
      assert.match(await page.textContent("#graph-note"), new RegExp(`^Step ${step}: .*f2.* The clause is `));
      const { y, height } = await page.locator("#graph-note").boundingBox();
      assert.ok(y >= 0 && y + height <= (await page.locator("footer").boundingBox()).y);
      await screenshot(page, `graph-${name}-lit`);
    });
  });
}

test("each resolution moves the cut as the text trace does", async () => {
  const { conflicts } = traced("6");
  const texts = nq("trace 6 --engine cdcl").split("  conflict  ").slice(1);
  const negated = (name) => (name.startsWith("¬") ? name.slice(1) : `¬${name}`);
  await withPage("graph.html", LAPTOP, async (page) => {
    for (const [number, step] of conflicts.entries()) {
      await page.locator("#slider").fill(String(step));
      const lines = [...texts[number].matchAll(/resolve {3}(on \S+), .* {2}(\S.*)/g)];
      for (const [done, [, pivot, resolvent]] of lines.entries()) {
        await page.keyboard.press("r");
        const note = await page.textContent("#graph-note");
        assert.ok(note.startsWith(`Resolution ${done + 1} of ${lines.length}, ${pivot} with`) && note.includes(`gives ${resolvent}.`), note);
        const thick = await page.locator("#graph .cause text:not(.note)").allTextContents();
        assert.deepEqual(thick.map((text) => negated(text.split(/[? ]/)[0])), resolvent.split(" ∨ "));
        assert.equal(await page.locator("#graph .cut-side").count(), done + 2);
      }
      assert.ok(lines.length > 0 && (await page.getAttribute("#resolve", "aria-disabled")) === "true");
      await page.click("#unresolve");
      assert.equal(await page.locator("#graph .cut-side").count(), lines.length);
    }
  });
});

test("the way back to the guess is offered just where it shows more", async () => {
  const { conflicts } = traced("12");
  await withPage("graph.html", LAPTOP, async (page) => {
    let offers = 0;
    for (const step of conflicts.slice(0, 40)) {
      await page.locator("#slider").fill(String(step));
      const isGuess = (await page.locator("#graph .node", { hasText: "first UIP" }).textContent()).includes("?");
      assert.equal(await page.isVisible("#history"), !isGuess);
      if (isGuess) continue;
      const before = await page.locator("#graph .node").count();
      await page.click("#history");
      assert.ok((await page.locator("#graph .node").count()) > before);
      await page.click("#history");
      offers++;
    }
    assert.ok(offers > 0);
  });
});
