//! The engine's part under an opening rule: it opens, swaps, declares, offers and keeps.
//!
//! Whoever places stones before a swap aims at a level game, and whoever chooses takes the better side.

mod fifths;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};

use crate::engine::Engine;
use crate::engine::balance::{
    Contest, RandomHasher, Request, Verdict, search_after, time_for_a_step,
};
use crate::engine::search::{Limits, Report, Score, Stop};
use crate::error::Error;
use crate::game::{
    Action, Color, GameError, Opening, OpeningRule, Point, Position, Step, Symmetry, Twins, Zone,
    named_openings, turned,
};
pub(crate) use fifths::{Terms, best_fifths, lead};

/// A search cannot tell who is better within this many points: 47% to 53%.
const LEVEL: i32 = 25;
/// Each named opening gets a random handicap of up to this, so that the most level one is not always played.
const MAX_HANDICAP: u64 = 120;

pub(crate) struct Opener<'a> {
    pub(crate) engine: &'a mut Engine,
    /// For one decision, as for one move.
    pub(crate) limits: Limits,
    pub(crate) stop: &'a Stop,
}

impl Engine {
    /// The next actions of the player whose turn it is in an opening, as far as they make one
    /// decision. `limits` are for that decision, as for one move.
    ///
    /// ```
    /// use shisan::opening::{Opening, OpeningRule};
    /// use shisan::{Engine, Limits, Rule, Size, Stop};
    ///
    /// let mut opening = Opening::new(OpeningRule::Pro, Rule::Freestyle, Size::default())?;
    /// let (mut engine, mut limits) = (Engine::new(), Limits::default());
    /// limits.nodes = Some(2000);
    /// while opening.next().is_some() {
    ///     for action in engine.decide(&opening, &limits, &Stop::default())? {
    ///         opening.act(action)?;
    ///     }
    /// }
    /// assert_eq!(opening.position().moves().len(), 3);
    /// # Ok::<(), shisan::Error>(())
    /// ```
    pub fn decide(
        &mut self,
        opening: &Opening,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Vec<Action>, Error> {
        Ok(Opener { engine: self, limits: limits.clone(), stop }.decide(opening)?)
    }
}

impl Opener<'_> {
    /// The next actions of the player whose turn it is, as far as they make one decision.
    pub(crate) fn decide(&mut self, opening: &Opening) -> Result<Vec<Action>> {
        let (color, step) = opening.next().context("the opening is over")?;
        let (position, terms) = (opening.position(), Terms::of(opening));
        let (stones, has_offers) = (position.moves().len(), opening.rule().has_offers());
        self.limits =
            Limits { turn: time_for_a_step(&self.limits), clock: None, ..self.limits.clone() };
        let points = match (step, stones) {
            (Step::Choose(third), _) => return self.choose(opening, color, third),
            (Step::Declare(_), _) => {
                let fifths = self.foresee(position, &terms, &self.limits.clone())?;
                return Ok(vec![Action::Declare(terms.worth(&fifths.lines).0 as u8)]);
            }
            (Step::Offer, _) => self.offer(opening, &terms)?,
            (Step::Keep, _) => self.keep(position, opening.offers())?,
            (Step::Place(_), 0..=2) if has_offers => self.open(opening, &terms)?,
            (Step::Place(_), 3) if has_offers => {
                let (fourth, fifths) = self.fourth(position, &terms)?;
                let count = Action::Declare(terms.worth(&fifths.lines).0 as u8);
                let declared = (opening.rule() == OpeningRule::Soosyrv8).then_some(count);
                return Ok([Action::Point(fourth)].into_iter().chain(declared).collect());
            }
            (Step::Place(Zone::Within(0)), _) => vec![position.size().center()],
            (Step::Place(zone), _) => match opening.rule() {
                OpeningRule::Pro | OpeningRule::LongPro => {
                    self.pick(position, &nearest(position, zone), |score| -lead(score))?
                }
                OpeningRule::Taraguchi10 => {
                    self.pick(position, &nearest(position, zone), |score| lead(score).abs())?
                }
                _ => {
                    self.level(
                        position,
                        if stones < 3 { 3 } else { 5 } - stones,
                        &self.limits.clone(),
                    )?
                    .0
                }
            },
        };
        Ok(points.into_iter().map(Action::Point).collect())
    }

