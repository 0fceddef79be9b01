// Written by `cargo test --lib declarations`, from the Rust types. Points are labels, such as "h8".

/** Each route's question, and a line of its answer. */
interface Routes {
  "end": [null, End];
  "position": [About, View];
  "puzzle": [About, null];
  "opening": [Negotiation, View];
  "opening-step": [Negotiation, Array<OpeningPlay>];
  "search": [SearchRequest, Analysis];
  "heat": [About, Heat];
  "review": [ReviewRequest, ReviewProgress];
  "solve": [About, Finding];
  "answer": [Exploration, string];
  "proof": [null, Claim];
  "open": [null, Contents];
  "game": [null, Opened];
  "save": [Download, Saved];
  "picture": [PictureRequest, Picture];
  "exercises": [null, Exercises];
  "outlook": [Standing, Outlook];
  "try": [Try, Ruling];
  "book": [BookQuery, BookPage];
  "book/variants": [null, BookInfo];
  "book/games": [BookQuery, BookGames];
  "book/game": [BookChoice, BookRecord];
  "book/players": [Typed, Players];
  "grow": [About, Growth];
}

type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-exact";

type Foul = "overline" | "double four" | "double three";

type Fault = "missed-win" | "allowed-win" | "drop";

type OpeningRule = "swap" | "swap2" | "pro" | "long-pro" | "rif" | "yamaguchi" | "soosyrv-8" | "taraguchi-10";

type OpeningName = "Kansei" | "Keigetsu" | "Sosei" | "Kagetsu" | "Zangetsu" | "Ugetsu" | "Kinsei" | "Shogetsu" | "Kyugetsu" | "Shingetsu" | "Zuisei" | "Sangetsu" | "Yusei" | "Chosei" | "Kyogetsu" | "Kosei" | "Suigetsu" | "Ryusei" | "Ungetsu" | "Hogetsu" | "Rangetsu" | "Gingetsu" | "Myojo" | "Shagetsu" | "Meigetsu" | "Suisei";

type About = { position: Position,
/**
 * Whether the moves before an illegal one will do.
 */
partial?: boolean, };

/**
 * The rest of a record's header.
 */
type AllFacts = {
/**
 * In the file's words.
 */
rule: string,
/**
 * Empty if the moves tell it, since they may change.
 */
result: string, date: string, event: string, round: string, properties: Array<[string, string]>, };

/**
 * A [`Report`] to serialise.
 */
type Analysis = { depth: number,
/**
 * The best first.
 */
lines: Array<Line>, nodes: number, ms: number, };

/**
 * What the stones keep their distance from when the size changes: SGF counts from the top left,
 * pos from the bottom left, and offsets from the centre.
 */
type Anchor = "top" | "bottom" | "centre";

/**
 * The context of an error in a move.
 */
type AtMove = { number: number, point: string, };

type BookChoice = { id: number, };

/**
 * A row of a list of games. A text is empty where it is unknown.
 */
type BookGame = { id: number, black: string, white: string,
/**
 * `black`, `white` or `draw`.
 */
result: Color | 'draw', date: string, event: string, round: string,
/**
 * The number of its moves.
 */
moves: number, };

type BookGames = { total: number, games: Array<BookGame>, };

type BookInfo = {
/**
 * The rule and size that the book is for, unless it is empty.
 */
main: Variant | null, variants: Array<Variant>, read_only: boolean, };

type BookMove = { move: string, points: Array<string>, label: string, games: number, wins: number, draws: number, losses: number, score: string | null, win_rate: number | null, result: 'win' | 'loss' | 'draw' | null, proven: boolean, source: Source | null, network: string | null, depth: number | null, nodes: number | null, mark: 'w' | 'l' | 'd' | '!' | 'x' | null, comment: string, };

/**
 * A page as the toolbox prints it, and as the explorer gets it.
 */
type BookPage = { to_move: Color,
/**
 * The most that a move without a score is worth.
 */
rest: number | null, moves: Array<BookMove>, games: number, wins: number, draws: number, losses: number, score: string | null, win_rate: number | null, result: 'win' | 'loss' | 'draw' | null, proven: boolean, source: Source | null, network: string | null, depth: number | null, nodes: number | null, mark: 'w' | 'l' | 'd' | '!' | 'x' | null, comment: string, };

type BookQuery = { player?: string, as?: Color, offset?: number, limit?: number, position: Position,
/**
 * Whether the moves before an illegal one will do.
 */
partial?: boolean, };

type BookRecord = { sgf: string, };

/**
 * What went wrong. The page has a message `problem-CODE` for each.
 */
