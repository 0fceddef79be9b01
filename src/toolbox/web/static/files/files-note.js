// What is said of opening and saving: in their dialog if that is open.

import { find } from "../core/dom.js";
import { dismiss, tell } from "../core/notices.js";
import { reason } from "../core/problems.js";

/**
 * @param {string} text
 * @param {string} kind
 */
export function note(text, kind = "") {
  const shown = document.querySelector("dialog[open] .note");
  if (shown) Object.assign(shown, { hidden: !text, textContent: text, className: `note ${kind}` });
  else if (text) tell(text);
  // On a phone the dialog scrolls.
  if (text) shown?.scrollIntoView({ block: "nearest" });
}

/**
 * Takes down what was said of the last attempt, and says why this one fails, if it does.
 * @param {string} subject a sentence on what has failed
 * @param {Promise<unknown>} work
 */
export function attempt(subject, work) {
  note("");
  dismiss();
  return work.catch((error) => note(`${subject} ${reason(error)}`, "error"));
}

export const closeFileDialogs = () =>
  ["files-dialog", "collection-dialog"].forEach((id) => find(id, HTMLDialogElement).close());
