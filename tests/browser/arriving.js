// A newcomer's first minute.

import assert from "node:assert/strict";
import { scenario, serverScenario } from "./harness.js";
import { startServer } from "./play-server.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
const BLACK_HAS_AN_OPEN_FOUR = "moves=h8a1i8a3j8a5k8a15";

/** Whether an element is what the user sees at its middle. */
const isInView = (tab, selector) =>
  tab.page.$eval(selector, (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

scenario("the page says what the game is, and leaves its address alone until a move", async (open, url) => {
  const tab = await open();
  assert.match(await tab.page.title(), /gomoku/);
  await tab.sees("#tagline", "five in a row");
  assert.match(await (await fetch(url)).text(), /og:description" content="Get five in a row/);
  assert.equal(await tab.address(), url);
  await tab.press("Help");
  await tab.sees("#help-dialog", "This game's rule is Freestyle. Five or more in a row wins.");
  await tab.press("Close");
  await tab.click("a1");
  await tab.hasStones(2);
  assert.match(await tab.address(), /#rule=freestyle&size=15&moves=a1\w+&seats=human-2$/);
});

scenario("a link keeps its seats and its opening, and one to an empty board has an opponent", async (open) => {
  const seats = (tab) => Promise.all(["black", "white"].map((color) => tab.page.inputValue(`#${color}-player`)));
  const tab = await open("#rule=freestyle&size=15");
  assert.deepEqual(await seats(tab), ["0", "2"]);
  await tab.goTo("rule=freestyle&size=15&moves=h8i9&seats=3-human");
  await tab.hasStones(3);
  assert.deepEqual(await seats(tab), ["3", "0"]);
  const link = "#rule=renju&size=15&moves=h8h9j10g7&seats=1-human&opening=soosyrv-8&steps=h8-h9-j10-SWAP-g7-2-STAY-i8";
  await tab.goTo(link);
  await tab.sees("#opening-demand", "Offer fifth move 2 of 2");
  await tab.sees("#opening-seats", "You hold black");
  assert.ok((await tab.address()).endsWith(link));
  await tab.goTo("moves=h8&seats=human-9");
  await tab.sees("#message", "The seats are two players");
});

scenario(
  "a game against the engine tells of no win until it is asked to",
  async (open) => {
    const tab = await open();
    assert.ok(!(await tab.page.isVisible("#rate")));
    await tab.goTo(`${BLACK_HAS_AN_OPEN_FOUR}&seats=human-1`);
    await tab.hasStones(8);
    assert.ok(!(await tab.page.isVisible("#rate")));
    await tab.page.getByRole("checkbox", { name: "Win rate" }).check();
    await tab.sees("#rate", "Black can win in 1");
    await tab.newGame({ mode: "As black" });
    assert.ok(!(await tab.page.isVisible("#rate")));
  },
  { settings: {} },
);

scenario(
  "the end says who won, in view, and offers the next level and the review",
  async (open) => {
    const tab = await open(`#${BLACK_HAS_AN_OPEN_FOUR}&seats=human-1`);
    await tab.page.evaluate(() => scrollTo(0, 1000));
    assert.ok(!(await isInView(tab, "#status")));
    await tab.click("l8");
    await tab.status("You win");
    assert.ok((await isInView(tab, "#status")) && (await isInView(tab, "#next-level")));
    await tab.press("Next level");
    await tab.hasStones(0);
    assert.equal(await tab.page.inputValue("#white-player"), "2");
    await tab.goTo(`${BLACK_HAS_AN_OPEN_FOUR}&seats=1-human`);
    await tab.status("You lose");
    assert.ok(!(await tab.page.isVisible("#next-level")));
    await tab.press("Find the mistakes");
    await tab.sees("#review-note", /Choose a mark|found no mistake/);
  },
  PHONE,
);

scenario(
  "a tap that only aims says so, until the user has played that way",
  async (open) => {
    const tab = await open("#size=20&moves=k10");
    await tab.tap("c3");
    await tab.sees("#message", "Tap c3 again");
    await tab.tap("c3");
    await tab.hasStones(2);
    await tab.tap("e5");
    await tab.page.waitForSelector('#board .cursor[data-point="e5"]');
    assert.ok(!(await tab.page.isVisible("#message")));
  },
  PHONE,
);

scenario("a swap is announced, and outlasts the move that follows it", async (open) => {
  const tab = await open("#moves=h8a1i8&seats=human-1&opening=swap&steps=h8-a1-i8");
  await tab.sees("#message", "The colours were swapped. You now play white.");
  await tab.press("Swap sides");
  await tab.hasStones(4);
  assert.ok(await tab.page.locator("#message", { hasText: "You now play black." }).isVisible());
});

scenario("a double Enter on Start plays no stone, and a double click on Pass passes once", async (open) => {
  const tab = await open("#rule=renju&moves=a1");
  // However slow the machine, these two come as close together as a person's.
  await tab.page.evaluate(() => Object.defineProperty(Event.prototype, "timeStamp", { get: () => 0 }));
  await tab.page.keyboard.press("n");
  await tab.page.keyboard.press("Enter");
  await tab.page.waitForSelector("#board:focus .cursor");
  await tab.page.keyboard.press("Enter");
  await tab.click("b2");
  await tab.isAt("b2");
  await tab.page.dblclick("#pass");
  await tab.click("c3");
  await tab.isAt("b2passc3");
});

for (const [width, height] of [
  [568, 280],
  [844, 390],
]) {
  scenario(
    `a phone on its side, ${width} by ${height}, gives the board its height and opens New game at its top`,
    async (open) => {
      const tab = await open();
      const board = await tab.page.locator("#board").boundingBox();
      assert.ok(board.width >= height - 16 && board.y + board.height <= height, JSON.stringify(board));
      assert.equal(await tab.page.$eval("html", (page) => page.scrollWidth - page.clientWidth), 0);
      await tab.press("New game");
      assert.ok((await isInView(tab, "#new-game-title")) && (await isInView(tab, "#new-game-form .primary")));
    },
    { viewport: { width, height }, hasTouch: true },
  );
}

scenario(
  "a phone's header has words, also the long ones of Russian",
  async (open) => {
    const tab = await open();
    for (const id of ["files", "set-up", "settings", "help"]) assert.ok(await isInView(tab, `#${id} span`), id);
    assert.equal(await tab.page.$eval("html", (page) => page.scrollWidth - page.clientWidth), 0);
  },
  { ...PHONE, settings: { language: "ru" } },
);

serverScenario(
  "a server that stops during an opening is missed at once, and the opening goes on when it is back",
  async (open) => {
    let server = await startServer();
    try {
      const tab = await open(server.url);
      for (const [mode, act] of [
        ["As black", () => tab.click("a1")],
        ["As white", () => {}],
      ]) {
        await tab.newGame({ mode, level: 1, opening: mode === "As black" ? "pro" : "swap2" });
        await server.stop();
        await act();
        await tab.status("Shisan is not running");
        assert.ok(!(await tab.page.isVisible("#opening")));
        server = await startServer(new URL(server.url).port);
        await tab.status("Your turn");
        await tab.page.waitForSelector("#opening");
      }
    } finally {
      await server.stop();
    }
  },
  { settings: { seconds: "2" }, expected: /Failed to load resource|ERR_|NetworkError/ },
);