type Cause = { "code": "already-won", color: string, point: string, } | { "code": "small-board" } | { "code": "refused-step", action: string, } | { "code": "repeated-offer", point: string, } | { "code": "no-answer" } | { "code": "unknown-format" } | { "code": "no-game" } | { "code": "other-game" } | { "code": "cut-off" } | { "code": "over-limit" } | { "code": "damaged" } | { "code": "more-bad-games", count: number, } | { "code": "not-by-turns" } | { "code": "library-size" } | { "code": "unencodable", encoding: string, letter: string, } | { "code": "may-be-cut-off" } | { "code": "may-be-go" } | { "code": "unknown-rule-name" } | { "code": "illegal-line" } | { "code": "repaired" } | { "code": "garbled" } | { "code": "guessed-encoding", encoding: string, } | { "code": "left-out", format: string, parts: Array<Loss>, } | { "code": "library-in-utf8" } | { "code": "busy" } | { "code": "failed" } | GameError;

/**
 * A proof from a file. Checking a large one takes hours, so it is only the file's word.
 */
type Claim = { position: Position, winner: Color, line: Array<string>,
/**
 * The first defences of which it says nothing.
 */
exceptions: Array<string>, };

/**
 * A player. `!color` is the opponent, and `pair[color]` picks from an array of two, black's first.
 *
 * ```
 * use shisan::Color;
 *
 * let players = ["Ana", "Bo"];
 * assert_eq!(players[!Color::Black], "Bo");
 * ```
 */
type Color = "black" | "white";

/**
 * A file's games. With none, the warnings say why.
 */
type Contents = { games: Array<ListedGame>, total: number, bad: number, warnings: Array<Problem>, decoding: Decoding | null,
/**
 * Whether it holds a proof. A compressed one has no game.
 */
is_proof: boolean, };

/**
 * How a file's text was read.
 */
type Decoding = { encoding: string,
/**
 * If it may have been misread.
 */
warning: Problem | null, };

/**
 * What is asked. `side` is that of a square around the centre.
 */
type Demand = { "step": "anywhere" } | { "step": "centre" } | { "step": "inside", side: number, } | { "step": "outside", side: number, } | { "step": "swap" } | { "step": "swap-or-add" } | { "step": "swap-or-offer" } | { "step": "declare", most: number, } | { "step": "offer" } | { "step": "keep" };

type Download = { format: string,
/**
 * Of a library.
 */
encoding?: string, position: Position,
/**
 * A whole tree, in place of the position's moves.
 */
steps?: Array<RecordStep>, names?: Names, facts?: Partial<AllFacts>, };

/**
 * The last line of an answer.
 */
type End = { done: boolean, } | { error: string, problem: Problem, };

type Ending = { winner: Color | null, line: Array<string>, foul: Foul | null, };

type Exercise = {
/**
 * What the player's progress is kept under.
 */
key: string, position: Position, right: Array<string>, wrong: Array<string>, comment: string,
/**
 * Only our own puzzles have one.
 */
task: Task | null, };

type Exercises = { exercises: Array<Exercise>,
/**
 * The records that are damaged, set no problem, or lie past the limit.
 */
left_out: number,
/**
 * Why the first of them is.
 */
fault: Problem | null, };

/**
 * A position that follows from a won one, with the winner to move.
 */
type Exploration = { position: Position,
/**
 * Whether the proof is a file's.
 */
claimed: boolean, };

/**
 * What is known of whether `winner` wins.
 */
type Finding = { winner: Color, conclusion: 'proven' | 'refuted' | 'unknown',
/**
 * A proof's main line. Without one, the move that is being tried, if the winner is to move.
 */
line: Array<string>,
/**
 * Those that follow that move.
 */
defences: Record<string, 'lost' | 'open' | 'holding'>, };

/**
 * Why a board, a move or a name was refused. The caller knows the place, and adds it.
 *
 * ```
 * use shisan::{GameError, Size};
 *
 * assert_eq!(Size::square(4), Err(GameError::BadSize));
 * ```
 */
type GameError = { "code": "bad-size" } | { "code": "unknown-rule" } | { "code": "bad-label" } | { "code": "off-board" } | { "code": "occupied" } | { "code": "game-over" };

type Goal = "win" | "defend" | "best";

type Growth = { stored: number, };

/**
 * What a file or a link did not say.
 */
type Guessed = { rule: boolean, size: boolean, };

type Heat = { heat: { [key in string]: Score }, };

/**
 * Win rates are those of the player who moved.
 */
type Judgement = { rate: number, mark: Mark | null, };

type Line = { move: string, line: Array<string>, win_rate: number, score: string,
/**
 * The evaluation, unless the result is forced.
 */
points: number | null,
/**
 * The plies to a forced win, or below zero to a forced loss.
 */
plies: number | null, };

/**
 * A game's main line, and what tells it from the others.
 */
type ListedGame = { number: number, names: Names, event: string, result: string,
/**
 * What the reader repaired or left out.
 */
warnings: Array<Problem>, rule: Rule, width: number, height: number,
/**
 * Stones that stood before the first move.
 */
stones: { [key in string]: Color },
/**
 * Who makes the first move.
 */
first: Color, moves: Array<string>, };

