// What the engine does for this tab: one search at a time, the most urgent first.

import { ask, stream } from "./api.js";
import { LEVELS } from "./choices.js";
import { blacksRate, isEnginesTurn, isEngineThinking, opponent, positionAfter, turnAfter, withMove } from "./game.js";
import { capitalised, tell } from "./messages.js";
import { state, update } from "./state.js";

export const LINES = 3;
/** A reply that came at once would be easy to miss. */
const SHORTEST_REPLY_MS = 300;
const GLANCE = { nodes: 20_000, ms: 250 };
const HINT = { ms: 1000 };
const RATE = { ms: 1500 };
const BEST_LINES = { ms: 30_000, lines: LINES };

const shortestReply = () => new Promise((resolve) => setTimeout(resolve, SHORTEST_REPLY_MS));

/**
 * Resolves to the change that the engine makes, if any: its move, or the start of a proof.
 * @param {AbortSignal} signal
 * @returns {Promise<Partial<State> | null>}
 */
export async function think(signal) {
  if (state.detour)
    return isEnginesTurn(state) ? withMove(state, await answerDefence(state.detour.position, signal)) : null;
  if (isEngineThinking(state)) return withMove(state, await chooseMove(signal));
  const proof = state.request === "solve" ? await solve(signal) : null;
  if (proof) return { detour: proof };
  if (state.request === "hint") {
    const { lines } = await analyse(HINT, signal);
    update({ request: null, hint: lines[0].moves[0] });
  }
  if (!document.hidden) await study(signal);
  return null;
}

/** @param {AbortSignal} signal */
async function chooseMove(signal) {
  const { game, view, settings } = state;
  const { strength } = LEVELS[game.players[view.turn] - 1];
  const pause = shortestReply();
  const watched = settings.winRate || settings.lines;
  const request = { position: positionAfter(game), strength, seed: game.id, ms: 1000 * Number(settings.seconds) };
  // The win rate is the engine's best opinion, which a weak level's search is not.
  if (watched && strength < 100) await analyse({ ...GLANCE, lines: settings.lines ? LINES : 1 }, signal);
  /** @type {Analysis} */
  const { lines } = strength < 100 ? await ask("search", request, signal) : await analyse(request, signal);
  await pause;
  return lines[0].moves[0];
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Detour | null>}
 */
async function solve(signal) {
  const {
    game,
    shown,
    view: { turn },
  } = state;
  const position = positionAfter(game, shown);
  const { verdict } = await ask("solve", { position }, signal);
  if (verdict === "proven" || verdict === "lost") {
    return { kind: "proof", position, attacker: verdict === "proven" ? turn : opponent(turn) };
  }
  update({ request: null });
  tell(
    verdict === "unknown" ? "Unknown: the solver ran out of time." : `${capitalised(turn)} has no win by threats here.`,
  );
  return null;
}

/**
 * The proof begins at the attacker's first turn.
 * @param {Position} explored
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
async function answerDefence(explored, signal) {
  const start = state.shown + ((explored.moves.length - state.shown) % 2);
  const question = { position: positionAfter(explored, start), played: explored.moves.slice(start) };
  const [{ move }] = await Promise.all([ask("answer", question, signal), shortestReply()]);
  return move;
}

/** @param {AbortSignal} signal */
async function study(signal) {
  const { game, shown, settings, view } = state;
  const position = positionAfter(game, shown);
  if (view.outcome) {
    const { winner } = view.outcome;
    noteRate(shown, winner ? blacksRate(winner, 1) : 0.5);
  } else {
    const watched = settings.winRate || settings.lines;
    if (watched && !state.analysis) await analyse({ ...GLANCE, lines: settings.lines ? LINES : 1 }, signal);
    if (settings.heat) for await (const { heat } of stream("heat", { position }, signal)) update({ heat });
  }
  if (settings.winRate) await fillGraph(signal);
  if (view.outcome) return;
  if (settings.lines) await analyse(BEST_LINES, signal);
  else if (settings.winRate) await analyse(RATE, signal);
}

/** @param {AbortSignal} signal */
async function fillGraph(signal) {
  const { game } = state;
  for (let count = 0; count < game.moves.length; count += 1) {
    if (count in state.game.rates) continue;
    /** @type {Analysis} */
    const { lines } = await ask("search", { position: positionAfter(game, count), ...GLANCE }, signal);
    noteRate(count, blacksRate(turnAfter(game, count), lines[0].rate));
  }
}

/**
 * Searches the position on the board, and shows each report that improves on the last shown.
 * @param {object} limits
 * @param {AbortSignal} signal
 */
async function analyse(limits, signal) {
  const { game, shown, view } = state;
  /** @type {Analysis} */
  let analysis = { depth: 0, lines: [] };
  for await (analysis of stream("search", { position: positionAfter(game, shown), ...limits }, signal)) {
    const old = state.analysis;
    if (old && analysis.depth < old.depth && analysis.lines.length <= old.lines.length) continue;
    update({ analysis });
    noteRate(shown, blacksRate(view.turn, analysis.lines[0].rate));
  }
  return analysis;
}

/**
 * @param {number} count
 * @param {number} rate
 */
function noteRate(count, rate) {
  const { game } = state;
  // A review has seen further than a search of this position alone.
  if (count <= game.reviewed && count in game.rates) return;
  update({ game: { ...game, rates: { ...game.rates, [count]: Math.round(1000 * rate) / 1000 } } });
}
