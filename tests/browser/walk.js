// Seeded random walks of clicks, keys, reloads and tabs. Whatever the board has shown on the way
// must be in the list of games at the end.

import assert from "node:assert/strict";
import { PLAIN_HOST } from "./browsers.js";
import { scenario, SITE } from "./harness.js";

const SIZE = 9;
const ACTIONS = Number(process.env.WALK_ACTIONS ?? 90);
const SEED = Number(process.env.WALK_SEED ?? 2024);
const MOST_TABS = 3;
const KEYS = ["ArrowLeft", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "End", "End", "u", "u", "r", "s"];
const POINTS = [..."abcdefghi"].flatMap((column) => [..."123456789"].map((row) => column + row));

/** A fact is a position, alone or with a step of an opening, a comment's word or a label. */
const fact = (stones, detail = "") => `${stones.toSorted().join(" ")} | ${detail}`;

/** The facts that the page shows at one moment. */
async function shownFacts({ page }) {
  const { stones, details } = await page.evaluate(() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const step = document.querySelector("#moves [aria-current] em")?.textContent;
    const word = step && ({ swap: "SWAP", stay: "STAY", "add two": "ADD" }[step] ?? /\w*\d/.exec(step)[0]);
    const comment = document.querySelector("#comment-subject").hidden ? document.querySelector("#comment").value : "";
    return {
      stones: all("#board .stone").map((it) => (it.classList.contains("black") ? "B" : "W") + it.dataset.point),
      details: [
        ...(word ? [`step ${word}`] : []),
        ...all("#board .offer").map((it) => `step ${it.dataset.point}`),
        ...all("#board .label").map((it) => `label ${it.dataset.point} ${it.textContent}`),
        ...(comment.match(/\w+/g) ?? []).map((word) => `comment ${word}`),
      ],
    };
  });
  return [fact(stones), ...details.map((detail) => fact(stones, detail))];
}

/** The facts of an SGF collection. @param {string} sgf */
function savedFacts(sgf) {
  const facts = new Set([fact([])]);
  const label = (value) => value[0] + (SIZE - (value.charCodeAt(1) - 97));
  for (const game of sgf.split(/(?=\(;FF)/)) {
    const forks = [];
    let [stones, mainLine, name] = [[], null, ""];
    for (const [token, property, value] of game.matchAll(/[()]|([A-Z]*)\[([^\]]*)\]/g)) {
      if (token === "(") forks.push(stones);
      else if (token === ")") [mainLine, stones] = [mainLine ?? stones, forks.pop()];
      else {
        name = property || name;
        if (["B", "W"].includes(name)) facts.add(fact((stones = [...stones, name + label(value)])));
        if (name === "XN") facts.add(fact(stones, `step ${value}`));
        if (name === "LB") facts.add(fact(stones, `label ${label(value)} ${value.slice(3)}`));
        if (name === "C") for (const word of value.match(/\w+/g)) facts.add(fact(stones, `comment ${word}`));
      }
    }
    const words = /XO\[1 \S+ ([^\]]*)\]/.exec(game)?.[1].split(" ") ?? [];
    let count = 0;
    for (const [index, word] of words.entries()) {
      if (mainLine[count]?.slice(1) === word && !words.includes(word, index + 1)) count += 1;
      else facts.add(fact(mainLine.slice(0, count), `step ${word}`));
    }
  }
  return facts;
}

