// What becomes the record of a game: its main line, its files, its comments and its review.

import assert from "node:assert/strict";
import { scenario } from "./harness.js";

const NAMED = "(;SZ[15]RU[freestyle]PB[Ann]PW[Bo];B[hh]C[a note];W[ao];B[ih](;W[am];B[jh];W[ak])(;W[gh];B[ii]))";

const mainLine = ({ page }) =>
  page.$$eval("#moves .main-line button", (all) => all.map((it) => it.lastChild.textContent));
const choose = (tab, point) => tab.page.locator("#moves button", { hasText: point }).click();

scenario("against the engine the line played is the game, until that has ended", async (open) => {
  const tab = await open("#h8a1i8a3j8a5");
  await tab.page.selectOption("#white-player", "1");
  await tab.click("o15");
  await tab.hasStones(8);
  await tab.press("Undo");
  await tab.reload();
  await tab.click("k8");
  await tab.hasStones(8);
  await tab.click((await tab.points(".stone")).includes("l8") ? "g8" : "l8");
  await tab.status("You win");
  assert.match((await tab.list())[0], /9 moves/);
  const won = /RE\[B\+\].*;W\[ak\]\s*\(;B\[kh\];W\[\w+\];B\[[gl]h\]\)/s;
  assert.match(await tab.save(), won);
  await choose(tab, "a5");
  await tab.click("o1");
  await tab.hasStones(8);
  assert.match(await tab.save(), won);
});

scenario("a line that is played to its end against the engine takes the place of an earlier end", async (open) => {
  const tab = await open("#h8a1i8a3j8a5k8a7");
  await tab.page.selectOption("#white-player", "1");
  for (const point of ["g8", "l8"]) {
    await choose(tab, "a7");
    await tab.click(point);
    await tab.hasStones(9);
    assert.equal((await mainLine(tab)).at(-1), point);
  }
});

scenario("looking back is enough against the engine, and two people take a move back with Undo", async (open) => {
  const tab = await open();
  await tab.click("h8");
  await tab.hasStones(2);
  await tab.press("Go to the start");
  await tab.click("a1");
  await tab.hasStones(2);
  assert.equal((await mainLine(tab))[0], "a1");
  await tab.newGame({ mode: "Two players" });
  await tab.click("h8 i9");
  await tab.press("Undo");
  await tab.click("g7");
  await tab.press("Previous move");
  await tab.click("a1");
  await tab.isAt("h8a1");
  assert.deepEqual(await mainLine(tab), ["h8", "g7"]);
  await tab.press("Go to the start");
  await tab.page.selectOption("#white-player", "1");
  await tab.click("o1");
  await tab.hasStones(2);
  assert.deepEqual(await mainLine(tab), ["h8", "g7"]);
});

scenario("a file's game keeps its main line, and psq gives a variation no names", async (open) => {
  const tab = await open();
  await tab.openFile("named.sgf", NAMED);
  await choose(tab, "i7");
  await tab.hasStones(5);
  const variation = await tab.save("psq");
  assert.ok(/^7,8,/m.test(variation) && !variation.includes("Ann"), variation);
  await choose(tab, "a1");
  await tab.hasStones(2);
  const game = await tab.save("psq");
  assert.ok(game.includes("Ann") && game.match(/^\d+,\d+,/gm).length === 6 && !/^7,8,/m.test(game), game);
  await tab.page.selectOption("#white-player", "1");
  await tab.click("o15");
  await tab.hasStones(4);
  assert.deepEqual(await mainLine(tab), ["h8", "a1", "i8", "a3", "j8", "a5"]);
});

scenario("a game that is saved during a proof is whole, and the proof is a variation", async (open) => {
  const tab = await open();
  await tab.openFile("named.sgf", NAMED);
  await choose(tab, "a5");
  await tab.press("Is this won?");
  await tab.hasStones(7);
  const saved = await tab.save();
  assert.match(saved, /PB\[Ann\]PW\[Bo\];B\[hh\]C\[a note\].*\(;W\[ak\]\)\s*\(;W\[ak\];B\[[gk]h\]\).*;B\[ii\]/s);
  assert.ok(!(await tab.save("psq")).includes("Ann"));
});

scenario(
  "a comment stays whole while the engine moves",
  async (open) => {
    const [tab, other] = [await open("#h8"), await open("#a1")];
    await tab.page.selectOption("#white-player", "6");
    await tab.status("White is thinking");
    await tab.page.locator("#comment").pressSequentially("typed before");
    // The tabs share their settings, so this ends the thought and leaves the focus where it is.
    await other.press("Settings");
    await other.page.getByLabel("Seconds per move").selectOption("1");
    // Firefox tells only the tab in front that a field has lost the focus.
    await tab.page.bringToFront();
    await tab.hasStones(2);
    await tab.sees("#comment-subject", "move 1");
    await tab.page.keyboard.type(" and after");
    assert.match(await tab.save(), /;B\[hh\]C\[typed before and after\];W\[\w+\]\)/);
    assert.equal(await tab.page.inputValue("#comment"), "");
  },
  { settings: { winRate: false, seconds: "60" } },
);

