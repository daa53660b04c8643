// The trace page against the JSON trace of the same command, which the Rust tests replay.
import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, WIDE, fits, folder, nq, screenshot, squaresOf, withPage } from "./browser.js";

/** Writes trace.html, and gives the events. Step k of the page is the k-th of them. */
function traced(args, exit = 0) {
  nq(`trace ${args} --format html -o trace.html`, exit);
  return nq(`trace ${args} --format json`, exit).trim().split("\n").map(JSON.parse);
}

const stepOf = (events, event, from = 0) => events.findIndex((each, i) => i >= from && each.event === event) + 1;
const position = async (page) => Number(await page.inputValue("#slider"));
const goTo = (page, step) => page.locator("#slider").fill(String(step));

/** The squares with a queen and those that a solver has closed, after these events. */
function replay(events, width, height = width) {
  const index = ([row, col]) => (row - 1) * width + col;
  let levels = [[]];
  for (const { event, literal, level, square } of events) {
    if (event === "decide") levels.push([literal]);
    if (event === "propagate") levels.at(-1).push(literal);
    if (event === "backjump") levels = levels.slice(0, level + 1);
    if (event === "place") levels.push([index(square)]);
    if (event === "remove") levels.pop();
  }
  const ofSign = (sign) => levels.flat().map((literal) => sign * literal - 1).filter((square) => square >= 0 && square < width * height);
  return { queens: ofSign(1).sort((a, b) => a - b), closed: ofSign(-1).sort((a, b) => a - b) };
}

async function assertBoard(page, events, step, width, height, shut = []) {
  const { queens, closed: all } = replay(events.slice(0, step), width, height);
  const closed = all.filter((square) => !shut.includes(square));
  assert.deepEqual(await squaresOf(page, ".queen"), queens, `queens at step ${step}`);
  if (events.some(({ literal }) => literal)) assert.deepEqual(await squaresOf(page, ".closed"), closed, `step ${step}`);
}

test("the page works in a notebook's frame, which has no address and no origin", async () => {
  const text = nq("trace 4 --format html").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  writeFileSync(join(folder, "notebook.html"), `<meta charset="utf-8"><iframe sandbox="allow-scripts" width="1000" height="700" srcdoc="${text}"></iframe>`);
  await withPage("notebook.html", WIDE, async (page) => {
    const frame = page.frames()[1];
    await goTo(frame, 12);
    await assertBoard(frame, traced("4"), 12, 4);
  });
});

for (const engine of ["dpll", "cdcl", "backtrack", "forward"]) {
  test(`every step of ${engine} shows its board, forwards and back`, async () => {
    const events = traced(`4 --all --engine ${engine}`);
    await withPage("trace.html", { viewport: { width: 2400, height: 1000 } }, async (page) => {
      for (let step = 1; step <= events.length; step++) {
        await page.keyboard.press("ArrowRight");
        await assertBoard(page, events, step, 4);
        const { clause } = events[step - 1];
        if (clause) assert.ok((await page.textContent("#aside")).includes(`${clause.join(" ")} 0`));
        assert.equal(await page.locator("#clause .literal").count(), clause?.length ?? 0);
      }
      const count = (...kinds) => events.filter(({ event }) => kinds.includes(event)).length;
      assert.equal(await page.locator("#tree .node:not(.bad, .good)").count(), 1 + count("decide", "place"));
      assert.equal(await page.locator("#tree .good").count(), 2);
      await page.keyboard.press("ArrowRight");
      assert.match(await page.textContent("#words"), /no other solution/);
      assert.match(await page.textContent("#aside"), /Found 2 solutions/);
      for (let step = events.length; step >= 0; step--) {
        await page.keyboard.press("ArrowLeft");
        await assertBoard(page, events, step, 4);
      }
    });
  });
}

test("the buttons, the keys, the tree and the address move through the steps", async () => {
  const events = traced("8");
  const first = stepOf(events, "conflict");
  const second = stepOf(events, "conflict", first);
  await withPage("trace.html", WIDE, async (page) => {
    await screenshot(page, "dpll-start");
    for (const [button, key, step] of [
      ["next-conflict", "c", first],
      ["next-conflict", "c", second],
      ["previous-conflict", "Shift+C", first],
      ["next", "PageDown", first + 1],
      ["back", "PageUp", first],
      ["next-guess", "g", stepOf(events, "decide", first)],
      ["last", "End", events.length],
      ["next", "ArrowRight", events.length],
      ["first", "Home", 0],
    ]) {
      const before = await position(page);
      await page.click(`#${button}`, { force: true });
      assert.equal(await position(page), step, button);
      await goTo(page, before);
      await page.keyboard.press(key);
      assert.equal(await position(page), step, key);
    }
    await goTo(page, events.findIndex(({ event, literal }, i) => i > 250 && event === "propagate" && literal > 0) + 1);
    assert.match(await page.textContent("#words"), /has only [a-h][1-8] left, so a queen goes there/);
    await screenshot(page, "dpll-wide");
    await page.locator("#tree .node", { hasText: "a8" }).click();
    assert.equal(await position(page), 1);

    await page.keyboard.press("Space");
    await page.waitForFunction(() => document.getElementById("slider").value >= 4);
    await page.click("#play");
    assert.equal(await page.textContent("#play"), "Play");
    const paused = await position(page);
    await page.waitForURL(new RegExp(`#${paused}$`));
    await page.reload();
    assert.equal(await position(page), paused);
    await page.selectOption("#speed", "2000");
    await page.click("#play");
    await page.getByText("Found 1 solution").waitFor();
    assert.equal(await page.textContent("#play"), "Play");
  });
});

