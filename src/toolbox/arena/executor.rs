//! Where a command's tasks run: on this machine's threads, or on a cluster.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::cluster::{Cluster, Driver, Needs, Worker};
use super::parallel;

/// Sending anything costs the driver a millisecond or two. So tasks that end faster than this many a
/// second travel in bundles.
const BUNDLES_PER_SECOND: u64 = 100;
const MAX_BUNDLE: u64 = 32;

/// What tasks have in common. An outcome depends on the job and the task alone.
pub(crate) trait Job: Serialize + DeserializeOwned + Sync {
    /// Tells a worker what it has been sent.
    const KIND: &str;
    /// What a worker keeps from task to task, such as an engine.
    type State: Send;
    type Task: Serialize + DeserializeOwned + Send;
    type Outcome: Serialize + DeserializeOwned + Send;

    fn state(&self) -> Self::State;
    fn work(&self, state: &mut Self::State, task: Self::Task) -> Result<Self::Outcome>;
}

#[derive(Clone, Copy)]
pub(crate) enum Executor {
    Threads(usize),
    /// With the most tasks at a time, if there is a limit.
    Cluster(&'static dyn Cluster, Option<usize>),
}

impl Executor {
    /// Without a cluster, it has a thread for each of `jobs`, or else the `usual` number.
    pub(crate) fn new(
        cluster: Option<&'static dyn Cluster>,
        jobs: Option<usize>,
        usual: usize,
    ) -> Executor {
        let threads = Executor::Threads(jobs.unwrap_or(usual));
        cluster.map_or(threads, |cluster| Executor::Cluster(cluster, jobs))
    }

    /// Gives `sink` the outcomes in the tasks' order, until the first error or until it returns false.
    pub(crate) fn in_order<J: Job>(
        self,
        job: &J,
        tasks: impl Iterator<Item = Result<J::Task>> + Send,
        mut sink: impl FnMut(J::Outcome) -> Result<bool>,
    ) -> Result<()> {
        let mut tasks = tasks.peekable();
        let mut driver = match self {
            Executor::Threads(count) => {
                let work = |state: &mut Option<_>, task: Result<_>| {
                    job.work(state.get_or_insert_with(|| job.state()), task?)
                };
                let mut states: Vec<_> = (0..count).map(|_| None).collect();
                return parallel::in_order(&mut states, tasks, work, sink);
            }
            Executor::Cluster(..) if tasks.peek().is_none() => return Ok(()),
            Executor::Cluster(cluster, limit) => {
                Driver::begin(cluster, limit, (J::KIND, job), Needs::default())?
            }
        };
        let (mut tasks, mut waiting) = (tasks.fuse(), BTreeMap::new());
        let (start, mut sent, mut next, mut done) = (Instant::now(), 0, 0, 0);
        loop {
            let size = 1 + done / (start.elapsed().as_secs() + 1) / BUNDLES_PER_SECOND;
            while driver.has_room()? {
                let bundle = tasks.by_ref().take(size.min(MAX_BUNDLE) as usize);
                let bundle = bundle.collect::<Result<Vec<_>>>()?;
                if bundle.is_empty() {
                    break;
                }
                driver.submit(sent, &bundle)?;
                sent += 1;
            }
            if driver.is_idle() {
                return Ok(());
            }
            waiting.extend(driver.wait::<Vec<J::Outcome>>()?);
            while let Some(outcomes) = waiting.remove(&next) {
                (next, done) = (next + 1, done + outcomes.len() as u64);
                for outcome in outcomes {
                    if !sink(outcome)? {
                        return Ok(());
                    }
                }
            }
        }
    }
}

/// A worker's side of a job. Each of the cluster's tasks is a list of the job's.
pub(crate) fn serve<J: Job>(job: J, worker: &Worker) -> Result<()> {
    let mut state = job.state();
    worker.answer_each(|bundle: Vec<J::Task>| {
        bundle.into_iter().map(|task| job.work(&mut state, task)).collect::<Result<Vec<_>>>()
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[derive(Serialize, serde::Deserialize)]
    struct Echo;

    impl Job for Echo {
        const KIND: &str = "echo";
        type State = ();
        type Task = u32;
        type Outcome = u32;

        fn state(&self) {}

        fn work(&self, (): &mut (), task: u32) -> Result<u32> {
            Ok(task)
        }
    }

    /// It gives the tasks back as their outcomes, in a scrambled order.
    #[derive(Default)]
    struct Scrambler(Mutex<Vec<(u64, Vec<u8>)>>);

    impl Cluster for Scrambler {
        fn begin(&self, _: &[u8], _: Needs) -> Result<()> {
            Ok(())
        }

        fn capacity(&self) -> Result<usize> {
            Ok(7)
        }

        fn submit(&self, id: u64, task: &[u8]) -> Result<()> {
            self.0.lock().unwrap().push((id, task.to_vec()));
            Ok(())
        }

        fn wait(&self) -> Result<Option<(u64, Vec<u8>)>> {
            let mut tasks = self.0.lock().unwrap();
            let choice =
                crate::engine::board::scramble(tasks[tasks.len() - 1].0) as usize % tasks.len();
            Ok(Some(tasks.remove(choice)))
        }

        fn drafts(&self) -> Result<Vec<String>> {
            unreachable!("nobody watches")
        }

        fn leave(&self) -> Result<()> {
            unreachable!("that is the command's business")
        }
    }

    #[test]
    fn outcomes_come_once_and_in_order_until_the_sink_has_had_enough() {
        for (count, enough) in [(0, 9), (5000, 9999), (5000, 4321)] {
            let cluster = Executor::Cluster(Box::leak(Box::new(Scrambler::default())), None);
            for executor in [cluster, Executor::Threads(3)] {
                let mut outcomes = Vec::new();
                let sink = |outcome| {
                    outcomes.push(outcome);
                    Ok(outcome + 1 < enough)
                };
                executor.in_order(&Echo, (0..count).map(Ok), sink).unwrap();
                assert!(outcomes.into_iter().eq(0..count.min(enough)));
            }
        }
    }
}
