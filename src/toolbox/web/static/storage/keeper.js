// Keeps the game on the board as it changes, and the place in it.

import { t } from "../core/language.js";
import { tell } from "../core/notices.js";
import { reason } from "../core/problems.js";
import { state, watch } from "../core/state.js";
import { starting, usualGame } from "../game/game.js";
import { linkTo } from "./address.js";
import { synchronise } from "./archive.js";
import { dropOldUnedited, dropped, entryOf, newKey, originOf, placeOf, removal, store } from "./kept-games.js";
import { keepTabsPlace } from "./storage.js";

/** Storing a large tree takes a while, and gets at most this share of the time. */
const STORING_SHARE = 0.1;
/** A new address is slow, and Safari refuses more than ten a second. So it waits until the user stops stepping. */
const RESTING_MS = 100;

/**
 * The game that this tab is changing.
 * @typedef {object} Draft
 * @property {Kept} kept as it last stood on the board
 * @property {Version} version this tab's, whose revision is 0 until it is first stored
 * @property {Version | undefined} origin the version that it replaces
 * @property {number} edits the state's count when it came on the board
 * @property {boolean} isEdited
 * @property {boolean} isStored
 */

/** @type {Draft | null} */
let draft = null;
let restsUntil = 0;
let timer = 0;
let placeTimer = 0;
let isPlaceStored = true;
let hasFailed = false;
let hasAskedToPersist = false;

/** The key of the game on the board. */
export const currentKey = () => (draft?.version.revision === 0 && draft.origin?.key) || (draft?.version.key ?? "");

/** @param {unknown} error */
export function warnOfStorage(error) {
  if (!hasFailed) tell(`${t("no-storage")} ${reason(error)}`);
  hasFailed = true;
}

/** Otherwise the browser may clear the storage when the disk runs low. Only a secure context can ask. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist().catch(() => {});
  hasAskedToPersist = true;
}

/** Stores the place, and the game if it has changed. A write that fails is made again with the next. */
export async function storeNow() {
  clearTimeout(timer);
  const stored = draft;
  if (!stored) return;
  const { kept, version, origin, isEdited, isStored } = stored;
  /** @type {Entry[]} */
  const entries = [];
  if (!isStored) {
    const started = performance.now();
    version.revision += 1;
    entries.push(entryOf({ ...kept, game: { ...kept.game, edited: isEdited } }, version));
    if (origin) entries.push(removal(origin));
    if (isEdited) askToPersist();
    stored.isStored = true;
    restsUntil = started + (performance.now() - started) / STORING_SHARE;
  }
  if (kept.game.root === state.game.root) storeTabsPlace();
  isPlaceStored = true;
  try {
    await store(entries, [placeOf(kept, currentKey())]);
    hasFailed &&= isStored;
  } catch (error) {
    stored.isStored &&= isStored;
    warnOfStorage(error);
  }
}

function noteGame() {
  if (draft?.kept.game.root === state.game.root) {
    draft.isEdited ||= state.game.edited || state.edits !== draft.edits;
    Object.assign(draft, { kept: { ...state }, isStored: false });
    clearTimeout(timer);
    if (performance.now() >= restsUntil) storeNow();
    else timer = setTimeout(storeNow, restsUntil - performance.now());
    return;
  }
  storeNow();
  const [version, origin] = [{ key: newKey(), revision: 0 }, originOf(state.game)];
  draft = { kept: { ...state }, version, origin, edits: state.edits, isEdited: state.game.edited, isStored: !!origin };
  restsUntil = 0;
  storeNow().then(dropOldUnedited).catch(warnOfStorage);
}

const storeTabsPlace = () => keepTabsPlace({ ...placeOf(state, currentKey()), hash: location.hash });

function publishPlace() {
  // Whoever has just come sees the address that they came by.
  const link = linkTo(state);
  history.replaceState(null, "", link === linkTo(starting(usualGame())) ? location.pathname + location.search : link);
  if (draft?.isStored || hasFailed) storeNow();
  else storeTabsPlace();
}

export function notePlace() {
  if (draft) draft.kept = { ...state };
  isPlaceStored = false;
  storeTabsPlace();
  holdAddress();
  placeTimer = setTimeout(publishPlace, RESTING_MS);
}

/** Leaves the address as it is until the place is next noted. */
export const holdAddress = () => clearTimeout(placeTimer);

export function keepGames() {
  watch(() => [state.game, state.edits], noteGame);
  watch(() => [state.view], notePlace);
  watch(
    () => [state.connected],
    () => state.connected && synchronise(),
  );
  const storeChanges = () => (draft?.isStored && isPlaceStored) || storeNow();
  // A phone may end a hidden page with no further event.
  document.addEventListener("visibilitychange", storeChanges);
  addEventListener("pagehide", storeChanges);
  addEventListener("beforeunload", (event) => {
    storeChanges();
    if (hasFailed && draft?.isEdited) event.preventDefault();
  });
  dropped.onmessage = ({ data: keys }) => {
    if (!draft || !keys.includes(currentKey())) return;
    draft.isStored = false;
    storeNow();
  };
}
