//! The library's errors as exceptions.

use std::io;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    shisan,
    IllegalMoveError,
    PyValueError,
    "A move is malformed, off the board, on a stone or after the end of the game."
);

/// An `OSError` of the right subclass if the system refused, and else a `ValueError`.
pub(crate) fn exception(error: anyhow::Error) -> PyErr {
    let refusal = error.chain().find_map(|cause| cause.downcast_ref::<io::Error>());
    match refusal.filter(|refusal| refusal.raw_os_error().is_some()) {
        Some(refusal) => io::Error::new(refusal.kind(), format!("{error:#}")).into(),
        None => PyValueError::new_err(format!("{error:#}")),
    }
}
