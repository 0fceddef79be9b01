// Moves the games of the storage's version 2 into today's. It kept an opening's steps beside the
// game while they were under way, and afterwards as a transcript.

import { madeIn } from "../game/main-line.js";
import { fromTranscript, insertActions } from "../game/opening-steps.js";
import { grow, lineAlong, lineThrough, unpack } from "../game/tree.js";
import { completion, result } from "./database.js";
import { entryOf, newKey, originOf, placeOf, removal, resuming, store } from "./kept-games.js";
import { keepTabsPlace, read, write } from "./storage.js";

const DATABASE = "shisan";
const [SUMMARIES, GAMES] = ["summaries", "games"];
const TAB = "shisan.2.tab";

/**
 * @typedef {{id: number, path: number[], shown: number, paused: boolean}} OldPlace
 * @typedef {OldPlace & {time: number}} OldSummary
 * @typedef {{kind: "opening", position: Position, actions: string[]}} Negotiation
 */

/** @param {number} id */
const keyOf = (id) => `2-${id}`;

/**
 * @param {string} text
 * @param {OldPlace} place
 * @returns {Kept}
 */
function converted(text, { path, shown, paused }) {
  /** @type {Omit<StoredGame, "deleted">} */
  const { steps, ...old } = JSON.parse(text);
  const isFromFile = "event" in old.facts;
  const [root] = unpack(isFromFile ? steps : steps.map((step) => ({ ...step, own: true, ...madeIn(old) })));
  // An old tab that ends an opening with today's server gets no transcript, and stores null.
  old.facts.properties &&= old.facts.properties.filter(Boolean);
  const oldLine = lineAlong(root, path);
  const game = fromTranscript({ ...old, root, edited: true });
  const line = lineThrough(oldLine[oldLine.length - 1]);
  const index = shown < oldLine.length - 1 ? line.indexOf(oldLine[shown]) : line.length - 1;
  return { game, line, shown: index, paused, detour: null, deleted: [] };
}

/** @returns {Promise<IDBDatabase | null>} null if there is none, and then none is made */
function openOld() {
  return new Promise((resolve) => {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => request.transaction?.abort();
    request.onsuccess = () => resolve(request.result);
    request.onerror = (event) => {
      event.preventDefault();
      resolve(null);
    };
  });
}

/**
 * An old game goes only once it is stored anew, and only if an old tab has not changed it meanwhile.
 * @param {IDBDatabase} old
 * @param {OldSummary} summary
 */
async function move(old, summary) {
  const { id, time } = summary;
  const text = await result(old.transaction(GAMES).objectStore(GAMES).get(id));
  if (text) {
    const [kept, key] = [converted(text, summary), keyOf(id)];
    await store([entryOf(kept, { key, revision: time }, time)], [placeOf(kept, key, time)]);
  }
  const transaction = old.transaction([SUMMARIES, GAMES], "readwrite");
  const latest = transaction.objectStore(GAMES).get(id);
  latest.onsuccess = () =>
    latest.result === text && [SUMMARIES, GAMES].forEach((name) => transaction.objectStore(name).delete(id));
  await completion(transaction);
}

/** @param {OldPlace & {detour: Detour | Negotiation | null, address: string}} place */
async function moveTabsPlace({ id, path, shown, paused, detour, address }) {
  // The stored place has been converted, and is the tab's: no two tabs had one game.
  const kept = await resuming({ id, key: keyOf(id) });
  const origin = kept && originOf(kept.game);
  if (!kept || !origin) return;
  const { root, opening } = kept.game;
  if (detour?.kind !== "opening") {
    const place = opening ? {} : { path, shown, paused };
    return keepTabsPlace({ ...placeOf(kept, origin.key), ...place, detour, hash: address });
  }
  // Another tab may have opened the game since, so these steps get a tree of their own.
  const [own] = unpack([{ ...root, parent: 0 }]);
  const stones = detour.position.moves.map((move) => ({ move }));
  grow(own, stones).commit?.();
  if (opening) insertActions(own, opening, detour.actions);
  const [line, key] = [lineThrough(own), newKey()];
  const negotiated = { ...kept, game: { ...kept.game, root: own }, line, shown: line.length - 1, paused };
  const replaced = origin.key === keyOf(id) ? [removal(origin)] : [];
  await store([entryOf(negotiated, { key, revision: 1 }), ...replaced], [placeOf(negotiated, key)]);
  keepTabsPlace({ ...placeOf(negotiated, key), hash: address });
}

export async function adoptVersion2() {
  const old = await openOld();
  if (!old) return;
  const summaries = await result(old.transaction(SUMMARIES).objectStore(SUMMARIES).getAll());
  // A game that fails stays where it is, and holds up no other.
  const moves = summaries.map((summary) => move(old, summary));
  await Promise.allSettled(moves);
  old.close();
  const place = read("sessionStorage", TAB);
  if (place) await moveTabsPlace(place);
  write("sessionStorage", TAB, null);
  await Promise.all(moves);
}
