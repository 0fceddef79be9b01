//! The judgement of each move, from the last one back.
//!
//! What is proven of a position is carried to the one before it. Every position gets a short look,
//! and a move is marked only after a long one has found a better move that does not lose too.

use super::{Fault, Mark, ReviewedMove};
use crate::engine::Engine;
use crate::engine::search::{Limits, Stop};
use crate::game::{Point, Position};
use crate::study::solver::{self, Budget, Method, Resources};

/// The loss of win rate that earns a mark.
const LARGE_DROP: f64 = 0.2;
/// Below this win rate a side may well be lost, by a win too deep to show.
const POOR: f64 = 0.1;
/// Below this one it is taken to be.
const HOPELESS: f64 = 0.02;
/// A win in this many plies is missed by any move that is not shown to win too.
const AT_HAND: usize = 7;
/// How many of the engine's choices must be refuted before a position is given up.
const ALTERNATIVES: usize = 12;

/// Shares of the budget: for the engine, and for each question to the solver.
#[derive(Clone, Copy)]
struct Look {
    search: f64,
    solve: f64,
}

const SHORT: Look = Look { search: 0.5, solve: 0.25 };
const LONG: Look = Look { search: 3.0, solve: 10.0 };

/// What is forced, for the side to move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Won,
    Lost,
    Open,
}

/// A position as the side to move sees it.
#[derive(Clone)]
struct Assessment {
    fate: Fate,
    win_rate: f64,
    /// The best play, if any is known.
    line: Vec<Point>,
}

impl Assessment {
    const LOST: Assessment = Assessment { fate: Fate::Lost, win_rate: 0.0, line: Vec::new() };

    fn won(line: Vec<Point>) -> Assessment {
        Assessment { fate: Fate::Won, win_rate: 1.0, line }
    }

    fn open(win_rate: f64) -> Assessment {
        Assessment { fate: Fate::Open, win_rate, line: Vec::new() }
    }

    fn is_hopeless(&self) -> bool {
        self.win_rate < HOPELESS
    }

    /// What is wrong with the move `played` here, which led to `after`.
    fn fault(&self, played: Point, after: &Assessment) -> Option<Fault> {
        if self.line.first().is_none_or(|&best| best == played) || self.is_hopeless() {
            return None;
        }
        let kept = 1.0 - after.win_rate;
        match (self.fate, after.fate) {
            (Fate::Won, _) => {
                let was_at_hand = self.line.len() <= AT_HAND && after.fate != Fate::Lost;
                (was_at_hand || after.win_rate >= POOR).then_some(Fault::MissedWin)
            }
            (_, Fate::Won) => Some(Fault::AllowedWin),
            _ if kept < HOPELESS => (self.win_rate >= POOR).then_some(Fault::Drop),
            _ => (self.win_rate - kept >= LARGE_DROP).then_some(Fault::Drop),
        }
    }
}

pub(super) struct Reviewer<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) budget: Budget,
    pub(super) stop: &'a Stop,
}

