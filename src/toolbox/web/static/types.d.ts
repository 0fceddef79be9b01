// The shapes that the page's modules share. Those that come from the server are in requests.d.ts.

type Size = Omit<Variant, "rule">;

/** What a game starts from. */
type Start = Omit<Position, "moves">;

/** A point, and what is written on it. */
type Pair = [string, string];

/** What a player does. */
interface Play {
  move?: string;
  /** Under an opening rule: a point that is placed, offered or kept, a number, "SWAP", "STAY" or "ADD". */
  action?: string;
}

/** What a step holds. The root has no move, nor has a remark, or an opening's step that places no stone. */
interface Notes extends Omit<RecordStep, "parent"> {
  /** Who took an opening's step, by the colour that they began with. A file does not say. */
  by?: Color;
  /** Whether it was made on this board, and not read from a file. */
  own?: boolean;
  /** Whether the engine was one of the players then. */
  withEngine?: boolean;
  /** On a line's last step: whether Undo has taken the line back, or else the game has ended. */
  end?: "undone" | "over";
  /** Black's win rate after it, by a short search. */
  rate?: number;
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

/** A level, counted from 1, or 0 for a human. */
type Player = number;

interface Game extends Start {
  /** Tells kept games apart, and seeds the mistakes of the weak levels. */
  id: number;
  root: Step;
  /** Like the players, by the colours that they began with. */
  names: Record<Color, string>;
  /** The rest of its file's header. */
  facts: Partial<AllFacts>;
  /** The code page that its file was read in. */
  encoding?: string | null;
  /** How many of its file's first moves were not the players' choice. */
  imposed?: number;
  guessed: Guessed;
  anchor: Anchor;
  players: Record<Color, Player>;
  /** Whether it is in play, and nobody has asked for analysis. */
  unaided: boolean;
  /** Whether a person has played or written in it. The keeper adds what they do to the tree. */
  edited: boolean;
  /** The opening rule that it begins under. */
  opening?: OpeningRule;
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

interface Listed extends ListedGame {
  /** Its id, once it has been on the board. */
  id?: number;
}

interface Upload {
  file: Blob;
  name: string;
  /** The encoding that the user has chosen for it. */
  named?: string;
}

interface Collection extends Upload, Contents {
  games: Listed[];
  chosen: Listed | null;
}

/** A file whose encoding the user may want to change, and the id of its game if it has only one. */
interface Doubt extends Upload, Decoding {
  id?: number;
}

/** What the book knows of a position or a move, for the side to move. */
type BookFacts = Omit<BookMove, "move" | "points" | "label">;

/** Whose games count. */
type BookFilter = Pick<BookQuery, "player" | "as">;

/** A position that stands on the board in place of the game's for a while. */
type Detour =
  | { kind: "set-up"; position: Position }
  | { kind: "proof"; position: Position; attacker: Color; mainLine: string[]; claim?: Pick<Claim, "exceptions"> }
  | PuzzleDetour;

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
  /** Empty for the browser's. */
  language: string;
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
  /** While the static site fetches its engine: how far it is, and what has gone wrong. */
  download: { share: number; fault?: "line" | "browser" } | null;
  /** A point that was chosen meanwhile. */
  pending: string | null;
  /** What the user is waiting for from the engine. */
  request: "hint" | "solve" | null;
  hint: string | null;
  /** What the prover has found short of a proof, and whether it has run out of moves to try. */
  finding: (Finding & { hasEnded?: boolean }) | null;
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
