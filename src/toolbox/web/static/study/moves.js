// The list of moves. The main line and the variation that is shown are written out, and of every
// other variation only the start, so the list stays short however large the tree is.

import { actionName } from "../core/choices.js";
import { find, html } from "../core/dom.js";
import { t } from "../core/language.js";
import { state, watch } from "../core/state.js";
import { show } from "../game/actions.js";
import { current } from "../game/game.js";
import { PASS, siblings } from "../game/tree.js";

/** How many moves of a folded variation are shown, unless it is one of a crowd. */
const FOLDED_MOVES = 4;
const CROWD = 3;
const DEEPEST_INDENT = 4;
/** @type {Record<Fault, string>} */
const SIGNS = { "missed-win": "?!", "allowed-win": "??", drop: "?" };

const list = find("moves");
/** @type {Map<Step, HTMLElement>} */
const buttons = new Map();

/** @param {Step} step */
function moveButton(step) {
  const { move, action, number, parent, comment, review } = step;
  // The arrow keys step through the game, so the list need not be hundreds of tab stops.
  const button = html("button", { class: "quiet", tabindex: -1 });
  if (move) button.append(html("small", {}, String(number)), move === PASS ? t("step-pass") : move);
  else button.append(action ? html("em", {}, actionName(action)) : html("small", {}, t("note")));
  const fault = review?.mark?.fault;
  if (fault) button.append(html("b", { class: fault, title: t(`fault-${fault}`) }, SIGNS[fault]));
  const label = parent?.labels?.find(([point]) => point === move);
  if (label) button.append(html("i", {}, label[1]));
  button.classList.toggle("commented", Boolean(comment));
  button.onclick = () => {
    list.focus({ preventScroll: true });
    show(() => (buttons.has(step) ? step : null));
  };
  buttons.set(step, button);
  return button;
}

/**
 * @param {number} depth
 * @param {string} kind
 */
function newRow(depth, kind = depth === 0 ? "main-line" : "variation") {
  const row = list.appendChild(html("div", { class: kind }));
  row.style.setProperty("--depth", String(Math.min(depth, DEEPEST_INDENT)));
  return row;
}

/**
 * @param {HTMLElement} row
 * @param {Step} first
 * @param {number} count
 */
function writeFolded(row, first, count) {
  let [step, hidesMore] = [first, false];
  for (let written = 0; step && written < count; written += 1) {
    row.append(moveButton(step));
    hidesMore ||= step.children.length > 1;
    [step] = step.children;
  }
  if (count > 1 && (step || hidesMore)) row.append(html("span", { class: "muted" }, "…"));
}

/**
 * Writes the line that starts with `first`, and under each move its alternatives.
 * @param {Step} first
 * @param {number} depth
 * @param {Set<Step>} open the steps of the line that is shown
 */
function writeLine(first, depth, open) {
  /** @type {HTMLElement | null} */
  let row = null;
  for (let step = first; step; [step] = step.children) {
    row ??= newRow(depth);
    if (depth > 0 && step.parent && !open.has(step.parent)) return writeFolded(row, step, 2);
    row.append(moveButton(step));
    const others = siblings(step)[0] === step ? siblings(step).slice(1) : [];
    /** @type {HTMLElement | null} */
    let crowd = null;
    for (const other of others) {
      if (open.has(other)) writeLine(other, depth + 1, open);
      else if (others.length < CROWD) writeFolded(newRow(depth + 1), other, FOLDED_MOVES);
      else writeFolded((crowd ??= newRow(depth + 1, "variation crowd")), other, 1);
      row = null;
    }
  }
}

function drawList() {
  buttons.clear();
  list.replaceChildren();
  writeLine(state.game.root.children[0], 0, new Set(state.line));
}

function markShown() {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  buttons.get(current(state))?.setAttribute("aria-current", "true");
  scrollToShown();
}

/** Scrolls the list alone: `scrollIntoView` would pull a phone's page away from the board. */
function scrollToShown() {
  const move = buttons.get(current(state));
  list.scrollTop = move ? move.offsetTop - (list.clientHeight - move.offsetHeight) / 2 : 0;
}

export function showMoves() {
  list.dataset.empty = t("no-moves");
  watch(() => [state.line, state.edits], drawList);
  watch(() => [state.view, state.edits], markShown);
  new ResizeObserver(scrollToShown).observe(list);
}
