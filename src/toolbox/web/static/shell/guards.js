// Keeps clicks and the focus from landing where the user did not aim them.

import { board } from "../board/board.js";
import { watch } from "../core/state.js";

/** How close two clicks are, at most, to be one double click. */
const DOUBLE = { ms: 500, pixels: 24 };

/** @type {MouseEvent | null} */
let lastClick = null;
/** @type {KeyboardEvent | null} */
let lastKey = null;
/** @type {Element | null} */
let focused = null;

/** @param {EventTarget | null} target */
const hasGone = (target) => target instanceof Element && target.getClientRects().length === 0;

/** @type {(event: Event, selector: string) => boolean} */
const isFor = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/** Whether it has taken its target away, or was on a button that must not act twice. @param {Event} event */
const isFinal = (event) => hasGone(event.target) || isFor(event, "[data-once]");

/** Whether this is the second half of a double click, whose first was final. @param {MouseEvent} event */
const fallsThrough = ({ detail, timeStamp, clientX, clientY }) =>
  lastClick !== null &&
  detail > 0 &&
  (detail > 1 || timeStamp - lastClick.timeStamp < DOUBLE.ms) &&
  Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY) < DOUBLE.pixels &&
  isFinal(lastClick);

/** @param {MouseEvent} event */
function screen(event) {
  if (isFor(event, "[aria-disabled=true]") || fallsThrough(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click" && event.detail > 0) lastClick = event;
}

/** The same for a key that is pressed twice, or held. @param {KeyboardEvent} event */
function screenKey(event) {
  const { key, repeat, timeStamp } = event;
  const isRepeated = lastKey && lastKey.key === key && (repeat || timeStamp - lastKey.timeStamp < DOUBLE.ms);
  if (lastKey && isRepeated && ["Enter", " "].includes(key) && isFinal(lastKey)) {
    event.preventDefault();
    event.stopPropagation();
  } else lastKey = event;
}

/** A control that goes away leaves the focus to the board. */
function rescueFocus() {
  const isLost = [document.body, focused].includes(document.activeElement) && hasGone(focused);
  if (isLost) board.focus({ preventScroll: true });
}

/** Call it last, so that it sees what the other parts have drawn. */
export function guardInput() {
  addEventListener("mousedown", screen, true);
  addEventListener("click", screen, true);
  addEventListener("keydown", screenKey, true);
  addEventListener("focusin", () => (focused = document.activeElement));
  watch(() => [{}], rescueFocus);
}
