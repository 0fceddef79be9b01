// A real browser, and a page to drive as a user does. The page is that of `shisan play`, or with SITE
// the static site in that folder. With BROWSER=firefox it runs in Firefox.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { after, test } from "node:test";
import { launchBrowser } from "./browsers.js";
import { serveFolder } from "./file-server.js";

export const SHISAN = process.env.SHISAN ?? path.join(import.meta.dirname, "../../target/debug/shisan");
export const { SITE } = process.env;
const PATIENCE_MS = 30_000;

/** @param {string} port @param {string[]} options */
export async function startServer(port = "0", ...options) {
  const child = spawn(SHISAN, ["play", "--no-open", "--port", port, ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  process.once("exit", () => child.kill());
  const [output] = await once(child.stdout, "data");
  return { url: /http\S+/.exec(output)[0], exit, stop: () => child.kill() && exit };
}

const server = await (SITE ? serveFolder(SITE) : startServer());
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.stop()]));

export class Tab {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} name the accessible name of a button */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} selector @param {string | RegExp} text */
  sees(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  /** @param {string | RegExp} text */
  status(text) {
    return this.sees("#status", text);
  }

  /** @param {string} selector @returns {Promise<string[]>} the points that bear such a mark */
  points(selector) {
    return this.page.$$eval(`#board ${selector}`, (marks) =>
      marks.map((mark) => mark.closest("[data-point]").dataset.point).sort(),
    );
  }

  /** @param {number} count */
  async hasStones(count) {
    await this.page.waitForFunction((count) => document.querySelectorAll("#board .stone").length === count, count);
  }

  /** Where a point is on the screen, by the board's printed coordinates. @param {string} point */
  locate(point) {
    return this.page.evaluate((point) => {
      const labels = [...document.querySelectorAll("#board .coordinate")];
      const [column, row] = point
        .match(/\D+|\d+/g)
        .map((text) => labels.find((label) => label.textContent === text).getBoundingClientRect());
      return [column.x + column.width / 2, row.y + row.height / 2];
    }, point);
  }

  /** @param {string} points set apart by spaces */
  async click(points) {
    for (const point of points.split(" ")) await this.page.mouse.click(...(await this.locate(point)));
  }

  /** @param {{mode: string, level?: number, rule?: string, size?: number, opening?: string}} choices */
  async newGame({ mode, level, rule = "freestyle", size = 15, opening = "" }) {
    await this.press("New game");
    await this.page.getByRole("radio", { name: mode }).check();
    if (level) await this.page.selectOption("#new-level", String(level));
    await this.page.selectOption("#new-opening", opening);
    await this.page.selectOption("#new-rule", rule);
    await this.page.selectOption("#new-size", String(size));
    await this.press("Start");
    await (opening ? this.sees("#opening-demand", /./) : this.sees("#variant", `${size}×${size}`));
  }

  /** @param {string} name @param {string | Buffer} content */
  async openFile(name, content) {
    if (!(await this.page.isVisible("#files-dialog"))) await this.press("Open & save");
    await this.page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  /** @returns {Promise<string>} the text of the file */
  async save(format = "SGF") {
    await this.press("Open & save");
    await this.page.evaluate(() => {
      window.saved = new Promise((resolve) => (URL.createObjectURL = (blob) => resolve(blob.text()) ?? "#"));
      HTMLAnchorElement.prototype.click = () => {};
    });
    await this.press(`Save ${format}`);
    const text = await this.page.evaluate(() => window.saved);
    await this.press("Close");
    return text;
  }

  /** Waits until the address holds these moves. @param {string} moves */
  async isAt(moves) {
    await this.page.waitForFunction(
      (all) => (new URLSearchParams(location.hash.slice(1)).get("moves") ?? "") === all,
      moves,
    );
  }

  /** @returns {Promise<string>} the moves on the board, by the address */
  async moves() {
    return new URLSearchParams(await this.page.evaluate(() => location.hash.slice(1))).get("moves") ?? "";
  }
}

/**
 * A test in a fresh browser profile, which fails on any error or warning in the console and on
 * any request to another address.
 * @param {string} name
 * @param {(open: (address?: string) => Promise<Tab>) => Promise<void>} run
 * @param {import("playwright-core").BrowserContextOptions & {settings?: object, expected?: RegExp}} options
 */
export function scenario(name, run, { settings = { winRate: false }, expected, ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1100, height: 760 },
      reducedMotion: "reduce",
      ...options,
    });
    const complaints = [];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on(
      "console",
      (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()),
    );
    context.on("weberror", (error) => complaints.push(error.error().stack));
    context.on(
      "request",
      (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || complaints.push(request.url()),
    );
    await context.addInitScript((text) => {
      if (location.protocol === "http:") localStorage["shisan.1.settings"] ??= text;
    }, JSON.stringify(settings));
    try {
      await run(async (address = "") => {
        const tab = new Tab(await context.newPage());
        await tab.page.goto(new URL(address, server.url).href);
        await tab.page.waitForSelector("#status:not(:empty)", { state: "attached" });
        return tab;
      });
    } finally {
      await context.close();
      assert.deepEqual(
        complaints.filter((text) => !expected?.test(text)),
        [],
      );
    }
  });
}

/** For what only one of the page's homes has. */
export const serverScenario = SITE ? () => {} : scenario;
export const siteScenario = SITE ? scenario : () => {};

/**
 * Resolves when the tab has sent a search, to a promise that the tab abandons it.
 * @param {Tab} tab
 */
export async function nextSearch({ page }) {
  const request = await page.waitForRequest("**/api/search");
  return { abandoned: page.waitForEvent("requestfailed", (failed) => failed === request) };
}
