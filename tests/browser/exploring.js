// The book's explorer.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { serverScenario } from "./harness.js";
import { newBook, SHISAN } from "./play-server.js";

const HOSTILE = "<img src=x onerror=alert(1)>";
/** The third game is turned by a quarter. */
const GAMES = `
  (;RU[Renju]PB[Ann Lee]PW[Bo Lee]DT[2020]EV[Spring Cup]RE[B+R];B[hh];W[hg]C[<b>calm</b>];B[ig];W[gi];B[ii])
  (;RU[Renju]PB[Bo Lee]PW[Ann Lee]DT[2021]RE[0];B[hh];W[ig];B[ii];W[gg])
  (;RU[Renju]PB[${HOSTILE}]PW[Bo Lee]DT[2022]RE[W+R];B[hh];W[gh];B[fh];W[aa])`;
const NO_FACTS = { games: 0, wins: 0, draws: 0, losses: 0, win_rate: null, result: null, proven: false, comment: "" };

/** @typedef {import("./tab.js").Tab} Tab */

/** @param {string} book @param {string} input */
const add = (book, input) => execFileSync(SHISAN, ["book", "add", book, "-"], { input, stdio: "pipe" });

/**
 * A scenario whose server has a book of these records.
 * @param {string} name
 * @param {string} records
 * @param {(open: (address?: string) => Promise<Tab>, book: string) => Promise<void>} run
 */
function bookScenario(name, records, run, options = {}) {
  const book = newBook();
  const filling = (open) => {
    add(book, records);
    return run(open, book);
  };
  serverScenario(name, filling, { book, ...options });
}

/** Waits until the list holds just these moves, in this order. @param {Tab} tab @param {string} moves */
const lists = ({ page }, moves) =>
  page.waitForFunction(
    (moves) => [...document.querySelectorAll("#book-moves b")].map((name) => name.textContent).join(" ") === moves,
    moves,
  );

/** @param {Tab} tab @param {string} move */
const rowOf = ({ page }, move) => page.locator("#book-moves button", { has: page.getByText(move, { exact: true }) });

/** @param {Tab} tab @param {string} text */
async function openGame(tab, text) {
  await tab.page.locator("#book-games button", { hasText: text }).click();
  await tab.sees("#book-games [aria-current=true]", text);
}

/**
 * Answers the tab's look-ups in the book's place.
 * @param {Tab} tab
 * @returns {Promise<(moves: object[], facts?: object) => void>} sets the page that it gets
 */
async function mockPage({ page }) {
  let reply = {};
  const set = (moves, facts) => {
    const whole = moves.map((next) => ({ ...NO_FACTS, points: [next.move], label: "", ...next }));
    reply = { ...NO_FACTS, to_move: "white", rest: null, moves: whole, ...facts };
  };
  set([]);
  await page.route("**/api/book", (route) => route.fulfill({ body: `${JSON.stringify(reply)}\n{"done":true}\n` }));
  return set;
}

/** @param {string} move @param {number} win_rate */
const searched = (move, win_rate) => ({ move, win_rate, source: "search", depth: 9, nodes: 5000, network: "ab12" });

bookScenario(
  "the explorer lists the book's moves, plays them, and follows another program",
  GAMES,
  async (open, book) => {
    const tab = await open("#h8");
    await tab.sees("#book-summary", "3 games");
    assert.deepEqual(await tab.points(".book"), ["g7", "g8", "g9", "h7", "h9", "i7", "i8", "i9"]);
    await tab.page.getByRole("img", { name: "1 won, 0 drawn, 1 lost" }).click();
    await tab.sees("#book-comment", "<b>calm</b>");
    await tab.sees("#book-summary", "2 games");
    add(book, "(;RU[Renju]PB[Cy]RE[B+R];B[hh];W[hg];B[aa])");
    await tab.sees("#book-summary", "3 games");
  },
);

bookScenario(
  "the page opens on the book's rule and size, and a game under another does not change them",
  "(;SZ[13]RU[Renju]RE[B+R];B[gg];W[gf])",
  async (open, book) => {
    const tab = await open();
    await tab.sees("#variant", "Renju · 13×13");
    await lists(tab, "g7");
    await tab.newGame({ mode: "Two players" });
    await tab.click("h8");
    await tab.isAt("h8");
    await tab.press("Grow from here");
    await tab.sees("#book-moves", "%");
    await tab.press("Stop");
    const shown = JSON.parse(String(execFileSync(SHISAN, ["book", "show", book, "--json"])));
    assert.deepEqual([shown.games, shown.moves[0].move], [1, "g7"]);

    await tab.reload();
    await tab.sees("#variant", "Freestyle · 15×15");
    await tab.sees("#book-variant", "This book is for Renju · 13×13.");
    await (await open()).sees("#variant", "Renju · 13×13");
    await tab.page.bringToFront();
    await tab.press("Switch to it");
    await lists(tab, "g7");
    assert.match((await tab.list()).join(), /Freestyle · 15×15 · 1 move/);
  },
);

