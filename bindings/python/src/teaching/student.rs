//! The engine's network: its layout, inputs, weights and file.

use std::path::PathBuf;

use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use shisan::unstable::teaching::{self, LINKS, StudentInput};

use super::{Array, board, shaped};
use crate::errors::exception;
use crate::position::Position;

/// The cells, the links and the contexts of some positions.
pub(super) type Inputs<'py> = (Array<'py, i16>, Array<'py, i16>, Array<'py, i16>);

/// `inputs` are of one size, and there is at least one.
pub(super) fn arrays<'py>(py: Python<'py>, inputs: &[StudentInput]) -> PyResult<Inputs<'py>> {
    let joined = |part: fn(&StudentInput) -> &[i16], shape: &[usize]| {
        let flat = inputs.iter().map(part).collect::<Vec<_>>().concat();
        shaped(py, flat, &[&[inputs.len()], shape].concat())
    };
    Ok((
        joined(|input| input.cells.as_flattened(), &[inputs[0].cells.len(), 6])?,
        joined(|input| input.links.as_flattened(), &[LINKS, 5])?,
        joined(|input| &input.contexts, &[2])?,
    ))
}

#[pyfunction]
pub(crate) fn student_inputs<'py>(py: Python<'py>, position: &Position) -> PyResult<Inputs<'py>> {
    arrays(py, &[teaching::student_input(&position.0)])
}

#[pyfunction]
pub(crate) fn describe_network(side: f64) -> PyResult<String> {
    Ok(teaching::description(board(side)?))
}

#[pyfunction]
pub(crate) fn network_parameters(
    py: Python,
    network: Option<PathBuf>,
    seed: u64,
) -> PyResult<Array<f32>> {
    let rows = teaching::parameters(network.as_deref(), seed).map_err(exception)?;
    let shape = [rows.len(), rows[0].len()];
    shaped(py, rows.into_flattened(), &shape)
}

#[pyfunction]
pub(crate) fn network_file(parameters: PyReadonlyArray2<f32>) -> PyResult<Vec<u8>> {
    teaching::network_file(&Vec::from_iter(parameters.as_array().iter().copied()))
        .map_err(exception)
}

#[pyfunction]
pub(crate) fn engine_outputs(
    network: PathBuf,
    position: &Position,
) -> PyResult<(f32, f32, Vec<f32>)> {
    teaching::engine_outputs(&network, &position.0).map_err(exception)
}
