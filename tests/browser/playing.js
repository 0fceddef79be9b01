import assert from "node:assert/strict";
import { nextSearch, scenario, serverScenario } from "./harness.js";

/** No five of these share a line, so whoever plays them in turn loses. */
const SCATTERED = ["a1", "c1", "g1", "i1", "a3", "i3", "a7", "i7", "a9", "c9", "g9", "i9", "b4", "h6", "d2", "f8"];

scenario("two humans play to a five, and play again", async (open) => {
  const tab = await open();
  await tab.newGame({ mode: "Two players", rule: "standard", size: 20 });
  await tab.status("Black to move");
  await tab.click("h8 h8 h9");
  await tab.hasStones(2);
  assert.deepEqual(await tab.points(".last"), ["h9"]);
  await tab.click("i8 i9 j8 j9 k8 k9 l8 l9");
  await tab.status("Black wins");
  assert.deepEqual(await tab.points(".five-ring"), ["h8", "i8", "j8", "k8", "l8"]);
  assert.equal(await tab.moves(), "h8h9i8i9j8j9k8k9l8");
  await tab.sees("#announcer", "Black plays l8. Black wins");
  await tab.press("Play again");
  await tab.hasStones(0);
  await tab.sees("#variant", "Standard · 20×20");
});

for (const [mode, engine, first] of [
  ["As black", "White", 0],
  ["As white", "Black", 1],
]) {
  scenario(`a human plays to the end ${mode.toLowerCase()}`, async (open) => {
    const tab = await open();
    await tab.newGame({ mode, level: 4, size: 9 });
    for (let stones = first; ; stones += 2) {
      await tab.hasStones(stones);
      if ((await tab.page.textContent("#status")) !== "Your turn") break;
      const taken = await tab.points(".stone");
      await tab.click(SCATTERED.find((point) => !taken.includes(point)));
    }
    await tab.status("You lose");
    assert.ok((await tab.points(`.${engine.toLowerCase()} .five-ring`)).length >= 5);
  });
}

scenario("the engine plays itself to the end, with a pause", async (open) => {
  const tab = await open();
  await tab.newGame({ mode: "Engine vs itself", level: 1, size: 5 });
  await tab.page.waitForSelector("#board .stone.white");
  await tab.press("Pause");
  await tab.status("Paused");
  const paused = await tab.moves();
  await tab.page.waitForTimeout(600);
  assert.equal(await tab.moves(), paused);
  await tab.press("Resume");
  await tab.status(/wins|Draw/);
});

scenario("a full board is a draw", async (open) => {
  const tab = await open("#size=5&moves=a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5");
  await tab.click("b5 d5 e5");
  await tab.status("Draw");
  await tab.sees("#announcer", "Draw");
});

serverScenario(
  "undo and a new game end the engine's thought, and its move never lands",
  async (open) => {
    const tab = await open();
    await tab.newGame({ mode: "As black", level: 6 });
    for (const interrupt of [() => tab.press("Undo"), () => tab.newGame({ mode: "Two players" })]) {
      const [search] = await Promise.all([nextSearch(tab), tab.click("h8")]);
      await tab.status("White is thinking");
      await interrupt();
      await search.abandoned;
      await tab.hasStones(0);
    }
    await tab.page.waitForTimeout(600);
    await tab.status("Black to move");
    assert.equal(await tab.moves(), "");
  },
  { settings: { winRate: false, seconds: "30" } },
);

serverScenario("a move that is found, but not yet played, is dropped by undo", async (open) => {
  const tab = await open();
  await tab.page.clock.install({ time: 0 });
  await tab.page.clock.pauseAt(60_000);
  const answered = new Promise((resolve) => {
    tab.page.route("**/api/search", async (route) => resolve(route.fulfill({ response: await route.fetch() })));
  });
  await tab.click("h8");
  await answered;
  await tab.page.waitForTimeout(200);
  await tab.status("White is thinking");
  await tab.page.keyboard.press("u");
  await tab.page.clock.resume();
  await tab.hasStones(0);
  await tab.page.waitForTimeout(600);
  assert.equal(await tab.page.locator("#moves button").count(), 1);
  assert.equal(await tab.moves(), "");
});

scenario("undo and redo take a full turn, and sides can be swapped", async (open) => {
  const tab = await open();
  await tab.click("h8");
  await tab.hasStones(2);
  const turn = await tab.moves();
  await tab.press("Undo");
  await tab.hasStones(0);
  await tab.press("Redo");
  await tab.hasStones(2);
  assert.equal(await tab.moves(), turn);
  await tab.press("Swap sides");
  await tab.hasStones(3);
  await tab.sees("#detail", "White to move");
  await tab.click("a1");
  await tab.hasStones(5);
  assert.ok((await tab.points(".stone.white")).includes("a1"));
});

scenario("a forbidden point is marked, explained and not played", async (open) => {
  const tab = await open("#rule=renju&moves=f8a1g8a3h9a5h10a7");
  assert.deepEqual(await tab.points(".forbidden"), ["h8"]);
  await tab.click("h8");
  await tab.sees("#message", "h8 is forbidden to black (double three)");
  await tab.click("o1 h8");
  await tab.hasStones(10);
  assert.ok((await tab.points(".stone.white")).includes("h8"));
});

scenario("the cursor, move numbers and sound follow the user", async (open) => {
  const tab = await open("#h8i9");
  await tab.page.evaluate(() => {
    window.sounds = 0;
    AudioBufferSourceNode.prototype.start = () => (window.sounds += 1);
  });
  await tab.page.mouse.move(...(await tab.locate("c3")));
  await tab.page.waitForSelector('#board .cursor[data-point="c3"]');
  await tab.click("c3");
  await tab.page.waitForFunction(() => window.sounds === 1);
  await tab.press("Settings");
  await tab.page.getByLabel("Move numbers").check();
  await tab.page.getByLabel("Stone sound").uncheck();
  await tab.page.keyboard.press("Escape");
  await tab.click("d4");
  await tab.sees('#board .stone[data-point="d4"]', "4");
  assert.equal(await tab.page.evaluate(() => window.sounds), 1);
});
