//! What the page shows of one match. `page/types.d.ts` has the same shapes.

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::Part;
use super::opening_steps::{OpeningStep, opening_steps};
use crate::game::{Point, Position, Rule, Score, Size};
use crate::study::record::Record;
use crate::toolbox::arena::Elo;
use crate::toolbox::arena::tournament::{Archive, Ending, FinishedGame, Summary, Tally, stones_of};

/// A browser could not hold many more. Later games count in the results, but are not listed.
const MAX_LISTED: usize = 50_000;
/// A history that reaches this length keeps every other point.
const MAX_HISTORY: usize = 200;

pub(super) struct League {
    pub(super) name: Option<String>,
    archive: Archive,
    /// The engines', for publishing.
    names: Vec<String>,
    games: Vec<ReportedGame>,
    history: Vec<Snapshot>,
    /// The games between two snapshots.
    stride: u64,
}

/// The moves of a game, in columns, which take less room than an object each.
#[derive(Default, Serialize)]
struct Moves {
    points: Vec<u16>,
    times: Vec<Option<u32>>,
    scores: Vec<Option<i16>>,
    depths: Vec<Option<u32>>,
}

#[derive(Serialize)]
struct ReportedGame {
    number: u64,
    engines: [usize; 2],
    loser: Option<usize>,
    ending: Ending,
    reason: String,
    date: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<OpeningStep>>,
    #[serde(flatten)]
    moves: Moves,
}

#[derive(Serialize)]
struct UnderWay {
    players: [String; 2],
    #[serde(flatten)]
    moves: Moves,
}

/// The results after so many games: the first engine's Elo if there are two, and else each rating.
#[derive(Clone, Serialize)]
struct Snapshot {
    games: u64,
    ratings: Vec<[f64; 2]>,
    llr: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct View<'a> {
    name: &'a Option<String>,
    conditions: Value,
    /// The drawing of a board with a stone of each colour, which the page copies.
    board: String,
    summary: Summary,
    history: Vec<Snapshot>,
    /// The place of the first of `games` among all that are listed.
    first: usize,
    games: &'a [ReportedGame],
    under_way: Vec<UnderWay>,
}

impl League {
    pub(super) fn new((name, archive): Part) -> League {
        let names = archive.tally().settings().public_names();
        League { name, archive, names, games: Vec::new(), history: Vec::new(), stride: 2 }
    }

    pub(super) fn read_on(&mut self) -> Result<()> {
        self.archive.read_on(|played, tally| {
            if tally.games().is_multiple_of(self.stride) {
                self.history.push(Snapshot::of(tally));
            }
            if self.history.len() == MAX_HISTORY {
                self.stride *= 2;
                self.history.retain(|moment| moment.games.is_multiple_of(self.stride));
            }
            if self.games.len() < MAX_LISTED {
                self.games.push(ReportedGame::of(played));
            }
            Ok(())
        })
    }

    /// All but the games that the page `has`.
    pub(super) fn view(&self, has: usize, is_live: bool) -> View<'_> {
        let (tally, first) = (self.archive.tally(), if has > self.games.len() { 0 } else { has });
        let earlier = self.history.iter().filter(|moment| moment.games < tally.games()).cloned();
        let under_way = if is_live { self.archive.under_way() } else { Vec::new() };
        let public_name = |name: &String| {
            let index = tally.settings().engines.iter().position(|engine| engine.name == *name);
            index.map(|index| self.names[index].clone()).unwrap_or_default()
        };
        let playing = |game: Record| UnderWay {
            moves: Moves::of(&game),
            players: game.header.players.each_ref().map(public_name),
        };
        View {
            name: &self.name,
            conditions: conditions(tally),
            board: sample_board(tally.settings().size),
            summary: Summary::of(tally).with_names(&self.names),
            history: earlier.chain([Snapshot::of(tally)]).collect(),
            first,
            games: &self.games[first..],
            under_way: under_way.into_iter().map(playing).collect(),
        }
    }
}

/// The settings. Of an engine's only its limits are given, since its command and folder are private.
fn conditions(tally: &Tally) -> Value {
    let mut settings = json!(tally.settings());
    for engine in settings["engines"].as_array_mut().into_iter().flatten() {
        engine.as_object_mut().into_iter().for_each(|engine| {
            engine.retain(|key, _| {
                ["turn_ms", "match_ms", "increment_ms", "nodes"].contains(&key.as_str())
            });
        });
    }
    settings
}

pub(super) fn point_number(Point { x, y }: Point) -> u16 {
    u16::from(y) * 32 + u16::from(x)
}

fn sample_board(size: Size) -> String {
    let mut position = Position::new(Rule::Freestyle, size);
    size.points().take(2).for_each(|point| position.play(point).expect("an empty point"));
    position.to_svg()
}

impl Snapshot {
    fn of(tally: &Tally) -> Snapshot {
        let is_duel = tally.settings().engines.len() == 2;
        let ratings = if is_duel { vec![tally.elo()] } else { tally.ratings().engines };
        let rounded =
            |Elo { difference, error }| [difference, error].map(|x| (x * 10.0).round() / 10.0);
        Snapshot {
            games: tally.games(),
            ratings: ratings.into_iter().map(rounded).collect(),
            llr: tally.llr(),
        }
    }
}

impl Moves {
    fn of(record: &Record) -> Moves {
        let mut moves = Moves::default();
        for stone in stones_of(record) {
            moves.points.push(point_number(stone.point));
            moves.times.push(stone.time);
            moves.scores.push(stone.search_info.score.map(Score::to_bits));
            moves.depths.push(stone.search_info.depth);
        }
        moves
    }
}

impl ReportedGame {
    fn of(played: FinishedGame) -> ReportedGame {
        let (reason, moves) = (played.public_reason(), Moves::of(&played.record));
        let steps = opening_steps(&played);
        let FinishedGame { metadata, record, .. } = played;
        ReportedGame {
            number: metadata.number + 1,
            engines: metadata.engines,
            loser: metadata.loser,
            ending: metadata.ending,
            reason,
            date: record.header.date,
            steps,
            moves,
        }
    }
}
