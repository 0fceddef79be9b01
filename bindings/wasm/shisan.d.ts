export type Color = "black" | "white";
export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
export type Foul = "double three" | "double four" | "overline";
/** A side, or a width and a height, from 5 to 32. */
export type Size = number | readonly [width: number, height: number];
/** A label such as `h8`, with `a1` at the bottom left, or a column and a row from `[0, 0]` at the top left. */
export type Point = string | readonly [x: number, y: number];
export type Format = "sgf" | "psq" | "pos" | "lib" | "jsonl";

export interface Outcome {
  /** Null in a draw. */
  winner: Color | null;
  /** The winning stones, if a line ended the game. */
  line: string[];
  /** What black lost by, if not by a line. */
  foul: Foul | null;
}

export interface PositionOptions {
  /** The default is freestyle. */
  rule?: Rule;
  /** The default is 15. */
  size?: Size;
  /** Stones that stand before the first move, by their points. */
  stones?: Readonly<Record<string, Color>>;
  /** Who makes the first move. The default is black. */
  first?: Color;
}

/** The arguments that make a position again. */
export interface PositionJSON extends Required<PositionOptions> {
  moves: string[];
}

/** A game so far. It returns points as labels. */
export class Position {
  /** @param moves such as `"h8i9"` or `["h8", "i9"]` */
  constructor(moves?: string | readonly Point[], options?: PositionOptions);
  /** Reads back what `JSON.stringify` makes of a position, parsed or not. */
  static fromJSON(json: PositionJSON | string): Position;
  readonly rule: Rule;
  readonly width: number;
  readonly height: number;
  readonly moves: string[];
  readonly turn: Color;
  /** Every stone on the board, by its point. */
  readonly stones: Record<string, Color>;
  /** Null while the game goes on. */
  readonly outcome: Outcome | null;
  /** The empty points that are not forbidden, or all of them if every one is. None once the game is over. */
  legalMoves(): string[];
  /** The points that are forbidden to the side to move. Playing one loses the game. */
  fouls(): Record<string, Foul>;
  /** Plays a point, or `"pass"`. An illegal move throws, and changes nothing. */
  play(move: Point): void;
  /** Takes back the last move, if there is one, and returns it. */
  undo(): string | undefined;
  /** A point as a label, such as `h8`. */
  label(point: Point): string;
  /** A point as its column and row, from the top left. */
  coordinates(point: Point): [x: number, y: number];
  clone(): Position;
  toJSON(): PositionJSON;
  /** The moves, such as `h8i9`. */
  toString(): string;
}

/** For the side to move. */
export interface Score {
  /** From 0 to 1. */
  winRate: number;
  /** The evaluation, unless the result is forced. */
  points: number | null;
  /** The plies to a forced win, or below zero to a forced loss. */
  plies: number | null;
}

export interface Line {
  moves: string[];
  score: Score;
}

export interface Report {
  bestMove: string;
  score: Score;
  /** The best first. */
  lines: Line[];
  depth: number;
  nodes: number;
  ms: number;
}

/** The first limit that is reached ends the search. With none, it takes a second. */
export interface SearchOptions {
  /** `Infinity` searches until it is stopped, or the result is forced. */
  ms?: number;
  nodes?: number;
  depth?: number;
  /** How many of the best moves get a line. The default is 1. */
  lines?: number;
  /** From 1, which a beginner can beat, to 6, the default. */
  level?: number;
  /** Chooses the mistakes of levels 1 to 5. Without it they differ each time. */
  seed?: number;
  /** Moves not to play. They are ignored if they leave none. */
  exclude?: string | readonly Point[];
  /** Aborting rejects the promise with the signal's reason. */
  signal?: AbortSignal;
  /** Called after each depth, and at the end. */
  onProgress?: (report: Report) => void;
}

/** With no limit, the solver takes up to ten seconds. */
export interface SolveOptions {
  ms?: number;
  nodes?: number;
  /** Looks only for a win by unbroken fours. */
  foursOnly?: boolean;
  signal?: AbortSignal;
}

export interface Solution {
  verdict: "proven" | "no-forcing-win" | "unknown";
  /** The main line of the proof. */
  line: string[];
  /** As SGF, which `Engine.verify` checks. */
  proof: string | null;
  nodes: number;
}

/** Unless a threat is proven, both lists are null. */
export interface Defences {
  /** Whether the opponent would have a forced win after a pass. */
  threat: Solution;
  /** The moves that leave the opponent no forcing win. */
  holding: string[] | null;
  /** The moves that were not settled within the limits. Every other move loses. */
  undecided: string[] | null;
}

