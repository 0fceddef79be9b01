//! `shisan.Proof`, and the prover behind `Engine.prove`.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use shisan::internal::thread_with_large_stack;
use shisan::{Budget, Carpet, Color, Engine, Prover, Stop};

use crate::arguments;
use crate::errors::exception;
use crate::position::Position;
use crate::records::Record;
use crate::results::Fields;

const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

/// A win against every defence. It is read from the bytes or the path of a file, and not checked.
#[pyclass(module = "shisan", frozen)]
pub(crate) struct Proof(shisan::Proof);

#[pymethods]
impl Proof {
    #[new]
    #[pyo3(signature = (source, /))]
    fn new(source: &Bound<'_, PyAny>) -> PyResult<Proof> {
        let (name, input) = arguments::input(source)?;
        let read = || {
            let mut proofs = shisan::Proof::read(input)?;
            ensure!(proofs.len() == 1, "it holds {} proofs, and not one", proofs.len());
            Ok(Proof(proofs.remove(0)))
        };
        source.py().detach(read).context(name).map_err(exception)
    }

    /// The position that is won.
    #[getter]
    fn position(&self) -> Position {
        self.0.position().clone().into()
    }

    /// "black" or "white", who need not be the one to move.
    #[getter]
    fn winner(&self) -> String {
        self.0.winner().to_string()
    }

    /// The play against the first defence at every turn.
    #[getter]
    fn line(&self) -> Vec<String> {
        self.0.position().size().labels(&self.0.main_line())
    }

    /// The winner's move after `moves`, or None if the winner left the proof or is not to move.
    #[pyo3(signature = (moves=None), text_signature = "($self, moves='')")]
    fn answer(&self, moves: Option<&Bound<'_, PyAny>>) -> PyResult<Option<String>> {
        let size = self.0.position().size();
        Ok(self.0.answer_with_passes(&arguments::moves(moves, size)?).map(|at| size.label(at)))
    }

    /// The content of a compressed file, which holds a proof of any size.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &py.detach(|| self.0.to_bytes()))
    }

    /// A tree for people to read. That of a very large proof leaves out the wins by threats.
    fn to_sgf(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_sgf())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Bound<'py, PyBytes>,)) {
        (py.get_type::<Proof>(), (self.to_bytes(py),))
    }
}

/// The fields of Python's `Attempt`.
#[derive(IntoPyObject)]
pub(crate) struct Attempt {
    verdict: String,
    #[pyo3(item("move"))]
    attack: Option<String>,
    defences: Vec<(String, String, Option<Fields>)>,
    nodes: u64,
    proof: Option<Proof>,
    work: Option<Vec<u8>>,
}

impl Attempt {
    fn so_far(prover: &Prover) -> Attempt {
        let (progress, size) = (prover.progress(), prover.position().size());
        let defences = progress.defences.iter().map(|defence| {
            let score = defence.score.map(|score| Fields::of(score.labelled()));
            (size.move_label(defence.point), defence.standing.to_string(), score)
        });
        Attempt {
            verdict: progress.conclusion.to_string(),
            attack: progress.attack.map(|point| size.label(point)),
            defences: defences.collect(),
            nodes: progress.nodes,
            proof: None,
            work: None,
        }
    }
}

/// What is to be proven, and what there is to go on.
pub(crate) struct Claim {
    pub(crate) position: shisan::Position,
    pub(crate) winner: Color,
    pub(crate) carpet: Vec<Record>,
    pub(crate) work: Option<Vec<u8>>,
}

impl Claim {
    fn prover(&self) -> Result<Prover> {
        let Claim { position, winner, .. } = self;
        let stored = self.work.as_deref().map(Prover::from_bytes);
        let mut prover = stored.unwrap_or_else(|| Prover::new(position, *winner))?;
        ensure!(
            prover.position().transposes_to(position) && prover.winner() == *winner,
            "the work to resume is on another position, rule or side"
        );
        let mut carpet = Carpet::new(*winner);
        for Record(record) in &self.carpet {
            let fits = (record.rule(), record.size()) == (position.rule(), position.size());
            ensure!(fits, "the carpet has another rule or size than the position");
            carpet.add(record)?;
        }
        prover.follow(carpet);
        Ok(prover)
    }

    pub(crate) fn prove(
        &self,
        engine: &mut Engine,
        budget: Budget,
        stop: &Stop,
        tell: Option<&dyn Fn(Attempt)>,
    ) -> Result<Attempt> {
        let (prover, (running, ended)) = (&self.prover()?, mpsc::channel::<()>());
        thread::scope(|scope| -> Result<()> {
            thread_with_large_stack().spawn_scoped(scope, move || {
                let _running = running;
                prover.run(engine, budget, stop);
            })?;
            while ended.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                tell.inspect(|tell| tell(Attempt::so_far(prover)));
            }
            Ok(())
        })?;
        tell.inspect(|tell| tell(Attempt::so_far(prover)));
        let proof = prover.proof().map(Proof);
        let work = proof.is_none().then(|| prover.to_bytes());
        Ok(Attempt { proof, work, ..Attempt::so_far(prover) })
    }
}
