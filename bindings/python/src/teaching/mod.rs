//! What `trainer/` is built on. Rayon's threads do the work, without the GIL.

mod replay;
mod streams;
mod student;

use numpy::{Element, IntoPyArray, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use shisan::Size;
use shisan::internal::teaching;

use crate::arguments::whole;
pub(crate) use replay::ReplayBuffer;
pub(crate) use streams::GameStreams;
pub(crate) use student::Student;

type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

const MAX_COUNT: u64 = 1 << 16;

/// The cores that this process may use. Unlike `os.cpu_count`, it heeds a container's limit.
#[pyfunction]
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// An opening must fit, and leave room for a game.
fn board(side: f64) -> PyResult<Size> {
    Ok(Size::square(whole("side", side, 9..=32)? as usize).expect("a side within the limits"))
}

fn count(name: &str, value: f64) -> PyResult<usize> {
    Ok(whole(name, value, 1..=MAX_COUNT)? as usize)
}

fn seeds(count: usize, seed: u64) -> Vec<u64> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| rng.u64(..)).collect()
}

fn shaped<'py, T: Element>(
    py: Python<'py>,
    flat: Vec<T>,
    shape: &[usize],
) -> PyResult<Array<'py, T>> {
    flat.into_pyarray(py).reshape(shape)
}
