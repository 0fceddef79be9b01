//! The moves that stop the opponent's forced win.

use super::simulation::Model;
use super::{
    FIRST_TURN, Finding, Halt, Method, Progress, Resources, Solution, Solver, Tables, Width,
};
use crate::engine::board::{Square, Threat};
use crate::game::{Point, Position};

/// The answers to a threat, from [`Engine::defences`](crate::Engine::defences).
///
/// [`Engine::defences`](crate::Engine::defences) has an example.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Defences {
    /// The moves that leave the opponent no forcing win.
    pub holding: Vec<Point>,
    /// The moves that were not settled within the budget. Every other legal move loses.
    pub undecided: Vec<Point>,
}

/// Whether the opponent would win after a pass and, only if so, the moves that stop it. The game
/// must not be over.
pub(crate) fn defences(
    position: &Position,
    method: Method,
    resources: Resources,
) -> (Solution, Defences) {
    let passed = position.passed();
    let mut tables = Tables::new();
    let mut solver = Solver::new(&passed, passed.to_move(), resources, &mut tables);
    let verdict = solver.verdict(&passed, method);
    solver.meter.end_overtime();
    let defences = verdict.proof().map(|_| solver.sort_defences(method)).unwrap_or_default();
    (Solution { verdict, nodes: solver.meter.nodes() }, defences)
}

impl Solver<'_> {
    /// The moves take turns, so that a hard one starves no other. The attacker is to move, as
    /// after a pass.
    fn sort_defences(&mut self, method: Method) -> Defences {
        let model = Model::Attack(self.board.hash());
        self.board.pass();
        let legal = self.board.empty_squares().filter(|&square| self.is_legal(square));
        let (mut holding, open): (Vec<Square>, Vec<Square>) =
            legal.partition(|&square| self.board.threat(square, !self.attacker) == Threat::Five);
        let mut open: Vec<_> = open.into_iter().map(|s| (s, Progress::default())).collect();
        let mut turn = FIRST_TURN;
        while !open.is_empty() && !self.meter.is_spent() {
            open.retain_mut(|(square, progress)| {
                let finding = self.after(*square, |solver| {
                    solver.meter.start_turn(turn);
                    if method == Method::Vct && solver.loses_as(model, *progress) {
                        return Ok(Finding::Vct);
                    }
                    solver.take_turn(method, progress, turn)
                });
                if matches!(finding, Ok(Finding::NoWin)) {
                    holding.push(*square);
                }
                matches!(finding, Err(Halt))
            });
            turn = turn.saturating_mul(2);
        }
        holding.sort_unstable();
        let undecided = open.into_iter().map(|(square, _)| square.into());
        Defences {
            holding: holding.into_iter().map(Point::from).collect(),
            undecided: undecided.collect(),
        }
    }

    fn loses_as(&mut self, model: Model, progress: Progress) -> bool {
        self.width = Width::Narrow;
        progress.width == Width::Narrow
            && !self.board.has(self.attacker, Threat::Five)
            && self.simulate(model).is_proven()
    }
}
