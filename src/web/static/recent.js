// The games that the browser keeps. A tab holds a lock on its game, so that no other changes it.

import { toAddress } from "./address.js";
import { newId, positionAt } from "./game.js";
import { forget, store, storedGame, summaries } from "./storage.js";
import { lineAlong, lineThrough, pack, pathOf, unpack } from "./tree.js";

/** Games that were only looked at are counted apart, so that browsing pushes out nobody's work. */
const MOST = { edited: 50, unedited: 10 };

/** @param {number} id */
const lockName = (id) => `shisan.game.${id}`;
const heldLocks = async () => ((await navigator.locks.query()).held ?? []).map(({ name }) => name);

let release = () => {};

/**
 * Makes this the tab's one game, and forgets the oldest that no tab has open.
 * @param {number} id
 */
export async function claim(id) {
  release();
  const held = new Promise((resolve) => (release = () => resolve(null)));
  navigator.locks.request(lockName(id), () => held);
  const [all, open] = await Promise.all([summaries(), heldLocks()]);
  const old = [
    ...all.filter(({ edited }) => edited).slice(MOST.edited),
    ...all.filter(({ edited }) => !edited).slice(MOST.unedited),
  ];
  await forget(old.map((other) => other.id).filter((other) => other !== id && !open.includes(lockName(other))));
}

/**
 * @param {Kept} kept
 * @returns {Place}
 */
export const placeOf = ({ game, line, shown, paused }) => ({ id: game.id, path: pathOf(line), shown, paused });

/**
 * @param {Kept} kept
 * @param {boolean} hasChanged whether the game has, and not only the place in it
 */
export function keep(kept, hasChanged, time = Date.now()) {
  const { root, ...game } = kept.game;
  const { rule, width, height, names, players, edited, stones } = game;
  const summary = {
    ...placeOf(kept),
    ...{ rule, width, height, names, players, edited, time },
    address: toAddress(positionAt(kept)),
    length: lineThrough(root).at(-1)?.number ?? 0,
    isBlank: !root.comment && root.children.length + Object.keys(stones).length === 0,
  };
  return store(summary, hasChanged ? { ...game, steps: pack(root) } : undefined);
}

/**
 * The change that brings a kept game back. One that another tab has open goes on as a copy.
 * @param {Place} place
 * @returns {Promise<Change | null>}
 */
export async function resuming({ id, path, shown, paused }) {
  const [stored, open] = await Promise.all([storedGame(id), heldLocks()]);
  if (!stored) return null;
  const { steps, ...rest } = stored;
  const game = { ...rest, root: unpack(steps), ...(open.includes(lockName(id)) && { id: newId(), edited: false }) };
  const line = lineAlong(game.root, path);
  return { game, line, shown: Math.min(shown, line.length - 1), paused, detour: null, deleted: [] };
}
