// Puzzles, drills and pictures.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { scenario, serverScenario } from "./harness.js";
import { newArchive, startServer } from "./play-server.js";

/** Black wins by i8 and then i7 or i11. Any slow move loses to white's three on the third row. */
const fourThree = (more = "") => `AB[fh][gh][hh][ig][if]AW[eh][cm][dm][em]${more}PL[B]`;
/** The same puzzle for each rating, told apart by a stone in the top row. */
const RATED = [400, 500, 600, 700, 800, 900, 1000, 1100, 1200]
  .map((rating, x) => `(;RU[freestyle]XZ[1 vcf ${rating}]${fourThree(`[${"abcdefghi"[x]}a]`)};B[ih]TE[1])`)
  .join("");
const ratingOnBoard = async (tab) =>
  400 + 100 * "abcdefghi".indexOf((await tab.points(".white")).find((point) => point.endsWith("15"))[0]);

/** Opens the puzzles, with our own in place of those that ship. */
async function openRated(tab) {
  await tab.page.evaluate((text) => {
    const realFetch = fetch;
    window.fetch = async (url, options) => (url.endsWith(".sgf") ? new Response(text) : realFetch(url, options));
  }, RATED);
  await tab.press("Puzzles");
  await says(tab, "Your move");
}

const says = (tab, text) => tab.sees("#puzzle-remark", text);

async function drill(tab, sgf) {
  await tab.page.setInputFiles("#puzzle-file", { name: "set.sgf", mimeType: "", buffer: Buffer.from(sgf) });
}

async function solveFourThree(tab, last = "i7") {
  await tab.click("i8");
  await says(tab, "Right");
  await tab.click(last);
  await says(tab, "Solved");
}

async function next(tab) {
  await tab.press("Next puzzle");
  await says(tab, "Your move");
}

scenario("the page's own puzzles load when asked for, and the game waits for them", async (open) => {
  const tab = await open("#rule=renju&moves=h8i9");
  const fetched = () =>
    tab.page.evaluate(() => String(performance.getEntriesByType("resource").map(({ name }) => name)));
  assert.doesNotMatch(await fetched(), /\.sgf/);
  await tab.press("Puzzles");
  await tab.sees("#puzzle-facts", "Renju · Grade 1 of 5");
  assert.match(await fetched(), /puzzles\.sgf/);
  await tab.page.selectOption("#puzzle-rule", "freestyle");
  await tab.sees("#puzzle-facts", "Freestyle");
  await tab.press("Show the solution");
  await says(tab, "This is the solution");
  await tab.sees("#board .stone", "1");
  await tab.press("Back to the game");
  await tab.isAt("h8i9");
});

scenario("a download of the puzzles that fails says so, and is tried again", async (open) => {
  const tab = await open();
  await tab.page.evaluate(() => {
    const realFetch = fetch;
    window.fetch = (url, options) => {
      if (!url.endsWith(".sgf")) return realFetch(url, options);
      window.fetch = realFetch;
      return Promise.reject(new TypeError("offline"));
    };
  });
  await tab.press("Puzzles");
  await tab.sees("#message", "The puzzles could not be loaded");
  await tab.press("Puzzles");
  await says(tab, "Your move");
});

scenario("a wrong move is refuted on the board, and any win is accepted", async (open) => {
  const tab = await open();
  await drill(
    tab,
    `(;${fourThree()}C[<b>Mind the three];B[ih]TE[1];W[jh];B[ii]) (;AB[gh][hh][ih]AW[hg][hi][ig]PL[B];B[fh]TE[1])`,
  );
  await tab.sees("#puzzle-title", "Black to play and win");
  await tab.sees("#puzzle-comment", "<b>Mind the three");
  await tab.click("o15");
  await says(tab, "o15 loses: white wins like this");
  await tab.page.waitForSelector("#board .white .five-ring", { state: "attached" });
  assert.deepEqual(await tab.points(".badge.refuted"), ["o15"]);
  await tab.press("Try again");
  await tab.hasStones(9);
  await solveFourThree(tab, "i11");
  await tab.isAt("i8j8i11");
  await tab.sees("#puzzle-standing", "Solved: 0 of 2");

  await next(tab);
  await tab.click("a1");
  await says(tab, "a1 is not it: white has this answer");
  await tab.hasStones(8);
  await tab.page.keyboard.press("u");
  await tab.hasStones(6);
  await tab.click("j8");
  await says(tab, "Solved");
});

scenario("a file's problems each find their goal, and a reload goes on with them", async (open) => {
  const tab = await open();
  await drill(tab, "(;B[hh];W[hh])");
  await tab.sees("#message", /The problems were not opened.*occupied/);
  await tab.pickHugeFile("#puzzle-file");
  await tab.sees("#message", "larger than 64 MiB");
  await drill(tab, `(;AB[gh][hh][ih]AW[gg][hg][aa][oo]PL[W]) (;AB[aa:ea]) (;${fourThree()})`);
  await tab.sees("#message", "Records that were left out: 1.");
  await tab.sees("#puzzle-title", "White to defend");
  await tab.click("f8");
  await says(tab, "Solved");
  await tab.sees("#puzzle-standing", "Solved: 1 of 2");
  await tab.reload();
  await tab.sees("#puzzle-standing", "Solved: 1 of 2");
  await next(tab);
  await solveFourThree(tab);
  await tab.press("Next puzzle");
  await tab.sees("#message", "You have solved them all");
  await tab.hasStones(0);
});

