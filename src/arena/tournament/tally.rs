//! The running count of a match. It keeps one bit a game, and nothing else that grows.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::Settings;
use super::played::{Ending, Facts, Usage};
use super::schedule::Schedule;
use crate::arena::statistics::{Decision, Elo, Pairs, Ratings};
use crate::game::Color;

/// A set of game numbers.
#[derive(Clone, Default)]
pub(super) struct GameSet(Vec<u64>);

impl GameSet {
    pub(super) fn contains(&self, number: u64) -> bool {
        self.0.get((number / 64) as usize).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    fn insert(&mut self, number: u64) {
        let index = (number / 64) as usize;
        self.0.resize(self.0.len().max(index + 1), 0);
        self.0[index] |= 1 << (number % 64);
    }
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Results {
    pub(super) wins: u64,
    pub(super) losses: u64,
    pub(super) draws: u64,
}

impl Results {
    pub(super) fn games(self) -> u64 {
        self.wins + self.losses + self.draws
    }

    pub(super) fn plus(self, other: Results) -> Results {
        Results {
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            draws: self.draws + other.draws,
        }
    }
}

/// An engine's losses other than to a five.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Losses {
    pub(super) time: u64,
    pub(super) crash: u64,
    pub(super) illegal_move: u64,
    pub(super) output: u64,
    pub(super) foul: u64,
}

/// How one engine has done.
#[derive(Clone, Default)]
pub(super) struct Standing {
    pub(super) by_color: [Results; 2],
    /// By the opponent's index.
    pub(super) against: Vec<Results>,
    pub(super) pairs: Pairs,
    pub(super) lost_by: Losses,
    /// Its games that either side forfeited.
    pub(super) forfeits: u64,
    pub(super) adjudicated: u64,
    pub(super) usage: Usage,
}

impl Standing {
    pub(super) fn results(&self) -> Results {
        self.by_color[Color::Black].plus(self.by_color[Color::White])
    }
}

pub(crate) struct Tally {
    settings: Settings,
    schedule: Schedule,
    pub(super) standings: Vec<Standing>,
    counted: GameSet,
    /// The loser of each game whose pair is not yet whole, by the pair's number.
    unpaired: HashMap<u64, Option<usize>>,
}

impl Tally {
    pub(super) fn new(settings: Settings) -> Tally {
        let engines = settings.engines.len();
        let standing =
            Standing { against: vec![Results::default(); engines], ..Standing::default() };
        Tally {
            schedule: settings.schedule(),
            settings,
            standings: vec![standing; engines],
            counted: GameSet::default(),
            unpaired: HashMap::new(),
        }
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(super) fn counted(&self) -> &GameSet {
        &self.counted
    }

    /// The games counted, whoever played them.
    pub(crate) fn games(&self) -> u64 {
        self.standings.iter().map(|standing| standing.by_color[Color::Black].games()).sum()
    }

    pub(crate) fn scheduled(&self) -> u64 {
        self.schedule.total()
    }

    pub(crate) fn decision(&self) -> Option<Decision> {
        self.settings.sprt?.decision(self.standings[0].pairs)
    }

    /// The first engine's, against the rest.
    pub(crate) fn elo(&self) -> Elo {
        self.standings[0].pairs.elo()
    }

    pub(crate) fn llr(&self) -> Option<f64> {
        Some(self.settings.sprt?.llr(self.standings[0].pairs))
    }

    pub(crate) fn ratings(&self) -> Ratings {
        let points = |results: &Results| results.wins as f64 + results.draws as f64 / 2.0;
        let row = |standing: &Standing| standing.against.iter().map(points).collect();
        Ratings::fit(self.standings.iter().map(row).collect())
    }

    /// The first engine's running score.
    pub(crate) fn status(&self) -> String {
        let llr = self.llr().map(|llr| format!(", LLR {llr:.2}")).unwrap_or_default();
        format!("{}, Elo {}{llr}", self.standings[0].results(), self.elo())
    }

    pub(super) fn add(&mut self, facts: &Facts) -> Result<()> {
        let &Facts { number, engines, loser, ending, usage, .. } = facts;
        (self.schedule.fixture(number))
            .filter(|fixture| fixture.engines.iter().all(|engine| engines.contains(engine)))
            .filter(|_| loser.is_none_or(|loser| engines.contains(&loser)))
            .context("the game is not one of this match")?;
        ensure!(!self.counted.contains(number), "game {} would be counted twice", number + 1);
        self.counted.insert(number);
        let other_game = self.unpaired.remove(&(number / 2));
        if other_game.is_none() {
            self.unpaired.insert(number / 2, loser);
        }
        for color in Color::BOTH {
            let (engine, opponent) = (engines[color], engines[!color]);
            let half_points =
                |loser: Option<usize>| loser.map_or(1, |l| 2 * usize::from(l != engine));
            let standing = &mut self.standings[engine];
            for results in [&mut standing.by_color[color], &mut standing.against[opponent]] {
                *[&mut results.losses, &mut results.draws, &mut results.wins]
                    [half_points(loser)] += 1;
            }
            if let Some(other_loser) = other_game {
                standing.pairs.0[half_points(loser) + half_points(other_loser)] += 1;
            }
            standing.usage.add(usage[color]);
            standing.forfeits += u64::from(ending.is_forfeit());
            standing.adjudicated += u64::from(ending == Ending::Adjudicated);
        }
        if let Some(loser) = loser {
            let losses = &mut self.standings[loser].lost_by;
            match ending {
                Ending::Five | Ending::Draw | Ending::Adjudicated => {}
                Ending::Foul => losses.foul += 1,
                Ending::Time => losses.time += 1,
                Ending::Crash => losses.crash += 1,
                Ending::IllegalMove => losses.illegal_move += 1,
                Ending::Output => losses.output += 1,
            }
        }
        Ok(())
    }
}
