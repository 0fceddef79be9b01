// Telling the user: a passing message on the screen, and announcements for screen readers.

import { find, html } from "./dom.js";

const MESSAGE_MS = 5000;
const ANNOUNCEMENTS_KEPT = 4;

const message = find("message");
const announcer = find("announcer");
let timer = 0;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export function tell(text) {
  message.showPopover();
  message.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(dismiss, MESSAGE_MS);
}

export const dismiss = () => message.hidePopover();

/** @param {unknown} error */
export const reason = (error) => capitalised(error instanceof Error ? error.message : String(error));

/**
 * Each announcement is a new node, so that a quick reply does not cut off the move before it.
 * @param {string} text
 */
export function announce(text) {
  announcer.append(html("p", {}, text));
  if (announcer.childElementCount > ANNOUNCEMENTS_KEPT) announcer.firstElementChild?.remove();
}
