// The shapes that the page's modules and the server share. Points are labels, such as "h8".

type Color = "black" | "white";

interface Size {
  width: number;
  height: number;
}

interface Variant extends Size {
  rule: string;
}

/** What a game starts from. */
interface Start extends Variant {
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

/** What a player does. */
interface Play {
  move?: string;
  /** Under an opening rule: a point that is placed, offered or kept, a number, "SWAP", "STAY" or "ADD". */
  action?: string;
}

/** What a step holds. The root has no move, nor has a remark, or an opening's step that places no stone. */
interface Notes extends Play {
  /** Who took an opening's step, by the colour that they began with. A file does not say. */
  by?: Color;
  /** Whether it was made on this board, and not read from a file. */
  own?: boolean;
  /** Whether the engine was one of the players then. */
  withEngine?: boolean;
  /** On a line's last step: whether Undo has taken the line back, or else the game has ended. */
  end?: "undone" | "over";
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
  /** Like the players, by the colours that they began with. */
  names: Record<Color, string>;
  /** The rest of its file's header. */
  facts: { rule?: string; event?: string; properties?: Pair[] };
  /** The code page that its file was read in. */
  encoding?: string | null;
  /** How many of its file's first moves were not the players' choice. */
  imposed?: number;
  /** What its file or link did not say. */
  guessed: { rule: boolean; size: boolean };
  anchor: Anchor;
  players: Record<Color, Player>;
  /** Whether two people play it, and have not asked for analysis. */
  unaided: boolean;
  /** Whether a person has played or written in it. The keeper adds what they do to the tree. */
  edited: boolean;
  /** The opening rule that it begins under. */
  opening?: string;
}

interface StoredGame extends Omit<Game, "root"> {
  /** The tree, and then what was cut off it. */
  steps: PackedStep[];
  deleted: { step: number; index: number }[];
}

/** One state of a stored game. A key is written by one tab alone, whose revisions count up. */
interface Version {
  key: string;
  revision: number;
}

/** What is known of a stored game without reading its tree. Its players are as the main line leaves them. */
interface Summary extends Pick<Game, "id" | "rule" | "width" | "height" | "opening" | "names" | "players" | "edited"> {
  time: number;
  /** Of its main line. */
  length: number;
  /** Its event and notes, to search. */
  text: string;
  isBlank: boolean;
}

interface Listing extends Summary, Version {}

/** With no summary, it says that the version was deleted or replaced. */
interface Entry extends Version {
  summary: Summary | null;
  /** A StoredGame, as JSON. */
  game?: string;
}

/** Where the user stands in a stored game. */
interface Place {
  /** Which child the line takes at each step. */
  path: number[];
  shown: number;
  paused: boolean;
}

interface StoredPlace extends Place {
  id: number;
  key: string;
  detour: Detour | null;
  address: string;
  time: number;
}

interface TabsPlace extends StoredPlace {
  /** What the address bar held, which follows a little later. */
  hash: string;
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

interface Upload {
  file: Blob;
  name: string;
  /** The encoding that the user has chosen for it. */
  named?: string;
}

/** How a file's text was read, with a warning if it may have been misread. */
interface Decoding {
  encoding: string;
  warning: string | null;
}

interface Contents {
  games: Listed[];
  total: number;
  warning: string | null;
  decoding: Decoding | null;
}

interface Collection extends Upload, Contents {
  chosen: Listed | null;
}

/** A file whose encoding the user may want to change, and the id of its game if it has only one. */
interface Doubt extends Upload, Decoding {
  id?: number;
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
  /** Only while an opening rule's steps are under way. */
  stage?: Stage;
}

/** Where an opening stands. */
interface Stage {
  /** The colour whose holder acts next. */
  actor: Color;
  demand: string;
  /** The legal actions that are points, and the others. */
  points: string[];
  choices: string[];
  /** Whether a point is only offered, and places no stone. */
  offering: boolean;
  fifths: number | null;
  offers: string[];
  /** Whether the player who opened holds white. */
  swapped: boolean;
}

/** What the book knows of a position or a move, for the side to move. */
interface BookFacts {
  games: number;
  wins: number;
  draws: number;
  losses: number;
  win_rate: number | null;
  result: "win" | "loss" | "draw" | null;
  proven: boolean;
  source: "solver" | "search" | "import" | "person" | null;
  network: string | null;
  depth: number | null;
  nodes: number | null;
  /** In Yixin's letters. */
  mark: "w" | "l" | "d" | "!" | "x" | null;
  comment: string;
}

interface BookMove extends BookFacts {
  move: string;
  /** It and the points that are symmetric to it. */
  points: string[];
  label: string;
}

interface BookPage extends BookFacts {
  to_move: Color;
  /** The most that a move with no score is worth. */
  rest: number | null;
  moves: BookMove[];
}

interface BookInfo {
  /** The rule and size that the book is for, unless it is empty. */
  main: Variant | null;
  read_only: boolean;
}

/** Whose games count. */
interface BookFilter {
  player?: string;
  as?: Color;
}

interface BookGame {
  id: number;
  black: string;
  white: string;
  result: Color | "draw";
  date: string;
  event: string;
  round: string;
  moves: number;
}

interface BookGames {
  total: number;
  games: BookGame[];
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
type Detour =
  { kind: "set-up"; position: Position } | { kind: "proof"; position: Position; attacker: Color; mainLine: string[] };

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
  /** The steps that were cut off, each with its place among its siblings. */
  deleted: { step: Step; index: number }[];
}

interface State extends Kept {
  /** The tree is changed in place, so these count its edits and its new win rates. */
  edits: number;
  ratings: number;
  /** Whether a click on the board writes on it. */
  marking: boolean;
  collection: Collection | null;
  doubt: Doubt | null;
  view: View;
  settings: Settings;
  connected: boolean;
  /** What the user is waiting for from the engine. */
  request: "hint" | "solve" | null;
  hint: string | null;
  analysis: Analysis | null;
  heat: Record<string, Score>;
  /** Null if the server has no book. */
  bookInfo: BookInfo | null;
  bookFilter: BookFilter;
  /** The position's page, or else why there is none. */
  book: BookPage | null;
  bookError: string;
  /** The line that is drawn over the board: one of the best, or the review's. */
  preview: number | "better" | null;
}

interface Change extends Partial<State> {
  /** Alters the tree, once the server has accepted the change. */
  commit?: () => void;
}
