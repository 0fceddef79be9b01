//! The library's errors as exceptions.

use std::io;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use shisan::ErrorKind;

pyo3::create_exception!(
    shisan,
    IllegalMoveError,
    PyValueError,
    "A move is malformed, off the board, on a stone or after the end of the game."
);

/// An `OSError` of the right subclass if the system refused, and else a `ValueError`.
pub(crate) fn exception(error: impl Into<anyhow::Error>) -> PyErr {
    let error = shisan::Error::from(error.into());
    match error.kind() {
        ErrorKind::Io(kind) => io::Error::new(kind, error.to_string()).into(),
        _ => PyValueError::new_err(error.to_string()),
    }
}
