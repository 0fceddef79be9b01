//! Proofs of wins that need quiet moves.
//!
//! The search suggests a quiet move, a [sweep] answers the defences that lose to threats, and each
//! defence that is left is a new goal in the [graph]. `docs/proofs.md` describes the method.

mod carpet;
mod cost;
mod graph;
mod key;
mod planning;
mod progress;
mod sweep;
mod task;
#[cfg(test)]
pub(crate) mod tests;
#[cfg(feature = "toolbox")]
mod toolbox;

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::Context;
use web_time::Instant;

use crate::engine::Engine;
use crate::engine::nnue::Network;
use crate::engine::search::Stop;
use crate::engine::stack::thread_with_large_stack;
use crate::error::Error;
use crate::game::{Color, Position};
use crate::study::mutex::lock;
use crate::study::proof::packed::Kind;
use crate::study::proof::{Proof, Start};
use crate::study::solver::{Budget, check_is_open};
pub use carpet::Carpet;
pub(crate) use graph::Ticket;
use graph::{Goals, Graph, Guide, ROOT, State};
pub use progress::{Conclusion, Defence, Progress, Standing};
pub(crate) use task::{Outcome, Worker};

const PROGRESS: Kind = Kind { name: "progress", version: 1 };

/// Proves that one side wins a position, with any moves. Its work can be stopped, stored and
/// taken up again.
///
/// ```
/// use shisan::{Budget, Check, Color, Conclusion, Engine, Prover, Stop};
///
/// // White is to move, and nothing stops both of black's open twos.
/// let prover = Prover::new(&"h8 a1 i8 c1 h9 o15 i9".parse()?, Color::Black)?;
/// let progress = prover.run(&Engine::new(), Budget::default(), &Stop::default());
/// assert_eq!(progress.conclusion, Conclusion::Proven);
/// assert_eq!(prover.proof().unwrap().check(&Stop::default()), Check::Valid);
/// # Ok::<(), shisan::Error>(())
/// ```
pub struct Prover {
    graph: Mutex<Graph>,
    /// Signals that a task has come back.
    returned: Condvar,
}

impl Prover {
    /// Sets out to prove that `winner` wins, whoever is to move.
    ///
    /// # Errors
    ///
    /// If the game is over, or a five stands among the stones that were set up.
    pub fn new(position: &Position, winner: Color) -> Result<Prover, Error> {
        check_is_open(position)?;
        Ok(Prover::of(Graph::new(position.clone(), winner)))
    }

    fn of(graph: Graph) -> Prover {
        Prover { graph: Mutex::new(graph), returned: Condvar::new() }
    }

    /// The position that is to be won.
    pub fn position(&self) -> Position {
        self.lock().root.clone()
    }

    /// The side that is to win it.
    pub fn winner(&self) -> Color {
        self.lock().goals.winner
    }

    /// Makes it try the moves of `carpet` before any of its own.
    pub fn follow(&mut self, carpet: Carpet) {
        self.set_guide(move |position| carpet.moves(position), false);
    }

    /// Makes it play no quiet move but those of `carpet`, and settle every defence there. If that
    /// gives no proof, [`Progress::holes`] lists what is missing.
    pub fn follow_only(&mut self, carpet: Carpet) {
        self.set_guide(move |position| carpet.moves(position), true);
    }

    pub(crate) fn set_guide(
        &mut self,
        moves: impl Fn(&Position) -> Vec<crate::game::Point> + Send + Sync + 'static,
        is_binding: bool,
    ) {
        self.lock().set_guide(Guide { moves: Arc::new(moves), is_binding });
    }

    /// Works until there is a conclusion, a limit is reached or `stop` is raised. It also ends if no
    /// move is left that the engine thinks could win. It has the network and the threads of
    /// `engine`; on one thread, and without a time limit, the result is repeatable.
    pub fn run(&self, engine: &Engine, budget: Budget, stop: &Stop) -> Progress {
        let (start, outer) = (Instant::now(), stop.clone());
        let is_late = move || budget.time.is_some_and(|time| start.elapsed() >= time);
        let stop = &Stop::when(move || outer.is_raised() || is_late());
        let last_node =
            budget.nodes.map_or(u64::MAX, |nodes| nodes.saturating_add(self.lock().goals.nodes));
        let network = engine.network();
        thread::scope(|scope| {
            for _ in 1..engine.threads() {
                // A thread that the system refuses is only missed.
                let _ = thread_with_large_stack()
                    .spawn_scoped(scope, || self.work(network, last_node, stop));
            }
            self.work(network, last_node, stop);
        });
        self.progress()
    }

    fn work(&self, network: &Network, last_node: u64, stop: &Stop) {
        let (mut worker, _farewell) = (Worker::new(network), Farewell(self, stop));
        let mut graph = self.lock();
        while !stop.is_raised() && graph.goals.nodes < last_node {
            if let Some((ticket, task)) = graph.next_task() {
                drop(graph);
                let outcome = worker.work(task, stop);
                self.absorb(ticket, outcome);
                graph = self.lock();
            } else if graph.is_waiting() {
                graph = self.returned.wait(graph).unwrap_or_else(PoisonError::into_inner);
            } else {
                break;
            }
        }
    }

    /// Takes in the outcome of a task. Without one, the task will be given out again.
    pub(crate) fn absorb(&self, ticket: Ticket, outcome: Option<Outcome>) {
        self.lock().absorb(ticket, outcome);
        self.returned.notify_all();
    }

    /// How far it has come. Another thread may ask while it runs.
    pub fn progress(&self) -> Progress {
        self.lock().progress()
    }

    /// The proof, once there is one.
    pub fn proof(&self) -> Option<Proof> {
        let graph = self.lock();
        let State::Won(first) = graph.goal(ROOT).state else { return None };
        let start = match graph.root.to_move() == graph.goals.winner {
            true => Start::Attack(first),
            false => Start::Defence { answers: graph.attacks.get(first), spared: Vec::new() },
        };
        Some(Proof::new(graph.root.clone(), &graph.attacks, start))
    }

    /// Its work so far, but not the carpet that it follows. Another thread may ask while it runs.
    pub fn to_bytes(&self) -> Vec<u8> {
        // Copying is far quicker than compressing, so the other threads hardly wait.
        let Graph { root, goals, attacks, .. } = self.lock().clone();
        PROGRESS.write(&root, &goals, &attacks)
    }

    /// Takes up the work that [`Prover::to_bytes`] gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Prover, Error> {
        let (root, goals, attacks): (_, Goals, _) = PROGRESS.read(bytes)?;
        goals.list.first().context("the progress is damaged: it has no position")?;
        Ok(Prover::of(Graph::restored(root, goals, attacks)))
    }

    fn lock(&self) -> MutexGuard<'_, Graph> {
        lock(&self.graph)
    }
}

/// When one thread ends, even by a panic, the others have nothing to work for or to wait for.
struct Farewell<'a>(&'a Prover, &'a Stop);

impl Drop for Farewell<'_> {
    fn drop(&mut self) {
        let _graph = self.0.lock();
        self.1.raise();
        self.0.returned.notify_all();
    }
}
