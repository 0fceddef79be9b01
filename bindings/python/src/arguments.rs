//! Python's values as the library's, each checked with an error that names it.

use std::fs::File;
use std::io::{Cursor, Read};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Context;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PyString};
use shisan::{Color, GameError, Network, Point, Rule, Size};

use crate::errors::{IllegalMoveError, exception};

/// The most moves of a game, as in a record. Only passes can make one this long.
pub(crate) const MAX_MOVES: usize = 10_000;

/// A whole number within limits. It comes as a float, since people write `nodes=1e6`.
pub(crate) fn whole(name: &str, value: f64, range: RangeInclusive<u64>) -> PyResult<u64> {
    let (low, high) = range.into_inner();
    if value.fract() == 0.0 && (low as f64..=high as f64).contains(&value) {
        return Ok(value as u64);
    }
    let message = format!("{name} must be a whole number from {low} to {high}, not {value}");
    Err(PyValueError::new_err(message))
}

pub(crate) fn rule(name: &str) -> PyResult<Rule> {
    name.parse().map_err(|error| PyValueError::new_err(format!("no rule is {name:?}: {error}")))
}

pub(crate) fn color(name: &str) -> PyResult<Color> {
    match name {
        "black" => Ok(Color::Black),
        "white" => Ok(Color::White),
        _ => Err(PyValueError::new_err(format!("a player is black or white, not {name:?}"))),
    }
}

/// The network in a file, or else the built-in one.
pub(crate) fn network(path: Option<PathBuf>) -> Result<Network, shisan::Error> {
    path.map_or_else(|| Ok(Network::embedded()), Network::load)
}

/// Bytes are a series of numbers to Python, so `b"h8"` would be taken for 104 and 56.
fn refuse_bytes(what: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
    if value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
        || value.is_instance_of::<PyMemoryView>()
    {
        return Err(PyTypeError::new_err(format!("{what} cannot be bytes; decode a text first")));
    }
    Ok(())
}

/// A side, or a width and a height.
#[derive(Default)]
pub(crate) struct Sides(pub(crate) Size);

impl FromPyObject<'_, '_> for Sides {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Sides> {
        refuse_bytes("a size", &value)?;
        let sides = value.extract().map(|side: i64| [side; 2]).or_else(|_| value.extract());
        let [width, height] = sides.map_err(|_| {
            PyTypeError::new_err(format!("a size is a side or (width, height), not {:?}", *value))
        })?;
        let size = Size::new(width.try_into().unwrap_or(0), height.try_into().unwrap_or(0));
        size.map(Sides).map_err(|error| PyValueError::new_err(format!("{width}x{height}: {error}")))
    }
}

/// The point of a label, of an `(x, y)` or of an action.
pub(crate) fn point(value: &Bound<'_, PyAny>, size: Size) -> PyResult<Point> {
    refuse_bytes("a move", value)?;
    let width = i64::from(size.width());
    let found = if let Ok(label) = value.cast::<PyString>() {
        size.parse_label(label.to_str()?.trim())
    } else {
        let action = value.extract().map(|action: i64| [action % width, action / width]);
        let [x, y] = action.or_else(|_| value.extract()).map_err(|_| {
            PyTypeError::new_err(format!("a move is a label, (x, y) or an action, not {value:?}"))
        })?;
        let point = x.try_into().ok().zip(y.try_into().ok()).map(|(x, y)| Point::new(x, y));
        point.filter(|&point| size.contains(point)).ok_or(GameError::OffBoard)
    };
    found.map_err(|error| IllegalMoveError::new_err(format!("{value:?}: {error}")))
}

/// A [point], or `None` for a pass.
pub(crate) fn point_or_pass(value: &Bound<'_, PyAny>, size: Size) -> PyResult<Option<Point>> {
    let text = value.cast::<PyString>().ok().map(|text| text.to_str()).transpose()?;
    let is_pass = text.is_some_and(|text| text.trim().eq_ignore_ascii_case(Size::PASS));
    (!is_pass).then(|| point(value, size)).transpose()
}

/// The moves of a text such as `h8i9`, or of any series.
pub(crate) fn moves(value: Option<&Bound<'_, PyAny>>, size: Size) -> PyResult<Vec<Option<Point>>> {
    let Some(value) = value else { return Ok(Vec::new()) };
    refuse_bytes("moves", value)?;
    if let Ok(text) = value.cast::<PyString>() {
        let moves = shisan::record::parse_moves(text.to_str()?, size);
        return moves.map_err(|error| IllegalMoveError::new_err(error.to_string()));
    }
    // One more than the limit is certain to be refused, and the series may be endless.
    value.try_iter()?.take(MAX_MOVES + 1).map(|item| point_or_pass(&item?, size)).collect()
}

/// As [`moves`], where a pass has no meaning.
pub(crate) fn points(value: Option<&Bound<'_, PyAny>>, size: Size) -> PyResult<Vec<Point>> {
    let points: Option<_> = moves(value, size)?.into_iter().collect();
    points.ok_or_else(|| IllegalMoveError::new_err("a pass is not a point"))
}

/// A name for messages, and the content, of a file's bytes or of its path.
pub(crate) fn input(source: &Bound<'_, PyAny>) -> PyResult<(String, Box<dyn Read + Send>)> {
    if let Ok(bytes) = source.cast::<PyBytes>() {
        return Ok(("the data".to_owned(), Box::new(Cursor::new(bytes.as_bytes().to_vec()))));
    }
    let path: PathBuf = source.extract()?;
    let file = source.py().detach(|| File::open(&path));
    let file =
        file.with_context(|| format!("cannot read {}", path.display())).map_err(exception)?;
    Ok((path.display().to_string(), Box::new(file)))
}
