//! A proof on a cluster. The driver keeps the graph, and the workers get its open branches.

use std::collections::HashMap;
use std::time::Instant;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::engine::nnue::Network;
use crate::engine::search::Stop;
use crate::study::prover::{Prover, Worker};
use crate::study::solver::Budget;
use crate::toolbox::arena::cluster::{Cluster, Driver, Needs};
use crate::toolbox::arena::executor::Job;
use crate::toolbox::arena::wire;

#[derive(Serialize, Deserialize)]
pub(crate) struct ProofJob(#[serde(with = "wire::network")] pub(super) Network);

impl Job for ProofJob {
    const KIND: &str = "proof";
    type State = Worker;
    type Task = Vec<u8>;
    type Outcome = Vec<u8>;

    fn state(&self) -> Worker {
        Worker::new(&self.0)
    }

    fn work(&self, worker: &mut Worker, task: Vec<u8>) -> Result<Vec<u8>> {
        worker.work_packed(&task)
    }
}

impl ProofJob {
    /// As [`Prover::run`], with at most `limit` tasks at a time.
    pub(super) fn run(
        &self,
        prover: &Prover,
        (cluster, limit): (&'static dyn Cluster, Option<usize>),
        budget: Budget,
        stop: &Stop,
    ) -> Result<()> {
        let mut driver = Driver::begin(cluster, limit, (Self::KIND, self), Needs::default())?;
        let (start, earlier) = (Instant::now(), prover.nodes());
        let (mut tickets, mut sent) = (HashMap::new(), 0);
        while !stop.is_raised()
            && budget.time.is_none_or(|time| start.elapsed() < time)
            && budget.nodes.is_none_or(|nodes| prover.nodes() - earlier < nodes)
        {
            while driver.has_room()?
                && let Some((ticket, task)) = prover.next_packed_task()
            {
                driver.submit(sent, &[task])?;
                tickets.insert(sent, ticket);
                sent += 1;
            }
            if !prover.is_waiting() {
                break;
            }
            if let Some((id, [outcome])) = driver.wait::<[Vec<u8>; 1]>()? {
                prover.absorb_packed(tickets.remove(&id).context("an unknown task")?, &outcome)?;
            }
        }
        Ok(())
    }
}
