// The engine's side of an exercise: it judges each try, and plays out the lines that follow.

import { ask } from "../core/api.js";

/** Between the moves of a line that is played out. */
const BEAT_MS = 550;

/**
 * The player's move that has yet to be judged.
 * @param {PuzzleDetour} puzzle
 */
const triedMove = ({ phase, position, settled }) => (phase === "solving" ? position.moves[settled] : undefined);

/** @param {PuzzleDetour} puzzle */
export const awaitsMove = (puzzle) => puzzle.phase === "solving" && puzzle.goal !== null && !triedMove(puzzle);

/**
 * The puzzle as it was before the last try.
 * @param {PuzzleDetour} puzzle
 * @returns {PuzzleDetour}
 */
export const takenBack = (puzzle) => ({
  ...puzzle,
  position: { ...puzzle.position, moves: puzzle.position.moves.slice(0, puzzle.settled) },
  phase: "solving",
  verdict: null,
  toPlay: [],
});

/**
 * @param {PuzzleDetour} puzzle
 * @param {string[]} line whose first move is played, and whose others wait
 * @returns {PuzzleDetour}
 */
const playing = (puzzle, line) => ({
  ...puzzle,
  position: { ...puzzle.position, moves: [...puzzle.position.moves, ...line.slice(0, 1)] },
  toPlay: line.slice(1),
});

/** A record's marks hold for its own position alone. @param {PuzzleDetour} puzzle */
function standingOf(puzzle) {
  const { exercise, goal, settled } = puzzle;
  const { right, wrong } = settled === exercise.position.moves.length ? exercise : { right: [], wrong: [] };
  return { position: takenBack(puzzle).position, goal, right, wrong };
}

/**
 * @param {PuzzleDetour} puzzle
 * @param {Ruling} ruling
 * @returns {PuzzleDetour}
 */
function ruled(puzzle, { verdict, line }) {
  if (verdict === "unproven") return { ...takenBack(puzzle), verdict };
  if (verdict === "right") return { ...playing(puzzle, line), settled: puzzle.settled + 2, verdict };
  if (verdict === "solved") return { ...puzzle, phase: "solved", verdict, isSolved: puzzle.isSolved ?? true };
  return { ...playing(puzzle, line), phase: "refuted", verdict, isSolved: puzzle.isSolved ?? false };
}

/**
 * What the puzzle becomes by the engine's next step, if one is due.
 * @param {PuzzleDetour} puzzle
 * @param {AbortSignal} signal
 * @returns {Promise<PuzzleDetour | null>}
 */
export async function advance(puzzle, signal) {
  const beat = new Promise((resolve) => setTimeout(resolve, BEAT_MS));
  if (puzzle.toPlay.length > 0) return beat.then(() => playing(puzzle, puzzle.toPlay));
  if (puzzle.goal === null || puzzle.phase === "asking") {
    const { goal, solution } = await ask("outlook", standingOf(puzzle), signal);
    return puzzle.phase === "asking" ? { ...playing(puzzle, solution), goal, phase: "shown" } : { ...puzzle, goal };
  }
  const move = triedMove(puzzle);
  if (!move) return null;
  const ruling = await ask("try", { ...standingOf(puzzle), move }, signal);
  if (ruling.verdict !== "solved") await beat;
  return ruled(puzzle, ruling);
}
