// The puzzle page against `solve` and `hint`, which the Rust tests hold against brute force.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, WIDE, fits, folder, nq, screenshot, squaresOf, withPage } from "./browser.js";

/** Writes puzzle.txt and play.html, and gives the solution and the steps. */
function made(args, number = 1) {
  const line = nq(`generate ${args} --count ${number}`).split("\n")[number - 1];
  const { regions, stars } = JSON.parse(line);
  const map = regions?.map((row) => row.map((region) => String.fromCharCode(64 + region)).join(""));
  writeFileSync(join(folder, "puzzle.txt"), map ? [`stars = ${stars}`, ...map].join("\n") : line);
  nq("draw puzzle.txt --format html -o play.html");
  const { n, queens } = JSON.parse(nq("solve puzzle.txt --format json"));
  const steps = nq("hint puzzle.txt --all --format json").trim().split("\n").map(JSON.parse).slice(0, -1);
  return { n, steps, solution: queens.map(([row, col]) => (row - 1) * n + col - 1) };
}

const cell = (square) => `#board .cell[data-square="${square}"]`;
const kind = (page) => page.textContent("#kind");

test("a player on a phone taps a puzzle to its end, and a reload keeps the position", async () => {
  const { n, solution } = made("8 --rules regions --difficulty medium --seed 1");
  await withPage("play.html", PHONE, async (page) => {
    assert.equal(await kind(page), "8×8, medium");
    const [first, beside] = [solution[0], (solution[0] + 3) % n];
    await page.tap(cell(first));
    assert.deepEqual(await squaresOf(page, ".closed"), [first]);
    for (const square of [first, beside, beside]) await page.tap(cell(square));
    assert.equal(await kind(page), "A clash");
    assert.equal(await page.locator("#board .ring.bad").count(), 2);
    await screenshot(page, "play-clash-phone");

    await page.reload();
    assert.equal((await squaresOf(page, ".queen")).length, 2);
    await page.tap("#hint");
    assert.match(await page.textContent("#words"), new RegExp(`The queen on \\(1,${beside + 1}\\) is wrong`));
    // The cross on the way to a queen goes with it.
    await page.tap("#undo");
    assert.deepEqual(await squaresOf(page, ":is(.queen, .closed)"), [first]);

    for (const square of solution.slice(1)) {
      assert.notEqual(await kind(page), "Solved!");
      await page.tap(cell(square));
      await page.tap(cell(square));
    }
    assert.equal(await kind(page), "Solved!");
    assert.ok((await fits(page)).across);
    await screenshot(page, "play-solved-phone");
    await page.tap("#clear");
    assert.deepEqual(await squaresOf(page, ".queen"), []);
    await page.tap("#undo");
    assert.deepEqual(await squaresOf(page, ".queen"), solution);
  });
});

for (const [name, args, number] of [
  ["regions", "9 --rules regions --difficulty hard --seed 4"],
  ["stars", "10 --stars 2 --difficulty hard --seed 1"],
  ["full-region", "10 --stars 2 --difficulty hard --seed 9", 3],
  ["classic", "8 --difficulty hard --seed 1"],
]) {
  test(`the hints of the page are those of the command, and finish the ${name} puzzle`, async () => {
    const { steps, solution } = made(args, number);
    assert.equal(steps.some(({ because }) => because.includes("That completes region H, which closes (7,10).")), number === 3);
    await withPage("play.html", { ...WIDE, colorScheme: name === "stars" ? "dark" : "light" }, async (page) => {
      // The page closes by itself what a given queen attacks.
      for (const { because, level } of steps.filter((step) => step.level > 1 || step.queens.length > 0)) {
        await page.click("#hint");
        assert.equal((await page.locator("#words p").allTextContents()).join(" "), because);
        if (level > 1) await screenshot(page, `play-${name}-level-${level}`);
        await page.click("#hint");
      }
      assert.equal(await kind(page), "Solved!");
      assert.deepEqual(await squaresOf(page, ".queen"), solution);
    });
  });
}

test("the keys alone play a puzzle, and a drag crosses a line", async () => {
  const { n, solution } = made("6 --rules regions --seed 2");
  await withPage("play.html", WIDE, async (page) => {
    await page.hover(cell(0));
    await page.mouse.down();
    await page.mouse.move(...(await page.locator(cell(n - 1)).boundingBox().then(({ x, y }) => [x + 9, y + 9])), { steps: 30 });
    await page.mouse.up();
    assert.deepEqual(await squaresOf(page, ".closed"), [0, 1, 2, 3, 4, 5]);
    await page.keyboard.press("h");
    assert.match(await page.textContent("#words"), /The cross on .* is wrong/);
    await page.keyboard.press("Control+z");
    assert.deepEqual(await squaresOf(page, ".closed"), []);

    let col = 0;
    for (const queen of solution) {
      for (; col < queen % n; col++) await page.keyboard.press("ArrowRight");
      for (; col > queen % n; col--) await page.keyboard.press("ArrowLeft");
      for (const key of queen % 2 ? ["q"] : ["Space", "Enter"]) await page.keyboard.press(key);
      await page.keyboard.press("ArrowDown");
    }
    assert.equal(await kind(page), "Solved!");
    assert.deepEqual(await fits(page), { across: true, down: true });
  });
});

