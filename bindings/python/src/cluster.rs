//! The driver and the workers of `shisan-cluster`. `shisan/_cluster.py` puts Ray between them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};

use anyhow::{Result, anyhow};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use shisan::internal::cluster::{self, Cluster, Needs, Reply};

use crate::programs::status;
use crate::worker::Stream;

/// A Python object with the trait's methods, whose `begin` also takes the address.
struct PythonCluster {
    object: Py<PyAny>,
    address: Option<String>,
}

impl PythonCluster {
    fn call<T>(&self, method: &str, arguments: impl for<'py> PyCallArgs<'py>) -> Result<T>
    where
        T: for<'py> FromPyObjectOwned<'py>,
    {
        Python::attach(|py| {
            let value = self.object.bind(py).call_method1(method, arguments);
            let value = value.and_then(|value| value.extract::<T>().map_err(Into::into));
            value.map_err(|error| anyhow!("{}", error.value(py)))
        })
    }
}

impl Cluster for PythonCluster {
    fn begin(&self, job: &[u8], Needs { files, extra_cores, is_watched }: Needs) -> Result<()> {
        let arguments = (self.address.as_deref(), job, files, 1 + extra_cores, is_watched);
        self.call::<Py<PyAny>>("begin", arguments).map(drop)
    }

    fn capacity(&self) -> Result<usize> {
        self.call("capacity", ())
    }

    fn submit(&self, id: u64, task: &[u8]) -> Result<()> {
        self.call::<Py<PyAny>>("submit", (id, task)).map(drop)
    }

    fn wait(&self) -> Result<Option<(u64, Vec<u8>)>> {
        self.call("wait", ())
    }

    fn drafts(&self) -> Result<Vec<String>> {
        self.call("drafts", ())
    }

    fn leave(&self) -> Result<()> {
        self.call::<Py<PyAny>>("leave", ()).map(drop)
    }
}

#[pyfunction]
pub(crate) fn run_driver(py: Python<'_>, arguments: Vec<OsString>, cluster: Py<PyAny>) -> u8 {
    let at = |address| Box::new(PythonCluster { object: cluster, address }) as _;
    status(py.detach(|| cluster::run_driver(arguments, at)))
}

/// It works on a thread of its own, which ends when it is dropped or has failed.
#[pyclass(module = "shisan._native", frozen)]
pub(crate) struct Worker {
    tasks: Sender<Vec<u8>>,
    replies: Stream<Reply>,
}

#[pymethods]
impl Worker {
    #[new]
    fn new(job: Vec<u8>, folder: PathBuf, is_beside_driver: bool) -> PyResult<Worker> {
        let (sender, tasks) = mpsc::channel();
        let replies = Stream::new(1, move |sink| {
            let (folder, reply) = (&folder, &|reply| _ = sink(reply));
            cluster::run_worker(&job, &cluster::Worker { folder, is_beside_driver, tasks, reply })
        })?;
        Ok(Worker { tasks: sender, replies })
    }

    /// The outcome of `task`. Meanwhile `show` gets its drafts.
    fn run<'py>(&self, task: Vec<u8>, show: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyBytes>> {
        // A thread that has ended has left its error among the replies.
        let _ = self.tasks.send(task);
        loop {
            match self.replies.next(show.py())? {
                Some(Reply::Outcome(outcome)) => return Ok(PyBytes::new(show.py(), &outcome)),
                Some(Reply::Draft(draft)) => drop(show.call1((draft,))?),
                None => return Err(PyRuntimeError::new_err("a worker's thread has failed")),
            }
        }
    }
}
