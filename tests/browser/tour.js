// A walk through every screen of the page. It goes by ids, so it works in any language.

import { execFileSync } from "node:child_process";
import { newBook, SHISAN } from "./play-server.js";

/** No word of it is in Latin letters. */
const GAME = "SZ[15]RU[renju]PB[Аня]PW[小林]EV[Кубок]DT[2024-05-01]RE[B+];B[hh]C[начало];W[hg];B[ig];W[gi]";

export function tourBook() {
  const book = newBook();
  execFileSync(SHISAN, ["book", "add", book, "-"], { input: `(;${GAME})`, stdio: "pipe" });
  return book;
}

/**
 * @param {import("./tab.js").Tab} tab
 * @param {(screen: string) => Promise<unknown>} look called at each screen
 */
export async function tour(tab, look) {
  const { page } = tab;
  const press = (id) => page.click(`#${id}`);
  const shows = (selector) => page.locator(selector).first().waitFor();
  const close = () => page.click("dialog[open] .close");
  async function visit(id, screen = id) {
    await press(id);
    await shows("dialog[open]");
    await look(screen);
  }
  async function goTo(hash, stones) {
    await tab.goTo(hash);
    await tab.hasStones(stones);
  }
  async function openFile(content) {
    await page.setInputFiles("#file", { name: "1", mimeType: "text/plain", buffer: Buffer.from(content) });
  }
  async function choose(point) {
    await page.evaluate(() => scrollTo(0, 0));
    await tab.click(point);
  }

  await look("start");
  for (const id of ["help", "settings", "new-game", "variant", "quit"]) {
    if (await page.isVisible(`#${id}`)) await visit(id).then(close);
  }
  await goTo("rule=renju&size=15&moves=h8h9j10g7i8&opening=soosyrv-8&steps=h8-h9-j10-SWAP-g7-2-STAY-i8-i7-i8", 5);
  await page.keyboard.press("ArrowLeft");
  await shows("#board .offer");
  await look("offers");
  await goTo("size=15&moves=h8a1i8&opening=swap2&steps=h8-a1-i8&seats=1-human", 3);
  await choose("b2");
  await shows("#message");
  await look("swap");

  await goTo("rule=renju&moves=f8a1g8a3h9a5h10a7", 8);
  await choose("h8");
  await look("foul");
  await goTo("rule=freestyle&size=15&moves=h8i9i7", 3);
  await press("solve");
  await shows("#finding-counts");
  await press("solve");
  await look("finding");
  await goTo("rule=freestyle&size=15&moves=f8a1g8a15h9o1h10o15", 8);
  await press("solve");
  await shows("#proof-card");
  await look("proof");

  await goTo("rule=freestyle&size=9&moves=e5a1d5a2c5a3b5a4h1i9&seats=human-1", 10);
  await choose("f5");
  await shows("#ending");
  await look("ending");
  await press("review-ending");
  await page.locator("#graph-marks button").first().click();
  await shows("#better");
  for (const aid of ["winRate", "lines", "heat"]) await page.setChecked(`[data-setting=${aid}]`, true);
  await shows("#lines li");
  await look("review");
  for (const aid of ["winRate", "lines", "heat"]) await page.setChecked(`[data-setting=${aid}]`, false);
  await press("mark");
  await press("delete");
  await shows("#deleted");
  await look("notes");
  await press("set-up");
  await shows("#set-up-card");
  await look("set-up");
  await press("set-up-cancel");

  await openFile("(;RU[freestyle]SZ[15];B[hh];W[hg];B[ih];W[ig];B[jh];W[ao]XA[1 0 allowed-win 0.4 g8])");
  await tab.hasStones(6);
  await press("learn-mistakes");
  await shows("#puzzle-card");
  await look("mistake");
  await press("puzzles");
  await shows("#puzzle-rule");
  await look("puzzle");
  await choose("o1");
  await shows("#puzzle-retry");
  await look("puzzle-refuted");
  await press("puzzle-solution");
  await shows("#puzzle-study");
  await look("puzzle-solution");
  await press("puzzle-close");

  await visit("files");
  await openFile("(;SZ[15];B[hh];W[hh])");
  await shows("#files-note.error");
  await look("file-error");
  await page.locator("#game-list .icon").first().click();
  await look("delete");
  await press("delete-cancel");
  const cyrillic = Buffer.from("eff0e8e2e5f220e4eef0eee3eee920e4f0f3e3", "hex");
  await openFile(Buffer.concat([Buffer.from("(;B[hh]C["), cyrillic, Buffer.from("])(;GM[2])(;B[aa]")]));
  await shows("#collection-dialog");
  await look("collection");
  await page.locator("#collection-list button").first().click();
  await shows("#guess");
  await look("strips");
  await page.evaluate(() => (HTMLAnchorElement.prototype.click = () => {}));
  await press("files");
  await press("save-psq");
  await shows("#files-note");
  await look("saved");
  await close();

  if (!(await page.isVisible("#book-card"))) return;
  await press("collection-close");
  await goTo("rule=renju&size=15&moves=h8h9i9", 3);
  await page.check("#book-games-toggle");
  await press("grow");
  await shows("#book-games li");
  await shows("#book-moves small:not(:empty)");
  await look("book");
  await press("growth-stop");
}