test("any solution of a puzzle with several counts, and givens stay", async () => {
  nq("draw 8 --fix b4 --fix d5 --block a1 --format html -o play.html");
  await withPage("play.html", WIDE, async (page) => {
    for (const solution of [[5, 1, 8, 4, 2, 7, 3, 6], [5, 7, 1, 4, 2, 8, 6, 3]]) {
      await page.click("#clear");
      await page.click(cell(56));
      assert.deepEqual(await squaresOf(page, ":is(.queen, .closed)"), [27, 33]);
      for (const [row, col] of solution.entries()) await page.dblclick(cell(8 * row + col - 1));
      assert.equal(await kind(page), "Solved!");
    }
  });
});

test("a booklet keeps a position for each puzzle, and prints its answers at the back", async () => {
  const name = "<img src=x onerror=alert(1)>{boards}&amp;";
  const puzzles = ["easy", "hard"].map((grade) => nq(`generate 8 --rules regions --difficulty ${grade} --count 3 --seed 1`));
  writeFileSync(join(folder, name), puzzles.join("") + nq("generate 8 --difficulty easy --count 1 --seed 1"));
  nq(["draw", name, "--format", "html", "-o", "play.html"]);
  await withPage("play.html", WIDE, async (page) => {
    assert.equal(await page.title(), name);
    await page.click(cell(9));
    await page.selectOption("#chosen", { index: 3 });
    assert.equal(await kind(page), "8×8, hard");
    assert.deepEqual(await squaresOf(page, ".closed"), []);
    await page.reload();
    assert.equal(await kind(page), "8×8, hard");
    for (let turn = 0; turn < 3; turn++) await page.click("#previous");
    assert.deepEqual(await squaresOf(page, ".closed"), [9]);

    assert.ok(!(await page.isVisible("#answers")));
    await page.emulateMedia({ media: "print" });
    assert.ok((await page.isVisible("#answers")) && !(await page.isVisible("#board")));
    assert.equal(await page.locator("#answers use:is([href='#found'], [href='#given'])").count(), 7 * 8);
    assert.equal(await page.locator("#puzzles use[href='#found']").count(), 0);
    const to = process.env.NQ_SAT_SCREENSHOTS;
    const pdf = await page.pdf({ format: "A4", path: to && join(to, "booklet.pdf") });
    assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 3);
  });
});

const middle = (page, square) => page.locator(cell(square)).boundingBox().then(({ x, y, width }) => [x + width / 2, y + width / 2, width]);

test("a quick drag skips no square, and a tap that rolls over a line is a tap", async () => {
  made("9 --rules regions --seed 2");
  await withPage("play.html", WIDE, async (page) => {
    const [[x, y, side], [farX]] = [await middle(page, 9), await middle(page, 17)];
    for (const [from, to] of [[[x, y], [farX, y]], [[x + side / 2 - 2, y + 2 * side], [x + side / 2 + 2, y + 2 * side]]]) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to);
      await page.mouse.up();
    }
    assert.deepEqual(await squaresOf(page, ".closed"), [9, 10, 11, 12, 13, 14, 15, 16, 17, 27]);
    for (let undos = 0; undos < 2; undos++) await page.click("#undo");
    assert.deepEqual(await squaresOf(page, ".closed"), []);
  });
});

