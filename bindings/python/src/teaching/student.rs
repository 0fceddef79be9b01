//! The engine's network, as it learns from the teacher.

use std::path::PathBuf;

use numpy::{PyReadonlyArray2, PyReadonlyArray3};
use pyo3::prelude::*;

use super::teaching::{self, Divergence};
use super::{Array, GameStreams, shaped};
use crate::errors::exception;

#[pyclass(module = "shisan._native")]
pub(crate) struct Student(teaching::Student);

fn losses(divergence: anyhow::Result<Divergence>) -> PyResult<(f64, f64)> {
    divergence.map(|Divergence { value, policy }| (value, policy)).map_err(exception)
}

#[pymethods]
impl Student {
    #[new]
    fn new(network: Option<PathBuf>, seed: u64, capacity: usize) -> PyResult<Student> {
        let jobs = rayon::current_num_threads();
        teaching::Student::new(network.as_deref(), seed, capacity, jobs)
            .map(Student)
            .map_err(exception)
    }

    fn add(&mut self, streams: &mut GameStreams, labels: PyReadonlyArray2<f32>) -> PyResult<()> {
        streams.label(labels).map(|samples| self.0.add(samples))
    }

    fn hold_out(
        &mut self,
        streams: &mut GameStreams,
        labels: PyReadonlyArray2<f32>,
    ) -> PyResult<()> {
        streams.label(labels).map(|samples| self.0.hold_out(samples))
    }

    fn learn(&mut self, py: Python, count: f64, rate: f32, seed: u64) -> PyResult<(f64, f64)> {
        let count = super::count("count", count)?;
        losses(py.detach(|| self.0.learn(count, rate, seed)))
    }

    fn validate(&mut self, py: Python) -> PyResult<(f64, f64)> {
        losses(py.detach(|| self.0.validate()))
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        let rows = self.0.state();
        let shape = [3, rows.len() / 3, rows[0].len()];
        shaped(py, rows.into_flattened(), &shape)
    }

    fn restore(&mut self, state: PyReadonlyArray3<f32>, steps: u64) -> PyResult<()> {
        self.0.restore(&Vec::from_iter(state.as_array().iter().copied()), steps).map_err(exception)
    }

    fn network_file(&self) -> Vec<u8> {
        self.0.network_file()
    }
}
