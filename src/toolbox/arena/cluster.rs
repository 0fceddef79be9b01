//! The two ends of a cluster. The driver sends a job, which is what its tasks have in common, and
//! then the tasks; a worker answers each with its outcome. All of that is JSON, between equal builds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use anyhow::{Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::bench;

/// What a job needs of the workers, apart from their time.
#[derive(Default)]
pub struct Needs {
    /// The files and folders to copy, by their places under [`Worker::folder`].
    pub files: BTreeMap<PathBuf, PathBuf>,
    /// The cores that a task takes beyond its first.
    pub extra_cores: usize,
    /// Whether anyone wants the [drafts](Cluster::drafts).
    pub is_watched: bool,
}

/// What schedules the tasks, and runs again those of a worker that is lost.
pub trait Cluster: Sync {
    /// Begins a job. The outcomes of the one before are no longer wanted.
    fn begin(&self, job: &[u8], needs: Needs) -> Result<()>;
    /// How many tasks under way keep every worker busy, for now.
    fn capacity(&self) -> Result<usize>;
    /// Starts a task.
    fn submit(&self, id: u64, task: &[u8]) -> Result<()>;
    /// The outcome of a task, once only; or `None` after a fraction of a second.
    fn wait(&self) -> Result<Option<(u64, Vec<u8>)>>;
    /// What the busy workers have last [shown](Reply::Draft).
    fn drafts(&self) -> Result<Vec<String>>;
    /// Gives up all tasks and workers. It is called last, on the thread that began the jobs.
    fn leave(&self) -> Result<()>;
}

/// A job as it is sent. Its `body` is read once its `kind` is known.
#[derive(Serialize, Deserialize)]
pub(crate) struct Envelope<T> {
    pub(crate) kind: String,
    build: String,
    pub(crate) body: T,
}

impl<T> Envelope<T> {
    /// Another build would play other games, and nothing would show it.
    pub(crate) fn check_build(&self) -> Result<()> {
        let (own, drivers) = (build()?, &self.build);
        ensure!(own == *drivers, "a worker has Shisan {own}, and the driver has {drivers}");
        Ok(())
    }
}

fn build() -> Result<String> {
    Ok(format!("{} with the bench count {}", env!("CARGO_PKG_VERSION"), bench::signature()?))
}

/// A driver's job on a cluster.
pub(crate) struct Driver {
    cluster: &'static dyn Cluster,
    /// The most tasks at a time, if the user gave a limit.
    limit: Option<usize>,
    under_way: usize,
}

impl Driver {
    pub(crate) fn begin(
        cluster: &'static dyn Cluster,
        limit: Option<usize>,
        (kind, body): (&str, &impl Serialize),
        needs: Needs,
    ) -> Result<Driver> {
        let envelope = Envelope { kind: kind.to_owned(), build: build()?, body };
        cluster.begin(&serde_json::to_vec(&envelope)?, needs)?;
        Ok(Driver { cluster, limit, under_way: 0 })
    }

    pub(crate) fn has_room(&self) -> Result<bool> {
        Ok(self.under_way < self.limit.map_or_else(|| self.cluster.capacity(), Ok)?)
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.under_way == 0
    }

    pub(crate) fn submit(&mut self, id: u64, task: &impl Serialize) -> Result<()> {
        self.under_way += 1;
        self.cluster.submit(id, &serde_json::to_vec(task)?)
    }

    /// As [`Cluster::wait`].
    pub(crate) fn wait<T: DeserializeOwned>(&mut self) -> Result<Option<(u64, T)>> {
        let Some((id, outcome)) = self.cluster.wait()? else { return Ok(None) };
        self.under_way -= 1;
        Ok(Some((id, serde_json::from_slice(&outcome)?)))
    }
}

/// What a worker sends back.
pub enum Reply {
    /// The task is done.
    Outcome(Vec<u8>),
    /// The game under way, as SGF.
    Draft(String),
}

/// A process that works on one job, a task at a time.
pub struct Worker<'a> {
    /// Where the job's files are.
    pub folder: &'a Path,
    /// Whether it shares the driver's machine.
    pub is_beside_driver: bool,
    /// The worker ends when this hangs up.
    pub tasks: Receiver<Vec<u8>>,
    /// Takes the replies.
    pub reply: &'a (dyn Fn(Reply) + Sync),
}

impl Worker<'_> {
    pub(crate) fn answer_each<T: DeserializeOwned, O: Serialize>(
        &self,
        mut work: impl FnMut(T) -> Result<O>,
    ) -> Result<()> {
        for task in &self.tasks {
            let outcome = work(serde_json::from_slice(&task)?)?;
            (self.reply)(Reply::Outcome(serde_json::to_vec(&outcome)?));
        }
        Ok(())
    }
}

#[test]
fn a_worker_of_another_build_refuses_the_job() {
    let check = |build| Envelope { kind: String::new(), build, body: () }.check_build();
    assert!(check(build().unwrap()).is_ok());
    let refusal = check(build().unwrap() + "1").unwrap_err().to_string();
    assert!(refusal.starts_with("a worker has Shisan "), "{refusal}");
}
