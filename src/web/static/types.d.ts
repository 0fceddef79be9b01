// The shapes that the page's modules and the server share. Points are labels, such as "h8".

type Color = "black" | "white";

interface Size {
  width: number;
  height: number;
}

/** What a game starts from. */
interface Start extends Size {
  rule: string;
  /** Stones that stood before the first move. */
  stones: Record<string, Color>;
  /** Who makes the first move. */
  first: Color;
}

/** All that the server needs to know a position. A move is a point or "pass". */
interface Position extends Start {
  moves: string[];
}

/** A point, and what is written on it. */
type Pair = [string, string];

/** What a step holds. The root has no move, nor has a step that only makes a remark. */
interface Notes {
  move?: string;
  comment?: string;
  labels?: Pair[];
  symbols?: Pair[];
  /** The rate is that of the player who moved. */
  review?: { rate: number; mark?: Mark | null };
  /** Black's win rate after it, by a short search. */
  rate?: number;
  /** Whether it changes the board in a way that only SGF can tell. */
  foreign?: boolean;
  /** The rest of what its file had, which only the server reads. */
  rest?: unknown;
}

interface Step extends Notes {
  parent: Step | null;
  /** The first one continues the line, and the others are variations. */
  children: Step[];
  /** How many moves have been played with it. */
  number: number;
}

interface PackedStep extends Notes {
  /** Its parent's place in the list. */
  parent: number;
}

type Fault = "missed-win" | "allowed-win" | "drop";

/** A mistake, with the better line and the player's win rate in it. */
interface Mark {
  fault: Fault;
  line: string[];
  rate: number;
}

/** A level, counted from 1, or 0 for a human. */
type Player = number;

/** What the stones keep their distance from when the size changes. */
type Anchor = "top" | "bottom" | "centre";

interface Game extends Start {
  /** Tells kept games apart, and seeds the mistakes of the weak levels. */
  id: number;
  root: Step;
  names: Record<Color, string>;
  /** The rest of its file's header, which only the server reads. */
  facts: object;
  /** What its file or link did not say. */
  guessed: { rule: boolean; size: boolean };
  anchor: Anchor;
  players: Record<Color, Player>;
  /** Whether two people play it, and have not asked for analysis. */
  unaided: boolean;
  /** Whether it holds anything that its file or link does not. */
  edited: boolean;
  /** The opening rule that it began under here. */
  opening?: string;
}

interface StoredGame extends Omit<Game, "root"> {
  steps: PackedStep[];
}

/** Where the user stands in a stored game. */
interface Place {
  id: number;
  /** Which child the line takes at each step. */
  path: number[];
  shown: number;
  paused: boolean;
}

interface TabsPlace extends Place {
  detour: Detour | null;
  address: string;
}

/** What is known of a stored game without reading its tree. */
interface Summary extends Place, Pick<Game, "rule" | "width" | "height" | "names" | "players" | "edited"> {
  time: number;
  address: string;
  /** Of its main line. */
  length: number;
  isBlank: boolean;
}

/** A game of a file, with its main line. */
interface Listed extends Position {
  number: number;
  names: Record<Color, string>;
  event: string;
  result: string;
  /** What the reader repaired or left out. */
  warning: string | null;
  /** Its id, once it has been on the board. */
  id?: number;
}

interface Collection {
  file: Blob;
  name: string;
  games: Listed[];
  total: number;
  warning: string | null;
  chosen: Listed | null;
}

/** The server's judgement of a position. */
interface View extends Size {
  stones: Record<string, Color>;
  moves: string[];
  turn: Color;
  /** The foul at each point that the side to move may not play. */
  forbidden: Record<string, string>;
  outcome: { winner: Color | null; line: string[]; foul: string | null } | null;
  /** Why it stops short of the moves that were asked for. */
  fault?: string;
  /** The name of a renju opening. */
  opening?: string;
  stage?: Stage;
}

/** Where an opening stands. An action is a point, a number, "SWAP", "STAY" or "ADD". */
interface Stage {
  /** The colour whose holder acts next; none once ordinary play begins. */
  actor: Color | null;
  demand: string;
  /** The legal actions that are points, and the others. */
  points: string[];
  choices: string[];
  fifths: number | null;
  offers: string[];
  /** Whether the player who opened holds white. */
  swapped: boolean;
  /** What a record keeps of it. */
  property: [string, string];
}

/** What the book knows of a position or a move, for the side to move. */
interface BookFacts {
  games: number;
  wins: number;
  draws: number;
  losses: number;
  win_rate: number | null;
  result: "win" | "loss" | null;
  proven: boolean;
  comment: string;
}

interface BookMove extends BookFacts {
  move: string;
  /** It and the points that are symmetric to it. */
  points: string[];
  label: string;
}

interface BookPage extends BookFacts {
  moves: BookMove[];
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

/** The steps of an opening rule. The game's players stay as they began until it ends. */
interface Negotiation {
  kind: "opening";
  position: Position;
  actions: string[];
  /** How many actions there were before each of a person's, for taking back. */
  marks: number[];
}

/** A position that stands on the board in place of the game's for a while. */
type Detour =
  | Negotiation
  | { kind: "set-up"; position: Position }
  | { kind: "proof"; position: Position; attacker: Color; mainLine: string[] };

interface Aids {
  winRate: boolean;
  lines: boolean;
  heat: boolean;
}

interface Settings extends Aids {
  lineCount: string;
  nextMoves: boolean;
  bookMoves: boolean;
  numbers: boolean;
  sound: boolean;
  theme: string;
  seconds: string;
}

/** The part of the state that survives a reload. */
interface Kept {
  game: Game;
  /** The steps from the root to one end of the tree. */
  line: Step[];
  /** The index of the step that is on the board. */
  shown: number;
  /** Whether the engine waits. */
  paused: boolean;
  detour: Detour | null;
}

interface State extends Kept {
  /** The tree is changed in place, so these count its edits and its new win rates. */
  edits: number;
  ratings: number;
  /** The steps that were cut off, each with its place among its siblings. */
  deleted: { step: Step; index: number }[];
  /** Whether a click on the board writes on it. */
  marking: boolean;
  collection: Collection | null;
  view: View;
  settings: Settings;
  connected: boolean;
  /** What the user is waiting for from the engine. */
  request: "hint" | "solve" | null;
  hint: string | null;
  analysis: Analysis | null;
  heat: Record<string, Score>;
  /** The position's page, if there is a book. */
  book: BookPage | null;
  /** The line that is drawn over the board: one of the best, or the review's. */
  preview: number | "better" | null;
}

interface Change extends Partial<State> {
  /** Alters the tree, once the server has accepted the change. */
  commit?: () => void;
}
