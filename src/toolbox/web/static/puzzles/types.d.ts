// The shapes of the puzzles' modules.

interface PosedExercise extends Exercise {
  /** That of a mistake, which its review has told. */
  goal?: Goal;
}

/** A game's mistakes, or a file's problems. */
interface ExerciseSet {
  source: "mistakes" | "file";
  exercises: PosedExercise[];
  /** The time from which attempts count. */
  start: number;
}

interface PuzzleDetour {
  kind: "puzzle";
  position: Position;
  exercise: PosedExercise;
  source: "shipped" | ExerciseSet["source"];
  /** Null until the engine has found it. */
  goal: Goal | null;
  /** That of the attempt. */
  id: string;
  /** How many of the position's moves lie before the player's present try. */
  settled: number;
  phase: "solving" | "solved" | "refuted" | "asking" | "shown";
  verdict: Ruling["verdict"] | null;
  /** The rest of a line that is being played out. */
  toPlay: string[];
  /** Null until the first mistake, or the end. */
  isSolved: boolean | null;
}

/** What is stored of each try at an exercise, in the browser and on disk. */
interface Attempt {
  version: number;
  id: string;
  /** The exercise's. */
  key: string;
  rating: number | null;
  solved: boolean;
  time: number;
}