bookScenario("the explorer stays for two players, and takes part in an opening rule", GAMES, async (open) => {
  const tab = await open();
  await tab.newGame({ mode: "Two players", rule: "renju" });
  await rowOf(tab, "h8").click();
  await tab.hasStones(1);

  await tab.newGame({ mode: "Two players", rule: "renju", opening: "rif" });
  await rowOf(tab, "h8").click();
  await tab.hasStones(1);
  await tab.click("h9 i9");
  await tab.press("Keep white");
  await rowOf(tab, "g7").click();
  await lists(tab, "i7");
  // The new row stands where the last one did. Sooner, this would be the second half of a double click.
  await tab.page.waitForTimeout(600);
  await rowOf(tab, "i7").click();
  await tab.page.waitForSelector("#board .offer");
  assert.deepEqual(await tab.points(".offer"), ["i7"]);
  await tab.page.waitForSelector("#book-moves .barred");
});

bookScenario("the player filter narrows the moves and the games, and names stay text", GAMES, async (open) => {
  const tab = await open("#h8");
  const { page } = tab;
  await page.getByLabel("Games", { exact: true }).check();
  await tab.sees("#book-games-count", "3 games");
  assert.deepEqual(await page.locator("#book-games li").allTextContents(), [
    `${HOSTILE} – Bo Lee0–12022 · 4 moves`,
    "Bo Lee – Ann Lee½–½2021 · 4 moves",
    "Ann Lee – Bo Lee1–02020 · Spring Cup · 5 moves",
  ]);

  await page.fill("#book-player", "lee");
  await page.$eval("#book-player", (field) => field.dispatchEvent(new Event("keydown", { bubbles: true })));
  await tab.sees("#book-note", /Ann Lee.*Bo Lee/);
  await lists(tab, "");
  await page.fill("#book-player", "<img");
  await page.waitForFunction((name) => document.querySelector("#book-players").textContent === name, HOSTILE);
  await page.selectOption("#book-side", "white");
  await tab.sees("#book-note", "None of this player's games");

  await page.fill("#book-player", "ann");
  await tab.sees("#book-games-count", /^1 game$/);
  await tab.sees("#book-games", "2021");
  await tab.sees("#book-summary", "1 game");
  assert.deepEqual(await tab.points(".book"), ["g7", "g9", "i7", "i9"]);
  await page.selectOption("#book-side", "black");
  await tab.sees("#book-games-view:not(:has-text('2021'))", "Spring Cup");
  await page.fill("#book-player", "");
  await tab.sees("#book-summary", "3 games");
  assert.equal(await page.locator("#book-card img").count(), 0);
});

bookScenario("a game opens at the position shown, and both games keep what was written", GAMES, async (open) => {
  const tab = await open();
  await tab.newGame({ mode: "Two players", rule: "renju" });
  await tab.click("h8 h9");
  await tab.hasStones(2);
  await tab.page.fill("#comment", "my own idea");
  await tab.page.getByLabel("Games", { exact: true }).check();
  await openGame(tab, "2022");
  await tab.isAt("h8g8");
  assert.equal(await tab.page.textContent("#black-name"), HOSTILE);
  await tab.page.fill("#comment", "a note on theirs");
  await openGame(tab, "2020");
  await tab.isAt("h8h9");
  await openGame(tab, "2022");
  assert.equal(await tab.page.inputValue("#comment"), "a note on theirs");
  await tab.press("Back to your game");
  await tab.page.waitForSelector("#book-back", { state: "hidden" });
  await tab.isAt("h8h9");
  assert.equal(await tab.page.inputValue("#comment"), "my own idea");
  assert.equal((await tab.list()).length, 3);
});

bookScenario(
  "a long list comes in parts, and opening many of its games does not push out the one that was only looked at",
  Array.from({ length: 60 }, (_, n) => `(;RU[Renju]PB[P${n}]DT[${1900 + n}]RE[B+R];B[hh];W[hg])`).join(""),
  async (open) => {
    const tab = await open();
    await tab.openFile("a.sgf", "(;RU[Renju]SZ[15]PB[Mine];B[hh])");
    await tab.hasStones(1);
    await tab.page.getByLabel("Games", { exact: true }).check();
    await tab.sees("#book-games-count", "The latest 50 of 60 games");
    await tab.press("List more");
    await tab.sees("#book-games-count", /^60 games$/);
    for (let year = 1900; year < 1912; year += 1) await openGame(tab, String(year));
    assert.equal(await tab.page.locator("#book-games li").count(), 60);
    await tab.press("Back to your game");
    await tab.sees("#black-name", "Mine");
  },
);

