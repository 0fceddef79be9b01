import assert from "node:assert/strict";
import { scenario } from "./harness.js";

/** The lines from the root of an SGF tree to each of its moves. @param {string} sgf */
function linesOf(sgf) {
  const [lines, forks] = [new Set(), []];
  let line = "";
  for (const [token, point] of sgf.matchAll(/[()]|;[BW]\[(\w*)\]/g)) {
    if (token === "(") forks.push(line);
    else if (token === ")") line = forks.pop();
    else lines.add((line += `${point} `));
  }
  return lines;
}

scenario("an earlier move starts a variation, which can be promoted, deleted and brought back", async (open) => {
  const tab = await open("#h8i9j10");
  await tab.press("Go to the start");
  await tab.hasStones(0);
  await tab.click("h8 g7");
  await tab.sees("#moves .variation", "g7");
  await tab.press("Previous move");
  await tab.hasStones(1);
  assert.deepEqual(await tab.points(".next"), ["g7", "i9"]);
  await tab.press("Next move");
  await tab.press("Make this the main line");
  await tab.sees("#moves .variation", "j10");
  assert.match(await tab.save(), /;B\[hh\]\s*\(;W\[gi\]\)\s*\(;W\[ig\];B\[jf\]\)/);
  await tab.press("Delete from here");
  await tab.hasStones(1);
  assert.equal(linesOf(await tab.save()).size, 3);
  await tab.press("Undo delete");
  await tab.isAt("h8g7");
  assert.equal(linesOf(await tab.save()).size, 4);
});

scenario("a study is edited, saved and opened again with nothing lost", async (open) => {
  const tab = await open();
  const kept = ["EV[Cup]", "AN[Ann]", "XY[ours]", "TR[hh]", "LB[ig:best]", "C[a side line]", "W[gi]"];
  const study = "(;GM[4]SZ[15]RU[renju]EV[Cup]AN[Ann];B[hh]XY[ours]TR[hh]LB[ig:best](;W[ig])(;W[gi]C[a side line]))";
  await tab.openFile("study.sgf", study);
  await tab.sees("#variant", "Renju");
  await tab.press("Next move");
  await tab.sees('#board .label[data-point="i9"]', "best");
  await tab.page.fill("#comment", "Two ] lines\nof <b>text");
  await tab.press("Labels and marks");
  await tab.click("a1");
  await tab.page.getByRole("radio", { name: "Square" }).check();
  await tab.click("b1");
  await tab.page.waitForSelector("#board .symbol.square");
  const saved = await tab.save();
  for (const part of [...kept, "C[Two \\] lines\nof <b>text]", "[ao:A]", "SQ[bo]"])
    assert.ok(saved.includes(part), `${part} in ${saved}`);
  await tab.openFile("again.sgf", saved);
  await tab.hasStones(0);
  assert.equal(await tab.save(), saved);
});

scenario(
  "a best line and a proof's line become variations, and symmetric moves are listed once",
  async (open) => {
    const tab = await open("#h8h9");
    await tab.page.getByRole("checkbox", { name: "Best lines" }).check();
    await tab.page.waitForSelector("#lines li:nth-child(10) b:not(:empty)");
    const listed = await tab.page.locator("#lines b").allTextContents();
    const kind = (point) => `${Math.abs(point.charCodeAt(0) - 104)},${point.slice(1)}`;
    assert.equal(new Set(listed.map(kind)).size, 10);
    await tab.page.locator("#lines").getByRole("button", { name: "Add as a variation" }).first().click();
    await tab.hasStones(3);
    await tab.page.evaluate(() => (location.hash = "rule=standard&moves=h8a1i8a3j8a5"));
    await tab.hasStones(6);
    await tab.press("Is this won?");
    await tab.sees("#proof-variant", "Standard");
    await tab.hasStones(7);
    assert.equal(linesOf(await tab.save()).size, 7);
    await tab.press("Add line");
    await tab.press("Go to the end");
    await tab.status("Black wins");
  },
  { settings: { winRate: false, lineCount: "10" } },
);

scenario("a file with no rule or size says what it was given, and both can be changed", async (open) => {
  const tab = await open();
  await tab.openFile("game.txt", "h8 i9 j10");
  await tab.sees("#guess-note", /freestyle.*15×15/i);
  await tab.press("Change");
  await tab.page.selectOption("#variant-rule", "renju");
  await tab.page.selectOption("#variant-size", "19");
  await tab.press("Apply");
  await tab.sees("#variant", "Renju · 19×19");
  await tab.isAt("h8i9j10");
  const link = await tab.address();
  await tab.newGame({ mode: "Two players", size: 9 });
  await tab.showFiles();
  await tab.page.fill("#pos", link);
  await tab.press("Load");
  await tab.sees("#variant", "Renju · 19×19");
});

scenario("a set-up has a rule and a size, is saved as shown, and outlives a reload and its tab", async (open) => {
  const tab = await open("#h8");
  await tab.press("Set up");
  await tab.page.selectOption("#set-up-rule", "caro");
  await tab.page.selectOption("#set-up-size", "11");
  await tab.page.waitForFunction(() => location.hash.includes("size=11"));
  await tab.click("a1");
  await tab.hasStones(2);
  await tab.reload();
  await tab.sees("#set-up-note", "2 black");
  assert.match(await tab.save(), /SZ\[11\]RU\[caro\].*AB\[hd\]\[ak\]/s);
  await tab.click("b1");
  await tab.hasStones(3);
  await tab.page.close();
  await (await open()).sees("#set-up-note", "3 black");
});

scenario("a collection is searched, and stays at hand", async (open) => {
  const tab = await open();
  await tab.openFile(
    "cup.sgf",
    "(;PB[Ann]EV[Spring]RE[B+];B[aa])(;PB[Bo]EV[Autumn];B[hh];W[aa])(;PB[Cy]EV[Autumn];B[bb])",
  );
  await tab.sees("#collection-list", /1Ann – \?B\+Spring/);
  await tab.page.fill("#collection-search", "autumn");
  await tab.sees("#collection-count", "2 of 3");
  await tab.page.getByRole("button", { name: "Bo – ?" }).click();
  await tab.hasStones(2);
  await tab.press("Next game");
  await tab.sees("#black-name", "Cy");
});
