// Games under the opening rules.

import assert from "node:assert/strict";
import { scenario } from "./harness.js";

scenario("two people play a Taraguchi-10 opening, and the record keeps its steps", async (open) => {
  const tab = await open();
  await tab.newGame({ mode: "Two players", opening: "taraguchi-10", rule: "renju" });
  await tab.follow([["on the centre", "a1"]]);
  await tab.sees("#message", "stone 1 must be on the centre");
  await tab.follow([
    ["on the centre", "h8"],
    ["Swap or stay", "Take black"],
    ["central 3×3", "h9"],
    ["Swap or stay", "Keep black"],
    ["central 5×5", "h7"],
    ["Swap or stay", "Keep white"],
    ["central 7×7", "h6"],
    ["offer 10", "Offer 10 fifths"],
    ["1 of 10", "i8"],
    ["2 of 10", "g8"],
  ]);
  await tab.sees("#message", "g8 is symmetric to the offer i8");
  await tab.reload();
  await tab.sees("#opening-title", "Taraguchi-10 · Shogetsu");
  const offers = "i9 i10 i11 j8 j9 j10 k8 k9 k10".split(" ");
  await tab.follow([...offers.map((point, index) => [`${index + 2} of 10`, point]), ["Keep one", "j9"]]);
  await tab.status("White to move");
  await tab.isAt("h8h9h7h6j9");
  await tab.sees("#opening-name", "Shogetsu");
  assert.match(
    await tab.save(),
    /XO\[1 taraguchi-10 h8 SWAP h9 STAY h7 STAY h6 10 i8 i9 i10 i11 j8 j9 j10 k8 k9 k10 j9\]/,
  );
});

scenario("in swap2 the engine takes the better side, and a step can be taken back", async (open) => {
  const tab = await open();
  await tab.newGame({ mode: "As black", level: 1, opening: "swap2" });
  await tab.follow([
    ["stone 1", "h8"],
    ["stone 2", "h9"],
    ["stone 3", "Undo"],
    ["stone 2", "a1"],
    ["stone 3", "i8"],
  ]);
  await tab.sees("#detail", "White to move");
  await tab.status("Your turn");
  await tab.click("g8");
  await tab.hasStones(5);
});

const SOOSYRV = [
  ["on the centre", "h8"],
  ["central 3×3", "h9"],
  ["central 5×5", "j10"],
  ["Swap or stay", "Take black"],
  ["stone 4", "g7"],
  ["Declare", "2"],
  ["Swap or stay", "Keep black"],
  ["1 of 2", "i8"],
];

scenario("an opening under way outlives its tab, a set-up and a file", async (open) => {
  const first = await open();
  await first.newGame({ mode: "Two players", opening: "soosyrv-8", rule: "renju" });
  await first.follow(SOOSYRV);
  await first.page.close();
  const tab = await open();
  await tab.sees("#opening-demand", "2 of 2");
  await tab.press("Set up");
  await tab.press("Cancel");
  await tab.sees("#opening-demand", "2 of 2");
  const saved = await tab.save();
  assert.match(saved, /XO\[1 soosyrv-8 h8 h9 j10 SWAP g7 2 STAY i8\];B\[hh\];W\[hg\];B\[jf\];W\[gi\]\)/);
  await tab.newGame({ mode: "Two players", size: 9 });
  assert.match((await tab.list())[0], /Soosõrv-8 · 4 moves/);
  await tab.openFile("opening.sgf", saved);
  await tab.sees("#opening-seats", "The opener holds white");
  assert.deepEqual(await tab.points(".offer"), ["i8"]);
  assert.equal(await tab.save(), saved);
  await tab.follow([
    ["2 of 2", "i7"],
    ["Keep one", "i8"],
  ]);
  await tab.status("White to move");
});

scenario("an opening's steps are undone like moves, and have variations and comments", async (open) => {
  const tab = await open();
  await tab.newGame({ mode: "Two players", opening: "swap2" });
  await tab.page.click("#variant");
  await tab.page.fill("#variant-black", "Ann");
  await tab.page.fill("#variant-white", "Bo");
  await tab.press("Apply");
  await tab.follow([
    ["stone 1", "h8"],
    ["stone 2", "h9"],
    ["stone 3", "i8"],
    ["Swap, stay or add", "Take black"],
  ]);
  await tab.sees("#black-name", "Bo");
  await tab.page.fill("#comment", "black is better");
  await tab.click("g8");
  await tab.hasStones(4);
  assert.match(await tab.save(), /PB\[Bo\]PW\[Ann\]XO\[1 swap2 h8 h9 i8 SWAP\]/);
  await tab.press("Undo");
  await tab.press("Undo");
  await tab.sees("#black-name", "Ann");
  await tab.follow([
    ["Swap, stay or add", "Add two stones"],
    ["stone 4", "g8"],
  ]);
  const saved = await tab.save();
  assert.match(saved, /PB\[Ann\]PW\[Bo\]XO\[1 swap2 h8 h9 i8 ADD g8\].*XN\[SWAP\]C\[black is better\];W\[gh\]\)/s);
  assert.match(await tab.save("psq"), /Ann.*Bo/s);
  assert.ok((await tab.download("Save lib")).includes("black is better"));
  await tab.openFile("both.sgf", saved);
  await tab.sees("#opening-demand", "stone 1");
  assert.equal(await tab.save(), saved);
  await tab.page.locator("#moves").getByRole("button", { name: "swap" }).click();
  await tab.sees("#black-name", "Bo");
  assert.equal(await tab.page.inputValue("#comment"), "black is better");
});

scenario("against the engine, Undo returns to the person's step of the opening", async (open) => {
  const tab = await open();
  await tab.newGame({ mode: "As white", level: 1, opening: "swap" });
  await tab.status("Your turn");
  await tab.follow([["Swap or stay", "Take black"]]);
  await tab.hasStones(4);
  assert.match(await tab.save(), /PW\[Shisan level 1\]XO\[1 swap \w+ \w+ \w+ SWAP\]/);
  await tab.reload();
  await tab.press("Undo");
  await tab.sees("#opening-seats", "You hold white");
  await tab.follow([["Swap or stay", "Keep white"]]);
  await tab.sees("#detail", "White to move");
  assert.match(await tab.save(), /PB\[Shisan level 1\]XO\[1 swap \w+ \w+ \w+ STAY\]/);
});

scenario("a transcript that does not fit its game is carried along, and a small board is refused", async (open) => {
  const tab = await open();
  for (const [steps, moves] of [
    ["1 rif h8 h9 i9 SWAP", ";B[hh];W[aa]"],
    ["1 rif a1 a2 a3", ";B[ao];W[an];B[am]"],
    ["2 rif h8", ";B[hh]"],
  ]) {
    await tab.openFile("odd.sgf", `(;SZ[15]RU[renju]XO[${steps}]${moves})`);
    await tab.hasStones(moves.split(";").length - 1);
    assert.ok((await tab.save()).includes(`XO[${steps}]${moves})`));
  }
  await tab.press("New game");
  await tab.page.selectOption("#new-opening", "pro");
  await tab.page.selectOption("#new-size", "7");
  await tab.press("Start");
  await tab.sees("#message", "needs a board of 9x9");
  await tab.hasStones(1);
});
