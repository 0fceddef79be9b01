//! What `shisan-cluster` is built on: the driver's command line, and a worker for every kind of job.

use anyhow::{Result, bail};
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::toolbox::arena::cluster::Envelope;
pub use crate::toolbox::arena::cluster::{Cluster, Needs, Reply, Worker};
use crate::toolbox::arena::executor::{Job, serve};
use crate::toolbox::arena::tournament::MatchJob;
pub use crate::toolbox::cli::cluster::main_with as run_driver;
use crate::toolbox::cli::cluster_proof::ProofJob;
use crate::toolbox::training::generations::Gate;
use crate::toolbox::training::selfplay::{Selfplay, SideLines};

/// Answers the tasks of `job`, until they end or one fails.
pub fn run_worker(job: &[u8], worker: &Worker) -> Result<()> {
    let envelope: Envelope<IgnoredAny> = serde_json::from_slice(job)?;
    envelope.check_build()?;
    match &*envelope.kind {
        MatchJob::KIND => body::<MatchJob>(job)?.serve(worker),
        Selfplay::KIND => serve::<Selfplay>(body(job)?, worker),
        SideLines::KIND => serve::<SideLines>(body(job)?, worker),
        Gate::KIND => serve::<Gate>(body(job)?, worker),
        ProofJob::KIND => serve::<ProofJob>(body(job)?, worker),
        kind => bail!("a worker knows no job of the kind {kind}"),
    }
}

fn body<T: DeserializeOwned>(job: &[u8]) -> Result<T> {
    Ok(serde_json::from_slice::<Envelope<T>>(job)?.body)
}
