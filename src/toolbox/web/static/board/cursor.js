// The cursor on the board, which the pointer and the arrow keys both move.

import { foulWords } from "../core/choices.js";
import { svg } from "../core/dom.js";
import { t } from "../core/language.js";
import { announce, dismiss, tell } from "../core/notices.js";
import { isOnBoard, placeOf, pointAt } from "../core/points.js";
import { state, watch } from "../core/state.js";
import { isEngineThinking } from "../game/game.js";
import { PASS } from "../game/tree.js";
import { at, board, face } from "./board.js";

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CORNERS = "M-.5-.26V-.5h.24M.26-.5H.5v.24M.5 .26V.5h-.24M-.26 .5H-.5v-.24";
/** Where points lie fewer pixels apart than this, the first tap aims and the second plays. */
const FINGER = 21;

const group = svg("g", { "aria-hidden": true });
/** @type {string | null} */
let cursor = null;
/** Whether the arrow keys move the cursor. After play by mouse, they step through the game. */
let isSteering = false;
let isTouch = false;
/** Whether the user has aimed and then played, and needs no more telling. */
let knowsAiming = false;

/** @param {{x: number, y: number}} place */
const pointIfOnBoard = (place) => (isOnBoard(state.view, place) ? pointAt(state.view, place) : null);

/** @param {MouseEvent} event */
function pointUnder({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  return pointIfOnBoard({ x: Math.round(x), y: Math.round(y) });
}

/** Where the keyboard's cursor first appears: on the last move, or in the middle. */
function startingPoint() {
  const { view } = state;
  return view.moves.findLast((move) => move !== PASS) ?? pointAt(view, { x: view.width >> 1, y: view.height >> 1 });
}

/**
 * Lines through `point` to the coordinates, since the finger hides the point itself.
 * @param {string} point
 */
function sights(point) {
  const { x, y } = placeOf(state.view, point);
  return svg("path", { class: "sights", d: `M0 ${y}H${state.view.width - 1}M${x} 0V${state.view.height - 1}` });
}

/** @param {string | null} point */
function moveTo(point) {
  cursor = point;
  const { stones, forbidden, outcome, turn, stage } = state.view;
  const isOpen = (/** @type {string} */ point) =>
    stage ? stage.points.includes(point) : !stones[point] && !forbidden[point];
  const playable = point !== null && isOpen(point) && !outcome && !isEngineThinking(state);
  board.classList.toggle("playable", playable);
  group.replaceChildren();
  if (!point) return;
  if (playable && state.detour?.kind !== "set-up" && !state.marking) group.append(at(point, `ghost ${turn}`, face()));
  if (isTouch) group.append(sights(point));
  group.append(at(point, "cursor", svg("path", { d: CORNERS })));
}

/** @type {(point: string, color?: Color) => void} */
export const announcePoint = (point, color) =>
  announce(color ? t("point-stone", { point, color }) : t("point-empty", { point }));

/** @param {string} point */
function visit(point) {
  moveTo(point);
  const { stones, forbidden } = state.view;
  if (forbidden[point]) announce(t("point-forbidden", { point, ...foulWords(forbidden[point]) }));
  else announcePoint(point, stones[point]);
}

function steer() {
  [isSteering, isTouch] = [true, false];
  visit(cursor ?? startingPoint());
}

function stopSteering() {
  isSteering = false;
  moveTo(null);
}

/** @param {(point: string) => void} choose called with each point that the user picks */
export function followCursor(choose) {
  board.append(group);
  watch(
    () => [state.view.width, state.view.height],
    () => moveTo(isSteering ? startingPoint() : null),
  );
  watch(
    () => [state.view],
    () => moveTo(isTouch ? null : cursor),
  );
  /** @param {PointerEvent} event */
  const hover = (event) => {
    isTouch = event.pointerType === "touch";
    if (!isTouch) moveTo(event.type === "pointerleave" ? null : pointUnder(event));
  };
  board.addEventListener("pointermove", hover);
  board.addEventListener("pointerleave", hover);
  board.addEventListener("pointerdown", (event) => {
    isSteering = false;
    hover(event);
  });
  board.addEventListener("click", (event) => {
    const point = pointUnder(event);
    const aims = isTouch && point !== cursor && (board.getScreenCTM()?.a ?? 0) < FINGER;
    if (isTouch && point && !knowsAiming) {
      knowsAiming = point === cursor;
      if (aims) tell(t("tap-again", { point }));
      else if (knowsAiming) dismiss();
    }
    if (isTouch) moveTo(aims ? point : null);
    if (point && !aims) choose(point);
  });
  board.addEventListener("focus", () => board.matches(":focus-visible") && steer());
  board.addEventListener("blur", stopSteering);
  board.addEventListener("keydown", (event) => {
    const step = isSteering ? STEPS[event.key] : undefined;
    if (event.key === "Escape") return stopSteering();
    if (event.altKey || event.metaKey || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (!cursor || !isSteering) return steer();
    if (!step) return choose(cursor);
    const { x, y } = placeOf(state.view, cursor);
    visit(pointIfOnBoard({ x: x + step[0], y: y + step[1] }) ?? cursor);
  });
}