export interface Verification {
  /** Whether every proof holds. */
  valid: boolean;
  /** What each claims that the side to move wins, and what is wrong with it. */
  proofs: { position: Position; flaw: string | null }[];
}

/** The limits are for each move. With none, a move takes 500 ms, and more where the game turned. */
export interface ReviewOptions {
  ms?: number;
  nodes?: number;
  signal?: AbortSignal;
  /** Gets the number of moves done. The review works from the last move back. */
  onProgress?: (done: number) => void;
}

export interface ReviewedMove {
  /** Its place in the game, from 1. */
  number: number;
  player: Color;
  move: string;
  /** The player's, after the move. */
  winRate: number;
  /** The kind of mistake. Without one, the fields below are null too. */
  mark: "missed-win" | "allowed-win" | "drop" | null;
  better: string | null;
  betterWinRate: number | null;
  /** The better move, and the play expected after it. */
  betterLine: string[] | null;
}

export interface Review {
  moves: ReviewedMove[];
  /** A copy of the game with the better moves as variations. Its file also gets a comment on each move. */
  record: GameRecord;
}

/** An engine in a worker of its own. It remembers what it has searched, and takes its jobs in order. */
export class Engine {
  /** @param options `memoryMb` is from 16 to 1,024; the default is 64. */
  constructor(options?: { memoryMb?: number });
  search(position: Position, options?: SearchOptions): Promise<Report>;
  /** Looks for a forced win by the side to move. */
  solve(position: Position, options?: SolveOptions): Promise<Solution>;
  /** Finds the opponent's threat, and the moves that stop it. */
  defences(position: Position, options?: SolveOptions): Promise<Defences>;
  /** Checks a `Solution.proof`, or a file of proofs, against every legal defence. If it is stopped, it rejects. */
  verify(proof: string | Uint8Array | ArrayBuffer, options?: { signal?: AbortSignal }): Promise<Verification>;
  /** Finds the mistakes of a game's main line. */
  review(game: Position | GameRecord, options?: ReviewOptions): Promise<Review>;
  /** Makes the jobs so far resolve with what they have. */
  stop(): void;
  /** Forgets all earlier searches. */
  clear(): Promise<void>;
  /** Ends the worker, and rejects its jobs. Node exits without it. */
  close(): void;
}

export interface GameNode {
  /** A point or `"pass"`. The root has none. */
  move: string | null;
  comment: string;
  /** Texts on the board, by their points. */
  labels: Record<string, string>;
  /** The main line's comes first. */
  children: GameNode[];
}

/** A record's board and fields. What else its file held is kept only by `writeRecords`. */
export interface GameRecordJSON
  extends
    Required<PositionOptions>,
    Pick<GameRecord, "black" | "white" | "event" | "date" | "result" | "warnings" | "root"> {}

/** A game or a study. What else its file held is written back with it. */
export class GameRecord {
  /** The game that led to a position. */
  constructor(position?: Position);
  /** Reads back what `JSON.stringify` makes of a record, parsed or not. */
  static fromJSON(json: GameRecordJSON | string): GameRecord;
  readonly rule: Rule;
  readonly width: number;
  readonly height: number;
  black: string;
  white: string;
  event: string;
  date: string;
  /** In SGF's words, such as `B+R`. */
  result: string;
  /** What had to be guessed or mended in reading it. */
  warnings: string[];
  root: GameNode;
  /** The root, and the first child at every fork. */
  mainLine(): GameNode[];
  /** The position after a node's move, or at the end of the main line. */
  position(node?: GameNode): Position;
  toJSON(): GameRecordJSON;
}

/** The rule and the size apply where the file does not say. */
export interface ReadOptions {
  rule?: Rule;
  size?: Size;
  /** Such as `gbk`, for a file that is not in UTF-8. Without it, the first game's warnings name the guess. */
  encoding?: string;
  /** Gets the fault of each bad game, which is then left out. */
  onBadGame?: (error: Error) => void;
}

export interface WriteOptions {
  /** Of a `lib`, which by default keeps the one that its games were read in. The other formats are UTF-8. */
  encoding?: string;
}

/** The games of a file in any format that Shisan reads. A bad game throws, unless there is an `onBadGame`. */
export function readRecords(file: string | Uint8Array | ArrayBuffer, options?: ReadOptions): GameRecord[];

/** A file, by default SGF, and a warning of what the format has no place for. */
export function writeRecords(
  records: GameRecord | readonly GameRecord[],
  format?: Format,
  options?: WriteOptions,
): { bytes: Uint8Array; warning: string | null };
