import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { scenario } from "./harness.js";
import { newBook, SHISAN } from "./play-server.js";

const WHITE_MUST_BLOCK_L8 = "#h8g8i8a1j8a3k8";

scenario("the hint, the lines and the heat map all find the only move", async (open) => {
  const tab = await open(WHITE_MUST_BLOCK_L8);
  await tab.press("Hint");
  await tab.page.waitForSelector('#board .hint[data-point="l8"]');
  await tab.page.getByRole("checkbox", { name: "Best lines" }).check();
  await tab.sees("#lines li:first-child b", "l8");
  await tab.page.hover("#lines li:first-child");
  await tab.sees('#board .preview[data-point="l8"]', "1");
  await tab.page.getByRole("checkbox", { name: "Heat map" }).check();
  await tab.page.waitForSelector("#board .heat");
  assert.equal((await tab.points(".heat")).length, 225 - 7);
  assert.deepEqual(await tab.points(".heat.strong"), ["l8"]);
});

scenario(
  "the bar shows a won game, and the graph leads back through it",
  async (open) => {
    const tab = await open("#h8a1i8a3j8a5");
    await tab.sees("#rate", "Black can win in 2");
    assert.equal(await tab.page.getAttribute("#bar", "aria-valuenow"), "100");
    const { width } = await tab.page.locator("#graph").boundingBox();
    await tab.page.click("#graph", { position: { x: (2 * width) / 16, y: 20 } });
    await tab.hasStones(2);
    await tab.page.waitForSelector('#graph[aria-valuetext^="Move 2, Black"]');
    await tab.page.keyboard.press("End");
    await tab.hasStones(6);
  },
  { settings: {} },
);

scenario("a review marks the mistakes on the graph, each with its better move", async (open) => {
  // White, who would stand well after a block, ignores the open three. Black then fails to make it an open four.
  const tab = await open("#h1h8i1i9j1a15o15k1");
  await tab.press("Review game");
  await tab.sees("#review-note", "Choose a mark");
  await tab.page.getByRole("button", { name: /^Move 7: Black's o15 missed a forced win/ }).click();
  await tab.hasStones(6);
  const [better] = await tab.points(".better");
  assert.match(better, /^[gk]1$/);
  await tab.click(better);
  await tab.sees("#moves .variation [aria-current=true]", better);
  await tab.sees("#moves .main-line", "o15?!");
  assert.equal(await tab.page.locator("#graph-marks .missed-win").count(), 0);
  await tab.openFile("reviewed.sgf", await tab.save());
  await tab.hasStones(0);
  await tab.reload();
  await tab.page.getByRole("button", { name: /^Move 7: Black's o15/ }).click();
  await tab.sees("#better", `Better: ${better} (100%)`);
  assert.ok((await tab.page.locator("#graph-marks .allowed-win").count()) > 0);
});

scenario("a proof answers two different defences, and leaves the game as it was", async (open) => {
  const tab = await open("#f8a1g8a15h9o1h10o15");
  await tab.press("Is this won?");
  await tab.sees("#proof-title", "Black wins by force");
  await tab.hasStones(9);
  const lines = [];
  for (const defences of [
    ["e8", "i8"],
    ["h11", "h7"],
  ]) {
    for (let stones = 9; !(await tab.page.textContent("#proof-note")).includes("has won"); stones += 2) {
      const taken = await tab.points(".stone");
      await tab.click([...defences, "c1", "e1", "g1", "i1", "k1", "m1"].find((point) => !taken.includes(point)));
      await tab.hasStones(stones + 2);
    }
    assert.ok((await tab.points(".black .five-ring")).length >= 5);
    lines.push(await tab.page.textContent("#proof-line"));
    await tab.press("Start over");
    await tab.hasStones(9);
  }
  assert.notEqual(lines[0], lines[1]);
  await tab.press("Back to the game");
  await tab.hasStones(8);
  assert.equal(await tab.moves(), "f8a1g8a15h9o1h10o15");
});

scenario(
  "the side that is lost can try its defences, and an open question can be stopped and taken up",
  async (open) => {
    const tab = await open("#f8a1g8a15h9o1h10o15h8");
    await tab.press("Is this won?");
    await tab.sees("#proof-note", "Play any defence for white");
    await tab.click("i8");
    await tab.hasStones(11);
    await tab.press("Take back");
    await tab.hasStones(9);
    await tab.page.evaluate(() => {
      location.hash = "h8i9i7";
      // As the page's own timer does, if it comes due before the browser tells of the new address.
      history.replaceState(null, "", "#f8a1g8a15h9o1h10o15h8");
    });
    await tab.hasStones(3);
    await tab.press("Is this won?");
    await tab.page.waitForSelector("#board .defence");
    await tab.press("Stop solving");
    await tab.sees("#finding-note", "Whether black wins is not known yet");
    const counts = (await tab.page.textContent("#finding-counts")).match(/\d+/g).map(Number);
    const marks = await Promise.all(["lost", "open", "holding"].map((standing) => tab.points(`.defence.${standing}`)));
    assert.deepEqual(
      marks.map(({ length }) => length),
      counts,
    );
    assert.equal(marks.flat().length, 225 - 3);
    await tab.press("Go on solving");
    await tab.sees("#finding-note", "Trying to prove that black wins");
    await tab.click("a1");
    await tab.page.waitForSelector("#board .defence", { state: "detached" });
  },
);

scenario("a win by quiet moves is proven, and its files answer a defence as a claim", async (open) => {
  const lost = "h8h9i9a1i10";
  const tab = await open(`#rule=renju&moves=${lost}`);
  await tab.press("Is this won?");
  await tab.sees("#proof-title", "Black wins by force");
  for (const [name, defence] of [
    ["a.proof", "j10"],
    ["a.sgf", "o1"],
  ]) {
    await tab.press("Back to the game");
    const file = path.join(path.dirname(newBook()), name);
    execFileSync(SHISAN, ["prove", lost, "--rule", "renju", "--for", "black", "--jobs", "1", "--proof", file], {
      stdio: "pipe",
    });
    await tab.openFile(name, readFileSync(file));
    await tab.sees("#proof-title:visible", "The file claims a win for black");
    await tab.hasStones(5);
    await tab.click(defence);
    await tab.hasStones(7);
  }
});

scenario("a puzzle is set up, checked, kept and played", async (open) => {
  const tab = await open("#a1");
  await tab.press("Set up");
  await tab.press("Clear board");
  await tab.page.check("[name=brush][value=white]");
  await tab.page.check("[name=turn][value=white]");
  await tab.click("d4 e4 f4 g4 h4");
  await tab.press("Done");
  await tab.sees("#message", "White has already won");
  await tab.click("h4");
  await tab.press("Done");
  await tab.status("White to move");
  assert.match(await tab.address(), /white=d4e4f4g4&first=white$/);
  await tab.reload();
  await tab.status("White to move");
  await tab.click("c4");
  await tab.status("White wins");
  await tab.press("Set up");
  await tab.press("Clear board");
  await tab.press("Cancel");
  await tab.hasStones(5);
});
