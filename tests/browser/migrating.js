// What each version of the browser's storage holds opens whole. `stored/` has a sample of each.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { scenario } from "./harness.js";

/** A bare file names no icon, so the browser asks for the usual one. */
const migration = (name, run) => scenario(name, run, { expected: /404/ });

const sample = async (version) =>
  JSON.parse(await readFile(new URL(`stored/${version}.json`, import.meta.url), "utf8"));

/** Takes the tab to a file of the page's origin where no script runs, and empties the storage. */
async function leave(tab, url) {
  await tab.page.goto(`${url}icon.svg`);
  await tab.page.evaluate(() => {
    sessionStorage.clear();
    return new Promise((resolve) => (indexedDB.deleteDatabase("shisan.3").onsuccess = () => resolve()));
  });
}

/** Fills a database with pairs of a key and a value, by store. It stays open, as that of a tab would. */
const fill = (tab, name, version, stores) =>
  tab.page.evaluate(
    async ([name, version, stores]) => {
      const request = indexedDB.open(name, version);
      request.onupgradeneeded = () => Object.keys(stores).forEach((store) => request.result.createObjectStore(store));
      await new Promise((resolve) => (request.onsuccess = resolve));
      const transaction = (window.database = request.result).transaction(Object.keys(stores), "readwrite");
      for (const [store, pairs] of Object.entries(stores)) {
        for (const [key, value] of pairs) transaction.objectStore(store).put(value, key);
      }
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    },
    [name, version, stores],
  );

async function comeBack(tab, url, key, place) {
  await tab.page.evaluate(([key, text]) => sessionStorage.setItem(key, text), [key, JSON.stringify(place)]);
  await tab.page.goto(url + (place.address ?? ""));
  await tab.isLoaded();
}

const fillVersion2 = (tab, { summaries, games }) =>
  fill(tab, "shisan", 2, {
    summaries: summaries.map((summary) => [summary.id, summary]),
    games: games.map((game) => [game.id, JSON.stringify(game)]),
  });

/** The samples of versions 2 and 3 hold the same games, and the tab's is an opening under way. */
async function checkGames(tab) {
  await tab.sees("#opening-demand", "2 of 2");
  assert.deepEqual(await tab.points(".offer"), ["i8"]);
  const start = "(;FF[4]GM[4]CA[UTF-8]";
  assert.deepEqual((await tab.save("all as SGF")).split(start), [
    "",
    "SZ[9]RU[freestyle]LB[ee:A])\n",
    "SZ[15]RU[renju]PB[Ann]PW[Bo]EV[Cup]AN[Cy];B[hh]LB[ig:best]TR[hh]XY[ours]\n" +
      "(;W[ig]C[white: a large drop (12%), better g8 (50%)]BM[1]XA[1 0.123 drop 0.5 g8 g7])\n(;W[gi]C[a side line]))\n",
    "SZ[15]RU[renju]PB[Dee]PW[Eve]XO[1 soosyrv-8 h8 h9 j10 SWAP g7 2 STAY i8 i7 i7]" +
      ";B[hh];W[hg];B[jf];W[gi];B[ii];W[ao]C[after the opening])\n",
    "SZ[15]RU[renju]XO[1 rif h8 i9 j9 SWAP g7 i8];B[hh];W[ig];B[jg];W[gi])\n",
  ]);
  await tab.openKept("Ann – Bo");
  assert.equal(await tab.page.inputValue("#comment"), "a side line");
  await tab.openKept("Dee – Eve");
  await tab.sees("#black-name", "Dee");
  await tab.press("Undo");
  await tab.press("Undo");
  await tab.sees("#opening-demand", "Keep one");
}

migration("the games of version 1 come back", async (open) => {
  const tab = await open("#a1");
  await tab.isAt("a1");
  await tab.list();
  await tab.page.evaluate((text) => localStorage.setItem("shisan.1.recent", text), JSON.stringify(await sample(1)));
  const next = await open();
  await next.sees("#black-name", "Ann");
  assert.equal(await next.page.inputValue("#comment"), "Indirect");
  assert.match(await next.address(), /#rule=renju&size=15&black=a1&first=white&moves=h8i9&seats=human-4$/);
  await next.newGame({ mode: "Two players", size: 9 });
  await next.openKept("Ann – Level 4");
  await next.hasStones(3);
  assert.match(await next.save(), /;W\[jf\]C\[white: a large drop \(10%\), better j8/);
});

migration("a tab's own game and the settings of version 1 come back", async (open, url) => {
  const tab = await open();
  await leave(tab, url);
  await tab.page.evaluate(() => localStorage.setItem("shisan.1.settings", '{"numbers":true,"theme":"dark"}'));
  await comeBack(tab, url, "shisan.1.game", (await sample(1))[0]);
  await tab.sees("#black-name", "Ann");
  assert.equal(await tab.page.getAttribute("html", "data-theme"), "dark");
});

migration("the games of version 2 come back, and its opening under way", async (open, url) => {
  const [tab, stored] = [await open(), await sample(2)];
  await leave(tab, url);
  await fillVersion2(tab, stored);
  await comeBack(tab, url, "shisan.2.tab", stored.tab);
  await tab.reload();
  await checkGames(tab);
});

migration("a tab of version 2 that stays open holds nothing up, and loses nothing", async (open, url) => {
  const [old, stored] = [await open(), await sample(2)];
  await leave(old, url);
  await fillVersion2(old, stored);
  const tab = await open();
  await tab.openKept("Dee – Eve");
  await tab.page.fill("#comment", "in the new tab");
  const [[summary], [game]] = [stored.summaries, stored.games];
  game.steps[0].comment = "in the old tab";
  await fillVersion2(old, { summaries: [{ ...summary, time: summary.time + 1 }], games: [game] });
  await tab.reload();
  const rows = (await tab.list()).filter((row) => row.includes("Dee – Eve"));
  assert.deepEqual(rows.map((row) => /in the \w+ tab/.exec(row)[0]).sort(), ["in the new tab", "in the old tab"]);
});

migration("the games of version 3 come back, and what was deleted from them", async (open, url) => {
  const [tab, stored] = [await open(), await sample(3)];
  await leave(tab, url);
  const keyOf = ({ key, revision }) => [key, revision];
  await fill(tab, "shisan.3", 1, {
    entries: stored.entries.map((entry) => [keyOf(entry), entry]),
    games: stored.games.map((entry) => [keyOf(entry), JSON.stringify(entry.game)]),
    places: stored.places.map((place) => [place.id, place]),
  });
  await comeBack(tab, url, "shisan.3.tab", stored.tab);
  await checkGames(tab);
  await tab.openKept("RIF");
  await tab.press("Undo delete");
  await tab.sees("#opening-demand", "Keep one");
});
