import assert from "node:assert/strict";
import { scenario } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 680 }, hasTouch: true };

const focus = (tab) => tab.page.evaluate(() => document.activeElement.id);

scenario("a double click on a dialog's button plays no stone beneath", async (open) => {
  const tab = await open("#h8");
  await tab.press("New game");
  await tab.page.getByRole("button", { name: "Start", exact: true }).dblclick();
  await tab.hasStones(0);
  await tab.press("Settings");
  await tab.page.getByRole("button", { name: "Close", exact: true }).dblclick();
  await tab.click("a1");
  await tab.isAt("a1");
});

scenario("keys and the focus stay where the user expects them", async (open) => {
  const tab = await open("#h8g8i8a1j8a3k8");
  await tab.page.focus("#black-player");
  await tab.page.selectOption("#black-player", "1");
  await tab.page.keyboard.press("h");
  await tab.sees("#detail", "Hint: l8");
  assert.equal(await tab.page.inputValue("#black-player"), "1");
  await tab.click("a5");
  await tab.status("You lose");
  await tab.page.keyboard.press("ArrowLeft");
  await tab.hasStones(8);
  await tab.press("Redo");
  await tab.page.waitForSelector("#redo[aria-disabled=true]");
  assert.equal(await focus(tab), "redo");
  await tab.press("Play again");
  await tab.hasStones(1);
  assert.equal(await focus(tab), "board");
});

scenario(
  "on close points the first tap aims and the second plays",
  async (open) => {
    const tab = await open("#size=20&moves=k10");
    for (const point of ["c3", "d3"]) {
      await tab.tap(point);
      await tab.page.waitForSelector(`#board .cursor[data-point="${point}"]`);
    }
    await tab.tap("d3");
    await tab.isAt("k10d3");
  },
  PHONE,
);

scenario(
  "a phone keeps the board in view, and the seats' names whole",
  async (open) => {
    const tab = await open("#h8h7i8i7j8a15o1k8");
    assert.ok(await tab.page.$eval("#black-name", (name) => name.scrollWidth <= name.clientWidth));
    await tab.press("Review game");
    await tab.page.getByRole("button", { name: /^Move 7/ }).click();
    await tab.hasStones(6);
    const [board, graph] = await Promise.all(["#board", "#graph"].map((id) => tab.page.locator(id).boundingBox()));
    assert.ok(board.y >= 0 && board.y + board.height <= graph.y && graph.y < 680, JSON.stringify([board, graph]));
  },
  PHONE,
);

scenario("two tabs share their settings, and dark is there before the scripts", async (open) => {
  const [first, second] = [await open(), await open()];
  await first.press("Settings");
  await first.page.getByLabel("Theme").selectOption("dark");
  await second.page.waitForSelector("html[data-theme=dark]");
  await second.press("Settings");
  await second.page.getByLabel("Move numbers").check();
  await first.page.addInitScript(() => {
    const note = () => document.body && (window.firstTheme ??= document.documentElement.dataset.theme ?? "none");
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  });
  await first.reload();
  await first.page.waitForSelector("[data-setting=numbers]:checked", { state: "attached" });
  assert.equal(await first.page.evaluate(() => window.firstTheme), "dark");
});

scenario("an error goes when the next file opens", async (open) => {
  const tab = await open();
  await tab.openFile("bad.sgf", "(;B[aa];W[aa])");
  await tab.sees("#files-note", "occupied");
  await tab.openFile("good.sgf", "(;B[aa])");
  await tab.hasStones(1);
  await tab.showFiles();
  assert.ok(!(await tab.page.isVisible("#files-note")));
});

scenario(
  "a shorter time reaches the search under way",
  async (open) => {
    const tab = await open("#h8");
    await tab.page.selectOption("#white-player", "6");
    await tab.status("White is thinking");
    await tab.press("Settings");
    await tab.page.getByLabel("Seconds per move").selectOption("1");
    await tab.hasStones(2);
  },
  { settings: { winRate: false, seconds: "60" } },
);

scenario("renju has a pass, and two in a row draw", async (open) => {
  const tab = await open("#rule=renju&moves=h8");
  await tab.press("Pass");
  await tab.sees("#detail", "White passed");
  // Sooner, it would be the second half of a double click.
  await tab.page.waitForTimeout(500);
  await tab.press("Pass");
  await tab.status("Draw");
  assert.match(await tab.save(), /;W\[\];B\[\]/);
});

scenario(
  "two people are told of no win until they ask",
  async (open) => {
    const tab = await open();
    await tab.newGame({ mode: "Two players" });
    await tab.click("h8 a1 i8 a3 j8 a5");
    await tab.hasStones(6);
    assert.ok(!(await tab.page.isVisible("#rate")));
    await tab.page.getByRole("checkbox", { name: "Win rate" }).check();
    await tab.sees("#rate", "Black can win in 2");
  },
  { settings: {} },
);
