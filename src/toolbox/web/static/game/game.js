// A game, and where the user stands in it. Nothing here knows a rule: the server judges every position.

import { DEFAULT_LEVEL, HUMAN } from "../core/choices.js";
import { isOnBoard, placeOf } from "../core/points.js";
import { awaitsMove } from "../puzzles/solving.js";
import { madeIn, overtaking } from "./main-line.js";
import { actionsOf, afterSwaps, isSwapped } from "./opening-steps.js";
import { grow, lineThrough, makeFirst, movesOf, unpack } from "./tree.js";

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
  root: unpack([{ parent: 0 }, ...moves.map((move, parent) => ({ parent, move, own: true }))])[0],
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
 * What the board offers a newcomer.
 * @param {Variant | null} [variant] that of the book
 */
export const usualGame = (variant) =>
  newGame({ ...variant, players: { black: HUMAN, white: DEFAULT_LEVEL }, unaided: true });

/**
 * The change that puts `game` on the board, at the end of its main line.
 * @param {Game} game
 */
export function starting(game) {
  const line = lineThrough(game.root);
  return { game, line, shown: line.length - 1, paused: false, detour: null, deleted: [] };
}

/** @param {Pick<Kept, "line" | "shown">} kept */
export const stepsShown = ({ line, shown }) => line.slice(0, shown + 1);

/**
 * Who holds each colour in the position shown.
 * @param {Kept} kept
 */
export const holders = (kept) => afterSwaps(kept.game.players, stepsShown(kept));

/**
 * The colour that the holder of `color` began with.
 * @param {Color} color
 * @param {Step[]} steps those so far
 */
export const seatOf = (color, steps) => (isSwapped(steps) ? opponent(color) : color);

/**
 * The question of where an opening stands after these steps.
 * @param {Game} game
 * @param {Step[]} steps
 */
export const negotiationOf = (game, steps) => ({
  position: positionOf(game, []),
  rule: game.opening,
  actions: actionsOf(steps),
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
 * The change that goes on from the step shown: forward, or into a new line.
 * @param {State} state
 * @param {Play[]} plays
 * @returns {Change}
 */
export function withPlays(state, plays) {
  const actor = state.view.stage?.actor;
  const by = actor && seatOf(actor, stepsShown(state));
  const grown = grow(
    current(state),
    plays.map((play) => ({ ...play, by, ...madeIn(state.game) })),
  );
  const place = goingTo(state, grown.steps[grown.steps.length - 1]);
  // A move that the user makes for the engine is only a try.
  const isTry = state.paused && isEnginesTurn(state);
  const promoted = isTry ? [] : overtaking(state.game, stepsShown(place), false);
  const commit = () => {
    grown.commit?.();
    promoted.forEach(makeFirst);
  };
  return { ...place, paused: isTry, commit: grown.commit || promoted.length > 0 ? commit : undefined };
}

/**
 * The change that plays `move` on the board as it is shown. In an opening it is any action.
 * @param {State} state
 * @param {string} move
 * @returns {Change}
 */
export function withMove(state, move) {
  const { detour, view } = state;
  if (detour) return { detour: { ...detour, position: positionOf(detour.position, [...detour.position.moves, move]) } };
  if (!view.stage) return withPlays(state, [{ move }]);
  const isStone = view.stage.points.includes(move) && view.stage.demand.step !== "offer";
  return withPlays(state, [{ action: move, move: isStone ? move : undefined }]);
}

/** @param {Pick<Game, "players">} game */
export const humans = (game) => COLORS.filter((color) => game.players[color] === HUMAN);

/**
 * The colour that the user holds, in a game against the engine.
 * @param {Kept} kept
 */
export const yourColor = (kept) => (humans(kept.game).length === 1 ? humans({ players: holders(kept) })[0] : null);

/**
 * A position's stones, to show until it has been judged.
 * @param {Position} position
 * @returns {View}
 */
export function sketchOf(position) {
  const { width, height, moves } = position;
  const played = moves.map((move, count) => /** @type {const} */ ([move, turnAfter(position, count)]));
  const stones = [...Object.entries(position.stones), ...played].filter(([point]) =>
    isOnBoard(position, placeOf(position, point)),
  );
  const unknown = { forbidden: {}, outcome: null, fault: null, opening: null, stage: null };
  return {
    width,
    height,
    stones: Object.fromEntries(stones),
    moves,
    turn: turnAfter(position, moves.length),
    ...unknown,
  };
}

/**
 * Where undo (-1) or redo (+1) leads, if anywhere: against the engine, to the human's turn.
 * @param {Kept} kept
 * @param {-1 | 1} direction
 */
export function turnFrom({ game, line, shown }, direction) {
  /** @param {number} index */
  function isPassedOver(index) {
    const next = line[index + 1];
    if (!next || humans(game).length !== 1) return false;
    const seat = next.action ? next.by : seatOf(turnAfter(game, line[index].number), line);
    return seat !== undefined && game.players[seat] !== HUMAN;
  }
  let index = shown + direction;
  while (line[index] && isPassedOver(index)) index += direction;
  return line[index];
}

/**
 * The colour whose holder acts next.
 * @param {View} view
 */
export const actorIn = ({ stage, turn }) => stage?.actor ?? turn;

/** @param {State} state */
export function isEnginesTurn(state) {
  const { view, detour } = state;
  if (view.outcome) return false;
  if (detour?.kind === "puzzle") return !awaitsMove(detour);
  return detour ? detour.kind === "proof" && detour.attacker === view.turn : holders(state)[actorIn(view)] !== HUMAN;
}

/** @param {State} state */
export const isEngineThinking = (state) => !state.detour && isEnginesTurn(state) && !state.paused;

/**
 * The analysis that is wanted. Whoever plays gets none until they ask.
 * @param {State} state
 * @returns {Aids}
 */
export const aids = ({ game, settings }) =>
  game.unaided && humans(game).length > 0 ? { winRate: false, lines: false, heat: false } : settings;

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