    /// The worst of black's offers.
    pub(crate) fn keep(&mut self, position: &Position, offers: &[Point]) -> Result<Vec<Point>> {
        self.pick(position, offers, lead)
    }

    fn choose(
        &mut self,
        opening: &Opening,
        holds: Color,
        third: Option<Action>,
    ) -> Result<Vec<Action>> {
        let (position, terms, limits) =
            (opening.position(), Terms::of(opening), self.limits.clone());
        let wants_black = match (opening.rule(), position.moves().len()) {
            // A later swap undoes whatever these decide.
            (_, 0..=2) => RandomHasher::new().hash(()).is_multiple_of(2),
            (OpeningRule::Rif | OpeningRule::Yamaguchi, 3) => {
                terms.cost(&self.fourth(position, &terms)?.1.lines) > 0
            }
            (OpeningRule::Soosyrv8 | OpeningRule::Taraguchi10, 3) => {
                terms.cost(&self.fourth(position, &terms)?.1.lines) > LEVEL
            }
            (_, 4) => {
                let black = lead(terms.worth(&self.foresee(position, &terms, &limits)?.lines).1);
                match third {
                    Some(ten) if black > LEVEL => return Ok(vec![ten]),
                    // As white, it will have the last choice.
                    Some(_) => false,
                    None => black > 0,
                }
            }
            _ if third.is_some() => {
                let half = halved(&limits);
                let white = lead(self.engine.search(position, &half, self.stop, |_| {})?.score());
                // Neither side is better, and two more stones spoil whatever the opener has prepared.
                if white.abs() <= LEVEL
                    && let (stones, ..=LEVEL) = self.level(position, 2, &half)?
                {
                    return Ok([Action::Add]
                        .into_iter()
                        .chain(stones.into_iter().map(Action::Point))
                        .collect());
                }
                white < 0
            }
            _ => self.engine.search(position, &limits, self.stop, |_| {})?.score() < Score::DRAW,
        };
        Ok(vec![if wants_black == (holds == Color::Black) { Action::Stay } else { Action::Swap }])
    }

    /// The stones that leave the game most level, and by how much they miss that.
    fn level(
        &mut self,
        position: &Position,
        stones: usize,
        limits: &Limits,
    ) -> Result<(Vec<Point>, i32)> {
        let request = Request { stones, target: Score::DRAW };
        let report = request.search(self.engine, position, limits, self.stop, |_| {})?;
        Ok((request.stones_of(&report).to_vec(), lead(report.score()).abs()))
    }

    /// The one of `points` whose score, for its own colour, costs least.
    fn pick(
        &mut self,
        position: &Position,
        points: &[Point],
        cost: fn(Score) -> i32,
    ) -> Result<Vec<Point>> {
        if let [only] = points {
            return Ok(vec![*only]);
        }
        let judge = |stones: &[Point], brief: &Limits| {
            let report = search_after(self.engine, position, stones, brief, self.stop)?;
            Ok((cost(report.score()), report))
        };
        let contest = Contest { limits: &self.limits, stop: self.stop, lines: 1 };
        Ok(contest.run(points.iter().map(|&point| vec![point]), judge, |_| {})?.0)
    }

    /// The player's next stones of a named opening.
    fn open(&mut self, opening: &Opening, terms: &Terms) -> Result<Vec<Point>> {
        let (position, random) = (opening.position(), RandomHasher::new());
        let (size, placed) = (position.size(), position.moves());
        let fitting = |(name, stones)| {
            let images = (0..8).map(|bits| turned(stones, Symmetry(bits), size));
            let image = images
                .filter(|image| image.starts_with(placed))
                .min_by_key(|image| random.hash(image));
            Some((random.hash(name), image?[placed.len()..].to_vec()))
        };
        let mut named: Vec<_> = named_openings(size).filter_map(fitting).collect();
        named.sort();
        if opening.rule() == OpeningRule::Taraguchi10 && placed.len() < 2 {
            return Ok(vec![named[0].1[0]]);
        }
        let (limits, stop) = (self.limits.clone(), self.stop);
        let judge = |stones: &[Point], brief: &Limits| -> Verdict {
            let fifths = self.foresee(&position.with_stones(stones)?, terms, brief)?;
            Ok((
                terms.cost(&fifths.lines).abs() + (random.hash(stones) % MAX_HANDICAP) as i32,
                fifths,
            ))
        };
        let contest = Contest { limits: &limits, stop, lines: terms.lines() };
        Ok(contest.run(named.into_iter().map(|(_, stones)| stones), judge, |_| {})?.0)
    }

