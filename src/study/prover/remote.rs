//! Tasks and their outcomes as bytes, for a driver whose workers are on other machines.

use anyhow::{Context, Result};

use super::Prover;
use super::graph::Ticket;
use super::task::{Outcome, Task, Worker};
use crate::engine::search::Stop;
use crate::study::proof::packed::Kind;

const TASK: Kind = Kind { name: "task", version: 1 };
const OUTCOME: Kind = Kind { name: "outcome", version: 1 };

impl Prover {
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
