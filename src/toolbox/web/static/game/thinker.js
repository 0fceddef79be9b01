// What the engine does for this tab: one search at a time, the most urgent first.

import { ask, Busy, stream, Unreachable } from "../core/api.js";
import { LEVELS } from "../core/choices.js";
import { state, update } from "../core/state.js";
import { advance } from "../puzzles/solving.js";
import {
  aids,
  blacksRate,
  current,
  holders,
  isEnginesTurn,
  isEngineThinking,
  negotiationOf,
  positionAt,
  rateAfter,
  stepsShown,
  turnAfter,
  withMove,
  withPlays,
} from "./game.js";
import { PASS } from "./tree.js";

/** A reply that came at once would be easy to miss. */
const SHORTEST_REPLY_MS = 300;
/** While the user steps quickly through a game, drawing comes before analysis. */
const SETTLING_MS = 80;
/** The first depths pass too quickly to read. */
const REPORT_INTERVAL_MS = 100;
const GLANCE = { nodes: 20_000, ms: 250 };
const HINT = { ms: 1000 };
const RATE = { ms: 1500 };
const BEST_LINES = { ms: 30_000 };

const lineCount = () => (aids(state).lines ? Number(state.settings.lineCount) : 1);
const isWatched = () => aids(state).winRate || aids(state).lines;
/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const shortestReply = () => sleep(SHORTEST_REPLY_MS);

/**
 * Resolves to the change that the engine makes, if any: its move, or the start of a proof.
 * @param {AbortSignal} signal
 * @returns {Promise<Change | null>}
 */
export async function think(signal) {
  if (state.detour?.kind === "puzzle") return advance(state.detour, signal).then((detour) => detour && { detour });
  if (state.detour) return isEnginesTurn(state) ? withMove(state, await answerDefence(state.detour, signal)) : null;
  if (isEngineThinking(state) && state.view.stage) return withPlays(state, await negotiate(signal));
  if (isEngineThinking(state)) return withMove(state, await chooseMove(signal));
  const proof = state.request === "solve" ? await solve(signal) : null;
  if (proof) return { detour: proof };
  if (state.request === "hint") {
    const { lines } = await analyse(HINT, signal);
    update({ request: null, hint: lines[0].move });
  }
  if (!document.hidden) await study(signal);
  return null;
}

/**
 * Every level takes the steps of an opening at full strength.
 * @param {AbortSignal} signal
 * @returns {Promise<Play[]>}
 */
async function negotiate(signal) {
  const question = { ...negotiationOf(state.game, stepsShown(state)), ms: 1000 * Number(state.settings.seconds) };
  const [steps] = await Promise.all([ask("opening-step", question, signal), shortestReply()]);
  return steps;
}

/** @param {AbortSignal} signal */
async function chooseMove(signal) {
  const { game, view, settings } = state;
  const level = holders(state)[view.turn];
  const isWeakened = level < LEVELS.length;
  const pause = shortestReply();
  const closed = Object.keys(view.stones).length + Object.keys(view.forbidden).length;
  if (closed === view.width * view.height) return pause.then(() => PASS);
  const request = { position: positionAt(state), level, seed: game.id, ms: 1000 * Number(settings.seconds) };
  // The win rate is the engine's best opinion, which a weak level's search is not.
  if (isWatched() && isWeakened) await analyse({ ...GLANCE, lines: lineCount() }, signal);
  const { lines } = isWeakened ? await ask("search", request, signal) : await analyse(request, signal);
  await pause;
  return lines[0].move;
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Detour | null>}
 */
async function solve(signal) {
  const position = positionAt(state);
  for await (const finding of stream("solve", { position }, signal)) {
    const { conclusion, winner, line } = finding;
    if (conclusion === "proven") return { kind: "proof", position, attacker: winner, mainLine: line };
    update({ finding });
  }
  update({ request: null, finding: state.finding && { ...state.finding, hasEnded: true } });
  return null;
}

/**
 * @param {Detour} detour
 * @param {AbortSignal} signal
 */
async function answerDefence(detour, signal) {
  const question = { position: detour.position, claimed: "claim" in detour };
  const [move] = await Promise.all([ask("answer", question, signal), shortestReply()]);
  return move;
}

/** @param {AbortSignal} signal */
async function study(signal) {
  await sleep(SETTLING_MS);
  signal.throwIfAborted();
  const [position, { view }, wanted] = [positionAt(state), state, aids(state)];
  if (view.outcome) {
    const { winner } = view.outcome;
    noteRate(current(state), winner ? blacksRate(winner, 1) : 0.5);
  } else {
    if (isWatched() && !state.analysis) await analyse({ ...GLANCE, lines: lineCount() }, signal);
    if (wanted.heat) for await (const { heat } of stream("heat", { position }, signal)) update({ heat });
  }
  if (wanted.winRate) await fillGraph(signal);
  if (view.outcome) return;
  if (wanted.lines) await analyse({ ...BEST_LINES, lines: lineCount() }, signal);
  else if (wanted.winRate) await analyse(RATE, signal);
}

/** @param {AbortSignal} signal */
async function fillGraph(signal) {
  const { game, line } = state;
  for (const [index, step] of line.entries()) {
    if (step.foreign) return;
    if (rateAfter(game, step) !== undefined) continue;
    try {
      const { lines } = await ask("search", { position: positionAt(state, index), ...GLANCE }, signal);
      noteRate(step, blacksRate(turnAfter(game, step.number), lines[0].win_rate));
    } catch (error) {
      if (signal.aborted || error instanceof Unreachable || error instanceof Busy) throw error;
      // The game has ended here, whatever moves follow in the record.
      return;
    }
  }
}

/**
 * Searches the position on the board, and shows the reports that improve on the last shown.
 * @param {Omit<SearchRequest, "position">} limits
 * @param {AbortSignal} signal
 */
async function analyse(limits, signal) {
  /** @type {Analysis} */
  let analysis = { depth: 0, lines: [], nodes: 0, ms: 0 };
  let due = performance.now() + REPORT_INTERVAL_MS;
  for await (analysis of stream("search", { position: positionAt(state), ...limits }, signal)) {
    if (performance.now() < due) continue;
    showReport(analysis);
    due = performance.now() + REPORT_INTERVAL_MS;
  }
  signal.throwIfAborted();
  showReport(analysis);
  return analysis;
}

/** @param {Analysis} analysis */
function showReport(analysis) {
  const old = state.analysis;
  if (old && analysis.depth < old.depth && analysis.lines.length <= old.lines.length) return;
  update({ analysis });
  noteRate(current(state), blacksRate(state.view.turn, analysis.lines[0].win_rate));
}

/**
 * @param {Step} step
 * @param {number} rate
 */
function noteRate(step, rate) {
  step.rate = Math.round(1000 * rate) / 1000;
  update({ ratings: state.ratings + 1 });
}
