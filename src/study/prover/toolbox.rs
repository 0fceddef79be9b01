//! What only the toolbox asks of a prover: its wins for a book, and its tasks as bytes for workers
//! on other machines.

use anyhow::{Context, Result};

use super::Prover;
use super::graph::{ROOT, State, Ticket};
use super::task::{Outcome, Task, Worker};
use crate::engine::search::Stop;
use crate::game::Position;
use crate::study::proof::packed::Kind;
use crate::study::proof::{Answer, Attacks};

const TASK: Kind = Kind { name: "task", version: 1 };
const OUTCOME: Kind = Kind { name: "outcome", version: 1 };

impl Prover {
    /// Lends the attacks, and each position that they win with the attacker to move.
    pub(crate) fn with_wins<T>(
        &self,
        read: impl FnOnce(&Attacks, Vec<(Position, Answer)>) -> T,
    ) -> T {
        let (graph, mut wins) = (self.lock(), Vec::new());
        if graph.root.to_move() != graph.goals.winner {
            let answered =
                graph.goal(ROOT).candidates[0].defences.iter().flat_map(|known| &known.answered);
            wins.extend(answered.map(|&(defence, answer)| (graph.position_at(&[defence]), answer)));
        }
        for goal in &graph.goals.list {
            if let State::Won(answer) = goal.state {
                wins.push((graph.position_at(&goal.line), answer));
            }
        }
        wins.retain(|(position, _)| position.to_move() == graph.goals.winner);
        read(&graph.attacks, wins)
    }

    /// `None` if the root is settled, or if all that is worth doing is under way.
    pub(crate) fn next_packed_task(&self) -> Option<(Ticket, Vec<u8>)> {
        let (ticket, Task { position, attacks, job }) = self.lock().next_task()?;
        Some((ticket, TASK.write(&position, &job, &attacks)))
    }

    pub(crate) fn absorb_packed(&self, ticket: Ticket, outcome: &[u8]) -> Result<()> {
        let (_, (finding, nodes), attacks) = OUTCOME.read(outcome)?;
        self.absorb(ticket, Some(Outcome { attacks, finding, nodes }));
        Ok(())
    }

    /// Whether the outcome of a task may still bring new work.
    pub(crate) fn is_waiting(&self) -> bool {
        self.lock().is_waiting()
    }

    /// Those of all its runs.
    pub(crate) fn nodes(&self) -> u64 {
        self.lock().goals.nodes
    }
}

impl Worker {
    pub(crate) fn work_packed(&mut self, task: &[u8]) -> Result<Vec<u8>> {
        let (position, job, attacks) = TASK.read(task)?;
        let task = Task { position: position.clone(), attacks, job };
        let Outcome { attacks, finding, nodes } =
            self.work(task, &Stop::default()).context("a task was cut short")?;
        Ok(OUTCOME.write(&position, &(finding, nodes), &attacks))
    }
}