test("each conflict of cdcl has its graph, with the learned clause at the cut", async () => {
  const events = traced("8 --engine cdcl");
  const name = (literal) => {
    const square = Math.abs(literal) - 1;
    return `${literal < 0 ? "¬" : ""}${"abcdefgh"[square % 8]}${8 - Math.floor(square / 8)}`;
  };
  const conflicts = events.flatMap(({ event }, i) => (event === "conflict" ? [i + 1] : []));
  assert.ok(conflicts.length > 5);
  await withPage("trace.html", WIDE, async (page) => {
    for (const step of conflicts) {
      await goTo(page, step + 1);
      const learned = events[step].clause;
      const causes = await page.locator("#graph .cause text:not(.note)").allTextContents();
      assert.deepEqual(causes.map((text) => text.split(/[? ]/)[0]).sort(), learned.map((literal) => name(-literal)).sort());
      const point = await page.locator("#graph .node", { hasText: "first UIP" }).textContent();
      assert.ok(point.startsWith(name(-learned[0])), point);
      assert.deepEqual(await fits(page), { across: true, down: true });
    }
    await goTo(page, conflicts[0]);
    await screenshot(page, "cdcl-wide");
    await goTo(page, conflicts[4] + 1);
    await page.click("#theme");
    await screenshot(page, "cdcl-wide-dark");
  });
});

test("a graph fades once its conflict is past", async () => {
  const events = traced("6 --engine cdcl");
  await withPage("trace.html", WIDE, async (page) => {
    for (const { event } of events) {
      await page.keyboard.press("ArrowRight");
      const isShown = await page.$eval("#graph", (graph) => graph.childElementCount > 0 && getComputedStyle(graph).opacity > 0.25);
      assert.equal(isShown, ["conflict", "learn"].includes(event));
    }
  });
});

test("the tree takes a slow click during play, and the speed menu leaves a presenter's keys alone", async () => {
  traced("8");
  await withPage("trace.html", WIDE, async (page) => {
    await page.focus("#speed");
    await page.keyboard.press("PageDown");
    assert.deepEqual([await position(page), await page.inputValue("#speed")], [1, "3"]);
    const { x, y, width, height } = await page.locator("#tree .node", { hasText: "start" }).boundingBox();
    await page.selectOption("#speed", "10");
    await page.click("#play");
    await page.mouse.click(x + width / 2, y + height / 2, { delay: 400 });
    assert.deepEqual([await position(page), await page.textContent("#play")], [0, "Play"]);
  });
});

for (const way of ["one-point", "pmx"]) test(`a generation under ${way} shows the family that the text shows, and its child on the board`, async () => {
  const args = `trace 8 --engine genetic --set recombination=${way} --set selection=roulette --set population=4 --steps 12`;
  nq(`${args} --format html -o trace.html`, 3);
  const generations = nq(args, 3).split(" breed ").slice(1);
  await withPage("trace.html", WIDE, async (page) => {
    for (const [before, text] of generations.entries()) {
      await goTo(page, before + 2);
      assert.ok(text.includes(await page.textContent("#words")) && text.includes(await page.textContent("#family p")));
      const members = await page.$$eval("#family .genes", (rows) =>
        rows.map((row) => [...row.children].map((gene) => `${gene.matches(".cut") ? "|" : ""}${gene.textContent}${gene.matches(".mutated") ? "*" : gene.matches(".displaced") ? "+" : ""}`).join("")));
      assert.deepEqual(members, [...text.matchAll(/^ +(?:parent \d|child) (.*) fitness/gm)].map((line) => line[1].replaceAll(" ", "")));
      const child = [...members.at(-1).replace(/[^a-h]/g, "")].map((file, row) => 8 * row + "abcdefgh".indexOf(file));
      assert.deepEqual(await squaresOf(page, ".queen"), child);
    }
  });
});

test("a phone shows it all, in the dark too", async () => {
  const events = traced("6 --engine cdcl");
  const brightness = (page) =>
    page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
  await withPage("trace.html", { ...PHONE, colorScheme: "dark" }, async (page) => {
    await page.tap("#next-conflict");
    assert.equal(await position(page), stepOf(events, "conflict"));
    assert.ok((await fits(page)).across);
    for (const button of await page.locator("nav button").all()) {
      const { width, height } = await button.boundingBox();
      assert.ok(Math.min(width, height) >= 40, await button.textContent());
    }
    await screenshot(page, "cdcl-phone-dark");
    assert.ok(await brightness(page) < 64);
    await page.tap("#theme");
    assert.ok(await brightness(page) > 192);
    await page.reload();
    assert.ok(await brightness(page) > 192);
  });
});

