// The book's facts in words, which tell a proof from a claim and name a score's source.

import { percent } from "../study/analysis.js";

const SOURCES = {
  solver: "Proved by the solver",
  search: "From Shisan's search",
  import: "From another program's file",
  person: "Entered by a person",
};
const MARKS = { "!": "always play", x: "never play", w: "marked won", l: "marked lost", d: "marked drawn" };

/** @param {number} count */
export const grouped = (count) => count.toLocaleString("en");

/** @param {number} count */
export const gameCount = (count) => `${grouped(count)} game${count === 1 ? "" : "s"}`;

/** Whether it is a forced result that nothing of ours has checked. @param {BookFacts} facts */
export const isUnchecked = ({ result, source }) => result !== null && (source === "import" || source === "person");

/** @param {BookFacts} facts */
export const scoreText = ({ result, proven, win_rate }) =>
  result ? `${proven ? "proven" : "claimed"} ${result}` : win_rate === null ? "" : percent(win_rate);

/** @param {BookFacts} facts */
export const sourceText = ({ source, depth }) => (source === "search" && depth ? `depth ${depth}` : (source ?? ""));

/** @param {BookFacts} facts */
export function sourceDetails(facts) {
  const { source, depth, nodes, network } = facts;
  if (!source) return "";
  const effort = [depth && `depth ${depth}`, nodes && `${grouped(nodes)} nodes`, network && `network ${network}`];
  return [SOURCES[source], ...(isUnchecked(facts) ? ["not checked"] : effort)].filter(Boolean).join(", ");
}

/** A mark that only repeats the result is left out. @param {BookFacts} facts */
export const markText = ({ mark, result }) => (mark && mark !== result?.[0] ? MARKS[mark] : "");

/** @param {BookFacts} facts */
export const resultsText = ({ games, wins, draws, losses }) =>
  games ? `${grouped(wins)} won, ${grouped(draws)} drawn, ${grouped(losses)} lost` : "";

/**
 * The few letters that fit on a point.
 * @param {BookMove} move
 * @param {boolean} prefersCount
 */
export function pointText({ label, result, proven, win_rate, games }, prefersCount) {
  const count = games ? `×${games.toLocaleString("en", { notation: "compact" })}` : "";
  if (prefersCount) return count;
  if (label) return [...label].slice(0, 4).join("");
  if (result) return proven ? result : `${result}?`;
  return win_rate === null ? count : percent(win_rate);
}
