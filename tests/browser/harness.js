// Tests in a real browser. The page is that of `shisan play`, or with SITE
// the static site in that folder. With BROWSER=firefox it runs in Firefox.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, PLAIN_HOST } from "./browsers.js";
import { serveFolder } from "./file-server.js";
import { addLag } from "./lag.js";
import { startServer } from "./play-server.js";
import { Tab } from "./tab.js";

export const { SITE } = process.env;
const LAG_MS = Number(process.env.LAG_MS ?? 0);
const PATIENCE_MS = 30_000;

const browser = await launchBrowser();
after(() => browser.close());

/** @param {string} url */
const isOwn = (url) => ["127.0.0.1", PLAIN_HOST].includes(new URL(url.replace(/^blob:/, "")).hostname);

/**
 * A test with a fresh browser profile and server, which fails on any error or warning in the console and on
 * any request to another address.
 * @param {string} name
 * @param {(open: (address?: string, waits?: boolean) => Promise<Tab>, url: string) => Promise<void>} run
 * @param {import("playwright-core").BrowserContextOptions & {settings?: object, expected?: RegExp, book?: string}} options
 */
export function scenario(name, run, { settings = { winRate: false }, expected, book, ...options } = {}) {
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
    context.on("weberror", (error) => complaints.push(error.error().stack || String(error.error())));
    context.on("request", (request) => isOwn(request.url()) || complaints.push(request.url()));
    await context.addInitScript((text) => {
      if (location.protocol === "http:") localStorage["shisan.1.settings"] ??= text;
    }, JSON.stringify(settings));
    if (LAG_MS > 0) await context.addInitScript(addLag, LAG_MS);
    const server = await (SITE ? serveFolder(SITE) : startServer("0", ...(book ? ["--book", book] : [])));
    try {
      await run(async (address = "", waits = true) => {
        const tab = new Tab(await context.newPage());
        await tab.page.goto(new URL(address, server.url).href, { waitUntil: "commit" });
        if (waits) await tab.isLoaded();
        return tab;
      }, server.url);
    } finally {
      await context.close();
      await server.stop();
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
