// The shapes that the page's modules and the server share. Points are labels, such as "h8".

type Color = "black" | "white";

interface Size {
  width: number;
  height: number;
}

/** All that the server needs to know a position. */
interface Position extends Size {
  rule: string;
  /** Stones that stood before the first move. */
  stones: Record<string, Color>;
  /** Who makes the first move. */
  first: Color;
  moves: string[];
}

/** What a file holds. */
interface GameRecord extends Position {
  names: Record<Color, string>;
  /** By the number of moves played. */
  comments: Record<number, string>;
  /** What the reader left out. */
  warning?: string | null;
}

/** A level, counted from 1, or 0 for a human. */
type Player = number;

interface Game extends GameRecord {
  /** Tells kept games apart, and seeds the mistakes of the weak levels. */
  id: number;
  players: Record<Color, Player>;
  /** Black's win rate, by the number of moves played. */
  rates: Record<number, number>;
  /** How many moves the review covered. */
  reviewed: number;
  /** By move number. */
  marks: Record<number, Mark>;
}

type Fault = "missed-win" | "allowed-win" | "drop";

interface Mark {
  fault: Fault;
  better: string;
}

/** The server's judgement of a position. */
interface View extends Size {
  stones: Record<string, Color>;
  moves: string[];
  turn: Color;
  /** The foul at each point that the side to move may not play. */
  forbidden: Record<string, string>;
  outcome: { winner: Color | null; line: string[]; foul: string | null } | null;
}

/** Scores are for the side to move. */
interface Score {
  rate: number;
  /** For a forced result, the stones still to be played at most. */
  plies: number | null;
}

interface Line extends Score {
  moves: string[];
}

interface Analysis {
  depth: number;
  lines: Line[];
}

/** A position that stands on the board in place of the game's for a while. */
type Detour = { kind: "set-up"; position: Position } | { kind: "proof"; position: Position; attacker: Color };

interface Settings {
  winRate: boolean;
  lines: boolean;
  heat: boolean;
  numbers: boolean;
  sound: boolean;
  theme: string;
  seconds: string;
}

/** The part of the state that survives a reload. */
interface Kept {
  game: Game;
  /** How many of the game's moves are on the board. */
  shown: number;
  paused: boolean;
}

interface State extends Kept {
  detour: Detour | null;
  view: View;
  settings: Settings;
  connected: boolean;
  /** What the user is waiting for from the engine. */
  request: "hint" | "solve" | null;
  hint: string | null;
  analysis: Analysis | null;
  heat: Record<string, Score>;
  /** The index of the line that is drawn over the board. */
  preview: number | null;
}