impl Reviewer<'_> {
    /// Reviews the last moves of `game`, one for each of `numbers`, from the last one back, and
    /// adds them to `moves`. It ends early once `stop` is raised.
    pub(super) fn review(
        &mut self,
        game: &Position,
        numbers: &[usize],
        moves: &mut Vec<ReviewedMove>,
        mut on_progress: impl FnMut(&[ReviewedMove]),
    ) {
        if numbers.is_empty() || game.moves().is_empty() {
            return;
        }
        let (mut position, earlier) = (game.clone(), moves.len());
        let mut after = self.assess(&position);
        for &number in numbers.iter().rev() {
            let Some(point) = position.undo() else { break };
            let before = self.judge(&position, point, &mut after);
            if self.stop.is_raised() {
                break;
            }
            if let Some(reply) = moves[earlier..].last_mut().filter(|_| after.fate == Fate::Lost) {
                // The reply's own look may not have seen that it was lost from the start.
                (reply.mark, reply.cost) = (None, None);
            }
            let win_rate = 1.0 - after.win_rate;
            let mark = before.fault(point, &after).map(|fault| Mark {
                fault,
                line: before.line.clone(),
                better_win_rate: before.win_rate,
            });
            moves.push(ReviewedMove {
                number,
                player: position.to_move(),
                point,
                win_rate,
                mark,
                cost: (!before.is_hopeless()).then_some(before.win_rate - win_rate),
            });
            on_progress(moves);
            after = before;
        }
    }

    /// Assesses `position`, in which `played` led to `after`. That may turn out to be lost or won.
    fn judge(&mut self, position: &Position, played: Point, after: &mut Assessment) -> Assessment {
        if after.fate == Fate::Lost {
            return Assessment::won(vec![played]);
        }
        let mut before = self.assess(position);
        let next = position.after(played).expect("it was played");
        let is_suspect = before.fault(played, after).is_some();
        if is_suspect && after.fate == Fate::Open && next.outcome().is_none() {
            if before.fate == Fate::Won && self.is_lost(&next, LONG) {
                *after = Assessment::LOST;
            } else if let Some(line) = self.winning_line(&next, LONG) {
                *after = Assessment::won(line);
            }
        }
        if before.fate == Fate::Open && (is_suspect || after.fate == Fate::Won) {
            let refuted = Vec::from_iter((after.fate == Fate::Won).then_some(played));
            before = self.find_sound_move(position, refuted);
        }
        let kept = 1.0 - after.win_rate;
        match (before.fate, before.line.first() == Some(&played)) {
            _ if after.fate == Fate::Lost => Assessment::won(vec![played]),
            (Fate::Won, true) if after.fate == Fate::Open => {
                *after = Assessment::LOST;
                before
            }
            (Fate::Open, true) => Assessment { win_rate: kept, ..before },
            (Fate::Open, false) if kept > before.win_rate => Assessment::open(kept),
            _ => before,
        }
    }

    fn assess(&mut self, position: &Position) -> Assessment {
        if let Some(outcome) = position.outcome() {
            return match outcome.winner() {
                Some(winner) if winner == position.to_move() => Assessment::won(Vec::new()),
                Some(_) => Assessment::LOST,
                None => Assessment::open(0.5),
            };
        }
        match self.winning_line(position, SHORT) {
            Some(line) => Assessment::won(line),
            None if self.is_lost(position, SHORT) => Assessment::LOST,
            None => self.search(position, &[], SHORT),
        }
    }

    /// The engine's best move that the solver cannot refute, as it has those in `refuted`.
    fn find_sound_move(&mut self, position: &Position, mut refuted: Vec<Point>) -> Assessment {
        for tried in 0..ALTERNATIVES {
            // The engine's favourite has failed, so sort all the moves at once.
            if tried == 1 {
                refuted.extend(self.losing_moves(position));
            }
            let candidate = self.search(position, &refuted, LONG);
            let Some(&point) = candidate.line.first().filter(|_| candidate.fate == Fate::Open)
            else {
                return candidate;
            };
            // The engine returns an excluded move or a foul only if there is no other.
            let next = position.after(point).expect("the engine plays an empty point");
            let has_fouled = next.outcome().is_some_and(|end| end.winner() == Some(next.to_move()));
            if refuted.contains(&point) || has_fouled {
                return Assessment::LOST;
            }
            if self.stop.is_raised() || self.winning_line(&next, LONG).is_none() {
                return candidate;
            }
            refuted.push(point);
        }
        Assessment::open(0.0)
    }

    /// If the opponent threatens a forced win, the points that are proven not to stop it.
    fn losing_moves(&self, position: &Position) -> Vec<Point> {
        let (threat, defences) = self
            .with_resources(LONG, |resources| solver::defences(position, Method::Vct, resources));
        let loses = |point: &Point| {
            threat.verdict.proof().is_some()
                && !defences.holding.contains(point)
                && !defences.undecided.contains(point)
        };
        position.size().points().filter(loses).collect()
    }

    fn winning_line(&self, position: &Position, look: Look) -> Option<Vec<Point>> {
        let solution =
            self.with_resources(look, |resources| solver::solve(position, Method::Vct, resources));
        Some(solution.verdict.proof()?.main_line())
    }

    fn is_lost(&self, position: &Position, look: Look) -> bool {
        self.with_resources(look, |resources| solver::is_lost(position, resources)) == Some(true)
    }

    fn search(&mut self, position: &Position, excluded: &[Point], look: Look) -> Assessment {
        let Budget { time, nodes } = self.budget.times(look.search);
        let limits = Limits { turn: time, nodes, excluded: excluded.to_vec(), ..Limits::default() };
        let report = self.engine.search(position, &limits, self.stop, |_| {});
        let best = report.expect("the game is not over").lines.swap_remove(0);
        match best.score {
            score if score.is_win() => Assessment::won(best.moves),
            score if score.is_loss() => Assessment::LOST,
            score => Assessment { fate: Fate::Open, win_rate: score.win_rate(), line: best.moves },
        }
    }

    fn with_resources<T>(&self, look: Look, ask: impl FnOnce(Resources) -> T) -> T {
        self.engine.with_resources(self.budget.times(look.solve), self.stop, ask)
    }
}
