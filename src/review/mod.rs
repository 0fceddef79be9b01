//! Where a game went wrong: the engine's win rates and the solver's forced wins, move by move.

mod game;

use std::time::Duration;

use crate::engine::Engine;
use crate::game::{Color, Point, Position};
use crate::search::{Limits, Report, Stop};
use crate::solver::{self, Budget, Means};
pub(crate) use game::{Game, remark};

/// The loss of win rate that earns a mark.
const LARGE_DROP: f64 = 0.2;
/// Below this win rate the opponent may well still be lost, by a win too deep to show.
const HOPELESS: f64 = 0.1;
/// How many moves are tried in place of one that allowed a forced win.
const ALTERNATIVES: usize = 4;

/// What one position may take. With no time limit, the review is repeatable.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The player had a forced win, and the move gives it up.
    MissedWin,
    /// The move gives the opponent a forced win.
    AllowedWin,
    /// The move loses much of the player's win rate.
    Drop,
}

impl Fault {
    /// `missed-win`, `allowed-win` or `drop`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Fault::MissedWin => "missed-win",
            Fault::AllowedWin => "allowed-win",
            Fault::Drop => "drop",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub(crate) fault: Fault,
    pub(crate) better: Point,
    /// The player's win rate with the better move.
    pub(crate) better_win_rate: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ReviewedMove {
    /// Its place in the game, from 1.
    pub(crate) number: usize,
    pub(crate) player: Color,
    pub(crate) point: Point,
    /// The player's win rate after the move, from 0 to 1.
    pub(crate) win_rate: f64,
    pub(crate) mark: Option<Mark>,
}

/// Reviews the moves of `game`, and returns them in order. It works from the end, since what
/// followed a move helps to judge it; so once `stop` is raised, only the last moves are returned.
/// `on_progress` gets the number of moves done.
pub(crate) fn review(
    engine: &mut Engine,
    game: &Position,
    effort: Effort,
    stop: &Stop,
    mut on_progress: impl FnMut(usize),
) -> Vec<ReviewedMove> {
    if game.moves().is_empty() {
        return Vec::new();
    }
    let mut reviewer = Reviewer { engine, effort, stop };
    let mut position = game.clone();
    let mut moves: Vec<ReviewedMove> = Vec::new();
    let mut after = reviewer.assess(&position);
    while let Some(point) = position.undo() {
        let (before, mark) = reviewer.judge(&position, point, after);
        if stop.is_raised() {
            break;
        }
        let keeps_win = before.fate == Fate::Won && before.best == Some(point);
        if keeps_win && let Some(reply) = moves.last_mut().filter(|_| after.fate != Fate::Lost) {
            // The reply was lost from the start, which its own search could not see.
            reply.mark = None;
        }
        let win_rate = if keeps_win { 1.0 } else { 1.0 - after.win_rate };
        let (number, player) = (position.moves().len() + 1, position.to_move());
        moves.push(ReviewedMove { number, player, point, win_rate, mark });
        on_progress(moves.len());
        after = before;
    }
    moves.reverse();
    moves
}

/// What is forced, for the side to move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Won,
    Lost,
    /// Shown not to lose to a sequence of threats.
    Safe,
    Open,
}

/// A position as the side to move sees it.
#[derive(Clone, Copy)]
struct Assessment {
    fate: Fate,
    win_rate: f64,
    best: Option<Point>,
}

impl Assessment {
    const LOST: Assessment = Assessment { fate: Fate::Lost, win_rate: 0.0, best: None };

    fn won(best: Option<Point>) -> Assessment {
        Assessment { fate: Fate::Won, win_rate: 1.0, best }
    }

    fn of(report: &Report) -> Assessment {
        let (score, best) = (report.score(), Some(report.best_move()));
        match score {
            _ if score.is_win() => Assessment::won(best),
            _ if score.is_loss() => Assessment::LOST,
            _ => Assessment { fate: Fate::Open, win_rate: score.win_rate(), best },
        }
    }
}

struct Reviewer<'a> {
    engine: &'a mut Engine,
    effort: Effort,
    stop: &'a Stop,
}

