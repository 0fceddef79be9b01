// Files whose text is in a code page.

import assert from "node:assert/strict";
import { scenario } from "./harness.js";

/** 必胜 in GBK. Read as Big5, it is 斛吨. */
const GBK = Buffer.from("b1d8caa4", "hex");
const withText = (...parts) =>
  Buffer.concat(parts.flatMap((part, index) => [...(index ? [GBK] : []), Buffer.from(part)]));

async function comment(tab, text) {
  await tab.page.waitForFunction((text) => document.querySelector("#comment").value === text, text);
}

scenario("a guessed encoding is named and can be changed, and a library is saved in it", async (open) => {
  const tab = await open();
  await tab.openFile("old.sgf", withText("(;SZ[15]RU[renju];B[hh]C[", "];W[hg])"));
  await tab.sees("#encoding-note", /guessed to be \w/);
  await tab.press("Previous move");
  await tab.hasStones(1);
  for (const encoding of ["Big5", "GBK"]) {
    await tab.page.selectOption("#encoding-choice", encoding);
    await comment(tab, new TextDecoder(encoding).decode(GBK));
  }
  await tab.reload();
  assert.match(await tab.save(), /CA\[UTF-8\].*C\[必胜\]/s);
  const library = await tab.download("Save lib");
  assert.ok(library.includes(GBK));
  await tab.newGame({ mode: "Two players" });
  await tab.openFile("again.lib", library);
  await tab.page.selectOption("#encoding-choice", "GBK");
  await tab.sees("#encoding-note", "read as GBK");
  await tab.page.fill("#comment", "한글");
  await tab.list();
  await tab.press("Save lib");
  await tab.sees("#files-note", "GBK has no 한");
  await tab.page.selectOption("#lib-encoding", "UTF-8");
  assert.ok((await tab.download("Save lib")).includes("한글"));
});

scenario("a collection is read again in another encoding, and UTF-8 raises no doubt", async (open) => {
  const tab = await open();
  await tab.openFile("old.sgf", withText("(;PB[", "];B[hh])(;PW[", "];B[aa])"));
  await tab.page.selectOption("#collection-encoding-choice", "GBK");
  await tab.page.getByRole("button", { name: "? – 必胜" }).click();
  await tab.sees("#white-name", "必胜");
  await tab.page.selectOption("#encoding-choice", "Big5");
  await tab.sees("#white-name", new TextDecoder("big5").decode(GBK));
  await tab.openFile("new.sgf", "(;PB[必胜];B[hh])");
  await tab.sees("#black-name", "必胜");
  assert.ok(!(await tab.page.isVisible("#encoding")));
});