    /// White's fourth move, with the fifths after it.
    fn fourth(&mut self, position: &Position, terms: &Terms) -> Result<(Point, Report)> {
        let judge = |stones: &[Point], brief: &Limits| {
            let fifths =
                best_fifths(self.engine, &position.with_stones(stones)?, brief, self.stop)?;
            Ok((terms.cost(&fifths.lines), fifths))
        };
        let contest = Contest { limits: &self.limits, stop: self.stop, lines: terms.lines() };
        let fourths = terms.fourths(position).into_iter().map(|point| vec![point]);
        let (stones, fifths) = contest.run(fourths, judge, |_| {})?;
        Ok((stones[0], fifths))
    }

    /// The fifth moves; if the fourth is yet to come, those after white's strongest.
    fn foresee(
        &mut self,
        position: &Position,
        terms: &Terms,
        limits: &Limits,
    ) -> Result<Report, GameError> {
        let mut limits = Limits { lines: terms.lines(), ..limits.clone() };
        if position.moves().len() == 4 {
            return best_fifths(self.engine, position, &limits, self.stop);
        }
        let fourth = self.engine.search(
            position,
            &Limits { lines: 1, ..halved(&limits) },
            self.stop,
            |_| {},
        )?;
        limits.turn = limits.turn.map(|turn| turn.saturating_sub(fourth.elapsed));
        limits.nodes = halved(&limits).nodes;
        let after = position.after(fourth.best_move())?;
        let fifths = best_fifths(self.engine, &after, &limits, self.stop)?;
        Ok(Report { nodes: fourth.nodes + fifths.nodes, ..fifths })
    }

    fn offer(&mut self, opening: &Opening, terms: &Terms) -> Result<Vec<Point>> {
        let (position, mut opening) = (opening.position(), opening.clone());
        let fifths = self.foresee(position, terms, &self.limits.clone())?;
        // The search may have fewer candidates than are due.
        let mut points: Vec<Point> =
            fifths.lines.iter().map(|line| line.moves[0]).chain(position.size().points()).collect();
        points.retain(|&point| {
            matches!(opening.next(), Some((_, Step::Offer)))
                && opening.act(Action::Point(point)).is_ok()
        });
        Ok(points)
    }
}

fn halved(limits: &Limits) -> Limits {
    let (turn, nodes) =
        (limits.turn.map(|turn| turn / 2), limits.nodes.map(|nodes| nodes.div_ceil(2)));
    Limits { turn, nodes, ..limits.clone() }
}

/// The empty points of `zone` that lie nearest to the stones, one of each kind, in a random order.
fn nearest(position: &Position, zone: Zone) -> Vec<Point> {
    let (size, random, twins) = (position.size(), RandomHasher::new(), Twins::on_board(position));
    let is_open = |&point: &Point| zone.contains(point, size) && position.stone(point).is_none();
    let is_drawn = |&point: &Point| {
        twins.of(point).filter(is_open).min_by_key(|twin| random.hash(twin)) == Some(point)
    };
    let mut points: Vec<Point> = size.points().filter(is_open).filter(is_drawn).collect();
    let distance =
        |point: &Point| position.stones().map(|(at, _)| at.distance(*point)).min().unwrap_or(0);
    points.sort_by_cached_key(|point| (distance(point), random.hash(point)));
    let reach = distance(&points[0]) + 2;
    points.retain(|point| distance(point) <= reach);
    points
}
