import assert from "node:assert/strict";
import { scenario, serverScenario } from "./harness.js";

scenario("the keyboard alone starts a game and plays it, and moves are announced", async (open) => {
  const tab = await open();
  const type = async (keys) => {
    for (const key of keys.split(" ")) await tab.page.keyboard.press(key);
  };
  await type("n Shift+Tab Shift+Tab 9 Tab Tab Enter");
  await tab.sees("#variant", "9×9");
  await tab.page.waitForSelector('#board:focus .cursor[data-point="e5"]');
  await type("ArrowLeft ArrowUp");
  await tab.sees("#announcer", "d6, empty");
  await type("Enter");
  await tab.sees("#announcer", "Black plays d6");
  await tab.sees("#announcer", /White plays \w+\. Your turn/);
  await type("u");
  await tab.hasStones(0);
});

scenario("two tabs keep their own games", async (open) => {
  const first = await open("#h8");
  const second = await open("#size=9&moves=e5");
  await first.click("a1");
  await second.click("b2");
  for (const [tab, moves] of [
    [first, "h8a1"],
    [second, "e5b2"],
  ]) {
    await tab.hasStones(2);
    await tab.reload();
    await tab.hasStones(2);
    assert.equal(await tab.moves(), moves);
  }
});

serverScenario("a closed tab stops its search", async (open) => {
  const tab = await open("#h8h7");
  await tab.page.evaluate(async () => {
    const position = { rule: "freestyle", width: 15, height: 15, stones: {}, first: "black", moves: ["h8", "h7"] };
    const request = { method: "POST", body: JSON.stringify({ position, ms: 60_000, lines: 2 }) };
    // These take all of the server's searches, for longer than the test waits.
    window.searches = await Promise.all([1, 2, 3, 4].map(() => fetch("api/search", request)));
  });
  const other = await open("#h8g8i8a1j8a3k8");
  await other.press("Hint");
  await other.sees("#message", "busy");
  await tab.page.close();
  await other.sees("#detail", "Hint: l8");
});

scenario(
  "a phone shows the whole board, takes taps and follows the dark theme",
  async (open) => {
    const tab = await open("#size=20&moves=k10");
    for (let taps = 0; taps < 2; taps += 1) await tab.tap("t1");
    await tab.page.waitForSelector('#board .stone[data-point="t1"]');
    const overflow = await tab.page.$eval("html", (page) => page.scrollWidth - page.clientWidth);
    assert.equal(overflow, 0);
    const undo = await tab.page.locator("#undo").boundingBox();
    assert.ok(undo.y + undo.height <= 680);
    const brightness = () =>
      tab.page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
    assert.ok((await brightness()) < 64);
    await tab.press("Settings");
    await tab.page.getByLabel("Theme").selectOption("light");
    assert.ok((await brightness()) > 192);
  },
  { viewport: { width: 360, height: 680 }, isMobile: true, hasTouch: true, colorScheme: "dark" },
);
