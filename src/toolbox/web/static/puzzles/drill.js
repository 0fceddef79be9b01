// Going from one exercise to the next. An exercise is a detour, so the game on the board waits for it.

import { ask } from "../core/api.js";
import { t } from "../core/language.js";
import { tell } from "../core/notices.js";
import { describe } from "../core/problems.js";
import { state } from "../core/state.js";
import { uploadOf } from "../files/incoming.js";
import { change, tryChange } from "../game/flow.js";
import { newGame, newId, starting } from "../game/game.js";
import { chooseNext, latestOf } from "./choosing.js";
import { readAttempts } from "./progress.js";
import { keepSet, mistakesIn, ownSet, shippedPuzzles } from "./sets.js";
import { takenBack } from "./solving.js";

export const puzzleAtHand = () => (state.detour?.kind === "puzzle" ? state.detour : null);

/**
 * @param {PosedExercise} exercise
 * @param {PuzzleDetour["source"]} source
 */
function pose(exercise, source) {
  const { position, task } = exercise;
  const goal = exercise.goal ?? (task && (task.kind === "defence" ? "defend" : "win"));
  const [id, settled] = [`${newId()}-${newId()}`, position.moves.length];
  const fresh = { phase: /** @type {const} */ ("solving"), verdict: null, toPlay: [], isSolved: null };
  return tryChange(() => ({ detour: { kind: "puzzle", position, exercise, source, goal, id, settled, ...fresh } }));
}

/** @param {string} rule */
export async function poseShipped(rule) {
  const [all, attempts] = await Promise.all([shippedPuzzles(), readAttempts()]);
  const ofRule = all.filter(({ position }) => position.rule === rule);
  const exercise = chooseNext(ofRule, attempts, true);
  if (exercise) await pose(exercise, "shipped");
}

/**
 * @param {ExerciseSet} set
 * @param {Attempt[]} attempts
 */
const attemptsAt = ({ start }, attempts) => attempts.filter(({ time }) => time >= start);

/**
 * @param {ExerciseSet} set
 * @param {Attempt[]} attempts
 */
export function solvedIn(set, attempts) {
  const latest = latestOf(attemptsAt(set, attempts));
  return set.exercises.filter(({ key }) => latest.get(key)?.solved).length;
}

/** @param {ExerciseSet} set */
async function poseFrom(set) {
  const exercise = chooseNext(set.exercises, attemptsAt(set, await readAttempts()), false);
  if (exercise) return pose(exercise, set.source);
  await leave();
  tell(t("puzzles-all-solved"));
}

/** @param {ExerciseSet} set */
function begin(set) {
  keepSet(set);
  return poseFrom(set);
}

export const drillMistakes = () => begin({ source: "mistakes", exercises: mistakesIn(state), start: Date.now() });

/**
 * It goes on where the player left the file, unless all of it is solved.
 * @param {File} file
 */
export async function drillFile(file) {
  const upload = await uploadOf(file, file.name);
  const { exercises, left_out: count, fault } = await ask(`exercises/${state.game.rule}`, upload.file);
  if (exercises.length === 0) throw new Error(fault ? describe(fault) : t("problem-no-game"));
  /** @type {ExerciseSet} */
  const set = { source: "file", exercises, start: 0 };
  await begin(solvedIn(set, await readAttempts()) < exercises.length ? set : { ...set, start: Date.now() });
  if (fault) tell(`${t("puzzles-left-out", { count })} ${describe(fault)}`, true);
}

export async function poseNext() {
  const [puzzle, set] = [puzzleAtHand(), ownSet()];
  if (puzzle?.source === "shipped") await poseShipped(puzzle.position.rule);
  else await (set ? poseFrom(set) : leave());
}

/** @param {(puzzle: PuzzleDetour) => Change | null} alter */
const alter = (alter) =>
  change(() => {
    const puzzle = puzzleAtHand();
    return puzzle && alter(puzzle);
  });

export const retry = () => alter((puzzle) => (puzzle.phase === "refuted" ? { detour: takenBack(puzzle) } : null));

export const showSolution = () =>
  alter((puzzle) => ({ detour: { ...takenBack(puzzle), phase: "asking", isSolved: puzzle.isSolved ?? false } }));

/** Makes the exercise and its moves a game of its own, with the analysis at hand. */
export const study = () => alter(({ position }) => ({ ...starting(newGame(position)), paused: true }));

export const leave = () => alter(() => ({ detour: null }));
