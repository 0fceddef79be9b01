// What the user can do to the game.

import { HUMAN } from "./choices.js";
import { change, rethink } from "./flow.js";
import { cutAfter, humans, isEnginesTurn, newGame, positionAfter, turnFrom, withMove } from "./game.js";
import { tell } from "./messages.js";
import { state, update } from "./state.js";

/** @type {Record<string, string>} */
const FOULS = {
  "double three": "it makes two open threes at once",
  "double four": "it makes two fours at once",
  overline: "it makes six or more in a row",
};

/**
 * The change that puts `game` on the board.
 * @param {Game} game
 * @returns {Partial<State>}
 */
export const starting = (game) => ({ game, shown: game.moves.length, paused: false, detour: null });

/**
 * Whether the side to move can take `point`. If the point is forbidden, says why.
 * @param {string} point
 */
function admit(point) {
  const { stones, outcome, forbidden } = state.view;
  const foul = forbidden[point];
  if (foul) tell(`${point} is forbidden to black (${foul}): ${FOULS[foul]}.`);
  return !foul && !outcome && !stones[point];
}

/** @param {string} point */
export const play = (point) => change(() => (!isEnginesTurn(state) && admit(point) ? withMove(state, point) : null));

/**
 * Shows the game after the number of moves that `choose` gives, if it has such a position.
 * @param {() => number | null} choose
 */
export const show = (choose) =>
  change(() => {
    const shown = choose();
    const exists = shown !== null && shown >= 0 && shown <= state.game.moves.length;
    return exists && !state.detour && shown !== state.shown ? { shown } : null;
  });

export const undo = () => show(() => turnFrom(state, -1));
export const redo = () => show(() => turnFrom(state, 1));

/** @type {<T>(pair: Record<Color, T>) => Record<Color, T>} */
const swapped = ({ black, white }) => ({ black: white, white: black });

/** After an undo, an engine that gets the turn plays on from there. */
export const swapSides = () =>
  change(() => {
    const players = swapped(state.game.players);
    const playsOn = players[state.view.turn] !== HUMAN && humans(state.game).length === 1;
    const game = playsOn ? cutAfter(state.game, state.shown) : state.game;
    return { game: { ...game, players, names: swapped(game.names) }, paused: false };
  });

/**
 * @param {Color} color
 * @param {Player} player
 */
export const setPlayer = (color, player) =>
  change(() => ({ game: { ...state.game, players: { ...state.game.players, [color]: player } }, paused: false }));

export const pause = () => change(() => ({ paused: true }));
export const resume = () => change(() => ({ game: cutAfter(state.game, state.shown), paused: false }));
export const playAgain = () =>
  change(() => starting(newGame({ ...positionAfter(state.game, 0), players: state.game.players })));

/** @param {State["request"]} request */
export function request(request) {
  update({ request });
  rethink();
}
