// Where exercises come from: those that ship with the page, a game's mistakes, or the user's file.

import { ask } from "../core/api.js";
import { t } from "../core/language.js";
import { COLORS, humans, positionAt, seatOf, turnAfter } from "../game/game.js";
import { read, write } from "../storage/storage.js";

/** The tab's own set, so that a reload goes on with it. */
const KEPT = "shisan.puzzles.1.set";
/** @type {Record<Fault, Goal>} */
const GOALS = { "missed-win": "win", "allowed-win": "defend", drop: "best" };

/** @type {Exercise[] | undefined} */
let shipped;
/** @type {ExerciseSet | null} */
let own = read("sessionStorage", KEPT);

export async function shippedPuzzles() {
  if (shipped) return shipped;
  const file = await fetch("puzzles/puzzles.sgf")
    .then((response) => (response.ok ? response.blob() : null))
    .catch(() => null);
  if (!file) throw new Error(t("puzzles-not-loaded"));
  return (shipped = (await ask("exercises/freestyle", file)).exercises);
}

export const ownSet = () => own;

/** @param {ExerciseSet} set */
export function keepSet(set) {
  // One that is too large must not leave the last in its place.
  write("sessionStorage", KEPT, null);
  write("sessionStorage", KEPT, (own = set));
}

/**
 * The marks of the line that a review has made. Against the engine, only the player's own count.
 * @param {Kept} kept
 * @returns {PosedExercise[]}
 */
export function mistakesIn(kept) {
  const { game, line } = kept;
  const seats = humans(game).length === 1 ? humans(game) : COLORS;
  return line.flatMap(({ review, move, number }, index) => {
    const mark = review?.mark;
    if (!mark || !move || !seats.includes(seatOf(turnAfter(game, number - 1), line))) return [];
    const [key, position] = [`${game.id}/${number}`, positionAt(kept, index - 1)];
    return { key, position, right: [mark.line[0]], wrong: [move], comment: "", task: null, goal: GOALS[mark.fault] };
  });
}
