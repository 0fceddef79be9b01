//! Which games share an opening, and when a match has nothing new to play.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;

use super::live_record::{opening_of, stones_of};
use super::schedule::Fixture;
use super::{FinishedGame, Settings, suite};
use crate::game::{Point, Size, Symmetry};
use crate::toolbox::arena::statistics::OpeningId;

/// Where the engines make the opening, it is this many stones. Every opening rule has ended by then.
const MADE_STONES: usize = 5;
/// Fewer repeats in a row than this may be chance.
const LEAST_REPEATS: u64 = 16;

/// Why more games would tell nothing more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Exhaustion {
    GamesRepeat,
    /// For the SPRT to decide.
    TooFewOpenings,
}

pub(super) struct Repetition {
    /// The games in which every pairing plays every opening of the file, in each of its images.
    cycle: u64,
    /// How the latest game went, by its engines and its opening as it lay on the board.
    latest: HashMap<u64, u64>,
    /// How many games in a row have gone as the one before them with the same engines and opening.
    repeats: u64,
    /// The games since a pair last had a new opening.
    since_new_opening: u64,
}

impl Repetition {
    pub(super) fn new(settings: &Settings) -> Repetition {
        let cycle =
            suite::rounds_in_cycle(settings).saturating_mul(settings.schedule().round_games());
        Repetition { cycle, latest: HashMap::new(), repeats: 0, since_new_opening: 0 }
    }

    /// Counts a game, and gives its opening.
    pub(super) fn add(&mut self, fixture: Fixture, played: &FinishedGame) -> OpeningId {
        let given = opening_of(&played.record).count();
        let moves: Vec<_> = stones_of(&played.record).map(|stone| stone.point).collect();
        let opening = &moves[..if given > 0 { given } else { MADE_STONES.min(moves.len()) }];
        let game = hash((&moves, played.metadata.engines, played.metadata.loser));
        let is_repeat = self.latest.insert(hash((fixture.engines, opening)), game) == Some(game);
        self.repeats = if is_repeat { self.repeats + 1 } else { 0 };
        self.since_new_opening += 1;
        opening_id(opening, played.record.header.size)
    }

    pub(super) fn note_new_opening(&mut self) {
        self.since_new_opening = 0;
    }

    pub(super) fn games_repeat(&self) -> bool {
        self.repeats >= self.patience()
    }

    pub(super) fn has_used_all_openings(&self) -> bool {
        self.since_new_opening >= self.patience()
    }

    /// Enough games for anything new to have come up. Openings that are generated, or made by the
    /// engines, come in no cycle; the more of them there were, the longer a new one may take.
    fn patience(&self) -> u64 {
        LEAST_REPEATS.max(self.cycle).max(self.latest.len() as u64)
    }
}

/// The opening of a pair, from those of its games in any order. They differ where the engines make them.
pub(super) fn opening_of_pair(mut games: [OpeningId; 2]) -> OpeningId {
    games.sort_unstable();
    hash(games)
}

/// The same for every order of the moves, and for every turned or mirrored image.
fn opening_id(moves: &[Point], size: Size) -> OpeningId {
    let image = |symmetry: Symmetry| {
        let points = moves.iter().map(|&point| symmetry.apply(point, size));
        let mut stones: Vec<_> = points.zip([false, true].into_iter().cycle()).collect();
        stones.sort_unstable();
        stones
    };
    hash(Symmetry::of(size).map(image).min())
}

/// These are never stored, so another release may hash otherwise.
fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
