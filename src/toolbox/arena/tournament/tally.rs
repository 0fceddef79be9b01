//! The running count of a match.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::finished_game::{Ending, Metadata, Usage};
use super::repetition::{Exhaustion, Repetition, opening_of_pair};
use super::schedule::Schedule;
use super::{FinishedGame, Settings};
use crate::game::Color;
use crate::toolbox::arena::statistics::{
    Decision, Elo, Encounter, OpeningId, OpeningScores, Pairs, Ratings, Sprt,
};

/// A set of game numbers.
#[derive(Default)]
struct GameSet(Vec<u64>);

impl GameSet {
    fn contains(&self, number: u64) -> bool {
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
}

/// How one engine has done.
#[derive(Clone, Default)]
pub(super) struct Standing {
    pub(super) total: Results,
    pub(super) by_color: [Results; 2],
    /// By the opponent's index.
    pub(super) against: Vec<Results>,
    pub(super) pairs: Pairs,
    pub(super) by_opening: OpeningScores,
    /// It has each of the [faults](Ending::FAULTS), and no other ending.
    pub(super) lost_by: BTreeMap<Ending, u64>,
    /// Its games that either side forfeited.
    pub(super) forfeits: u64,
    pub(super) adjudicated: u64,
    pub(super) usage: Usage,
}

pub(crate) struct Tally {
    settings: Settings,
    schedule: Schedule,
    pub(super) standings: Vec<Standing>,
    counted: GameSet,
    /// The games whose pairs are not yet whole, by the pair's number.
    unpaired: BTreeMap<u64, Unpaired>,
    repetition: Repetition,
}

#[derive(Clone, Copy)]
struct Unpaired {
    opening: OpeningId,
    engines: [usize; 2],
    loser: Option<usize>,
}

fn half_points(engine: usize, loser: Option<usize>) -> usize {
    loser.map_or(1, |loser| 2 * usize::from(loser != engine))
}

impl Tally {
    pub(super) fn new(settings: Settings) -> Tally {
        let engines = settings.engines.len();
        let against = vec![Results::default(); engines];
        let lost_by = Ending::FAULTS.map(|fault| (fault, 0)).into();
        let standing = Standing { against, lost_by, ..Standing::default() };
        Tally {
            schedule: settings.schedule(),
            repetition: Repetition::new(&settings),
            settings,
            standings: vec![standing; engines],
            counted: GameSet::default(),
            unpaired: BTreeMap::new(),
        }
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(super) fn has_counted(&self, number: u64) -> bool {
        self.counted.contains(number)
    }

    /// The games counted, whoever played them.
    pub(crate) fn games(&self) -> u64 {
        self.standings.iter().map(|standing| standing.by_color[Color::Black].games()).sum()
    }

    pub(crate) fn scheduled(&self) -> u64 {
        self.schedule.total()
    }

    pub(crate) fn decision(&self) -> Option<Decision> {
        self.settings.sprt?.decision(self.standings[0].by_opening.samples())
    }

    /// Why the games that are left would tell nothing more, if that is so.
    pub(crate) fn exhaustion(&self) -> Option<Exhaustion> {
        let scores = &self.standings[0].by_opening;
        let is_stuck = |sprt: Sprt| {
            self.repetition.has_used_all_openings()
                && (!sprt.can_decide_with(scores.samples().count()) || scores.have_settled())
        };
        let exhaustion = if self.repetition.games_repeat() {
            Some(Exhaustion::GamesRepeat)
        } else {
            self.settings.sprt.is_some_and(is_stuck).then_some(Exhaustion::TooFewOpenings)
        };
        exhaustion.filter(|_| self.decision().is_none())
    }

    /// The first engine's, against the rest.
    pub(crate) fn elo(&self) -> Elo {
        self.standings[0].by_opening.samples().elo()
    }

    pub(crate) fn llr(&self) -> Option<f64> {
        Some(self.settings.sprt?.llr(self.standings[0].by_opening.samples()))
    }

    pub(crate) fn ratings(&self) -> Ratings {
        let standings = self.standings.iter().enumerate();
        let paired = standings.flat_map(|(own, standing)| standing.by_opening.encounters(own));
        // A game without its pair counts only while nothing better is known of its opening.
        let single = self.unpaired.values().filter_map(|&Unpaired { opening, engines, loser }| {
            let opening = opening_of_pair([opening; 2]);
            let score = half_points(engines[0], loser) as f64 / 2.0;
            let is_known = self.standings[engines[0]].by_opening.has(opening, engines[1]);
            (!is_known).then_some(Encounter { opening, engines, score, games: 1.0 })
        });
        Ratings::fit(self.standings.len(), paired.chain(single).collect())
    }

    /// The first engine's running score.
    pub(crate) fn status(&self) -> String {
        let llr = self.llr().map(|llr| format!(", LLR {llr:.2}")).unwrap_or_default();
        format!("{}, Elo {}{llr}", self.standings[0].total, self.elo())
    }

    pub(super) fn add(&mut self, played: &FinishedGame) -> Result<()> {
        let Metadata { number, engines, loser, ending, usage, .. } = played.metadata;
        let fixture = (self.schedule.fixture(number))
            .filter(|fixture| fixture.engines.iter().all(|engine| engines.contains(engine)))
            .filter(|_| loser.is_none_or(|loser| engines.contains(&loser)))
            .context("the game is not one of this match")?;
        ensure!(!self.counted.contains(number), "game {} would be counted twice", number + 1);
        self.counted.insert(number);
        let game = Unpaired { opening: self.repetition.add(fixture, played), engines, loser };
        match self.unpaired.remove(&(number / 2)) {
            Some(other) => self.add_pair([game, other]),
            None => _ = self.unpaired.insert(number / 2, game),
        }
        for color in Color::BOTH {
            let (engine, opponent) = (engines[color], engines[!color]);
            let standing = &mut self.standings[engine];
            let Standing { total, by_color, against, .. } = standing;
            for results in [total, &mut by_color[color], &mut against[opponent]] {
                *[&mut results.losses, &mut results.draws, &mut results.wins]
                    [half_points(engine, loser)] += 1;
            }
            standing.usage.add(usage[color]);
            standing.forfeits += u64::from(ending.is_forfeit());
            standing.adjudicated += u64::from(ending == Ending::Adjudicated);
        }
        if let Some(loser) = loser {
            self.standings[loser].lost_by.entry(ending).and_modify(|count| *count += 1);
        }
        Ok(())
    }

    fn add_pair(&mut self, games: [Unpaired; 2]) {
        let (opening, [a, b]) = (opening_of_pair(games.map(|game| game.opening)), games[0].engines);
        if !self.standings[a].by_opening.has(opening, b) {
            self.repetition.note_new_opening();
        }
        for (engine, opponent) in [(a, b), (b, a)] {
            let half_points: usize = games.iter().map(|game| half_points(engine, game.loser)).sum();
            self.standings[engine].pairs.0[half_points] += 1;
            self.standings[engine].by_opening.add(opening, opponent, half_points);
        }
    }
}