/**
 * In the order of their names.
 */
type Loss = "comments" | "events" | "labels" | "marks" | "names" | "properties" | "passes" | "results" | "rule-names" | "rules" | "scores" | "size" | "moves-after-pass" | "times" | "variations" | "set-ups";

type Mark = { fault: Fault, line: Array<string>, rate: number, };

type Names = { black: string, white: string, };

type Negotiation = {
/**
 * Only its rule and size count.
 */
position: Position, rule: OpeningRule | undefined, actions: Array<string>,
/**
 * The engine's time for a step.
 */
ms?: number, };

/**
 * The rest of a listed game.
 */
type Opened = { guessed: Guessed, anchor: Anchor,
/**
 * The code page that its file was read in.
 */
encoding: string | null,
/**
 * How many of its first moves were not the players' choice.
 */
imposed: number, facts: AllFacts, steps: Array<RecordStep>, };

/**
 * An action, and the stone that it places.
 */
type OpeningPlay = { action: string, move?: string, };

type Outlook = { goal: Goal, solution: Array<string>, };

type Picture = { svg: string, };

type PictureRequest = { game: Download, numbered: boolean, };

type Players = { players: Array<string>, };

/**
 * An unchecked position. A move is a point or "pass".
 */
type Position = { rule: Rule, width: number, height: number,
/**
 * Stones that stood before the first move.
 */
stones: { [key in string]: Color },
/**
 * Who makes the first move.
 */
first: Color, moves: Array<string>, };

type Problem = { cause: Cause, game: number | null, line: number | null, move: AtMove | null,
/**
 * In the library's own English, which often says more than the cause.
 */
text: string, };

/**
 * The first step is the root. Points are labels.
 */
type RecordStep = { parent: number, move?: string,
/**
 * Its word in an opening's transcript.
 */
action?: string, comment?: string, labels?: Array<[string, string]>, symbols?: Array<[string, string]>, review?: Judgement,
/**
 * Whether it changes the board in a way that only SGF can tell.
 */
foreign?: boolean, rest?: unknown, };

type ReviewProgress = { reviewed: number, moves: Array<ReviewedMove>, };

type ReviewRequest = { position: Position,
/**
 * The number of the first move to judge.
 */
from: number, };

/**
 * A [`ReviewedMove`] to serialise. Win rates are those of the player who moved.
 */
type ReviewedMove = { number: number, player: Color, move: string, win_rate: number, mark: Fault | null, better: string | null, better_win_rate: number | null, better_line: Array<string> | null, };

type Ruling = { verdict: "solved" | "right" | "unproven" | "wrong" | "loses",
/**
 * What follows the move: the defence, or the refutation.
 */
line: Array<string>, };

/**
 * A file's text or else its bytes, and warnings of what it lacks.
 */
type Saved = { text: string, bytes: Array<number>, warnings: Array<Problem>, };

/**
 * For the side to move.
 */
type Score = { win_rate: number, score: string,
/**
 * The evaluation, unless the result is forced.
 */
points: number | null,
/**
 * The plies to a forced win, or below zero to a forced loss.
 */
plies: number | null, };

type SearchRequest = { position: Position, ms: number, nodes?: number, lines?: number, level?: number, seed?: number, };

/**
 * Where a score comes from, the least trusted first.
 *
 * [`Evaluation`] has an example.
 */
type Source = "import" | "search" | "person" | "solver";

/**
 * Where an opening stands.
 */
type Stage = {
/**
 * The colour whose holder acts next.
 */
actor: Color, demand: Demand,
/**
 * The legal actions that are points.
 */
points: Array<string>,
/**
 * The other legal actions.
 */
choices: Array<string>, fifths: number | null, offers: Array<string>,
/**
 * Whether the player who opened holds white.
 */
swapped: boolean, };

/**
 * Where the player stands in an exercise.
 */
type Standing = { position: Position,
/**
 * It is found from the position if the exercise does not say.
 */
goal: Goal | null,
/**
 * The moves that are marked in this position.
 */
right: Array<string>, wrong: Array<string>, };

type Task = { kind: "vcf" | "vct" | "foul" | "defence", rating: number, grade: number, };

type Try = { move: string, position: Position,
/**
 * It is found from the position if the exercise does not say.
 */
goal: Goal | null,
/**
 * The moves that are marked in this position.
 */
right: Array<string>, wrong: Array<string>, };

type Typed = { text: string, };

type Variant = { rule: Rule, width: number, height: number, };

type View = { width: number, height: number, stones: { [key in string]: Color }, moves: Array<string>, turn: Color,
/**
 * The foul at each point that the side to move may not play.
 */
forbidden: Record<string, Foul>, outcome: Ending | null,
/**
 * Why it stops short of the moves that were asked for.
 */
fault: Problem | null, opening: OpeningName | null,
/**
 * Only while an opening rule's steps are under way.
 */
stage: Stage | null, };
