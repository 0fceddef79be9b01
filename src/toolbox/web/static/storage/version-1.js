// Moves the games of the storage's version 1, which had one line each, into today's.

import { blacksRate, humans, newGame, positionOf, starting, turnAfter } from "../game/game.js";
import { madeIn } from "../game/main-line.js";
import { entryOf, newKey, placeOf, store } from "./kept-games.js";
import { keepTabsPlace, read, write } from "./storage.js";

const GAME = "shisan.1.game";
const RECENT = "shisan.1.recent";

/**
 * @typedef {object} OldNotes all by the number of moves played
 * @property {Record<number, string>} comments
 * @property {Record<number, number>} rates black's
 * @property {Record<number, {fault: Fault, better: string}>} marks
 * @property {number} reviewed
 * @typedef {{game: Position & OldNotes & Pick<Game, "id" | "names" | "players">, shown: number, paused: boolean}} Old
 */

/**
 * @param {Old} old
 * @returns {Kept}
 */
function converted({ game: old, shown, paused }) {
  const { id, names, players, moves, comments, rates, marks, reviewed } = old;
  const unaided = humans(old).length === 2 && !names.black && !names.white && reviewed === 0;
  const kept = starting(newGame({ ...positionOf(old, moves), id, names, players, unaided, edited: true }));
  // That format has no win rate for a better move, which is worth what the position was.
  let before = 0.5;
  kept.line.forEach((step, count) => {
    Object.assign(step, { comment: comments[count], rate: rates[count] }, madeIn(old));
    const own = (/** @type {number} */ rate) => blacksRate(turnAfter(old, count - 1), rate);
    const mark = marks[count] && { fault: marks[count].fault, line: [marks[count].better], rate: own(before) };
    if (count > 0 && count <= reviewed && count in rates) step.review = { rate: own(rates[count]), mark };
    before = rates[count] ?? before;
  });
  return { ...kept, shown, paused: paused || shown < moves.length };
}

/**
 * @param {Old} old
 * @param {string} key
 * @param {number} time
 */
async function move(old, key, time) {
  const kept = converted(old);
  await store([entryOf(kept, { key, revision: time }, time)], [placeOf(kept, key, time)]);
  return placeOf(kept, key);
}

/** The old keys go only once their games are stored anew. */
export async function adoptVersion1() {
  /** @type {[Old[], Old | null]} */
  const [recent, own] = [read("localStorage", RECENT) ?? [], read("sessionStorage", GAME)];
  const [now, keyOf] = [Date.now(), (/** @type {Old} */ { game }) => `1-${game.id}`];
  await Promise.all(recent.map((old, age) => move(old, keyOf(old), now - 1 - age)));
  write("localStorage", RECENT, null);
  if (!own) return;
  const key = recent.map(keyOf).includes(keyOf(own)) ? keyOf(own) : newKey();
  keepTabsPlace({ ...(await move(own, key, now)), hash: location.hash });
  write("sessionStorage", GAME, null);
}
