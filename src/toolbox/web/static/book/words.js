// The book's facts in words, which tell a proof from a claim and name a score's source.

import { language, t } from "../core/language.js";
import { percent } from "../study/analysis.js";

const MARKS = /** @type {const} */ ({ "!": "always", x: "never", w: "won", l: "lost", d: "drawn" });

/** @param {number} count */
export const grouped = (count) => count.toLocaleString(language());

/** @param {number} count */
export const gameCount = (count) => t("game-count", { count });

/** Whether it is a forced result that nothing of ours has checked. @param {BookFacts} facts */
export const isUnchecked = ({ result, source }) => result !== null && (source === "import" || source === "person");

/** @param {BookFacts} facts */
export const scoreText = ({ result, proven, win_rate }) =>
  result ? t(`${proven ? "proven" : "claimed"}-${result}`) : win_rate === null ? "" : percent(win_rate);

/** @param {BookFacts} facts */
export const sourceText = ({ source, depth }) =>
  source === "search" && depth ? t("depth", { depth }) : source ? t(`source-${source}`) : "";

/** @param {BookFacts} facts */
export function sourceDetails(facts) {
  const { source, depth, nodes, network } = facts;
  if (!source) return "";
  const effort = [depth && t("depth", { depth }), nodes && t("nodes", { nodes }), network && t("network", { network })];
  return [t(`source-${source}-long`), ...(isUnchecked(facts) ? [t("not-checked")] : effort)].filter(Boolean).join(", ");
}

/** A mark that only repeats the result is left out. @param {BookFacts} facts */
export const markText = ({ mark, result }) => (mark && mark !== result?.[0] ? t(`book-mark-${MARKS[mark]}`) : "");

/** @param {BookFacts} facts */
export const resultsText = ({ games, wins, draws, losses }) =>
  games ? t("book-results", { wins, draws, losses }) : "";

/**
 * The few letters that fit on a point.
 * @param {BookMove} move
 * @param {boolean} prefersCount
 */
export function pointText({ label, result, proven, win_rate, games }, prefersCount) {
  const count = games ? `×${games.toLocaleString(language(), { notation: "compact" })}` : "";
  if (prefersCount) return count;
  if (label) return [...label].slice(0, 4).join("");
  if (result) return t(`point-${result}`) + (proven ? "" : "?");
  return win_rate === null ? count || "·" : percent(win_rate);
}
