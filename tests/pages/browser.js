// Makes pages with the binary under test, and opens them in the Chromium on the PATH, offline.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const binary = resolve(process.env.NQ_SAT_BIN ?? fileURLToPath(new URL("../../target/debug/nq-sat", import.meta.url)));
const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
assert.ok(executablePath, "chromium is not on the PATH");

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
export const folder = mkdtempSync(join(tmpdir(), "nq-sat-pages-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const WIDE = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** Runs nq-sat, checks its exit code, and gives its output. */
export function nq(args, exit = 0) {
  const words = Array.isArray(args) ? args : args.split(" ");
  const ran = spawnSync(binary, words, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
  assert.equal(ran.status, exit, ran.error?.message ?? ran.stderr);
  return ran.stdout;
}

/** Uses a page. Any message on its console, and any request but that for itself, fails the test. */
export async function withPage(name, options, use) {
  const context = await browser.newContext({ ...options, offline: true });
  const [page, address, faults] = [await context.newPage(), pathToFileURL(join(folder, name)).href, []];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  try {
    await page.goto(address);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** Keeps a picture in the folder that NQ_SAT_SCREENSHOTS names, if it names one. */
export async function screenshot(page, name) {
  const to = process.env.NQ_SAT_SCREENSHOTS;
  if (!to) return;
  await page.evaluate(() => document.activeElement.blur());
  await page.screenshot({ path: join(to, `${name}.png`), fullPage: true });
}

/** Whether the page can be seen without scrolling sideways, and downwards. */
export function fits(page) {
  return page.evaluate(() => {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.documentElement;
    return { across: scrollWidth <= clientWidth, down: scrollHeight <= clientHeight };
  });
}

/** The squares of the board that have these marks, in order. */
export function squaresOf(page, marks) {
  return page.$$eval(`#board ${marks}`, (pieces) => pieces.map((piece) => Number(piece.dataset.square)).sort((a, b) => a - b));
}
