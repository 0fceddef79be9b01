// The one way that the position changes. Changes apply in order, each once the server has judged
// it, and each first ends the tab's search, so that no answer outlives its question.

import { ask, Busy, Unreachable } from "./api.js";
import { positionAfter } from "./game.js";
import { reason, tell } from "./messages.js";
import { state, update } from "./state.js";
import { think } from "./thinker.js";

const RETRY_MS = 1500;

let search = new AbortController();
let queue = Promise.resolve();
let waiting = 0;
let retry = 0;
let closed = false;

/**
 * Applies what `decide` returns when its turn comes. A refusal rejects, and changes nothing.
 * @param {() => Partial<State> | null} decide
 */
export function tryChange(decide) {
  waiting += 1;
  const applied = queue
    .then(() => apply(decide()))
    .finally(() => {
      waiting -= 1;
      if (search.signal.aborted) rethink();
    });
  queue = applied.catch(() => {});
  return applied;
}

/**
 * Like `tryChange`, but tells the user of a refusal.
 * @param {() => Partial<State> | null} decide
 */
export const change = (decide) => tryChange(decide).catch(fail);

/** @param {Partial<State> | null} changes */
async function apply(changes) {
  if (!changes) return;
  search.abort();
  const { game, shown, detour } = { ...state, ...changes };
  const view = await ask("position", { position: detour?.position ?? positionAfter(game, shown) });
  update({ view, connected: true, request: null, hint: null, analysis: null, heat: {}, preview: null, ...changes });
}

/** Starts the engine afresh on whatever the state now asks of it. */
export function rethink() {
  search.abort();
  if (waiting > 0 || closed) return;
  search = new AbortController();
  const { signal } = search;
  think(signal).then(
    (changes) => change(() => (signal.aborted ? null : changes)),
    (error) => signal.aborted || fail(error),
  );
}

/** Stops asking the server, for good. */
export function close() {
  closed = true;
  search.abort();
}

/** @param {unknown} error */
function fail(error) {
  if (closed) return;
  if (error instanceof Unreachable) update({ connected: false });
  else tell(reason(error));
  if (error instanceof Unreachable || error instanceof Busy) {
    clearTimeout(retry);
    retry = setTimeout(() => (state.connected ? rethink() : change(() => ({}))), RETRY_MS);
  }
}