scenario("the rating picks the next puzzle, and a failed one comes back", async (open) => {
  const tab = await open();
  await openRated(tab);
  await tab.sees("#puzzle-standing", "Your rating: 800");
  assert.equal(await ratingOnBoard(tab), 800);
  await tab.press("Show the solution");
  await tab.sees("#puzzle-standing", "Your rating: 700 (−100)");
  const ratings = [];
  for (let count = 0; count < 5; count += 1) {
    await next(tab);
    ratings.push(await ratingOnBoard(tab));
    await solveFourThree(tab);
  }
  assert.deepEqual(ratings, [700, 900, 1000, 1100, 1200]);
  const [, rating] = /(\d+)/.exec(await tab.page.textContent("#puzzle-standing"));
  await next(tab);
  assert.equal(await ratingOnBoard(tab), 800);
  await solveFourThree(tab);
  await tab.press("Study");
  await tab.sees("#moves", "i7");

  const other = await open();
  await openRated(other);
  await other.sees("#puzzle-standing", new RegExp(`^Your rating: ${rating}$`));
});

/** It has the keys of the puzzles of 800, which was failed long ago, and of 700. */
const VERSION_1 = JSON.parse(readFileSync(new URL("stored/puzzles-1.json", import.meta.url), "utf8"));

async function storeVersion1(tab) {
  await tab.page.evaluate(async (attempts) => {
    const request = indexedDB.open("shisan.puzzles.1", 1);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("attempts", { keyPath: "id" });
      for (const attempt of attempts) store.put(attempt);
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
  }, VERSION_1);
}

async function showsVersion1(tab) {
  await openRated(tab);
  await tab.sees("#puzzle-standing", "Your rating: 771");
  assert.equal(await ratingOnBoard(tab), 800);
}

scenario("progress of version 1 is read", async (open) => {
  const tab = await open();
  await storeVersion1(tab);
  await showsVersion1(tab);
});

serverScenario("another port finds the progress on disk", async (open) => {
  const file = newArchive();
  const servers = await Promise.all([0, 1].map(() => startServer("0", "--games", file)));
  try {
    const first = await open(servers[0].url);
    await storeVersion1(first);
    await showsVersion1(first);
    const second = await open(servers[1].url);
    await showsVersion1(second);
    // An open tab would log the requests that its server's end cuts off.
    await Promise.all([first.page.close(), second.page.close()]);
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
});

scenario("a review's marks are drilled", async (open) => {
  // White leaves the open three alone, and black does not use it.
  const tab = await open("#h8h9i8i9j8a1o1");
  assert.ok(!(await tab.page.isVisible("#learn-mistakes")));
  await tab.openFile(
    "game.sgf",
    "(;RU[freestyle]SZ[15];B[hh];W[hg];B[ih];W[ig];B[jh];W[ao]XA[1 0 allowed-win 0.4 g8];B[oo]XA[1 0.4 missed-win 1 k8])",
  );
  await tab.press("Learn from your mistakes");
  await tab.sees("#puzzle-title", "White to defend");
  await says(tab, "You played a1 here");
  await tab.click("a1");
  await says(tab, "a1 loses");
  await tab.press("Next puzzle");
  await tab.sees("#puzzle-title", "Black to play and win");
  await tab.click("g8");
  await says(tab, "Solved");
  await tab.press("Next puzzle");
  await says(tab, "You played a1 here");
  await tab.click("g8");
  await says(tab, "Solved");
  await tab.press("Next puzzle");
  await tab.sees("#message", "You have solved them all");
  await tab.hasStones(7);
});

scenario("the position shown is saved as SVG and as PNG", async (open) => {
  const tab = await open();
  await tab.openFile("game.sgf", "(;RU[renju]SZ[9];B[ee];W[ff]LB[aa:<A>];B[gg])");
  await tab.hasStones(3);
  await tab.press("Previous move");
  await tab.hasStones(2);
  const texts = (svg) => [...String(svg).matchAll(/<g class="(\w+)".*?>([^<>]*)(?:<\/text>.*?)?<\/g>/g)];
  const numbered = await tab.download("Save SVG");
  assert.deepEqual(
    texts(numbered).map(([, kind, text]) => `${kind} ${text}`),
    ["note &lt;A&gt;", "black 1", "white 2"],
  );
  await tab.list();
  await tab.page.uncheck("#picture-numbers");
  const png = await tab.download("Save PNG");
  const colors = await tab.page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
      context.drawImage(image, 0, 0);
      // The picture is ten spacings wide, and its first point lies 1.3 from the left and 0.7 from the top.
      const red = (at) =>
        context.getImageData(((at + 1.3) * image.width) / 10, ((at + 0.7) * image.height) / 10, 1, 1).data[0];
      return [image.width, red(4), red(5), red(6.5)];
    },
    [...png],
  );
  assert.deepEqual(colors, [700, 0x20, 0xfa, 0xe6]);
});
