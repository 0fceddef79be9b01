// The games that are kept: as entries of the database, and back on the board.

import { newId, positionAt } from "../game/game.js";
import { afterSwaps } from "../game/opening-steps.js";
import { descendants, hasNotes, lineAlong, lineThrough, pack, pathOf, siblings, textOf, unpack } from "../game/tree.js";
import { toAddress } from "./address.js";
import { archive } from "./archive.js";
import { erase, readEntries, readEntry, readPlaces, write } from "./database.js";

/** Of the games that were only looked at. What a person has played or written goes only at their word. */
const MOST_UNEDITED = 10;

/** The stored version that a game was read from, by its root. @type {WeakMap<Step, Version>} */
const origins = new WeakMap();
/** Tells the other tabs which keys were dropped, since one of them may still show such a game. */
export const dropped = new BroadcastChannel("shisan.3.dropped");

export const newKey = () => `${newId()}-${newId()}`;

/** @param {Game} game */
export const originOf = ({ root }) => origins.get(root);

/**
 * @param {Version} version
 * @returns {Entry}
 */
export const removal = ({ key, revision }) => ({ key, revision, summary: null });

/**
 * @param {Kept} kept
 * @param {string} key
 * @returns {StoredPlace}
 */
export function placeOf(kept, key, time = Date.now()) {
  const { game, line, shown, paused, detour } = kept;
  return { id: game.id, key, path: pathOf(line), shown, paused, detour, time, address: toAddress(positionAt(kept)) };
}

/**
 * @param {Pick<Kept, "game" | "deleted">} kept
 * @param {Version} version
 * @returns {Entry}
 */
export function entryOf({ game: { root, ...game }, deleted }, { key, revision }, time = Date.now()) {
  const { id, rule, width, height, opening, edited, names, players, stones, facts } = game;
  const [tree, mainLine] = [descendants(root), lineThrough(root)];
  // A step that was cut off may hang from one that was cut off later.
  const steps = tree.concat(deleted.toReversed().flatMap(({ step }) => descendants(step)));
  const cuts = deleted.map(({ step, index }) => ({ step: steps.indexOf(step), index }));
  const summary = {
    ...{ id, rule, width, height, opening, edited, time },
    names: afterSwaps(names, mainLine),
    players: afterSwaps(players, mainLine),
    length: mainLine[mainLine.length - 1].number,
    text: [facts.event, textOf(tree)].filter(Boolean).join("\n"),
    isBlank: steps.length === 1 && !hasNotes(root) && !names.black && !names.white && !Object.keys(stones).length,
  };
  return { key, revision, summary, game: JSON.stringify({ ...game, steps: pack(steps), deleted: cuts }) };
}

/**
 * @param {Entry[]} entries
 * @param {StoredPlace[]} [places]
 */
export function store(entries, places) {
  archive(entries);
  return write(entries, places);
}

/** @returns {Promise<Listing[]>} the latest first */
export const listings = async () =>
  (await readEntries())
    .flatMap(({ key, revision, summary }) => (summary ? { ...summary, key, revision } : []))
    .sort((a, b) => b.time - a.time);

/**
 * @param {string} key
 * @returns {Promise<Pick<Kept, "game" | "deleted"> | null>}
 */
async function readGame(key) {
  const entry = await readEntry(key);
  if (!entry?.game) return null;
  /** @type {StoredGame} */
  const { steps: packed, deleted: cuts, ...game } = JSON.parse(entry.game);
  const steps = unpack(packed);
  const deleted = cuts.map(({ step, index }) => ({ step: steps[step], index }));
  for (const { step } of deleted) siblings(step).splice(siblings(step).indexOf(step), 1);
  origins.set(steps[0], { key, revision: entry.revision });
  return { game: { ...game, root: steps[0] }, deleted };
}

/**
 * A kept game, at `place` or else where it was left. If another tab has changed it since, that tab's version.
 * @param {{id: number, key?: string}} wanted
 * @param {Place} [place]
 * @returns {Promise<Kept | null>}
 */
export async function resuming({ id, key }, place) {
  const latest = async () => (await listings()).find((other) => other.id === id)?.key ?? "";
  const stored = (key && (await readGame(key))) || (await readGame(await latest()));
  if (!stored) return null;
  place ??= (await readPlaces()).find((other) => other.id === id && other.key === originOf(stored.game)?.key);
  const { path = [], shown = Infinity, paused = true } = place ?? {};
  const line = lineAlong(stored.game.root, path);
  return { ...stored, line, shown: Math.min(shown, line.length - 1), paused, detour: null };
}

/** @param {string[]} keys */
export async function deleteGames(keys) {
  const doomed = new Set(keys);
  await store((await listings()).filter(({ key }) => doomed.has(key)).map(removal));
}

/** Drops the games that were only looked at, but for the last few. */
export async function dropOldUnedited() {
  const [all, places] = await Promise.all([listings(), readPlaces()]);
  const visits = new Map(places.map(({ id, time }) => [id, time]));
  const lastSeen = (/** @type {Listing} */ { id, time }) => visits.get(id) ?? time;
  const old = all
    .filter(({ edited }) => !edited)
    .sort((a, b) => lastSeen(b) - lastSeen(a))
    .slice(MOST_UNEDITED);
  if (old.length === 0) return;
  await erase(old);
  dropped.postMessage(old.map(({ key }) => key));
}
