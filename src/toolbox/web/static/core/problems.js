// Errors and warnings as sentences in the user's language.

import { dotted, language, t } from "./language.js";

/** In Chinese, Japanese and Korean, a Latin letter at the start belongs to a name such as h8. @param {string} text */
function sentence(text) {
  const first = /^(zh|ja|ko)/.test(language()) ? text.charAt(0) : text.charAt(0).toUpperCase();
  return first + text.slice(1) + (/[.。…?？]$/.test(text) ? "" : ".");
}

/** @param {Problem} problem */
function causeOf({ cause, text }) {
  if (cause.code !== "left-out") return t(`problem-${cause.code}`, { ...cause, text });
  const parts = new Intl.ListFormat(language()).format(cause.parts.map((part) => t(`part-${part}`)));
  return t("problem-left-out", { ...cause, parts });
}

/**
 * The library's English has a wording for each fault of each format, so it says more than the code does.
 * @param {Problem} problem
 */
export function describe(problem) {
  if (language() === "en") return sentence(problem.text);
  const { game, line, move } = problem;
  const place = dotted(game && t("at-game", { game }), line && t("at-line", { line }), move && t("at-move", move));
  const cause = causeOf(problem);
  return sentence(place ? t("problem-at", { place, cause }) : cause);
}

/** @param {Problem[]} problems */
export const describeAll = (problems) => problems.map(describe).join(" ");

/** Why something failed, as a whole sentence. @param {unknown} error */
export const reason = (error) => sentence(error instanceof Error ? error.message : String(error));
