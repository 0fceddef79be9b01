// What the user can do in a game: play, look around, and choose who plays.

import { ask } from "../core/api.js";
import { foulWords } from "../core/choices.js";
import { t } from "../core/language.js";
import { tell } from "../core/notices.js";
import { state, update } from "../core/state.js";
import { change, fail, rethink, whenSettled } from "./flow.js";
import {
  COLORS,
  current,
  goingTo,
  humans,
  isEnginesTurn,
  negotiationOf,
  newGame,
  positionOf,
  seatOf,
  starting,
  stepsShown,
  turnFrom,
  withMove,
} from "./game.js";
import { noteEnd } from "./main-line.js";
import { swapped } from "./opening-steps.js";
import { nextSteps, siblings } from "./tree.js";

/**
 * Whether the side to move can make `move`. If it is forbidden, says why.
 * @param {string} move
 */
function admit(move) {
  const { stones, outcome, forbidden } = state.view;
  const foul = forbidden[move];
  if (foul) tell(t("forbidden", { point: move, ...foulWords(foul) }));
  return !foul && !outcome && !stones[move];
}

/**
 * Whether the opening rule allows `action` now. If not, the server names the cause.
 * @param {string} action
 * @param {Stage} stage
 */
function admitAction(action, { points, choices }) {
  if (points.includes(action) || choices.includes(action)) return true;
  const question = negotiationOf(state.game, stepsShown(state));
  ask("opening", { ...question, actions: [...question.actions, action] }).catch(fail);
  return false;
}

/**
 * While the engine waits, the user may also try moves for it.
 * @param {string} move or any action of an opening
 */
export const play = (move) =>
  change(() => {
    const { detour, paused, view } = state;
    if (isEnginesTurn(state) && (detour || !paused)) return null;
    const isRecorded = !detour && nextSteps(current(state)).some((step) => step.move === move);
    const isAllowed = view.stage ? admitAction(move, view.stage) : isRecorded || admit(move);
    return isAllowed ? withMove(state, move) : null;
  });

/**
 * Shows the step that `choose` gives, if any. The engine waits there, so looking adds no move.
 * @param {() => Step | null | undefined} choose
 */
export const show = (choose) =>
  change(() => {
    const step = choose();
    return step && !state.detour && step !== current(state) ? { ...goingTo(state, step), paused: true } : null;
  });

export const showFirst = () => show(() => state.line[0]);
export const showPrevious = () => show(() => state.line[state.shown - 1]);
export const showNext = () => show(() => state.line[state.shown + 1]);
export const showLast = () => show(() => state.line.at(-1));

/** @param {-1 | 1} direction */
export const showSibling = (direction) =>
  show(() => {
    const others = siblings(current(state));
    return others[others.indexOf(current(state)) + direction];
  });

/** Unlike looking back, it takes the moves back: the next that are played take their place. */
export const undo = () =>
  change(() => {
    const step = turnFrom(state, -1);
    return step && !state.detour ? { ...goingTo(state, step), paused: true, ...noteEnd(state, "undone") } : null;
  });

export const redo = () =>
  change(() => {
    const step = turnFrom(state, 1);
    return step && !state.detour ? { ...goingTo(state, step), paused: step.children.length > 0 } : null;
  });

/** An engine that gets the turn plays on from the position shown. */
export const swapSides = () =>
  change(() => {
    const { game } = state;
    return { game: { ...game, players: swapped(game.players), names: swapped(game.names) }, paused: false };
  });

/**
 * @param {Color} color
 * @param {Player} player
 */
export const setPlayer = (color, player) =>
  change(() => {
    const players = { ...state.game.players, [seatOf(color, stepsShown(state))]: player };
    const isNewCast = humans({ players }).length !== humans(state.game).length;
    const unaided = isNewCast || state.game.unaided;
    return { game: { ...state.game, players, unaided }, paused: current(state).children.length > 0 };
  });

export const pause = () => change(() => ({ paused: true }));
export const resume = () => change(() => ({ paused: false }));

/** @param {number} rise how many levels stronger the engine becomes */
export const playAgain = (rise) =>
  change(() => {
    const { game } = state;
    const [black, white] = COLORS.map((color) => game.players[color] && game.players[color] + rise);
    return starting(
      newGame({ ...positionOf(game, []), players: { black, white }, opening: game.opening, unaided: true }),
    );
  });

/** @param {State["request"]} request */
export const request = (request) =>
  whenSettled(() => {
    update({ request });
    rethink();
  });
