//! The prover's units of work. A task holds all that it needs, so any thread or machine can do it.

use serde::{Deserialize, Serialize};

use super::sweep::Sweep;
use crate::engine::Engine;
use crate::engine::board::{Board, Threat};
use crate::engine::nnue::Network;
use crate::engine::search::{Limits, Stop};
use crate::game::{Direction, Point, Position, Score, Stone};
use crate::study::proof::{Answer, Attack, Attacks, Checker};
use crate::study::solver::{self, Budget, Resources, Tables};

/// Enough for the longest search that a task makes.
const TABLE_BYTES: usize = 64 << 20;

pub(crate) struct Task {
    pub(super) position: Position,
    /// What the models of the job refer to.
    pub(super) attacks: Attacks,
    pub(super) job: Job,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Job {
    /// With the attacker to move: tries `models` and the solver, and then searches for a move.
    Choose { models: Vec<Answer>, solver_nodes: u64, search_nodes: u64, excluded: Vec<Point> },
    /// With the defender to move: answers the defences that lose to threats, as in `model` if it can.
    /// The `known` ones are left alone, since the model needed a quiet move against them.
    Sweep { model: Option<Attack>, known: Vec<Option<Point>>, is_thorough: bool },
}

pub(crate) struct Outcome {
    pub(super) attacks: Attacks,
    pub(super) finding: Finding,
    pub(super) nodes: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Finding {
    Won(Answer),
    Move(Point, Score),
    /// Every move that was not excluded loses, or no search was asked for.
    NoMove,
    /// A defence that is in neither list loses to a five at once.
    Swept {
        answered: Vec<(Option<Point>, Answer)>,
        hard: Vec<Hard>,
    },
}

/// A defence that a sweep has not answered. `None` is a pass.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Hard {
    pub(super) defence: Option<Point>,
    /// The nodes that the solver has spent on it.
    pub(super) solver_nodes: u64,
}

/// Does tasks, and keeps its tables from one to the next.
pub(crate) struct Worker {
    engine: Engine,
    tables: Tables,
}

impl Worker {
    pub(crate) fn new(network: &Network) -> Worker {
        let mut engine = Engine::with_network(network.clone());
        engine.set_max_table_bytes(TABLE_BYTES);
        Worker { engine, tables: Tables::new() }
    }

    /// There is no outcome if `stop` cuts the task short.
    pub(crate) fn work(&mut self, task: Task, stop: &Stop) -> Option<Outcome> {
        let Task { position, attacks, job } = task;
        self.tables.forget_threats();
        let mut tools = Tools { worker: self, attacks, nodes: 0, stop };
        let finding = match job {
            Job::Choose { models, solver_nodes, search_nodes, excluded } => {
                let depth = Some(position.moves_left() as u32);
                let limits =
                    Limits { nodes: Some(search_nodes), depth, excluded, ..Limits::default() };
                tools.choose(&position, &models, solver_nodes, &limits)
            }
            Job::Sweep { model, known, is_thorough } => {
                Sweep::run(&position, model.as_ref(), &known, is_thorough, &mut tools)
            }
        };
        (!stop.is_raised()).then_some(Outcome {
            attacks: tools.attacks,
            finding,
            nodes: tools.nodes,
        })
    }
}

/// What one task works with.
pub(super) struct Tools<'a> {
    worker: &'a mut Worker,
    pub(super) attacks: Attacks,
    nodes: u64,
    pub(super) stop: &'a Stop,
}

impl Tools<'_> {
    pub(super) fn network(&self) -> &Network {
        self.worker.engine.network()
    }

    /// A win by threats for the side to move, if the solver finds one within `nodes`.
    pub(super) fn solve(&mut self, position: &Position, nodes: u64) -> Option<Answer> {
        let Worker { engine, tables } = &mut *self.worker;
        let is_cancelled = &|| self.stop.is_raised();
        let resources =
            Resources { budget: Budget::nodes(nodes), is_cancelled, network: engine.network() };
        let (answer, spent) = solver::find_attack(position, resources, tables, &mut self.attacks);
        self.nodes += spent;
        answer
    }

    fn choose(
        &mut self,
        position: &Position,
        models: &[Answer],
        solver_nodes: u64,
        limits: &Limits,
    ) -> Finding {
        if let Some(five) = Board::new(position).squares(position.to_move(), Threat::Five).next() {
            return Finding::Won(self.attacks.add(Attack::new(five.into())));
        }
        let mut checker = Checker::new(&position.passed());
        let model = models
            .iter()
            .copied()
            .find(|&model| checker.refutes(&self.attacks, None, Some(model), self.stop));
        let solve = || (solver_nodes > 0).then(|| self.solve(position, solver_nodes))?;
        if let Some(answer) = model.or_else(solve) {
            return Finding::Won(answer);
        }
        if limits.nodes == Some(0) || is_drawn_at_best(position) {
            return Finding::NoMove;
        }
        let report = self.worker.engine.search(position, limits, self.stop, |_| {});
        let report = report.expect("a goal's game is not over");
        self.nodes += report.nodes;
        match report.score().is_loss() || limits.excluded.contains(&report.best_move()) {
            true => Finding::NoMove,
            false => Finding::Move(report.best_move(), report.score()),
        }
    }
}

/// Whether the side to move, who has no five to make, is plainly unable to win. By the theorem of
/// Erdős and Selfridge, the opponent can block every window of five if their weights add up to
/// less than a half, where each empty point halves a window's weight. Fouls may hinder that.
fn is_drawn_at_best(position: &Position) -> bool {
    let (size, attacker) = (position.size(), position.to_move());
    let weight = |(first, direction)| {
        (0..5).try_fold(1, |weight, steps| {
            match position.stone(size.walk(first, direction, steps)?) {
                None => Some(weight),
                Some(stone) => (stone == Stone::Of(attacker)).then_some(2 * weight),
            }
        })
    };
    let windows =
        size.points().flat_map(|first| Direction::ALL.map(|direction| (first, direction)));
    let in_32nds: u32 = windows.filter_map(weight).sum();
    position.moves_left() < 2
        || in_32nds < if position.rule().has_fouls(!attacker) { 1 } else { 16 }
}
