import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { IS_FIREFOX } from "./browsers.js";
import { scenario, serverScenario } from "./harness.js";
import { startServer } from "./play-server.js";

scenario("a reload keeps the game, its players and what was undone", async (open) => {
  const tab = await open();
  await tab.newGame({ mode: "As white", level: 3, rule: "caro", size: 11 });
  await tab.hasStones(1);
  await tab.click("a1");
  await tab.hasStones(3);
  const moves = await tab.moves();
  await tab.press("Undo");
  await tab.hasStones(1);
  await tab.reload();
  await tab.status("Your turn");
  await tab.sees("#variant", "Caro · 11×11");
  assert.equal(await tab.page.inputValue("#black-player"), "3");
  await tab.press("Redo");
  await tab.hasStones(3);
  assert.equal(await tab.moves(), moves);
});

serverScenario(
  "a game outlives the server, and quit stops the server",
  async (open) => {
    const first = await startServer();
    const tab = await open(`${first.url}#h8i9`);
    await first.stop();
    await tab.click("a1");
    await tab.status("Shisan is not running");
    const second = await startServer(new URL(first.url).port);
    await tab.status("Black to move");
    await tab.click("j10");
    await tab.hasStones(3);
    await tab.page.close();
    const reopened = await open(second.url);
    assert.equal(await reopened.moves(), "h8i9j10");
    await reopened.press("Quit");
    await reopened.press("Cancel");
    await reopened.click("a2");
    await reopened.hasStones(4);
    await reopened.press("Quit");
    await reopened.press("Stop Shisan");
    await reopened.sees("h2", "Shisan has stopped");
    assert.deepEqual(await second.exit, [0, null]);
    const third = await startServer(new URL(first.url).port);
    await reopened.status("Black to move");
    await third.stop();
    // Chromium itself logs the requests that meet no server, or lose it midway.
  },
  { expected: /ERR_(CONNECTION_REFUSED|CONNECTION_RESET|EMPTY_RESPONSE)/ },
);

async function download(tab, format) {
  await tab.showFiles();
  const [file] = await Promise.all([tab.page.waitForEvent("download"), tab.press(`Save ${format}`)]);
  await tab.press("Close");
  assert.ok(file.suggestedFilename().endsWith(format.toLowerCase()));
  return readFile(await file.path(), "utf8");
}

for (const [format, start] of [
  ["SGF", "(;FF[4]GM[4]"],
  ["psq", "Piskvorky 13x13"],
]) {
  scenario(`a game goes out to ${format} and comes back`, async (open) => {
    const tab = await open("#size=13&moves=g7h8a13m1");
    // Firefox tells Playwright of no download.
    const text = await (IS_FIREFOX ? tab.save(format) : download(tab, format));
    assert.ok(text.startsWith(start), text);
    await tab.newGame({ mode: "Two players", size: 9 });
    await tab.openFile(`game.${format}`, text);
    await tab.sees("#variant", "13×13");
    assert.equal(await tab.moves(), "g7h8a13m1");
  });
}

scenario("a broken file, text or address leaves the game as it was", async (open) => {
  const tab = await open("#h8i9");
  await tab.openFile("twice.sgf", "(;SZ[15];B[aa];W[aa])");
  await tab.sees("#files-note", /twice.sgf was not opened.*move 2.*occupied/);
  await tab.pickHugeFile("#file");
  await tab.sees("#files-note", "larger than 64 MiB");
  await tab.page.fill("#pos", "h8 z99");
  await tab.press("Load");
  await tab.sees("#files-note", /move 2.*off the board/);
  await tab.press("Close");
  await tab.page.evaluate(() => (location.hash = "rule=chess"));
  await tab.sees("#message", "The address holds no position");
  assert.equal(await tab.moves(), "h8i9");
  await tab.hasStones(2);
});

scenario(
  "a pos string is pasted and copied",
  async (open) => {
    const tab = await open();
    await tab.page.evaluate(() => navigator.clipboard.writeText("H8, I9 j10"));
    await tab.page.keyboard.press("ControlOrMeta+v");
    await tab.hasStones(3);
    await tab.showFiles();
    await tab.press("Copy");
    await tab.sees("#files-note", "Copied");
    assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), "h8i9j10");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

scenario(
  "a PlayOK record is pasted, with its swap2 and its names by colour",
  async (open) => {
    const tab = await open();
    const tags = '[Black "ann"]\r\n[White "bob"]\r\n[Result "1-0"]\r\n[GameType "61,15"]\r\n\r\n';
    await tab.page.evaluate((text) => navigator.clipboard.writeText(text), `${tags}1. h8 i9 2. j8 black 3. i8 i7 1-0`);
    await tab.page.keyboard.press("ControlOrMeta+v");
    await tab.hasStones(5);
    await tab.sees("#black-name", "bob");
    await tab.sees("#moves .main-line", /j8swap/);
    assert.match(await tab.save(), /PB\[bob\]PW\[ann\]RE\[W\+.*XO\[1 swap2 h8 i9 j8 SWAP\]/);
    await tab.list();
    await tab.page.fill("#pos", "1. g7 i9 2. j8 white 3. -- i8 4. i7");
    await tab.press("Load");
    await tab.isAt("g7i9j8i8i7");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

scenario("one game of several is chosen, and its names and comments stay text", async (open) => {
  const tab = await open();
  await tab.openFile("two.sgf", "(;PB[Ann];B[aa])(;PB[<i>Bo</i>];B[hh]C[<b>bold</b> &amp;])");
  await tab.page.getByRole("button", { name: "<i>Bo</i>" }).click();
  await tab.sees("#black-name", "<i>Bo</i>");
  assert.equal(await tab.page.inputValue("#comment"), "<b>bold</b> &amp;");
});

scenario("a library opens, and a collection's bad game is named beside the others", async (open) => {
  const tab = await open();
  await tab.openFile("book.lib", Buffer.from("780068c06940", "hex"));
  await tab.sees("#moves .variation", "i9");
  await tab.openFile("three.sgf", "(;PB[Ann];B[aa])(;B[aa];W[aa])(;PB[Bo];B[hh])");
  await tab.sees("#collection-note", /Game 2.*occupied/);
  await tab.page.getByRole("button", { name: "Bo – ?" }).click();
  await tab.hasStones(1);
});
