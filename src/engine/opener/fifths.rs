//! Renju's fourth and fifth moves. White keeps the worst of black's offers, so with N of them a
//! position is worth what black's Nth-best fifth move is.

use std::ops::RangeInclusive;

use crate::engine::Engine;
use crate::engine::search::{Limits, Line, Report, Score, Stop};
use crate::game::{GameError, Opening, OpeningRule, Point, Position, Twins, Zone};

/// Yamaguchi allows more, but no opening is level with them.
const MOST_DECLARED: usize = 8;

/// Black's best `limits.lines` fifth moves, no two of them symmetric.
pub(crate) fn best_fifths(
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
    stop: &Stop,
) -> Result<Report, GameError> {
    let limits = Limits { excluded: Twins::in_shape(position).repeats(), ..limits.clone() };
    engine.search(position, &limits, stop, |_| {})
}

/// What a rule makes of the fifth moves.
#[derive(Clone)]
pub(crate) struct Terms {
    rule: OpeningRule,
    /// The numbers of offers that may yet be due.
    counts: RangeInclusive<usize>,
}

impl Terms {
    pub(crate) fn new(rule: OpeningRule, declared: Option<u8>) -> Terms {
        let counts = match (rule, declared.map(usize::from)) {
            (_, Some(count)) => count..=count,
            (OpeningRule::Rif, _) => 2..=2,
            (OpeningRule::Taraguchi10, _) => 10..=10,
            _ => 1..=MOST_DECLARED,
        };
        Terms { rule, counts }
    }

    pub(super) fn of(opening: &Opening) -> Terms {
        Terms::new(opening.rule(), opening.fifths())
    }

    /// How many fifth moves must be scored.
    pub(crate) fn lines(&self) -> usize {
        *self.counts.end()
    }

    /// The number of offers that leaves the game most level, and what it is then worth to black.
    pub(crate) fn worth(&self, fifths: &[Line]) -> (usize, Score) {
        let nth = |count: usize| (count, fifths[count.min(fifths.len()) - 1].score);
        let most_level = self.counts.clone().map(nth).min_by_key(|(_, score)| lead(*score).abs());
        most_level.expect("some number of offers")
    }

    /// What a fourth move with these fifths costs its player.
    pub(super) fn cost(&self, fifths: &[Line]) -> i32 {
        let black = lead(self.worth(fifths).1);
        match self.rule {
            // The opponent picks a side next.
            OpeningRule::Soosyrv8 => black.abs(),
            // The opponent offers ten, or else leaves the player to find a level fifth move.
            OpeningRule::Taraguchi10 => {
                fifths.iter().map(|line| lead(line.score).abs()).fold(i32::MAX, i32::min).max(black)
            }
            _ => black,
        }
    }

    /// The fourth moves worth a look, none symmetric to another and the nearest first.
    pub(crate) fn fourths(&self, position: &Position) -> Vec<Point> {
        let (size, twins) = (position.size(), Twins::on_board(position));
        let distance = |point: &Point| position.stones().map(|(at, _)| at.distance(*point)).min();
        let is_near =
            |point: &Point| self.rule != OpeningRule::Taraguchi10 && distance(point) <= Some(2);
        let mut points: Vec<Point> = (size.points())
            .filter(|point| Zone::Within(3).contains(*point, size) || is_near(point))
            .filter(|&point| position.stone(point).is_none() && twins.first(point) == point)
            .collect();
        points.sort_by_key(distance);
        points
    }
}

pub(crate) fn lead(score: Score) -> i32 {
    score.above(Score::DRAW)
}
