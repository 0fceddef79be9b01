//! Judging a player's move. No list of answers could hold every win, so the move is searched.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Examiner;
use super::proving::stubbornest;
use crate::engine::search::Report;
use crate::game::{Point, Position};
use crate::study::proof::Proof;
use crate::study::solver::{Budget, Method, Verdict};

/// For the likeliest defence against a threat.
const GLANCE_NODES: u64 = 2000;
/// A player waits for these after a move, perhaps on a phone.
const SEARCH_NODES: u64 = 50_000;
const SOLVER_NODES: u64 = 100_000;
/// For the win in a problem, which may be far harder than ours.
const DEEP_NODES: u64 = 1_000_000;
/// A move that keeps this win rate may well win, though no forced win follows it.
const STILL_WINNING: f64 = 0.9;
/// The win rate that a move may cost and still count as the best, as in a review's accuracy.
const TOLERANCE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Goal {
    /// To win by force, move after move.
    Win,
    /// To leave the opponent no forced win.
    Defend,
    /// To play a move that is about as good as any.
    Best,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Judgement {
    Solved,
    /// The move wins, and this is the stubbornest defence.
    Right(Point),
    /// The move is strong, but no forced win is found after it.
    Unproven,
    /// The opponent's win, or else the reply that holds.
    Wrong {
        line: Vec<Point>,
        loses: bool,
    },
}

impl Examiner<'_> {
    /// What a problem that does not say so asks for. With marked moves, more than holding is asked.
    pub(crate) fn goal(&self, position: &Position, has_right_moves: bool) -> Goal {
        if self.solve(position, Method::Vct, DEEP_NODES).proof().is_some() {
            Goal::Win
        } else if !has_right_moves && self.is_threatened(position, SOLVER_NODES) {
            Goal::Defend
        } else {
            Goal::Best
        }
    }

    /// A right move and, for a win, the rest of it. The marks come before the engine's opinion.
    pub(crate) fn solution(
        &mut self,
        position: &Position,
        goal: Goal,
        right: &[Point],
        wrong: &[Point],
    ) -> Result<Vec<Point>> {
        let verdict = (goal == Goal::Win).then(|| self.solve(position, Method::Vct, DEEP_NODES));
        let proven = verdict.as_ref().and_then(Verdict::proof).map(Proof::main_line);
        Ok(match (proven.filter(|line| !wrong.contains(&line[0])), right) {
            (Some(line), _) => line,
            (None, &[first, ..]) => vec![first],
            (None, []) => {
                let report = self.search(position, SOLVER_NODES, wrong)?;
                if report.score().is_win() { best_line(report) } else { vec![report.best_move()] }
            }
        })
    }

    pub(crate) fn judge(
        &mut self,
        position: &Position,
        goal: Goal,
        point: Point,
    ) -> Result<Judgement> {
        let next = position.after(point)?;
        if let Some(outcome) = next.outcome() {
            let loses = outcome.winner() == Some(next.to_move());
            let fails = loses || (outcome.winner().is_none() && goal == Goal::Win);
            return Ok(if fails {
                Judgement::Wrong { line: Vec::new(), loses }
            } else {
                Judgement::Solved
            });
        }
        if goal == Goal::Win
            && let Some(judgement) = self.judge_threat(&next)?
        {
            return Ok(judgement);
        }
        let reply = self.search(&next, SEARCH_NODES, &[])?;
        if goal == Goal::Win && self.is_lost(&next, &reply)? {
            return Ok(Judgement::Right(reply.best_move()));
        }
        let rate = (-reply.score()).win_rate();
        let refutation = self.refutation(&next, reply);
        let is_right = match (goal, &refutation) {
            (Goal::Win, _) if rate >= STILL_WINNING => return Ok(Judgement::Unproven),
            (Goal::Win, _) | (_, Judgement::Wrong { loses: true, .. }) => false,
            (Goal::Defend, _) => true,
            (Goal::Best, _) => {
                let best = self.search(position, SEARCH_NODES, &[])?;
                best.best_move() == point || best.score().win_rate() - rate < TOLERANCE
            }
        };
        Ok(if is_right { Judgement::Solved } else { refutation })
    }

    /// The answer to a move that is known to be wrong.
    pub(crate) fn refute(&mut self, position: &Position, point: Point) -> Result<Judgement> {
        let next = position.after(point)?;
        if next.outcome().is_some() {
            return self.judge(position, Goal::Win, point);
        }
        let reply = self.search(&next, SEARCH_NODES, &[])?;
        Ok(self.refutation(&next, reply))
    }

    fn refutation(&self, next: &Position, reply: Report) -> Judgement {
        match self.solve(next, Method::Vct, SOLVER_NODES) {
            Verdict::Proven(proof) => Judgement::Wrong { line: proof.main_line(), loses: true },
            _ if reply.score().is_win() => Judgement::Wrong { line: best_line(reply), loses: true },
            _ => Judgement::Wrong { line: vec![reply.best_move()], loses: false },
        }
    }

    /// `None` unless the move that led to `next` is a threat, and every defence is proven to lose.
    fn judge_threat(&mut self, next: &Position) -> Result<Option<Judgement>> {
        let budget = Budget::nodes(SOLVER_NODES);
        let (threat, Some(defences)) =
            self.engine.defences(next, Method::Vcf, budget, self.stop)?
        else {
            return Ok(None);
        };
        let likeliest = self.search(next, GLANCE_NODES, &[])?.best_move();
        // All the others lose to fours, and do not even stand in their way.
        let serious =
            [vec![likeliest], defences.holding, defences.undecided, threat.line()].concat();
        let idle = Vec::from_iter(next.size().points().filter(|point| !serious.contains(point)));
        Ok(self.refute_all(next, Some(likeliest), &idle, SOLVER_NODES).ok().map(|all| {
            let defence = stubbornest(&all).filter(|best| !best.is_hopeless());
            defence.map_or(Judgement::Solved, |best| Judgement::Right(best.point))
        }))
    }

    /// Whether the side to move, whose search is `reply`, loses by force to a slower attack.
    fn is_lost(&self, next: &Position, reply: &Report) -> Result<bool> {
        if reply.score().is_forced() {
            return Ok(reply.score().is_loss());
        }
        if self.solve(&next.after(reply.best_move())?, Method::Vct, SOLVER_NODES).proof().is_none()
        {
            return Ok(false);
        }
        let budget = Budget::nodes(5 * SOLVER_NODES);
        let (_, defences) = self.engine.defences(next, Method::Vct, budget, self.stop)?;
        Ok(defences.is_some_and(|left| left.holding.is_empty() && left.undecided.is_empty()))
    }
}

fn best_line(mut report: Report) -> Vec<Point> {
    report.lines.swap_remove(0).moves
}
