// The page in other languages than English.

import assert from "node:assert/strict";
import { scenario, SITE } from "./harness.js";
import { tour, tourBook } from "./tour.js";

/** @param {import("./tab.js").Tab} tab @param {string[]} languages */
async function preferring(tab, languages) {
  await tab.page.addInitScript(
    (value) => Object.defineProperty(navigator, "languages", { value, configurable: true }),
    languages,
  );
  await tab.reload();
}

scenario("the browser chooses the language, and Settings overrule it", async (open) => {
  const tab = await open();
  for (const [languages, turn] of [
    [["de-DE", "zh-TW", "en"], "輪到你了"],
    [["zh"], "轮到你了"],
    [["fr"], "Your turn"],
    [["ko-KR"], "내 차례"],
  ]) {
    await preferring(tab, languages);
    await tab.status(turn);
  }
  await tab.click("h8");
  await tab.hasStones(2);
  await tab.page.click("#settings");
  await tab.page.selectOption("#language", { label: "Русский" });
  await tab.status("Ваш ход");
  await tab.hasStones(2);
  assert.equal(await tab.page.getAttribute("html", "lang"), "ru");
  const fetched = await tab.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(String(fetched).match(/locales\/[\w-]+/g), ["locales/ru"]);
  await tab.page.click("#files");
  await tab.sees("#game-list", "2 хода");
});

scenario(
  "a foul, an opening and a bad file are told in the players' own terms",
  async (open) => {
    const tab = await open("#rule=renju&moves=f8a1g8a3h9a5h10a7");
    await tab.click("h8");
    await tab.sees("#message", "h8 是黑方的三三禁手：一子同时形成两个活三。");
    await tab.goTo("rule=renju&moves=h8h9i9&opening=rif&steps=h8-h9-i9");
    await tab.sees("#opening-title", "花月");
    await tab.sees("#opening-demand", "选择是否交换。");
    await tab.page.setInputFiles("#file", { name: "a.sgf", mimeType: "", buffer: Buffer.from("(;B[hh]\n;W[hh])") });
    await tab.sees("#message", "未能打开 a.sgf。 第 1 局 · 第 2 行 · 第 2 手（h8）：该点已有棋子。");
  },
  { settings: { language: "zh-Hans", winRate: false } },
);

/** Runs in the page. What sticks out of the header, and the buttons that have dropped below its first. */
function misplacedInHeader() {
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  const [header, first] = [box("header"), box("nav button")];
  const fits = ({ top, right, bottom }) =>
    top >= header.top && bottom <= header.bottom && right <= header.right + 1 && top < first.bottom;
  const parts = [...document.querySelectorAll("#tagline, nav button:not([hidden])")];
  return parts.filter((part) => !fits(part.getBoundingClientRect())).map((part) => part.id);
}

scenario("the header has room for its words in every language and window", async (open) => {
  const tab = await open();
  for (const language of ["en", "zh-CN", "zh-TW", "ja", "ko", "ru", "vi"]) {
    await preferring(tab, [language]);
    for (const size of ["360x680", "810x620", "930x620", "1280x600", "1200x780", "1300x900", "1920x1000"]) {
      const [width, height] = size.split("x").map(Number);
      await tab.page.setViewportSize({ width, height });
      assert.deepEqual(await tab.page.evaluate(misplacedInHeader), [], `${language} at ${size}`);
    }
  }
});

/** Runs in the page. English in wide letters takes the place of Japanese, and all text that ever shows is collected. */
function speakPseudo() {
  const widen = (text) => text.replace(/[a-z]/gi, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
  const realFetch = fetch;
  window.fetch = async (url, options) => {
    if (url !== "locales/ja.json") return realFetch(url, options);
    const english = await (await realFetch("locales/en.json")).json();
    const body = JSON.stringify(english, (key, value) => (key === "value" && value.replace ? widen(value) : value));
    return new Response(body);
  };
  window.texts = new Set();
  const attributes = ["title", "aria-label", "aria-valuetext", "placeholder", "data-empty"];
  const collect = () => {
    for (const element of document.querySelectorAll("title, body:not(.wordless) :not(kbd, option[lang])")) {
      if (document.body?.className !== "") return;
      for (const node of element.childNodes) if (node instanceof Text) window.texts.add(node.data);
      for (const name of attributes) window.texts.add(element.getAttribute(name) ?? "");
    }
  };
  new MutationObserver(collect).observe(document, { subtree: true, childList: true, attributeFilter: attributes });
}

/** Points, columns, the product, a format and the encodings have the same names everywhere. */
const NAMES = /([a-z]\d+)+|\b(Shisan|psq|UTF|GBK|Big5|Shift_JIS|EUC-JP|EUC-KR|KOI8|IBM866|windows|[\da-f]{8,})\b/g;

scenario(
  "a pseudo-language leaves no English on any screen",
  async (open) => {
    const tab = await open("#rule=freestyle&size=15");
    await tab.page.addInitScript(speakPseudo);
    await tab.reload();
    await tour(tab, async () => {});
    const texts = await tab.page.evaluate(() => [...window.texts]);
    assert.ok(texts.includes("Ｙｏｕ ｗｉｎ"));
    assert.deepEqual(
      texts.filter((text) => /[a-z]{2}/i.test(text.replace(NAMES, ""))),
      [],
    );
  },
  { settings: { language: "ja", winRate: false }, book: SITE ? undefined : tourBook() },
);
