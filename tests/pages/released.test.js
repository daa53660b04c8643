// Positions that a released page left in a browser, with the marks that it showed for them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { WIDE, nq, squaresOf, withPage } from "./browser.js";

const positions = readFileSync(new URL("../../fixtures/stored/positions.jsonl", import.meta.url), "utf8");

for (const line of positions.trim().split("\n")) {
  const { puzzle, storage, queens, crosses } = JSON.parse(line);
  test(`a new page of ${puzzle} opens the stored position, and can undo it`, async () => {
    nq(`draw ${puzzle} --format html -o stored.html`);
    await withPage("stored.html", WIDE, async (page) => {
      await page.evaluate((stored) => Object.entries(stored).forEach(([key, value]) => localStorage.setItem(key, value)), storage);
      await page.reload();
      assert.deepEqual(await squaresOf(page, ".queen"), queens);
      assert.deepEqual(await squaresOf(page, ".closed"), crosses);
      // The last move was a cross.
      await page.click("#undo");
      assert.equal((await squaresOf(page, ".closed")).length, crosses.length - 1);
    });
  });
}
