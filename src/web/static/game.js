// The game as a list of moves. Nothing here knows a rule: the server judges every position.

import { HUMAN } from "./choices.js";

/** @type {Color[]} */
export const COLORS = ["black", "white"];

/**
 * @param {Color} color
 * @returns {Color}
 */
export const opponent = (color) => (color === "black" ? "white" : "black");

export const newId = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * A game between two humans on an empty board, but for what `details` says.
 * @param {Partial<Game>} details
 * @returns {Game}
 */
export const newGame = (details) => ({
  rule: "freestyle",
  width: 15,
  height: 15,
  stones: {},
  first: "black",
  moves: [],
  names: { black: "", white: "" },
  comments: {},
  players: { black: HUMAN, white: HUMAN },
  rates: {},
  reviewed: 0,
  marks: {},
  id: newId(),
  ...details,
});

/**
 * @param {Position} game
 * @param {number} count
 * @returns {Position}
 */
export function positionAfter({ rule, width, height, stones, first, moves }, count = moves.length) {
  return { rule, width, height, stones, first, moves: moves.slice(0, count) };
}

/**
 * @param {Position} game
 * @param {number} count
 */
export const turnAfter = (game, count) => (count % 2 === 0 ? game.first : opponent(game.first));

/**
 * The game without what followed its first `count` moves.
 * @param {Game} game
 * @param {number} count
 * @returns {Game}
 */
export function cutAfter(game, count) {
  /** @type {<T>(notes: Record<number, T>) => Record<number, T>} */
  const cut = (notes) => Object.fromEntries(Object.entries(notes).filter(([at]) => Number(at) <= count));
  const notes = { comments: cut(game.comments), rates: cut(game.rates), marks: cut(game.marks) };
  return { ...game, ...notes, moves: game.moves.slice(0, count), reviewed: Math.min(game.reviewed, count) };
}

/**
 * The change that plays `point` on the board as it is shown.
 * @param {State} state
 * @param {string} point
 * @returns {Partial<State>}
 */
export function withMove({ game, shown, detour }, point) {
  /** @type {<T extends Position>(position: T) => T} */
  const extended = (position) => ({ ...position, moves: [...position.moves, point] });
  if (detour) return { detour: { ...detour, position: extended(detour.position) } };
  const changes = { shown: shown + 1, paused: false };
  const isRedo = game.moves[shown] === point && game.moves.length === changes.shown;
  return isRedo ? changes : { ...changes, game: extended(cutAfter(game, shown)) };
}

/** @param {Game} game */
export const humans = (game) => COLORS.filter((color) => game.players[color] === HUMAN);

/**
 * Where undo (-1) or redo (+1) leads, if anywhere: against the engine, to the human's turn.
 * @param {Kept} kept
 * @param {-1 | 1} step
 */
export function turnFrom({ game, shown }, step) {
  let count = shown + step;
  const enginesTurn = humans(game).length === 1 && game.players[turnAfter(game, count)] !== HUMAN;
  if (enginesTurn && count !== game.moves.length) count += step;
  return count >= 0 && count <= game.moves.length ? count : null;
}

/** @param {State} state */
export function isEnginesTurn({ game, view, detour }) {
  if (view.outcome) return false;
  return detour ? detour.kind === "proof" && detour.attacker === view.turn : game.players[view.turn] !== HUMAN;
}

/**
 * The engine waits while an earlier move is shown, so that looking back changes nothing.
 * @param {State} state
 */
export const isEngineThinking = (state) =>
  !state.detour && isEnginesTurn(state) && !state.paused && state.shown === state.game.moves.length;

/**
 * @param {Color} turn
 * @param {number} rate the win rate of the side to move
 */
export const blacksRate = (turn, rate) => (turn === "black" ? rate : 1 - rate);