scenario("a comment that looks like a time or a score comes back from a file", async (open) => {
  const tab = await open("#h8");
  for (const text of ["120ms", "score 5 best h8", "opening"]) {
    await tab.page.fill("#comment", text);
    const saved = await tab.save();
    await tab.newGame({ mode: "Two players" });
    await tab.openFile("game.sgf", saved);
    await tab.hasStones(1);
    assert.equal(await tab.page.inputValue("#comment"), text);
  }
});

scenario("deletes are undone after a reload, and in a new tab", async (open) => {
  const first = await open();
  await first.openFile("named.sgf", NAMED);
  await first.sees("#black-name", "Ann");
  const whole = await first.save();
  for (const point of ["j8", "g8", "a1"]) {
    await choose(first, point);
    await first.press("Delete from here");
    await first.isSettled();
  }
  await first.reload();
  assert.deepEqual(await mainLine(first), ["h8"]);
  await first.press("Undo delete");
  await first.hasStones(2);
  await first.page.close();
  const second = await open();
  await second.press("Undo delete");
  await second.press("Undo delete");
  await second.hasStones(5);
  assert.equal(await second.save(), whole);
});

scenario("a game's own link or moves lead to its position, and leave it whole", async (open) => {
  const tab = await open();
  await tab.openFile("named.sgf", NAMED);
  await choose(tab, "i7");
  await tab.isAt("h8a1i8g8i7");
  const [link, whole] = [await tab.address(), await tab.save()];
  const load = async (text) => {
    await tab.list();
    await tab.page.fill("#pos", text);
    await tab.press("Load");
    await tab.page.waitForSelector("#files-dialog", { state: "hidden" });
  };
  for (const [go, stones] of [
    [() => load(link), 5],
    [() => load("h8a1i8g8i7"), 5],
    [() => load("h8 a1"), 2],
    [() => tab.goTo(new URL(link).hash), 5],
    [() => tab.goTo("h8a1i8a3"), 4],
  ]) {
    await go();
    await tab.hasStones(stones);
    assert.equal(await tab.save(), whole);
  }
  assert.equal((await tab.list()).length, 1);
});

scenario("a review that is stopped keeps its results, and says what it has not seen", async (open) => {
  const tab = await open("#h8h9i9g7j8i7g8i8i6j7h7k6l5h6j9k10k9l9");
  // The press comes with the first result, however slow the machine is.
  await tab.page.$eval("#review", (button) => {
    const observer = new MutationObserver(
      () => button.textContent.includes("(") && (observer.disconnect(), button.click()),
    );
    observer.observe(button, { childList: true });
  });
  await tab.press("Review game");
  await tab.page.waitForSelector("#review-note:not([hidden])");
  await tab.sees("#review", "Review game");
  await tab.reload();
  await tab.press("Go to the start");
  await tab.sees("#review-note", "17 moves of 18 in this line have not been reviewed");
  assert.match(await tab.save(), /;W\[lg\]C\[white: .*XA\[1 /s);
});

scenario("a variation that was not reviewed is not called faultless", async (open) => {
  const tab = await open();
  const reviewed = ["B[hh]", "W[hg]", "B[ig]"].map((move) => `;${move}XA[1 0.5]`).join("");
  await tab.openFile("reviewed.sgf", `(;SZ[15]RU[freestyle]${reviewed})`);
  await tab.sees("#review-note", "The review found no mistake.");
  await tab.press("Previous move");
  await tab.click("a1 i9");
  await tab.sees("#review-note", "2 moves of 4 in this line have not been reviewed.");
});

scenario("the review leaves out the stones of an opening rule and of a match's opening", async (open) => {
  const tab = await open();
  for (const start of [
    "XO[1 swap a1 h8 o15 STAY];B[ao];W[hh];B[oa]",
    ";B[ao]C[opening];W[hh]C[opening];B[oa]C[opening]",
  ]) {
    await tab.newGame({ mode: "Two players" });
    await tab.openFile("match.sgf", `(;SZ[15]RU[freestyle]${start};W[ih])`);
    await tab.hasStones(4);
    await tab.press("Review game");
    await tab.page.waitForSelector("#review-note:not([hidden])");
    await tab.sees("#review", "Review game");
    assert.equal((await tab.save()).match(/XA\[/g).length, 1);
  }
});
