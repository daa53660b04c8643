// Games in which the player makes correct moves of their own between hints, each of which goes before a referee.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { WIDE, folder, nq, withPage } from "./browser.js";
import { Referee } from "./referee.js";

/** Numbers below a bound, by Lehmer's generator. */
function dice(seed) {
  return (below) => (seed = (seed * 48271) % 2147483647) % below;
}

/** Where everything stands on the screen, by its place in the picture. */
function seen(page, n) {
  return page.evaluate((n) => {
    const origin = document.querySelector("#board .cell").getBoundingClientRect();
    const squareOf = (shape) => {
      const { x, y, width, height } = shape.getBoundingClientRect();
      return Math.floor((y + height / 2 - origin.y) / origin.height) * n + Math.floor((x + width / 2 - origin.x) / origin.width);
    };
    const all = (selector) => [...document.querySelectorAll(`#board ${selector}`)];
    const squares = (selector) => all(selector).map(squareOf).sort((a, b) => a - b);
    return {
      origin: origin.toJSON(),
      kind: document.getElementById("kind").textContent,
      sentences: [...document.querySelectorAll("#words p")].map((line) => line.textContent),
      names: all(".region").map((tag) => [squareOf(tag), tag.textContent]),
      queens: squares(".queen"),
      crosses: squares(".closed"),
      result: squares(".ring.result"),
      cause: squares(".ring.cause"),
      ghosts: squares(".ghost"),
      numbered: all(".badge").map(squareOf),
    };
  }, n);
}

/** Gives the levels of the hints. */
async function play(page, puzzle, solution, roll, first = []) {
  const { n, stars = 1, regions, blocked = [] } = puzzle;
  const place = ([row, col]) => (row - 1) * n + col - 1;
  const [answer, levels] = [solution.map(place), []];
  let now = await seen(page, n);
  const names = new Map(now.names.map(([square, name]) => [regions.flat()[square], name]));
  const referee = () => new Referee({ n, stars, regionOf: regions?.flat().map((id) => names.get(id)), queens: now.queens, shut: [...now.crosses, ...blocked.map(place)] });
  const mark = async (square) => {
    const { x, y, width } = now.origin;
    await page.mouse.click(x + ((square % n) + 0.5) * width, y + (Math.floor(square / n) + 0.5) * width, { clickCount: answer.includes(square) ? 2 : 1 });
    now = await seen(page, n);
  };
  for (const square of first) await mark(place(square));
  while (now.kind !== "Solved!") {
    await page.keyboard.press("h");
    now = await seen(page, n);
    const board = referee();
    try {
      const { cause, follow } = board.judge(now.sentences, now.result);
      assert.deepEqual([now.cause, now.numbered], [cause.sort((a, b) => a - b), follow]);
      assert.ok(now.ghosts.every((square) => board.isOpen(square)), "a pale mark is on a square that is not open");
    } catch (error) {
      throw new Error(JSON.stringify({ puzzle, now }), { cause: error });
    }
    levels.push(Number(now.kind.match(/\d/)[0]));
    await page.keyboard.press("h");
    now = await seen(page, n);
    assert.ok(now.queens.every((queen) => answer.includes(queen)) && !now.crosses.some((cross) => answer.includes(cross)));
    // Mostly crosses, which leave the hard steps something to say.
    for (let moves = roll(3); moves > 0; moves--) {
      const open = referee().all.filter((square) => referee().isOpen(square));
      const square = open[roll(open.length)];
      if (open.length > 0 && (!answer.includes(square) || roll(2) === 0)) await mark(square);
    }
  }
  return levels;
}

for (const [args, games, reported, seed = 1, isOwn = true] of [
  ["8 --difficulty hard", 12, { 9: [[5, 1]] }],
  ["9 --rules regions --difficulty hard", 12, { 4: [[4, 2]] }],
  ["8 --rules regions --difficulty medium", 12, {}],
  ["10 --stars 2 --difficulty hard", 8, {}],
  ["10 --stars 2 --difficulty hard", 10, {}, 9, false],
]) {
  test(`every hint is true of the screen in games of ${args}${isOwn ? "" : ", by hints alone"}`, async () => {
    const lines = nq(`generate ${args} --count ${games} --seed ${seed}`).trim().split("\n");
    nq(`generate ${args} --count ${games} --seed ${seed} --format html -o games.html`);
    const [roll, levels] = [isOwn ? dice(1850) : () => 0, []];
    await withPage("games.html", WIDE, async (page) => {
      for (const [place, line] of lines.entries()) {
        writeFileSync(join(folder, "one.json"), line);
        await page.selectOption("#chosen", { index: place });
        levels.push(...(await play(page, JSON.parse(line), JSON.parse(nq("solve one.json --format json")).queens, roll, reported[place + 1])));
      }
    });
    assert.ok(levels.includes(1) && levels.includes(2) && levels.includes(args.endsWith("hard") ? 4 : 3), levels.join(""));
  });
}

test("the referee refuses what is not so", () => {
  const board = new Referee({ n: 4, stars: 1, queens: [1], shut: [] });
  board.judge(["Row 2 has only (2,4) left, so a queen goes there."], [7]);
  for (const [sentence, marked] of [
    ["Row 2 has only (2,3) left, so a queen goes there.", [6]],
    ["Row 3 has only (3,1) left, so a queen goes there.", [8]],
    ["A queen on (4,1) would leave row 1 no square.", [12]],
    ["A queen on (3,1) would leave row 4 no square.", [8]],
    ["Row 2 has only (2,4) left, so a queen goes there.", [8]],
  ]) {
    assert.throws(() => board.judge([sentence], marked), sentence);
  }
});

test("the referee refuses two queens of which one completes the region of the other", () => {
  // Row 3 has two squares left, and both are in region B, which has a queen already.
  const regionOf = Array.from({ length: 49 }, (_, square) => ([0, 16, 18].includes(square) ? "B" : "A"));
  const board = new Referee({ n: 7, stars: 2, regionOf, queens: [], shut: [14, 15, 17, 19, 20] });
  const [start, tight] = ["Suppose that (1,1) has a queen.", "Then row 3 needs 2 queens and has only (3,3) and (3,5) left, so a queen goes on"];
  const end = "That leaves row 3 no square for its last queen, so (1,1) cannot have a queen.";
  board.judge([start, `${tight} (3,3).`, "That completes region B, which closes (3,5).", end], [0]);
  assert.throws(() => board.judge([start, `${tight} each.`, end], [0]), /beside the others/);
  assert.throws(() => board.judge([start, `${tight} (3,3).`, end], [0]), /does not say why/);
});

test("marks that are each possible, and impossible together, are called a dead end", async () => {
  nq("draw 8 --format html -o open.html");
  await withPage("open.html", WIDE, async (page) => {
    for (let col = 0; col < 8; col++) await page.click(`#board .cell[data-square="${col}"]`);
    await page.click("#hint");
    assert.match(await page.textContent("#words"), /leave row 1 no square/);
  });
});
