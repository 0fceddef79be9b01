// The page's speed: node benchmark.js. SHISAN names a release build, and SITE adds the static site in that folder.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { launchBrowser } from "./browsers.js";
import { serveFolder } from "./file-server.js";
import { startServer } from "./play-server.js";
import { Tab } from "./tab.js";

const { SITE } = process.env;
const [BOOK_MOVES, BOOK_DEPTH, STEPS, VISITS] = [30_000, 20, 200, 9];
const SLOW_LINE = { offline: false, latency: 20, downloadThroughput: 20e6 / 8, uploadThroughput: 5e6 / 8 };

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

/** A new page has nothing cached or stored. */
async function timeFirstStone(browser, url) {
  const tab = new Tab(await browser.newPage());
  const tools = await tab.page.context().newCDPSession(tab.page);
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", SLOW_LINE);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await tab.page.goto(url, { waitUntil: "commit" });
  await tab.page.waitForFunction(() => document.querySelector("#status")?.textContent);
  await tab.click("h8");
  const stone = await tab.page.waitForFunction(() => document.querySelector("#board .stone") && performance.now());
  const time = await stone.jsonValue();
  await tab.page.close();
  return time;
}

async function timeFirstVisits(browser, url) {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map(({ parentPath, name }) => gzipSync(readFileSync(path.join(parentPath, name))).length);
  const megabytes = sizes.reduce((a, b) => a + b) / 1e6;
  const times = [];
  while (times.length < VISITS) times.push(await timeFirstStone(browser, url));
  console.log(`site: ${megabytes.toFixed(2)} MB gzipped; the first stone after ${summary(times)}`);
}

const browser = await launchBrowser();
const server = await startServer();
await timeBook(browser, "shisan play", server.url);
await server.stop();
if (SITE) {
  const host = await serveFolder(SITE);
  await timeBook(browser, "site", host.url);
  await timeFirstVisits(browser, host.url);
  host.stop();
}
await browser.close();
