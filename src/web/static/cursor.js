// The cursor on the board, which the pointer and the arrow keys both move.

import { at, board, face } from "./board.js";
import { svg } from "./dom.js";
import { isEnginesTurn } from "./game.js";
import { announce } from "./messages.js";
import { placeOf, pointAt } from "./points.js";
import { state, watch } from "./state.js";

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CORNERS = "M-.5-.26V-.5h.24M.26-.5H.5v.24M.5 .26V.5h-.24M-.26 .5H-.5v-.24";

const group = svg("g", { "aria-hidden": true });
/** @type {string | null} */
let cursor = null;

/** @param {{x: number, y: number}} place */
function pointIfOnBoard({ x, y }) {
  const { view } = state;
  return x >= 0 && y >= 0 && x < view.width && y < view.height ? pointAt(view, { x, y }) : null;
}

/** @param {MouseEvent} event */
function pointUnder({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  return pointIfOnBoard({ x: Math.round(x), y: Math.round(y) });
}

/** Where the keyboard's cursor first appears: on the last move, or in the middle. */
function startingPoint() {
  const { view } = state;
  return view.moves.at(-1) ?? pointAt(view, { x: view.width >> 1, y: view.height >> 1 });
}

/** @param {string | null} point */
function moveTo(point) {
  cursor = point;
  const { stones, forbidden, outcome, turn } = state.view;
  const playable = point !== null && !stones[point] && !forbidden[point] && !outcome && !isEnginesTurn(state);
  board.classList.toggle("playable", playable);
  group.replaceChildren();
  if (!point) return;
  if (playable && state.detour?.kind !== "set-up") group.append(at(point, `ghost ${turn}`, face()));
  group.append(at(point, "cursor", svg("path", { d: CORNERS })));
}

/** @param {string} point */
function visit(point) {
  moveTo(point);
  const { stones, forbidden } = state.view;
  announce(`${point}, ${stones[point] ?? (forbidden[point] ? `forbidden, ${forbidden[point]}` : "empty")}`);
}

/** @param {(point: string) => void} choose called with each point that the user picks */
export function followCursor(choose) {
  board.append(group);
  watch(
    () => [state.view.width, state.view.height],
    () => moveTo(null),
  );
  watch(
    () => [state.view],
    () => moveTo(cursor),
  );
  board.addEventListener("pointermove", (event) => moveTo(event.pointerType === "touch" ? null : pointUnder(event)));
  board.addEventListener("pointerleave", () => moveTo(null));
  board.addEventListener("click", (event) => {
    const point = pointUnder(event);
    if (point) choose(point);
  });
  board.addEventListener("focus", () => board.matches(":focus-visible") && visit(cursor ?? startingPoint()));
  board.addEventListener("blur", () => moveTo(null));
  board.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (event.altKey || event.metaKey || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (!cursor) return visit(startingPoint());
    if (!step) return choose(cursor);
    const { x, y } = placeOf(state.view, cursor);
    visit(pointIfOnBoard({ x: x + step[0], y: y + step[1] }) ?? cursor);
  });
}
