// Keeps the game as it changes, and finds it again when the page loads.

import { fromAddress, toAddress } from "./address.js";
import { ask, Unreachable } from "./api.js";
import { DEFAULT_LEVEL, HUMAN } from "./choices.js";
import { adoptFirstFormat } from "./first-format.js";
import { change, tryChange } from "./flow.js";
import { newGame, positionAt, shownPosition, starting } from "./game.js";
import { reason, tell } from "./messages.js";
import { claim, keep, placeOf, resuming } from "./recent.js";
import { state, update, watch } from "./state.js";
import { keepTabsPlace, summaries, tabsPlace } from "./storage.js";

/** Storing a large tree takes a while, and gets at most this share of the time. */
const STORING_SHARE = 0.1;
/** A new address is slow, and Safari refuses more than ten a second. So it waits until the user stops stepping. */
const RESTING_MS = 100;

/** The state whose game has yet to be stored. @type {Kept | null} */
let unstored = null;
let restsUntil = 0;
let timer = 0;
let placeTimer = 0;
let id = NaN;
let hasWarned = false;

/** @param {unknown} error */
function warn(error) {
  if (!hasWarned) tell(`The browser cannot keep this game, so save it to a file. ${reason(error)}`);
  hasWarned = true;
}

function storeGame() {
  clearTimeout(timer);
  if (!unstored) return;
  const started = performance.now();
  keep(unstored.game === state.game ? state : unstored, true).catch(warn);
  unstored = null;
  restsUntil = started + (performance.now() - started) / STORING_SHARE;
}

function noteChange() {
  if (state.game.id === id) state.game.edited = true;
  else {
    storeGame();
    [id, restsUntil] = [state.game.id, 0];
    claim(id).catch(warn);
  }
  unstored = { ...state };
  clearTimeout(timer);
  if (performance.now() >= restsUntil) storeGame();
  else timer = setTimeout(storeGame, restsUntil - performance.now());
}

const storeTabsPlace = () => keepTabsPlace({ ...placeOf(state), detour: state.detour, address: location.hash });

function publishPlace() {
  history.replaceState(null, "", toAddress(shownPosition(state)));
  storeTabsPlace();
  if (!unstored) keep(state, false).catch(warn);
}

function notePlace() {
  storeTabsPlace();
  clearTimeout(placeTimer);
  placeTimer = setTimeout(publishPlace, RESTING_MS);
}

/**
 * Puts the position of an address on the board: as the kept game that stands there, if there is one.
 * @param {string} hash
 */
export async function openAddress(hash) {
  const known = (await summaries()).find((other) => other.address === hash && other.id !== state.game.id);
  const changes = known && (await resuming(known));
  if (changes) return tryChange(() => changes);
  const fresh = starting(fromAddress(hash));
  await ask("position", { position: positionAt(fresh) });
  return tryChange(() => fresh);
}

/**
 * Whether the address held a position, which is now on the board.
 * @param {string} hash
 */
async function followAddress(hash) {
  if (!hash) return false;
  try {
    await openAddress(hash);
    return true;
  } catch (error) {
    tell(`The address holds no position. ${reason(error)}.`);
    return false;
  }
}

/** The address wins, then the tab's own game, then the latest of any tab. */
async function restore() {
  await adoptFirstFormat().catch(warn);
  const place = tabsPlace();
  const own = place && (await resuming(place));
  if (!(own && place.address === location.hash) && (await followAddress(location.hash))) return;
  const [latest] = own ? [] : await summaries();
  const kept = own ? { ...own, detour: place.detour } : latest && (await resuming(latest));
  const fresh = starting(newGame({ players: { black: HUMAN, white: DEFAULT_LEVEL } }));
  if (!kept) {
    // An empty board needs no judge, and the engine may still be on its way.
    update(fresh);
    return void change(() => ({}));
  }
  try {
    await tryChange(() => kept);
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    await change(() => fresh);
  }
}

export async function keepGames() {
  watch(() => [state.game, state.edits], noteChange);
  watch(() => [state.view], notePlace);
  addEventListener("pagehide", storeGame);
  addEventListener("hashchange", ({ newURL }) => {
    clearTimeout(placeTimer);
    // The timer may have written over the address already.
    followAddress(new URL(newURL).hash).then(notePlace);
  });
  await restore();
}
