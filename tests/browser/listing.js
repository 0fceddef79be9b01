// The list of games: what stays in it, and what a person can do with it.

import assert from "node:assert/strict";
import { scenario, serverScenario } from "./harness.js";
import { newArchive, startServer } from "./play-server.js";

/** Looks at a game of one move, which is another for each number. */
async function visit(tab, number) {
  const point = `${"abcdefghijklmno"[number % 15]}${1 + Math.floor(number / 15)}`;
  await tab.goTo(`moves=${point}`);
  await tab.page.waitForSelector(`#board .stone[data-point="${point}"]`);
}

scenario("no game that was written in is dropped, and the list is searched, saved and pruned", async (open) => {
  const tab = await open();
  for (let number = 0; number < 60; number += 1) {
    await visit(tab, number);
    await tab.page.fill("#comment", `note ${number} ${number % 20 === 0 ? "Keeper" : ""}`);
  }
  await tab.reload();
  assert.equal((await tab.list()).length, 60);
  const all = await tab.save("all as SGF");
  assert.deepEqual(
    [...all.matchAll(/C\[note (\d+)/g)].map(([, number]) => Number(number)),
    [...Array(60).keys()],
  );
  await tab.list();
  await tab.page.fill("#game-search", "keeper NOTE");
  await tab.sees("#game-count", "3 of 60");
  await tab.press("Delete these 3…");
  await tab.press("Cancel");
  await tab.page.getByRole("button", { name: "Delete this game" }).last().click();
  await tab.press("Delete");
  await tab.sees("#game-count", "2 of 59");
  await tab.page.fill("#game-search", "note 59");
  await tab.page.getByRole("button", { name: "Delete this game" }).first().click();
  await tab.press("Delete");
  await tab.sees("#files-note", "Deleted 1 game.");
  await tab.hasStones(0);
  await tab.reload();
  const rows = await tab.list();
  assert.equal(rows.length, 58);
  assert.ok(!rows.some((row) => /note (0|59)\b/.test(row)));
  await tab.openFile("all.sgf", all);
  await tab.sees("#collection-count", "60 of 60");
});

scenario("a closed banner is no edit, but labels alone or names are; and the storage is to persist", async (open) => {
  const tab = await open("#size=9&seats=human-human");
  await tab.page.evaluate(() => (navigator.storage.persist = async () => (window.persisted = true)));
  await tab.press("Keep them");
  await tab.isSettled();
  assert.equal(await tab.page.evaluate(() => window.persisted), undefined);
  await tab.press("Labels and marks");
  await tab.click("e5");
  await tab.page.waitForFunction(() => window.persisted);
  await visit(tab, 0);
  await tab.press("Change");
  await tab.page.fill("#variant-black", "Ann");
  await tab.press("Apply");
  await tab.sees("#black-name", "Ann");
  for (let number = 1; number <= 13; number += 1) {
    await visit(tab, number);
    await tab.press("Keep them");
  }
  await tab.reload();
  assert.equal((await tab.list()).length, 12);
  await tab.sees("#game-list", "Ann – Human");
  await tab.openKept("9×9");
  await tab.sees('#board .label[data-point="e5"]', "A");
});

scenario("a game that one tab looks at outlives what another looks at", async (open) => {
  const first = await open();
  await first.openFile("study.sgf", "(;PB[Ann];B[hh]C[from the file])");
  await first.sees("#black-name", "Ann");
  const second = await open("#size=9&seats=human-human");
  for (let number = 0; number < 12; number += 1) await visit(second, number);
  await second.reload();
  await first.reload();
  assert.equal(await first.page.inputValue("#comment"), "from the file");
});

scenario("a game is listed once if a new tab goes on with it, and twice if both tabs do", async (open) => {
  const first = await open("#h8");
  await first.click("i9");
  await first.isAt("h8i9");
  await first.list();
  await first.press("Close");
  const second = await open();
  await second.click("a1");
  await second.hasStones(3);
  assert.equal((await second.list()).length, 1);
  await first.click("b2");
  await first.hasStones(3);
  const all = await first.save("all as SGF");
  assert.deepEqual(all.match(/;B\[\w+\]\)/g), [";B[ao])", ";B[bn])"]);
});

serverScenario("games are found, changed and deleted at another port", async (open) => {
  const games = newArchive();
  const [usual, other] = [await startServer("0", "--games", games), await startServer("0", "--games", games)];
  try {
    const first = await open(`${usual.url}#h8`);
    await first.page.fill("#comment", "to keep");
    await visit(first, 0);
    await first.page.fill("#comment", "to delete");
    await first.list();
    const second = await open(other.url);
    await second.openKept("to keep");
    await second.click("i9");
    await second.hasStones(2);
    await second.list();
    await second.page.fill("#game-search", "to delete");
    await second.page.getByRole("button", { name: "Delete this game" }).click();
    await second.press("Delete");
    await second.sees("#files-note", "Deleted");
    await second.press("Close");
    await second.list();
    await first.press("Close");
    const rows = await first.list();
    assert.equal(rows.length, 1);
    assert.match(rows[0], /2 moves.*to keep/s);
    await Promise.all([first.page.close(), second.page.close()]);
  } finally {
    await Promise.all([usual.stop(), other.stop()]);
  }
});

scenario("a browser that cannot store a game says so, and stores it when it can", async (open) => {
  const tab = await open("#h8");
  await tab.list();
  await tab.press("Close");
  await tab.page.evaluate(() => {
    window.commit = IDBTransaction.prototype.commit;
    IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
  });
  await tab.page.fill("#comment", "precious");
  await tab.sees("#message", "cannot keep this game");
  const isHeld = () => tab.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.ok(await isHeld());
  await tab.page.evaluate(() => void (IDBTransaction.prototype.commit = window.commit));
  assert.match((await tab.list())[0], /precious/);
  assert.ok(!(await isHeld()));
});
