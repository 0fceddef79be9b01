// The page's speed: node benchmark.js. SHISAN names a release build, and SITE adds the static site in that folder.

import { launchBrowser } from "./browsers.js";
import { serveFolder } from "./file-server.js";
import { startServer } from "./play-server.js";
import { Tab } from "./tab.js";

const { SITE } = process.env;
const [BOOK_MOVES, BOOK_DEPTH, STEPS, VISITS] = [30_000, 20, 200, 5];
/** Chromium's own "slow 4G". */
const SLOW_LINE = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 0.75e6 / 8 };

/** A tree that forks three ways early on. Stones are two apart, so that nobody wins. */
function book() {
  let left = BOOK_MOVES;
  const branch = (depth, choice) => {
    const index = (3 * depth + choice) % 64;
    const point = String.fromCharCode(97 + 2 * (index % 8), 97 + 2 * Math.floor(index / 8));
    let text = `(;${"BW"[depth % 2]}[${point}]C[Move ${(left -= 1)}]`;
    const forks = depth + 1 === BOOK_DEPTH ? 0 : depth < 8 ? 3 : 1;
    for (let next = 0; next < forks && left > 0; next += 1) text += branch(depth + 1, next);
    return `${text})`;
  };
  return `(;GM[4]SZ[15]RU[Renju]${branch(0, 0)})`;
}

/** Runs in the page: the milliseconds from `act` to the frame in which `selector` has another count. */
function installTimer() {
  window.timed = (selector, act) =>
    new Promise((resolve) => {
      const [count, began] = [() => document.querySelectorAll(selector).length, performance.now()];
      const before = count();
      const look = () => (count() === before ? requestAnimationFrame(look) : resolve(performance.now() - began));
      act();
      look();
    });
}

/** @param {number[]} times */
function summary(times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  return `${sorted[sorted.length >> 1]} ms, at most ${sorted.at(-1)}`;
}

async function timeBook(browser, name, url) {
  const tab = new Tab(await browser.newPage());
  await tab.page.goto(url);
  await tab.isLoaded();
  await tab.press("Open & save");
  await tab.page.evaluate(installTimer);
  const opening = await tab.page.evaluate((text) => {
    const [input, transfer] = [document.querySelector("#file"), new DataTransfer()];
    transfer.items.add(new File([text], "book.sgf"));
    input.files = transfer.files;
    return window.timed("#moves button", () => input.dispatchEvent(new Event("change")));
  }, book());
  await tab.page.keyboard.press("Home");
  await tab.hasStones(0);
  const steps = [];
  for (let step = 0; step < STEPS; step += 1) {
    const key = Math.floor(step / BOOK_DEPTH) % 2 ? "ArrowLeft" : "ArrowRight";
    const press = (key) =>
      window.timed("#board .stone", () => document.dispatchEvent(new KeyboardEvent("keydown", { key })));
    steps.push(await tab.page.evaluate(press, key));
  }
  console.log(`${name}: ${BOOK_MOVES} moves open in ${opening.toFixed(0)} ms; a step takes ${summary(steps)}`);
  await tab.page.close();
}

/** A new page has nothing cached or stored. The times are the page's own, in milliseconds. */
async function timeVisit(browser, url) {
  const tab = new Tab(await browser.newPage());
  const tools = await tab.page.context().newCDPSession(tab.page);
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", SLOW_LINE);
  await tab.page.goto(url, { waitUntil: "commit" });
  const timeOf = async (selector) =>
    (
      await tab.page.waitForFunction((selector) => document.querySelector(selector) && performance.now(), selector)
    ).jsonValue();
  const taps = await timeOf("#status:not(:empty)");
  await tab.click("h8");
  const reply = await timeOf("#board .stone.white");
  // The board is in the page's markup, so it is part of the first paint.
  const board = await tab.page.evaluate(() => performance.getEntriesByName("first-contentful-paint")[0].startTime);
  await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await tab.page.close();
  return { board, taps, reply };
}

/** The host compresses nothing. Its bytes include what the service worker fetches for use offline. */
async function timeFirstVisits(browser) {
  const [host, visits] = [await serveFolder(SITE), []];
  while (visits.length < VISITS) visits.push(await timeVisit(browser, host.url));
  host.stop();
  const times = ["board", "taps", "reply"].map(
    (name) => `${name} after ${summary(visits.map((visit) => visit[name]))}`,
  );
  console.log(`a first visit: ${(host.sent() / VISITS / 1e6).toFixed(2)} MB; ${times.join("; ")}`);
}

const browser = await launchBrowser();
const server = await startServer();
await timeBook(browser, "shisan play", server.url);
await server.stop();
if (SITE) {
  const host = await serveFolder(SITE);
  await timeBook(browser, "site", host.url);
  host.stop();
  await timeFirstVisits(browser);
}
await browser.close();
