// A game, and where the user stands in it. Nothing here knows a rule: the server judges every position.

import { HUMAN } from "./choices.js";
import { grow, lineThrough, movesOf, unpack } from "./tree.js";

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
 * @param {Partial<Game> & {moves?: string[]}} details
 * @returns {Game}
 */
export const newGame = ({ moves = [], ...details }) => ({
  rule: "freestyle",
  width: 15,
  height: 15,
  stones: {},
  first: "black",
  root: unpack([{ parent: 0 }, ...moves.map((move, parent) => ({ parent, move }))]),
  names: { black: "", white: "" },
  facts: {},
  guessed: { rule: false, size: false },
  anchor: "bottom",
  players: { black: HUMAN, white: HUMAN },
  unaided: false,
  edited: false,
  id: newId(),
  ...details,
});

/**
 * The change that puts `game` on the board, at the end of its main line.
 * @param {Game} game
 */
export function starting(game) {
  const line = lineThrough(game.root);
  return { game, line, shown: line.length - 1, paused: false, detour: null, deleted: [] };
}

/**
 * The change that starts a new game: with its opening rule's first step, if it has one.
 * @param {Game} game
 * @returns {Change}
 */
export const beginning = (game) => ({
  ...starting(game),
  detour: game.opening ? { kind: "opening", position: positionOf(game, []), actions: [], marks: [] } : null,
});

/** @type {<T>(pair: Record<Color, T>) => Record<Color, T>} */
export const swapped = ({ black, white }) => ({ black: white, white: black });

/**
 * Who holds each colour now.
 * @param {Pick<State, "game" | "view">} state
 */
export const holders = ({ game, view }) => (view.stage?.swapped ? swapped(game.players) : game.players);

/**
 * The game that goes on from a finished opening.
 * @param {Game} game
 * @param {View} view
 * @returns {Game}
 */
export const opened = (game, view) => ({
  ...game,
  root: newGame({ moves: view.moves }).root,
  players: holders({ game, view }),
  facts: { properties: [view.stage?.property] },
});

/**
 * @param {Start} start
 * @param {string[]} moves
 * @returns {Position}
 */
export const positionOf = ({ rule, width, height, stones, first }, moves) => ({
  rule,
  width,
  height,
  stones,
  first,
  moves,
});

/** @param {Pick<Kept, "game" | "line" | "shown">} kept */
export const positionAt = ({ game, line, shown }, index = shown) => positionOf(game, movesOf(line.slice(0, index + 1)));

/**
 * What stands on the board, which during a detour is not the game.
 * @param {Kept} kept
 */
export const shownPosition = (kept) => kept.detour?.position ?? positionAt(kept);

/** @param {Kept} kept */
export const current = ({ line, shown }) => line[shown];

/**
 * @param {Start} game
 * @param {number} count
 */
export const turnAfter = (game, count) => (count % 2 === 0 ? game.first : opponent(game.first));

/**
 * The change that shows `step`. The line stays if it holds the step, so that redo leads back.
 * @param {Kept} kept
 * @param {Step} step
 */
export function goingTo(kept, step) {
  const line = kept.line.includes(step) ? kept.line : lineThrough(step);
  return { line, shown: line.indexOf(step) };
}

/**
 * The change that plays `move` on the board as it is shown: forward, or into a new variation.
 * @param {State} state
 * @param {string} move
 * @returns {Change}
 */
export function withMove(state, move) {
  const { detour } = state;
  if (detour) return { detour: { ...detour, position: positionOf(detour.position, [...detour.position.moves, move]) } };
  const { steps, commit } = grow(current(state), [move]);
  return { ...goingTo(state, steps[0]), paused: false, commit };
}

/** @param {Pick<Game, "players">} game */
export const humans = (game) => COLORS.filter((color) => game.players[color] === HUMAN);

/**
 * Where undo (-1) or redo (+1) leads, if anywhere: against the engine, to the human's turn.
 * @param {Kept} kept
 * @param {-1 | 1} direction
 */
export function turnFrom({ game, line, shown }, direction) {
  const isPassedOver = (/** @type {Step} */ { number, children }) =>
    humans(game).length === 1 && game.players[turnAfter(game, number)] !== HUMAN && children.length > 0;
  let index = shown + direction;
  while (line[index] && isPassedOver(line[index])) index += direction;
  return line[index];
}

/** @param {State} state */
export function isEnginesTurn({ game, view, detour }) {
  if (view.outcome) return false;
  if (view.stage?.actor) return holders({ game, view })[view.stage.actor] !== HUMAN;
  return detour ? detour.kind === "proof" && detour.attacker === view.turn : game.players[view.turn] !== HUMAN;
}

/** @param {State} state */
export const isEngineThinking = (state) => !state.detour && isEnginesTurn(state) && !state.paused;

/**
 * The analysis that is wanted. Two people who play each other get none until they ask.
 * @param {State} state
 * @returns {Aids}
 */
export const aids = ({ game, settings }) =>
  game.unaided && humans(game).length === 2 ? { winRate: false, lines: false, heat: false } : settings;

/**
 * @param {Color} color
 * @param {number} rate its win rate
 */
export const blacksRate = (color, rate) => (color === "black" ? rate : 1 - rate);

/**
 * Black's win rate after `step`. A review has seen further than a search of that position alone.
 * @param {Game} game
 * @param {Step} step
 */
export const rateAfter = (game, { review, number, rate }) =>
  review ? blacksRate(turnAfter(game, number - 1), review.rate) : rate;

/**
 * The mistake that the line goes on with, or else the one that was just played.
 * @param {Kept} kept
 */
export function mistakeAtHand({ line, shown, detour }) {
  const step = detour ? undefined : [line[shown + 1], line[shown]].find((step) => step?.review?.mark);
  const mark = step?.review?.mark;
  return step && mark ? { step, mark, isAhead: step !== line[shown] } : null;
}
