//! Answering all the defences to one move that lose to threats.
//!
//! Each win that is found is checked after a pass, and then answers every defence outside its zone.
//! So only the few defences that lie in all zones need a search of their own.

use std::cmp::Reverse;

use super::task::{Finding, Hard, Tools};
use crate::engine::board::{Board, Square, Threat};
use crate::engine::nnue::{Evaluator, Simd};
use crate::game::{Point, Position, Rule};
use crate::study::proof::{Answer, Attack, Checker};

/// The solver's nodes for a defence. A win that takes more is no smaller than one by a quiet move.
pub(super) const DEFENCE_NODES: u64 = 30_000;
/// The win after a pass answers most defences, so it is worth more.
const PASS_NODES: u64 = 100_000;

pub(super) struct Sweep<'a, 'b> {
    position: &'a Position,
    tools: &'a mut Tools<'b>,
    checker: Checker,
    /// The pass, and then the likeliest defence.
    open: Vec<Option<Point>>,
    answered: Vec<(Option<Point>, Answer)>,
    /// The answers whose zones have been used.
    spread: Vec<Answer>,
}

impl Sweep<'_, '_> {
    pub(super) fn run(
        position: &Position,
        model: Option<&Attack>,
        known: &[Option<Point>],
        is_thorough: bool,
        tools: &mut Tools,
    ) -> Finding {
        let board = Board::new(position);
        let ends_the_game = |defence: &Option<Point>| {
            let is_five =
                |point: Point| board.threat(point.into(), position.to_move()) == Threat::Five;
            defence.is_some_and(|point| position.moves_left() == 1 || is_five(point))
        };
        let (ends, open): (Vec<_>, _) =
            defences(&board, tools).into_iter().partition(ends_the_game);
        let checker = Checker::new(position);
        let mut sweep =
            Sweep { position, tools, checker, open, answered: Vec::new(), spread: Vec::new() };
        if let Some(model) = model {
            sweep.imitate(model, known);
        }
        let tried = sweep.solve(known, is_thorough);
        let Sweep { open, answered, .. } = sweep;
        let hard = ends.into_iter().chain(open);
        // Only in renju is a pass more than a stand-in for the far defences.
        let hard = hard.filter(|defence| defence.is_some() || position.rule() == Rule::Renju);
        let nodes = |defence| {
            tried.iter().find(|hard| hard.defence == defence).map_or(0, |hard| hard.solver_nodes)
        };
        let hard = hard.map(|defence| Hard { defence, solver_nodes: nodes(defence) }).collect();
        Finding::Swept { answered, hard }
    }

    fn imitate(&mut self, model: &Attack, known: &[Option<Point>]) {
        for defence in self.open.clone() {
            let Some(answer) = model.answer(defence).filter(|_| !known.contains(&defence)) else {
                continue;
            };
            let is_shared = model.default == Some(answer)
                || model.answers().filter(|&other| other == answer).count() > 1;
            if is_shared && self.open.contains(&defence) {
                self.spread(answer);
            }
            if defence.is_some()
                && self.open.contains(&defence)
                && self.checker.refutes(&self.tools.attacks, defence, Some(answer), self.tools.stop)
            {
                self.answer(answer, |other| other == defence);
            }
        }
    }

    /// Returns the defences on which the solver failed.
    fn solve(&mut self, known: &[Option<Point>], is_thorough: bool) -> Vec<Hard> {
        let mut failed = Vec::new();
        for defence in self.open.clone() {
            if !self.open.contains(&defence) || known.contains(&defence) {
                continue;
            }
            let solver_nodes = if defence.is_none() { PASS_NODES } else { DEFENCE_NODES };
            let after = self.position.after(defence).expect("the defence is legal");
            match self.tools.solve(&after, solver_nodes) {
                Some(answer) => {
                    self.answer(answer, |other| other == defence);
                    self.spread(answer);
                }
                // If not even a pass loses to threats, hardly any move does.
                None if defence.is_none() && self.answered.is_empty() && !is_thorough => {
                    return vec![Hard { defence, solver_nodes }];
                }
                None => failed.push(Hard { defence, solver_nodes }),
            }
        }
        failed
    }

    /// Gives `answer` to the defences outside its zone.
    fn spread(&mut self, answer: Answer) {
        if self.open.is_empty() || self.spread.contains(&answer) {
            return;
        }
        self.spread.push(answer);
        if let Some(zone) = self.checker.zone(&self.tools.attacks, answer, self.tools.stop) {
            self.answer(answer, |defence| defence.is_none_or(|point| !zone.contains(point)));
        }
    }

    fn answer(&mut self, answer: Answer, is_answered: impl Fn(Option<Point>) -> bool) {
        let answered = self.open.extract_if(.., |&mut defence| is_answered(defence));
        self.answered.extend(answered.map(|defence| (defence, answer)));
    }
}

/// The pass and the legal moves, the likeliest first, but for those that lose to a five at once.
fn defences(board: &Board, tools: &Tools) -> Vec<Option<Point>> {
    let defender = board.to_move();
    let faces_five = board.has(!defender, Threat::Five);
    let squares: Vec<Square> = match faces_five && board.moves_left() > 1 {
        true => {
            board.five_defences().into_iter().chain(board.squares(defender, Threat::Five)).collect()
        }
        false => board.empty_squares().filter(|&at| !board.is_forbidden(at, defender)).collect(),
    };
    let mut moves = Vec::from_iter(squares.into_iter().map(|square| (square, 0)));
    Evaluator::new(tools.network(), Simd::widest(), board).policy(board, &mut moves);
    moves.sort_by_key(|&(square, logit)| (Reverse(logit), square));
    moves.dedup();
    let pass = (!faces_five).then_some(None);
    pass.into_iter().chain(moves.into_iter().map(|(square, _)| Some(square.into()))).collect()
}
