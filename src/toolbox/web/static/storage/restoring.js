// Which game comes on the board when the page loads, or its address changes.

import { ask, Unreachable } from "../core/api.js";
import { isOffered, variantName } from "../core/choices.js";
import { t } from "../core/language.js";
import { tell } from "../core/notices.js";
import { reason } from "../core/problems.js";
import { state, update } from "../core/state.js";
import { change, tryChange } from "../game/flow.js";
import { goingTo, positionAt, shownPosition, sketchOf, starting, usualGame } from "../game/game.js";
import { stepAfter } from "../game/tree.js";
import { fromAddress, linkTo, namesGame, toAddress } from "./address.js";
import { readPlaces } from "./database.js";
import { holdAddress, notePlace, warnOfStorage } from "./keeper.js";
import { originOf, resuming } from "./kept-games.js";
import { tabsPlace } from "./storage.js";
import { adoptVersion1 } from "./version-1.js";
import { adoptVersion2 } from "./version-2.js";

/**
 * The change that shows `position` within a game, if the game holds it.
 * @param {Kept} kept
 * @param {Position} position
 * @returns {Change | null}
 */
export function findingIn(kept, position) {
  /** @type {(position: Position) => string} */
  const startOf = (position) =>
    toAddress({ ...position, stones: Object.fromEntries(Object.entries(position.stones).sort()), moves: [] });
  const isSameStart = (/** @type {Position} */ other) => startOf(other) === startOf(position);
  const shown = shownPosition(kept);
  if (isSameStart(shown) && shown.moves.join() === position.moves.join()) return {};
  const step = isSameStart(positionAt(kept)) && stepAfter(kept.line, position.moves);
  return step ? { ...goingTo(kept, step), paused: true, detour: null } : null;
}

/**
 * Shows a game's stones while the engine that will judge them is still on its way.
 * @param {Kept} kept
 */
function sketch(kept) {
  if (state.download && isOffered(kept.game)) update({ ...kept, view: sketchOf(shownPosition(kept)) });
}

/** @param {Kept} kept */
function show(kept) {
  sketch(kept);
  return tryChange(() => kept);
}

/**
 * Shows the position of an address: in the tab's own game if that holds it, or in a kept game that was left there.
 * Either must have the link's seats and opening.
 * @param {string} hash
 * @param {Kept | null} own
 */
export async function openAddress(hash, own = state) {
  const fresh = starting(fromAddress(hash, state.bookInfo?.main));
  const position = positionAt(fresh);
  const finding = (/** @type {Kept} */ kept) => {
    const found = findingIn(kept, position);
    return found && (!namesGame(hash) || linkTo({ ...kept, ...found }) === linkTo(fresh)) ? found : null;
  };
  if (own && finding(own)) return own === state ? tryChange(() => finding(state)) : show({ ...own, ...finding(own) });
  for (const place of (await readPlaces()).filter(
    ({ address }) => hash.startsWith(address) && address === toAddress(position),
  )) {
    const kept = await resuming(place, place);
    if (kept && finding(kept)) return show({ ...kept, ...finding(kept) });
  }
  sketch(fresh);
  await ask("position", { position });
  return tryChange(() => fresh);
}

/**
 * Whether the address held a position, which is now on the board.
 * @param {string} hash
 * @param {Kept | null} own
 */
async function followAddress(hash, own) {
  if (!hash) return false;
  try {
    await openAddress(hash, own);
    return true;
  } catch (error) {
    tell(`${t("link-bad")} ${reason(error)}`);
    return false;
  }
}

/**
 * The tab's own game. Another tab may have changed it, and its lines with it.
 * @param {TabsPlace} place
 */
async function ownGame(place) {
  const kept = await resuming(place, place);
  if (!kept || originOf(kept.game)?.key === place.key) return kept && { ...kept, detour: place.detour };
  const found = findingIn(kept, positionAt(starting(fromAddress(place.address))));
  return { ...kept, ...found, detour: found || place.detour?.kind === "set-up" ? place.detour : null };
}

/**
 * The game that any tab showed last; with a book, the last under its rule and size. A set-up is the user's work, and
 * comes back with its game.
 */
async function latestGame() {
  const wanted = state.bookInfo?.main;
  for (const [index, place] of (await readPlaces()).entries()) {
    const isSettingUp = index === 0 && place.detour?.kind === "set-up";
    if (wanted && !isSettingUp && variantName(fromAddress(place.address)) !== variantName(wanted)) continue;
    const kept = await resuming(place, place);
    if (kept) return { ...kept, detour: place.detour?.kind === "set-up" ? place.detour : null };
  }
  return null;
}

/** A new address wins, then the tab's own game, then the latest of any tab. */
export async function restore() {
  addEventListener("hashchange", ({ newURL }) => {
    holdAddress();
    // The timer may have written over the address already.
    followAddress(new URL(newURL).hash, state).then(notePlace);
  });
  // At each load, since a tab of an older page may have stayed open and stored more.
  for (const adopt of [adoptVersion1, adoptVersion2]) await adopt().catch(warnOfStorage);
  const place = tabsPlace();
  const own = place && (await ownGame(place));
  // A reload may have begun just before the address caught up with the board.
  const [{ type }] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isOwnAddress = own && (type === "reload" || place.hash === location.hash);
  if (!isOwnAddress && (await followAddress(location.hash, own))) return;
  const kept = own ?? (await latestGame());
  const fresh = starting(usualGame(state.bookInfo?.main));
  try {
    await show(kept ?? fresh);
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    await change(() => fresh);
  }
}
