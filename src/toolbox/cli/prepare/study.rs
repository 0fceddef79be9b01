//! The searches that `prepare` makes, and how it ranks what they find.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::engine::Engine;
use crate::engine::opener::{Terms, best_fifths, lead};
use crate::engine::search::{Limits, Line, Report, Stop};
use crate::game::{
    OpeningRule, Point, Position, Score, Symmetry, Twins, Zone, named_openings, turned,
};
use crate::toolbox::cli::progress::Progress;

/// Where Taraguchi's fifth move goes if it is placed, and not offered.
const PLACED_FIFTH: Zone = Zone::Within(4);
const SIXTHS: usize = 5;
const PROGRESS_INTERVAL: Duration = Duration::from_secs(5);

pub(super) enum Study {
    /// The named openings, the most level first.
    Openings(Vec<NamedOpening>),
    /// The most level first.
    Fourths(Vec<Fourth>),
    /// `None` if it was stopped too soon.
    Fifths(Option<Fourth>),
    /// White's best moves, with white's scores.
    Sixths(Vec<Line>),
}

pub(super) struct NamedOpening {
    pub(super) name: &'static str,
    pub(super) stones: [Point; 3],
    /// The one that white should choose comes first.
    pub(super) fourths: Vec<Fourth>,
}

/// A position of four stones. Scores are black's.
pub(super) struct Fourth {
    pub(super) point: Point,
    /// The best first.
    pub(super) fifths: Vec<Line>,
    /// The number of offers, and the score of the worst of them.
    pub(super) count: usize,
    pub(super) worth: Score,
    /// In Taraguchi-10, the most level fifth that can be placed before the last swap.
    pub(super) placed: Option<Line>,
}

impl Fourth {
    /// How far from level it leaves the game. In Taraguchi-10 that is what the player who chooses
    /// the branch can get: by ten offers, or by making the other place a fifth and taking the better side.
    fn imbalance(&self) -> i32 {
        match &self.placed {
            Some(placed) => lead(placed.score).abs().max(lead(self.worth)),
            None => lead(self.worth).abs(),
        }
    }
}

pub(super) struct Analyst {
    pub(super) engine: Engine,
    pub(super) rule: OpeningRule,
    pub(super) terms: Terms,
    pub(super) limits: Limits,
    pub(super) stop: Stop,
}

impl Analyst {
    pub(super) fn study(&mut self, position: &Position) -> Result<Study> {
        Ok(match position.moves().len() {
            ..3 => Study::Openings(self.openings(position)?),
            3 => Study::Fourths(self.fourths(std::slice::from_ref(position))?.remove(0)),
            4 => Study::Fifths(self.fifths(position)?),
            _ => {
                let excluded = Twins::on_board(position).repeats();
                let limits = Limits { lines: SIXTHS, excluded, ..self.limits.clone() };
                let report = self.engine.search(position, &limits, &self.stop, |_| {})?;
                Study::Sixths(self.scored(report, SIXTHS)?.unwrap_or_default())
            }
        })
    }

    /// The `count` lines of a search; `None` if it was stopped before it had scored them.
    fn scored(&self, report: Report, count: usize) -> Result<Option<Vec<Line>>> {
        let is_scored = report.depth > 0;
        ensure!(
            is_scored || self.stop.is_raised(),
            "that limit is too short to score {count} moves"
        );
        Ok(is_scored.then_some(report.lines))
    }

    fn openings(&mut self, position: &Position) -> Result<Vec<NamedOpening>> {
        let (size, start) = (position.size(), position.start());
        let fitting = named_openings(size).filter_map(|(name, stones)| {
            let mut images = (0..8).map(|bits| turned(stones, Symmetry(bits), size));
            Some((name, images.find(|image| image.starts_with(position.moves()))?))
        });
        let named = Vec::from_iter(fitting);
        let threes = named.iter().map(|(_, stones)| start.with_stones(stones));
        let fourths = self.fourths(&threes.collect::<Result<Vec<_>, _>>()?)?;
        let mut openings = Vec::new();
        for ((name, stones), mut fourths) in named.into_iter().zip(fourths) {
            // With no swap to follow, white plays its strongest.
            if matches!(self.rule, OpeningRule::Rif | OpeningRule::Yamaguchi) {
                fourths.sort_by_key(|fourth| fourth.worth);
            }
            if !fourths.is_empty() {
                openings.push(NamedOpening { name, stones, fourths });
            }
        }
        openings.sort_by_key(|opening| opening.fourths[0].imbalance());
        Ok(openings)
    }

    /// For each position of three stones.
    fn fourths(&mut self, positions: &[Position]) -> Result<Vec<Vec<Fourth>>> {
        let points = Vec::from_iter(positions.iter().map(|position| self.terms.fourths(position)));
        let total = points.iter().map(|points| points.len() as u64).sum();
        let (mut progress, mut done, mut all) =
            (Progress::new(total, PROGRESS_INTERVAL), 0, Vec::new());
        for (position, points) in positions.iter().zip(points) {
            let mut fourths = Vec::new();
            for point in points {
                if !self.stop.is_raised() {
                    fourths.extend(self.fifths(&position.after(point)?)?);
                    done += 1;
                    progress.update(done, "fourth moves".to_owned());
                }
            }
            fourths.sort_by_key(Fourth::imbalance);
            all.push(fourths);
        }
        Ok(all)
    }

    fn fifths(&mut self, position: &Position) -> Result<Option<Fourth>> {
        let limits = Limits { lines: self.terms.lines(), ..self.limits.clone() };
        let report = best_fifths(&mut self.engine, position, &limits, &self.stop)?;
        let Some(fifths) = self.scored(report, limits.lines)? else { return Ok(None) };
        let (count, worth) = self.terms.worth(&fifths);
        let is_taraguchi = self.rule == OpeningRule::Taraguchi10;
        let placed = if is_taraguchi { self.placed_fifth(position, &fifths)? } else { None };
        Ok(Some(Fourth { point: position.moves()[3], fifths, count, worth, placed }))
    }

    /// The most level one may be worse than all of the `best`.
    fn placed_fifth(&mut self, position: &Position, best: &[Line]) -> Result<Option<Line>> {
        let (size, twins, mut lines) = (position.size(), Twins::in_shape(position), best.to_vec());
        if best.iter().all(|line| line.score > Score::DRAW) {
            let is_new = |&point: &Point| {
                PLACED_FIFTH.contains(point, size)
                    && twins.first(point) == point
                    && best.iter().all(|line| line.moves[0] != point)
            };
            let (others, excluded): (Vec<_>, Vec<_>) = size.points().partition(is_new);
            let limits = Limits { lines: others.len(), excluded, ..self.limits.clone() };
            let report = self.engine.search(position, &limits, &self.stop, |_| {})?;
            lines.extend(if report.depth > 0 { report.lines } else { Vec::new() });
        }
        lines.retain(|line| PLACED_FIFTH.contains(line.moves[0], size));
        Ok(lines.into_iter().min_by_key(|line| lead(line.score).abs()))
    }
}