async function walk(open, url, game, seed) {
  const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  const tabs = [await open(url)];
  let [tab] = tabs;
  let notes = 0;
  const press = async (selector) => {
    const buttons = await tab.page.locator(selector).count();
    const index = pick([...Array(buttons).keys()]);
    await tab.page.$$eval(selector, (all, index) => all[index]?.click(), index);
    return buttons > 0;
  };
  const key = async (name) => {
    await tab.page.focus("#moves");
    await tab.page.keyboard.press(name);
  };
  const awaitEngine = () => tab.page.waitForSelector("#status:not(.thinking)");

  async function play() {
    await press("#proceed:not([hidden])");
    await tab.isSettled();
    await awaitEngine();
    if (await press("#opening:not([hidden]) #opening-choices button")) return;
    const isKept = (await tab.page.textContent("#opening-demand")).includes("Keep one");
    const allowed = await tab.points(isKept ? ".offer" : ".allowed");
    await tab.click(pick(allowed.length > 0 ? allowed : POINTS));
  }
  async function comment() {
    await tab.page.focus("#comment");
    await tab.page.keyboard.press("ControlOrMeta+End");
    await tab.page.keyboard.insertText(` word${(notes += 1)}`);
  }
  async function label() {
    await tab.press("Labels and marks");
    await tab.page.fill("#label-text", `L${(notes += 1)}`);
    await tab.click(POINTS[notes % POINTS.length]);
    await tab.isSettled();
    await tab.press("Labels and marks");
  }
  async function reload() {
    await awaitEngine();
    const [position] = await shownFacts(tab);
    await tab.reload();
    // Where the engine waited, it may have been given the turn in another tab since.
    if (tabs.length === 1 && game.mode === "Two players") assert.equal((await shownFacts(tab))[0], position);
  }
  async function deleteAndUndo() {
    await key("Delete");
    await tab.reload();
    await key("Control+z");
  }
  async function newTab() {
    if (tabs.length === MOST_TABS || pick([true, false])) await tabs.splice(tabs.indexOf(tab), 1)[0].page.close();
    tabs.push((tab = await open(url)));
  }
  async function setUpAndCancel() {
    await tab.press("Set up");
    await tab.press("Cancel");
  }
  async function reopen() {
    await tab.openFile("game.sgf", await tab.save());
    await tab.page.waitForSelector("#files-dialog", { state: "hidden" });
  }
  const actions = [
    ...Array(12).fill(play),
    ...Array(4).fill(() => key(pick(KEYS))),
    ...[comment, comment, label, reload, deleteAndUndo, newTab, setUpAndCancel, reopen],
    () => press("#moves button"),
    () => press("#moves button:has(em)"),
    () => press("#promote"),
    () => (tab = pick(tabs)),
  ];

  await tab.newGame({ ...game, size: SIZE });
  const shown = new Set();
  const kinds = ["comment", "label", ...(game.opening ? ["step"] : [])];
  const unseen = () => kinds.filter((kind) => ![...shown].some((fact) => fact.includes(kind)));
  // The engine's moves vary from run to run, and the walk with them, so it may need longer to meet every kind.
  for (let count = 0; count < (unseen().length > 0 ? 4 * ACTIONS : ACTIONS); count += 1) {
    await pick(actions)();
    await tab.isSettled();
    for (const fact of await shownFacts(tab)) shown.add(fact);
  }
  await Promise.all(tabs.map(({ page }) => page.close()));
  const saved = savedFacts(await (await open(url)).save("all as SGF"));
  assert.deepEqual(
    [...shown].filter((fact) => !saved.has(fact)),
    [],
  );
  assert.deepEqual(unseen(), [], "the walk must meet every kind of fact");
}

for (const [index, game] of [
  { mode: "Two players" },
  { mode: "As black", level: 1 },
  { mode: "Two players", rule: "renju", opening: "soosyrv-8" },
  { mode: "As white", level: 1, rule: "renju", opening: "taraguchi-10" },
  { mode: "As black", level: 1, opening: "swap2" },
].entries()) {
  scenario(
    `a random walk loses no move, step or note: ${game.mode}, ${game.opening ?? "no opening rule"}`,
    // On the site, every other walk is outside a secure context.
    (open, url) => walk(open, SITE && index % 2 ? url.replace("127.0.0.1", PLAIN_HOST) : url, game, SEED + index),
    { settings: { winRate: false, sound: false, seconds: "0.1" } },
  );
}
