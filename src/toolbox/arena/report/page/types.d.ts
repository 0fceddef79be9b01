// The data of `../league.rs`. A number that is infinite or unknown is null.

type Maybe = number | null;
type Cell = Node | string;

interface Results {
  wins: number;
  losses: number;
  draws: number;
}

interface Entry extends Results {
  name: string;
  games: number;
  black: Results;
  white: Results;
  rating: Maybe;
  rating_error: Maybe;
  lost_by: Record<"time" | "crash" | "illegal_move" | "output" | "foul", number>;
  mean_move_ms: Maybe;
  longest_move_ms: number;
  against: Results[];
}

interface Sprt {
  elo0: number;
  elo1: number;
  model: "logistic" | "normalised";
  llr: number;
  lower_bound: number;
  bound: number;
  accepted: string | null;
}

interface Summary {
  elo: Maybe;
  elo_error: Maybe;
  normalised_elo: Maybe;
  normalised_elo_error: Maybe;
  played: number;
  scheduled: number;
  openings: number;
  exhausted: "games_repeat" | "too_few_openings" | null;
  ratings_bounded: boolean;
  sprt: Sprt | null;
  engines: Entry[];
}

interface Limits {
  turn_ms: number;
  match_ms: Maybe;
  increment_ms: number;
  nodes: Maybe;
}

interface Conditions {
  engines: Limits[];
  rule: string;
  size: [number, number];
  games: number;
  gauntlet: boolean;
  opening_rule: string | null;
  draw_after: Maybe;
  openings: string;
}

interface Moves {
  points: number[];
  times: Maybe[];
  scores: Maybe[];
  depths: Maybe[];
}

/** The shape of `../opening_steps.rs`. */
interface OpeningStep {
  engine: number;
  kind: "place" | "swap" | "stay" | "add" | "declare" | "offer" | "keep";
  color: number;
  stones: number;
  points: number[];
  fifths: Maybe;
}

interface Game extends Moves {
  number: number;
  engines: [number, number];
  loser: Maybe;
  ending: string;
  reason: string;
  date: string;
  steps?: OpeningStep[];
}

interface League {
  name: string | null;
  conditions: Conditions;
  /** The drawing of a board with a stone of each colour, as SVG. */
  board: string;
  summary: Summary;
  history: { games: number; ratings: [Maybe, Maybe][]; llr: Maybe }[];
  first: number;
  games: Game[];
  under_way: (Moves & { players: [string, string] })[];
}

interface Contest {
  title: string | null;
  reading: number;
  is_last: boolean;
  leagues: League[];
}

interface Series {
  name: string;
  color: string;
  /** Each is x, y, and half the height of a band around it. */
  points: [number, number, number][];
}
