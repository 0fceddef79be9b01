//! The two programs, for the scripts that the wheel installs, and a function as a program.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use pyo3::prelude::*;
use shisan::internal::{self, Adapter};

use crate::arguments;
use crate::errors::exception;
use crate::position::Position;

#[pyfunction]
pub(crate) fn run_engine(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    status(py.detach(|| internal::run_engine(arguments)))
}

#[pyfunction]
pub(crate) fn run_toolbox(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    status(py.detach(|| internal::run_toolbox(arguments)))
}

#[pyfunction]
pub(crate) fn serve(name: String, function: &Bound<'_, PyAny>) -> PyResult<()> {
    let mut adapter = Adapter::new(name);
    while let Some(position) = function.py().detach(|| adapter.next_position()) {
        let size = position.size();
        let chosen = function.call1((Position::from(position),))?;
        adapter.answer(arguments::point(&chosen, size)?).map_err(exception)?;
    }
    Ok(())
}

pub(crate) fn status(code: ExitCode) -> u8 {
    // Only a Rust `main` flushes as it ends; a reader that has gone wanted no more.
    let _ = io::stdout().flush();
    // An `ExitCode` does not tell its number.
    (0..u8::MAX).find(|&number| ExitCode::from(number) == code).unwrap_or(u8::MAX)
}
