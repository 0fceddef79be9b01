// The keyboard's shortcuts.

import { button, isTyping } from "../core/dom.js";
import { state, update } from "../core/state.js";
import { showFirst, showLast, showNext, showPrevious, showSibling } from "../game/actions.js";
import { deleteFromHere, undelete } from "../game/editing.js";

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  u: () => button(state.detour?.kind === "proof" ? "proof-back" : state.detour ? "puzzle-retry" : "undo").click(),
  r: () => button("redo").click(),
  h: () => button("hint").click(),
  s: () => button("swap").click(),
  n: () => button("new-game").click(),
  arrowleft: showPrevious,
  arrowright: showNext,
  arrowup: () => showSibling(-1),
  arrowdown: () => showSibling(1),
  home: showFirst,
  end: showLast,
  delete: deleteFromHere,
  "ctrl+z": undelete,
  escape: () => update({ marking: false }),
};

/**
 * Lists and radio buttons need their arrows, but a letter is a shortcut there too.
 * @param {Element} target
 * @param {string} key
 */
const needs = (target, key) =>
  isTyping(target) ||
  target.closest("dialog") ||
  (target.matches("select") && ["arrowup", "arrowdown"].includes(key)) ||
  (target.matches("[type=radio]") && key.startsWith("arrow"));

/** @param {KeyboardEvent} event */
export function useShortcut(event) {
  // Chromium sends one with no key when a field's suggestion is picked.
  if (!event.key) return;
  const key = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase();
  const action = KEYS[key];
  if (!action || event.defaultPrevented || event.altKey) return;
  if (event.target instanceof Element && needs(event.target, key)) return;
  event.preventDefault();
  action();
}
