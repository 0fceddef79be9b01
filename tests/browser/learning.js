import assert from "node:assert/strict";
import { scenario } from "./harness.js";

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

scenario("the bar shows a won game, and the graph leads back through it", async (open) => {
  const tab = await open("#h8a1i8a3j8a5");
  await tab.sees("#rate", "Black can win in 2");
  assert.equal(await tab.page.getAttribute("#bar", "aria-valuenow"), "100");
  const { width } = await tab.page.locator("#graph").boundingBox();
  await tab.page.click("#graph", { position: { x: (2 * width) / 16, y: 20 } });
  await tab.hasStones(2);
  await tab.page.waitForSelector('#graph[aria-valuetext^="move 2, black"]');
  await tab.page.keyboard.press("End");
  await tab.hasStones(6);
}, { settings: {} });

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
  assert.match(tab.page.url(), /white=d4e4f4g4&first=white$/);
  await tab.page.reload();
  await tab.status("White to move");
  await tab.click("c4");
  await tab.status("White wins");
  await tab.press("Set up");
  await tab.press("Clear board");
  await tab.press("Cancel");
  await tab.hasStones(5);
});
