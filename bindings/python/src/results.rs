//! The library's answers as dictionaries, from which Python makes its dataclasses.

use pyo3::prelude::*;
use pythonize::{PythonizeError, pythonize};
use serde::Serialize;

/// An answer in its one serialised shape. It is made without the GIL.
pub(crate) struct Fields(serde_json::Value);

impl Fields {
    pub(crate) fn of(answer: impl Serialize) -> Fields {
        Fields(serde_json::to_value(answer).expect("an answer has only texts as keys"))
    }

    pub(crate) fn with(mut self, key: &str, value: f64) -> Fields {
        self.0[key] = value.into();
        self
    }
}

impl<'py> IntoPyObject<'py> for Fields {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PythonizeError;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, PythonizeError> {
        pythonize(py, &self.0)
    }
}
