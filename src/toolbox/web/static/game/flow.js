// The one way that the position changes. Changes apply in order, each once the server has judged
// it, and each first ends the tab's search, so that no answer outlives its question.

import { ask, Busy, Unreachable } from "../core/api.js";
import { find } from "../core/dom.js";
import { t } from "../core/language.js";
import { tell } from "../core/notices.js";
import { describe, reason } from "../core/problems.js";
import { state, update } from "../core/state.js";
import { negotiationOf, positionAt, stepsShown } from "./game.js";
import { noteEnd, overtaking } from "./main-line.js";
import { think } from "./thinker.js";
import { makeFirst, movesOf } from "./tree.js";

const RETRY_MS = 1500;

const moves = find("moves");

let search = new AbortController();
let queue = Promise.resolve();
let waiting = 0;
let retry = 0;

/**
 * Applies what `decide` returns when its turn comes. A refusal rejects, and changes nothing.
 * @param {() => Change | null} decide
 */
export function tryChange(decide) {
  waiting += 1;
  moves.ariaBusy = "true";
  const applied = queue
    .then(() => apply(decide()))
    .finally(() => {
      waiting -= 1;
      moves.ariaBusy = String(waiting > 0);
      if (search.signal.aborted) rethink();
    });
  queue = applied.catch(() => {});
  return applied;
}

/**
 * Like `tryChange`, but tells the user of a refusal.
 * @param {() => Change | null} decide
 */
export const change = (decide) => tryChange(decide).catch(fail);

/**
 * Runs `act` once the changes before it have been applied.
 * @param {() => void} act
 */
export const whenSettled = (act) =>
  change(() => {
    act();
    return null;
  });

/** @param {Change | null} changes */
async function apply(changes) {
  if (!changes) return;
  search.abort();
  const { commit, ...rest } = changes;
  const judged = await judge({ ...state, ...rest });
  commit?.();
  const next = { ...state, ...rest, ...judged };
  const isAtEnd = !next.detour && next.shown === next.line.length - 1;
  if (commit && isAtEnd && next.view.outcome && !next.paused) overtaking(next.game, next.line, true).forEach(makeFirst);
  const noted = isAtEnd ? noteEnd(next, next.view.outcome ? "over" : undefined) : {};
  const forgotten = { request: null, hint: null, finding: null, analysis: null, heat: {}, preview: null };
  const marking = state.marking && (rest.game ?? state.game).id === state.game.id;
  const edits = state.edits + (commit ? 1 : 0);
  update({ ...forgotten, ...rest, ...judged, ...noted, marking, connected: true, edits });
}

/**
 * A study may hold lines that the rule ends early, or that the board cannot show. Those are shown
 * as far as they go.
 * @param {Kept} kept
 * @returns {Promise<Partial<State>>}
 */
async function judge(kept) {
  if (kept.detour) return { view: await ask("position", { position: kept.detour.position }), shown: kept.shown };
  const steps = stepsShown(kept);
  const foreign = steps.findIndex((step) => step.foreign);
  const reach = foreign < 0 ? kept.shown : foreign - 1;
  const view =
    (await judgeOpening(kept.game, steps.slice(0, reach + 1))) ??
    (await ask("position", { position: positionAt(kept, reach), partial: true }));
  if (view.fault) tell(`${t("line-stops")} ${describe(view.fault)}`);
  else if (foreign >= 0) tell(t("line-sets-up"));
  return { view, shown: steps.slice(0, reach + 1).findLastIndex(({ number }) => number <= view.moves.length) };
}

/**
 * The view of an opening that is under way after `steps`. A line of a file that does not follow the
 * rule is shown as a line of moves.
 * @param {Game} game
 * @param {Step[]} steps
 * @returns {Promise<View | null>}
 */
async function judgeOpening(game, steps) {
  if (!game.opening || steps.some(({ move, action }) => move && !action)) return null;
  try {
    const view = await ask("opening", negotiationOf(game, steps));
    return view.stage && view.moves.join() === movesOf(steps).join() ? view : null;
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    tell(`${t("line-breaks-opening")} ${reason(error)}`);
    return null;
  }
}

/** Starts the engine afresh on whatever the state now asks of it. */
export function rethink() {
  search.abort();
  if (waiting > 0 || !state.connected) return;
  search = new AbortController();
  const { signal } = search;
  think(signal).then(
    (changes) => change(() => (signal.aborted ? null : changes)),
    (error) => signal.aborted || fail(error),
  );
}

/** Asks the server again and again, and carries on when it answers. */
export function awaitServer() {
  search.abort();
  update({ connected: false });
  retryLater(() => change(() => ({})));
}

/** @param {() => void} again */
function retryLater(again) {
  clearTimeout(retry);
  retry = setTimeout(again, RETRY_MS);
}

/** Tells the user, or waits for a server that has gone. @param {unknown} error */
export function fail(error) {
  if (error instanceof Unreachable) return awaitServer();
  tell(reason(error));
  if (error instanceof Busy) retryLater(rethink);
}