impl Reviewer<'_> {
    /// Assesses `position`, and the move `played` in it, which led to `after`.
    fn judge(
        &mut self,
        position: &Position,
        played: Point,
        after: Assessment,
    ) -> (Assessment, Option<Mark>) {
        if after.fate == Fate::Lost {
            return (Assessment::won(Some(played)), None);
        }
        let mut before = self.assess(position);
        if after.fate == Fate::Won && matches!(before.fate, Fate::Safe | Fate::Open) {
            before = self.find_alternative(position, played, before);
        }
        let kept = 1.0 - after.win_rate;
        let Some(better) = before.best.filter(|&best| best != played) else {
            let is_forced = matches!(before.fate, Fate::Won | Fate::Lost);
            return (
                if is_forced { before } else { Assessment { win_rate: kept, ..before } },
                None,
            );
        };
        let fault = match (before.fate, after.fate) {
            (Fate::Won, Fate::Open) if after.win_rate < HOPELESS => None,
            (Fate::Won, _) => Some(Fault::MissedWin),
            (_, Fate::Won) => Some(Fault::AllowedWin),
            _ => (before.win_rate - kept >= LARGE_DROP).then_some(Fault::Drop),
        };
        let mark = fault.map(|fault| Mark { fault, better, better_win_rate: before.win_rate });
        (Assessment { win_rate: before.win_rate.max(kept), ..before }, mark)
    }

    fn assess(&mut self, position: &Position) -> Assessment {
        if let Some(outcome) = position.outcome() {
            return match outcome.winner() {
                Some(winner) if winner == position.to_move() => Assessment::won(None),
                Some(_) => Assessment::LOST,
                None => Assessment { fate: Fate::Safe, win_rate: 0.5, best: None },
            };
        }
        if let Some(first) = self.winning_move(position) {
            return Assessment::won(Some(first));
        }
        let is_lost = self.with_budget(|budget| solver::is_lost(position, budget));
        if is_lost == Some(true) {
            return Assessment::LOST;
        }
        match self.search(position, &[]) {
            open if open.fate == Fate::Open && is_lost.is_some() => {
                Assessment { fate: Fate::Safe, ..open }
            }
            other => other,
        }
    }

    /// The engine's best move that the solver cannot refute, as it has `played`.
    fn find_alternative(
        &mut self,
        position: &Position,
        played: Point,
        first: Assessment,
    ) -> Assessment {
        let (mut refuted, mut candidate) = (vec![played], first);
        for _ in 0..ALTERNATIVES {
            let Some(point) = candidate.best.filter(|_| candidate.fate != Fate::Won) else {
                return candidate;
            };
            if !refuted.contains(&point) {
                let mut next = position.clone();
                let is_foul = next.to_move() == Color::Black && next.foul_at(point).is_some();
                if !is_foul && next.play(point).is_ok() && self.winning_move(&next).is_none() {
                    return candidate;
                }
                refuted.push(point);
            }
            candidate = self.search(position, &refuted);
        }
        Assessment { best: None, fate: Fate::Open, ..Assessment::LOST }
    }

    fn winning_move(&self, position: &Position) -> Option<Point> {
        let solution = self.with_budget(|budget| solver::solve(position, Means::Threats, budget));
        solution.verdict.proof()?.answer(&[])
    }

    /// The engine gets half of the effort, and each of the solver's two questions a quarter.
    fn search(&mut self, position: &Position, excluded: &[Point]) -> Assessment {
        let limits = Limits {
            turn: self.effort.time.map(|time| time / 2),
            nodes: self.effort.nodes.map(|nodes| nodes / 2),
            excluded: excluded.to_vec(),
            ..Limits::default()
        };
        let report = self.engine.search(position, &limits, self.stop, |_| {});
        Assessment::of(&report.expect("the game is not over"))
    }

    fn with_budget<T>(&self, ask: impl FnOnce(Budget) -> T) -> T {
        ask(Budget {
            time: self.effort.time.map(|time| time / 4),
            nodes: self.effort.nodes.map(|nodes| nodes / 4),
            is_cancelled: &|| self.stop.is_raised(),
            network: self.engine.network(),
        })
    }
}
