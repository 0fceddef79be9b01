// Telling the user: a passing message on the screen, and announcements for screen readers.

import { find, html } from "./dom.js";

const MESSAGE_MS = 5000;
const ANNOUNCEMENTS_KEPT = 4;

const message = find("message");
const announcer = find("announcer");
let timer = 0;
let outlastsMoves = false;

/**
 * @param {string} text
 * @param {boolean} isLasting whether it stays for its time though a move is played
 */
export function tell(text, isLasting = false) {
  message.showPopover();
  message.textContent = text;
  outlastsMoves = isLasting;
  clearTimeout(timer);
  timer = setTimeout(dismiss, MESSAGE_MS);
}

export const dismiss = () => message.hidePopover();

export const dismissAfterMove = () => outlastsMoves || dismiss();

/**
 * Each announcement is a new node, so that a quick reply does not cut off the move before it.
 * @param {string} text
 */
export function announce(text) {
  announcer.append(html("p", {}, text));
  if (announcer.childElementCount > ANNOUNCEMENTS_KEPT) announcer.firstElementChild?.remove();
}
