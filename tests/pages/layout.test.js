// Both pages on four screens, and on paper: nothing is cut off, and no text is too small.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { fits, nq, screenshot, withPage } from "./browser.js";

const SCREENS = [[360, 640], [844, 340], [640, 360], [1280, 720], [1920, 1080]];

/** Each text that is under 11 px, or that some box around it clips, and each box of the graph that covers another. */
function faults(page) {
  return page.evaluate(() => {
    const found = [];
    const within = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1 && inner.top >= outer.top - 2 && inner.bottom <= outer.bottom + 2;
    for (const element of document.querySelectorAll("body *:not(script, option, title)")) {
      const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
      if (!hasText || !element.checkVisibility({ visibilityProperty: true }) || element.closest("#spoken, .store")) continue;
      const pixels = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
      if (pixels < 11) found.push(`${element.textContent} has ${pixels} px`);
      if (element.matches("button") && element.scrollWidth > element.clientWidth) found.push(`${element.textContent} is wider than its button`);
      for (let box = element.parentElement; box !== document.body; box = box.parentElement) {
        if (getComputedStyle(box).overflowY === "auto") break;
        const clips = getComputedStyle(box).overflow !== "visible" || box.matches(".panel");
        if (clips && !within(element.getBoundingClientRect(), box.getBoundingClientRect())) found.push(`${element.textContent} is cut off by ${box.id || box.className}`);
      }
    }
    const boxes = [...document.querySelectorAll("#graph .node rect")].map((box) => box.getBoundingClientRect());
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    if (boxes.some((box, i) => boxes.slice(0, i).some((other) => overlap(box, other)))) found.push("boxes of the graph overlap");
    return found;
  });
}

/** Whether these can be seen whole without scrolling, above any controls that float. */
async function assertInSight(page, ...selectors) {
  const floor = await page.evaluate(() => Math.min(innerHeight, document.querySelector("footer")?.getBoundingClientRect().top ?? Infinity));
  for (const selector of selectors) {
    const { y, height } = await page.locator(selector).boundingBox();
    assert.ok(y >= 0 && y + height <= floor + 1, `${selector} ends at ${y + height}, below ${floor}`);
  }
}

async function assertWhole(page, what) {
  // The board sets its labels once it knows its size.
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  assert.deepEqual(await faults(page), [], what);
  assert.ok((await fits(page)).across, what);
}

for (const [width, height] of SCREENS) {
  const screen = { viewport: { width, height }, hasTouch: width < 1000 };

  test(`every conflict has its whole graph at ${width}x${height}`, async () => {
    for (const [n, most] of [[8, 30], [12, 8]]) {
      nq(`trace ${n} --engine cdcl --format html -o cdcl.html`);
      await withPage("cdcl.html", screen, async (page) => {
        await assertWhole(page, "the start");
        await assertInSight(page, "#board", "#words");
        for (let conflict = 1; conflict <= most; conflict++) {
          await page.keyboard.press("c");
          const step = await page.inputValue("#slider");
          await assertWhole(page, `step ${step}`);
          await assertInSight(page, "#board", "#card");
          assert.equal(await page.locator("#graph .node", { hasText: "first UIP" }).count(), 1);
          if (n === 8 && height > 700) assert.ok((await fits(page)).down, `step ${step}`);
          if (step === "166" || conflict === 1) await screenshot(page, `cdcl-${n}-${width}-${step}`);
        }
        await page.keyboard.press("r");
        await assertWhole(page, "after a resolution");
      });
    }
  });

  test(`the other traces are whole at ${width}x${height}`, async () => {
    for (const [name, args] of [["dpll", "14"], ["genetic", "8 --engine genetic --set recombination=one-point"], ["memetic", "30 --engine memetic"]]) {
      nq(`trace ${args} --format html -o other.html`);
      await withPage("other.html", screen, async (page) => {
        for (const key of ["ArrowRight", "ArrowRight", "End"]) {
          await page.keyboard.press(key);
          await assertWhole(page, name);
          await assertInSight(page, "#board", "#words");
          if (key !== "End") await screenshot(page, `${name}-${width}`);
        }
      });
    }
  });

  test(`the page to play on is whole at ${width}x${height}`, async () => {
    for (const n of [9, 14]) {
      nq(`generate ${n} --rules regions --difficulty hard --count 2 --seed 1 --format html -o play.html`);
      await withPage("play.html", screen, async (page) => {
        for (let kind = ""; !kind.includes("level 4"); kind = await page.textContent("#kind")) await page.keyboard.press("h");
        await assertWhole(page, `${n}`);
        await assertInSight(page, "#board", "#hint", "#kind");
        assert.ok((await page.locator("#board .region").count()) === n);
        await screenshot(page, `play-${n}-${width}`);
      });
    }
  });
}

test("on paper each puzzle is whole and light, in both directions", async () => {
  // With so many pages upright and turned: none is empty, and none has half a puzzle.
  for (const [name, args, upright, turned] of [["large", "14 --rules regions", 2, 2], ["two", "14 --rules regions --count 2", 3, 3], ["one", "8 --difficulty hard", 2, 2], ["four", "9 --rules regions --count 4", 2, 3]]) {
    nq(`generate ${args} --seed 1 --format html -o print.html`);
    await withPage("print.html", {}, async (page) => {
      for (const format of ["A4", "Letter"]) {
        for (const landscape of [false, true]) {
          const to = process.env.NQ_SAT_SCREENSHOTS;
          const pdf = await page.pdf({ format, landscape, path: to && join(to, `${name}-${format}-${landscape ? "turned" : "upright"}.pdf`) });
          assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, landscape ? turned : upright, `${name}, ${format}, ${landscape}`);
        }
      }
      await page.emulateMedia({ media: "print" });
      assert.ok(Number(await page.$eval(".squares > *", (ground) => getComputedStyle(ground).fillOpacity)) <= 0.25);
    });
  }
});