for (const isAsleep of [false, true]) {
  test(`an older tab${isAsleep ? " that hears nothing" : ""} erases no move of a newer one`, async () => {
    const { solution } = made("6 --rules regions --seed 2");
    await withPage("play.html", WIDE, async (newer) => {
      const older = await newer.context().newPage();
      if (isAsleep) await older.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
      await older.goto(newer.url());
      for (const queen of solution.slice(0, 3)) await newer.dblclick(cell(queen));
      if (isAsleep) await older.click("#undo", { force: true });
      await older.waitForFunction(() => document.querySelectorAll("#board .queen").length === 3);
      await newer.dblclick(cell(solution[3]));
      await older.waitForFunction(() => Object.values(localStorage)[0].match(/Q[^"]*Q[^"]*Q[^"]*Q/));
      await older.dblclick(cell(solution[4]));
      await older.reload();
      assert.deepEqual(await squaresOf(older, ".queen"), solution.slice(0, 5));
    });
  });
}

test("the keys work after the list, and a screen reader hears a square's region", async () => {
  nq("generate 6 --rules regions --count 3 --seed 2 --format html -o play.html");
  const { regions } = JSON.parse(nq("generate 6 --rules regions --count 3 --seed 2").split("\n")[1]);
  await withPage("play.html", WIDE, async (page) => {
    await page.focus("#chosen");
    await page.selectOption("#chosen", { index: 1 });
    for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "q"]) await page.keyboard.press(key);
    assert.deepEqual(await squaresOf(page, ".queen"), [13]);
    assert.equal(await page.textContent("#spoken"), `(3,2), region ${"ABCDEF"[regions[2][1] - 1]}: a queen`);
    // The list itself can still be worked with the keys.
    await page.focus("#chosen");
    for (const key of ["ArrowUp", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
    assert.equal(await page.$eval("#chosen", (list) => list.selectedIndex), 2);
    // Enter ends that, and so does a choice from the open list, which hides its keys from the page.
    for (const key of ["Enter", "ArrowDown", "q"]) await page.keyboard.press(key);
    assert.deepEqual(await squaresOf(page, ".queen"), [6]);
    await page.focus("#chosen");
    await page.dispatchEvent("#chosen", "keydown", { key: "Enter" });
    await page.selectOption("#chosen", { index: 0 });
    for (const key of ["ArrowDown", "ArrowDown", "q"]) await page.keyboard.press(key);
    assert.deepEqual([await page.$eval("#chosen", (list) => list.selectedIndex), await squaresOf(page, ".queen")], [0, [12]]);
  });
});

test("a clash names its squares and its rule", async () => {
  for (const [args, squares, words] of [
    ["draw 6", [0, 14], "The queens on (1,1) and (3,3) share a diagonal."],
    ["draw 6", [0, 18], "The queens on (1,1) and (4,1) are in column 1, which takes only 1 queen."],
    ["generate 10 --stars 2 --seed 1", [0, 11], "The queens on (1,1) and (2,2) touch."],
  ]) {
    nq(`${args} --format html -o play.html`);
    await withPage("play.html", WIDE, async (page) => {
      for (const square of squares) await page.dblclick(cell(square));
      assert.equal(await page.textContent("#words"), words);
      assert.ok(await page.evaluate(() => document.querySelector(".queen").compareDocumentPosition(document.querySelector(".ring.bad")) & Node.DOCUMENT_POSITION_FOLLOWING));
    });
  }
});

test("a tap right after a drag counts, and a second finger draws nothing", async () => {
  made("9 --rules regions --seed 2");
  await withPage("play.html", PHONE, async (page) => {
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...points) => session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    const undo = await page.locator("#undo").boundingBox().then(({ x, y }) => [x + 20, y + 20]);
    const row = await Promise.all([9, 10, 11, 12, 13, 14, 15, 16, 17].map((square) => middle(page, square)));
    await touch("touchStart", row[0]);
    for (const point of row.slice(1)) await touch("touchMove", point);
    await touch("touchEnd");
    await touch("touchStart", undo);
    await touch("touchEnd");
    await page.waitForFunction(() => !document.querySelector("#board .closed") && localStorage.length > 0, null, { timeout: 5000 });

    const below = await page.locator("#words").boundingBox().then(({ x, y }) => [x + 40, y + 5]);
    await touch("touchStart", row[4]);
    await touch("touchStart", row[4], below);
    await touch("touchMove", row[4], [below[0] + 3, below[1] + 3]);
    await touch("touchEnd");
    assert.ok((await squaresOf(page, ".closed")).every((square) => square === 13));
  });
});

test("the earliest mistake is that of this game", async () => {
  const { solution } = made("8 --rules regions --seed 1");
  const [early, late] = [solution[0], solution[7]];
  await withPage("play.html", WIDE, async (page) => {
    await page.click(cell(early));
    await page.click("#clear");
    for (const square of [late, early]) await page.click(cell(square));
    await page.click("#hint");
    assert.match(await page.textContent("#words"), /The cross on \(8,/);
  });
});

test("a browser that keeps nothing says so", async () => {
  made("6 --rules regions --seed 2");
  await withPage("play.html", WIDE, async (page) => {
    await page.evaluate(() => {
      for (let size = 1 << 22, key = 0; size >= 1; key++) {
        try {
          localStorage.setItem(key, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    assert.ok(!(await page.isVisible("#unsaved")));
    await page.click(cell(0));
    assert.ok(await page.isVisible("#unsaved"));
    await screenshot(page, "play-unsaved");
    await page.evaluate(() => localStorage.clear());
    await page.click(cell(1));
    assert.ok(!(await page.isVisible("#unsaved")));
    await page.reload();
    assert.deepEqual(await squaresOf(page, ".closed"), [0, 1]);
  });
});

test("the page says what its signs are, and keeps the choice of dark", async () => {
  nq("draw 8 --fix b4 --block a1 --format html -o play.html");
  await withPage("play.html", WIDE, async (page) => {
    assert.match(await page.innerText("#side"), /row 4 and column 7.*black queen is given.*is blocked/);
    await page.click("#theme");
    await page.reload();
    assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");
  });
});