bookScenario("new figures take neither a click nor the focus from a row", GAMES, async (open) => {
  const tab = await open("#h8");
  const { page } = tab;
  const setPage = await mockPage(tab);
  setPage([searched("a1", 0.5), searched("b1", 0.4)]);
  await rowOf(tab, "b1").focus();
  setPage([searched("b1", 0.6), searched("a1", 0.5)]);
  await lists(tab, "b1 a1");
  assert.equal(await page.textContent(":focus b"), "b1");

  await rowOf(tab, "a1").hover();
  setPage([searched("a1", 0.7), searched("b1", 0.6)]);
  await tab.sees("#book-moves", "70%");
  await lists(tab, "b1 a1");
  await page.mouse.move(0, 0);
  await lists(tab, "a1 b1");

  await rowOf(tab, "a1").getByText("70%").hover();
  await page.mouse.down();
  setPage([searched("c1", 0.9), searched("b1", 0.6), searched("a1", 0.2)]);
  await tab.sees("#book-moves", "20%");
  await page.mouse.up();
  await tab.isAt("h8a1");
});

bookScenario(
  "while the book grows, its figures follow, and Stop is in view in every position, game and tab",
  GAMES,
  async (open) => {
    const tab = await open("#h8");
    const seesStop = async ({ page }) => {
      const { x, y, width, height } = await page.locator("#growth-stop:visible").boundingBox();
      const id = await page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.id, [x + width / 2, y + height / 2]);
      assert.equal(id, "growth-stop");
    };
    const request = tab.page.waitForRequest("**/api/grow");
    await tab.press("Grow from here");
    const growing = await request;
    await tab.sees("#book-moves", /%depth \d/);
    await tab.sees("#growth-count", /^[1-9]/);
    await tab.goTo("#h8a1h9a2h10a3h11a5h12");
    await tab.status("Black wins");
    await seesStop(tab);
    await tab.press("Set up");
    await tab.page.waitForSelector("#book-card", { state: "hidden" });
    await seesStop(tab);

    const other = await open("#h8");
    await seesStop(other);
    const abandoned = tab.page.waitForEvent("requestfailed", (failed) => failed === growing);
    await other.press("Stop");
    await abandoned;
    for (const { page } of [tab, other]) await page.waitForSelector("#growth", { state: "hidden" });

    await other.press("Grow from here");
    await seesStop(tab);
    await other.page.goto("about:blank");
    await tab.page.waitForSelector("#growth", { state: "hidden" });
  },
  { viewport: { width: 390, height: 760 } },
);

bookScenario("proofs, claims and estimates are shown as what they are, with their sources", GAMES, async (open) => {
  const tab = await open("#h8");
  const setPage = await mockPage(tab);
  const win = { result: "win", win_rate: 1, score: "+M11" };
  setPage([
    { move: "a1", ...win, proven: true, source: "solver" },
    { ...searched("b1", 1), ...win },
    { move: "c1", ...win, source: "import", mark: "w", depth: 1 },
    { move: "d1", result: "loss", win_rate: 0, source: "person", mark: "l" },
    { ...searched("e1", 0.3), mark: "w" },
    { move: "f1", mark: "x", label: "<i>A</i>" },
  ]);
  await lists(tab, "a1 b1 c1 d1 e1 f1");
  assert.deepEqual(await tab.page.locator("#book-moves li").allTextContents(), [
    "a1proven winsolver",
    "b1claimed windepth 9",
    "c1claimed winimport",
    "d1claimed lossperson",
    "e1marked won30%depth 9",
    "f1never play · <i>A</i>",
  ]);
  const onBoard = await tab.page.locator("#board .book").allTextContents();
  assert.deepEqual(onBoard, ["win", "win?", "win?", "loss?", "30%", "<i>A"]);
  assert.deepEqual(await tab.points(".book.win"), ["a1"]);
  assert.equal(await rowOf(tab, "c1").getAttribute("title"), "From another program's file, not checked");
  assert.match(await rowOf(tab, "e1").getAttribute("title"), /search, depth 9, 5,000 nodes, network ab12/);

  setPage([{ move: "c1", ...win, source: "import" }, searched("e1", 0.3)], { ...searched("", 0.45), rest: 0.45 });
  await tab.sees("#book-summary", "45% for white · depth 9");
  await tab.sees("#book-note", "A move with no score may be worth up to 45%.");
});

bookScenario("a read-only book is explored, but not grown", GAMES, async (open) => {
  const tab = await open("#h8");
  // File modes do not hold for root.
  await tab.page.addInitScript(() => {
    const realFetch = fetch;
    window.fetch = async (url, options) => {
      const response = await realFetch(url, options);
      if (url !== "api/book/variants") return response;
      return new Response((await response.text()).replace('"read_only":false', '"read_only":true'));
    };
  });
  await tab.reload();
  await tab.sees("#book-title", "read-only");
  await tab.sees("#book-summary", "3 games");
  assert.equal(await tab.page.isVisible("#grow"), false);
});