test("other rules have their boards, and helper variables stay off them", async () => {
  copyFileSync(new URL("../../fixtures/regions.txt", import.meta.url), join(folder, "map.txt"));
  for (const [name, args, width, height, exit, shut] of [
    ["regions", "map.txt --rules regions", 6, 6, 0],
    ["pawns", "5x7 --queens 6 --pawn c3 --block a1 --fix g4 --engine cdcl", 7, 5, 0, [16, 28]],
    ["none", "3 --engine cdcl --amo ladder", 3, 3, 1],
  ]) {
    const events = traced(args, exit);
    await withPage("trace.html", WIDE, async (page) => {
      for (const step of [events.length, events.length >> 1]) {
        await goTo(page, step);
        await assertBoard(page, events, step, width, height, shut);
      }
      await screenshot(page, name);
    });
  }
});

for (const [engine, n] of [["cdcl", 12], ["dpll", 30], ["backtrack", 24]]) {
  test(`100,000 steps of ${engine} keep the document small`, async () => {
    const events = traced(`${n} --all --engine ${engine}`, 3);
    assert.equal(events.length, 100_000);
    await withPage("trace.html", WIDE, async (page) => {
      for (const step of [100_000, 1023, 1024, 77_777]) {
        await goTo(page, step);
        await assertBoard(page, events, step, n);
        assert.ok((await page.locator("*").count()) < 5000);
      }
      await screenshot(page, `${engine}-long`);
      await page.keyboard.press("End");
      assert.match(await page.textContent("#aside"), /Not finished/);
    });
  });
}

for (const engine of ["hill-climb", "anneal", "tabu"]) {
  test(`each step of ${engine} shows its queens`, async () => {
    const events = traced(`8 --fix b4 --seed 3 --engine ${engine}`);
    const index = ([row, col]) => (row - 1) * 8 + col - 1;
    await withPage("trace.html", engine === "tabu" ? PHONE : WIDE, async (page) => {
      let board = [];
      for (const todo = events.slice(0, -1); todo.length > 0 && (await position(page)) < 40; ) {
        await page.keyboard.press("ArrowRight");
        const made = todo.splice(0, (await page.textContent("#kind")) === "swap" ? 2 : 1);
        for (const { queens, from, to } of made) board = queens?.map(index) ?? board.map((square) => (square === index(from) ? index(to) : square));
        if (made.length === 2) assert.deepEqual([made[0].from[1], made[0].to[1]], [made[1].to[1], made[1].from[1]]);
        assert.equal(await page.locator("#board .attack").count(), made.filter(({ to }) => to).length);
        assert.deepEqual(await squaresOf(page, ":is(.queen, .given)"), board);
      }
      await goTo(page, (await position(page)) >> 1);
      assert.ok((await fits(page)).across);
      await screenshot(page, engine);
    });
  });
}

test("the name of a file stays text", async () => {
  const name = `<img src=x onerror=alert(1)><!--{boards}{title}&amp;"'.txt`;
  writeFileSync(join(folder, name), "[2, _, _, _]");
  nq(["trace", name, "--format", "html", "-o", "trace.html"]);
  await withPage("trace.html", WIDE, async (page) => {
    assert.ok((await page.title()).startsWith(name));
    assert.ok((await page.textContent("h1")).startsWith(name));
    assert.equal(await page.locator("img").count(), 0);
    await page.keyboard.press("End");
    assert.deepEqual(await squaresOf(page, ".given"), [1]);
  });
});

test("a wrong formula ends in red, on the two queens that clash", async () => {
  copyFileSync(new URL("../../fixtures/audit/one-diagonal-direction.cnf", import.meta.url), join(folder, "wrong.cnf"));
  nq("trace wrong.cnf -n 6 --format html -o trace.html", 2);
  await withPage("trace.html", WIDE, async (page) => {
    assert.match(await page.textContent("#aside"), /Its numbering is .* a6 is 1, b6 is 2 and a5 is 7/);
    await page.keyboard.press("End");
    assert.equal(await page.getAttribute("#card", "class"), "panel bad");
    const ringed = await page.$$eval("#board .ring.bad", (rings) => rings.map((ring) => ["x", "y"].map((axis) => Math.floor(ring.getAttribute(axis)))));
    const queens = await squaresOf(page, ".queen");
    assert.ok(ringed.length === 2 && ringed.every(([x, y]) => queens.includes(6 * y + x)));
    assert.equal(Math.abs(ringed[0][0] - ringed[1][0]), Math.abs(ringed[0][1] - ringed[1][1]));
    await screenshot(page, "wrong");
  });
});

test("on a phone the board has one size at every step", async () => {
  for (const args of ["5 --engine cdcl --amo sequential", "8 --engine genetic"]) {
    const events = traced(args);
    await withPage("trace.html", { ...PHONE, viewport: { width: 360, height: 640 } }, async (page) => {
      const heights = new Set();
      for (let step = 0; step <= events.length; step += 1 + (events.length >> 6)) {
        await goTo(page, step);
        heights.add((await page.locator("#board").boundingBox()).height);
      }
      assert.equal(heights.size, 1, args);
    });
  }
});
