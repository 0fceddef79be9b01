// Games under the opening rules, and the book's explorer.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { scenario, serverScenario } from "./harness.js";
import { SHISAN, startServer } from "./play-server.js";

/** Each step is a point or a button, and the words that ask for it. */
async function follow(tab, steps) {
  for (const [demand, action] of steps) {
    await tab.sees("#opening-demand", demand);
    await (/^[a-o]\d+$/.test(action) ? tab.click(action) : tab.press(action));
  }
}

scenario("two people play a Taraguchi-10 opening, and the record keeps its steps", async (open) => {
  const tab = await open();
  await tab.newGame({ mode: "Two players", opening: "taraguchi-10", rule: "renju" });
  await follow(tab, [["on the centre", "a1"]]);
  await tab.sees("#message", "stone 1 must be on the centre");
  await follow(tab, [
    ["on the centre", "h8"],
    ["Swap or stay", "Take black"],
    ["central 3x3", "h9"],
    ["Swap or stay", "Keep black"],
    ["central 5x5", "h7"],
    ["Swap or stay", "Keep white"],
    ["central 7x7", "h6"],
    ["offer 10", "Offer 10 fifths"],
    ["1 of 10", "i8"],
    ["2 of 10", "g8"],
  ]);
  await tab.sees("#message", "g8 is symmetric to the offer i8");
  await tab.reload();
  await tab.sees("#opening-title", "Taraguchi-10 · Shogetsu");
  const offers = "i9 i10 i11 j8 j9 j10 k8 k9 k10".split(" ");
  await follow(tab, [...offers.map((point, index) => [`${index + 2} of 10`, point]), ["Keep one", "j9"]]);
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
  await follow(tab, [
    ["stone 1", "h8"],
    ["stone 2", "h9"],
    ["stone 3", "Take back"],
    ["stone 2", "a1"],
    ["stone 3", "i8"],
  ]);
  await tab.sees("#detail", "White to move");
  await tab.status("Your turn");
  await tab.click("g8");
  await tab.hasStones(5);
});

serverScenario("the explorer lists the book's moves, plays them and grows", async (open) => {
  const folder = mkdtempSync(path.join(tmpdir(), "shisan-"));
  const book = path.join(folder, "a.book");
  const input = "(;RU[Freestyle]RE[B+R];B[hh];W[hg];B[ig])(;RU[Freestyle]RE[W+R];B[hh];W[gh]C[<b>calm</b>];B[aa])";
  execFileSync(SHISAN, ["book", "add", book, "-"], { input });
  const server = await startServer("0", "--book", book);
  try {
    const tab = await open(`${server.url}#h8`);
    await tab.sees("#book-summary", "2 games");
    assert.deepEqual(await tab.points(".book"), ["g8", "h7", "h9", "i8"]);
    await tab.page.getByRole("img", { name: "1 won, 0 drawn, 1 lost" }).click();
    await tab.sees("#book-comment", "<b>calm</b>");
    await tab.press("Grow from here");
    await tab.sees("#book-moves", "%");
    await tab.page.click("#grow");
    await tab.sees("#grow", "Grow from here");
    await tab.page.close();
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true });
  }
});
