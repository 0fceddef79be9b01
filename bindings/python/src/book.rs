//! The file behind `shisan.Book`.

use std::ffi::CString;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::{PyFileNotFoundError, PyOSError, PyRuntimeWarning, PyValueError};
use pyo3::prelude::*;
use shisan::book::{self, BookError, PlayerFilter};

use crate::arguments::{self, whole};
use crate::position::Position;
use crate::records::Record;
use crate::results::Fields;

const MAX_LISTED: u64 = u32::MAX as u64;

pub(crate) fn exception(error: BookError) -> PyErr {
    let mut cause = &error;
    while let BookError::CannotOpen(_, inner) | BookError::CannotWrite(_, inner) = cause {
        cause = inner;
    }
    use BookError::{Io, IsFolder, NoFolder, NotFound, ReadOnly, Storage};
    match cause {
        NotFound(_) | NoFolder => PyFileNotFoundError::new_err(error.to_string()),
        IsFolder | ReadOnly | Storage(_) | Io(_) => PyOSError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// A search goes on when its book fails, so it can only warn.
pub(crate) fn warn(error: BookError) {
    let message = CString::new(error.to_string().replace('\0', "")).expect("no zero byte");
    Python::attach(|py| {
        if let Err(raised) = PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &message, 1) {
            raised.write_unraisable(py, None);
        }
    });
}

/// The fields of a `shisan.BookFacts`.
#[derive(Default, IntoPyObject)]
struct Facts {
    wins: u32,
    draws: u32,
    losses: u32,
    score: Option<Fields>,
    proven: bool,
    depth: Option<u32>,
    claim: Option<&'static str>,
    mark: Option<char>,
    comment: String,
}

impl Facts {
    fn new(facts: Option<&book::Facts>) -> Facts {
        let Some(facts) = facts else { return Facts::default() };
        let ([wins, draws, losses], value) = (facts.results(), facts.value());
        Facts {
            wins,
            draws,
            losses,
            score: value.map(|value| Fields::of(value.score.labelled())),
            proven: value.is_some_and(book::Evaluation::is_proven),
            depth: value.map(|value| value.depth).filter(|&depth| depth > 0),
            claim: facts.claim().and_then(book::Evaluation::result),
            mark: facts.mark(),
            comment: facts.comment().to_owned(),
        }
    }
}

/// A move, the points that are symmetric to it, its label, and what follows it.
type Move = (String, Vec<String>, String, Facts);

fn filter(player: Option<String>, color: Option<&str>) -> PyResult<Option<PlayerFilter>> {
    if player.is_none() && color.is_some() {
        return Err(PyValueError::new_err("color needs a player"));
    }
    let color = color.map(arguments::color).transpose()?;
    Ok(player.map(|name| PlayerFilter { name, color }))
}

#[pyclass(module = "shisan._native", frozen)]
pub(crate) struct Book(Mutex<book::Book>);

impl Book {
    /// Another program's write may take a while, so this waits without the GIL.
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&book::Book) -> Result<T, BookError> + Send,
    ) -> PyResult<T> {
        py.detach(|| work(&self.0.lock().unwrap_or_else(PoisonError::into_inner)))
            .map_err(exception)
    }
}

#[pymethods]
impl Book {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, create: bool) -> PyResult<Book> {
        let open = if create { book::Book::open_or_create } else { book::Book::open };
        Ok(Book(Mutex::new(py.detach(|| open(&path)).map_err(exception)?)))
    }

    /// Returns the number of new games. The solver may run, so this needs a large stack.
    fn add(&self, py: Python<'_>, records: Vec<Record>) -> PyResult<u64> {
        let records = Vec::from_iter(records.into_iter().map(|record| record.0));
        let add = || self.0.lock().unwrap_or_else(PoisonError::into_inner).add_games(&records);
        let added = crate::worker::run(py, &Default::default(), Ok, |_| Ok(add()))?;
        Ok(added.map_err(exception)?.games)
    }

    fn lookup(
        &self,
        py: Python<'_>,
        position: Position,
        player: Option<String>,
        color: Option<&str>,
    ) -> PyResult<Option<(Facts, Vec<Move>)>> {
        let (player, size) = (filter(player, color)?, position.0.size());
        let page = self.with(py, |book| book.page_of(&position.0, player.as_ref()))?;
        let moves = page.moves.iter().map(|next| {
            let twins = next.twins.iter().map(|&point| size.label(point)).collect();
            (size.label(next.point), twins, next.label.clone(), Facts::new(next.facts.as_ref()))
        });
        let is_known = page.facts.is_some() || !page.moves.is_empty();
        Ok(is_known.then(|| (Facts::new(page.facts.as_ref()), moves.collect())))
    }

    fn games(
        &self,
        py: Python<'_>,
        position: Position,
        player: Option<String>,
        color: Option<&str>,
        limit: f64,
    ) -> PyResult<Vec<Record>> {
        let player = filter(player, color)?;
        let limit = whole("limit", limit, 0..=MAX_LISTED)? as usize;
        self.with(py, |book| {
            let games = book.games(&position.0, player.as_ref())?.into_iter().take(limit);
            games.map(|id| book.game(id).map(Record)).collect()
        })
    }

    fn players(&self, py: Python<'_>, words: &str, limit: f64) -> PyResult<Vec<String>> {
        let limit = whole("limit", limit, 0..=MAX_LISTED)? as usize;
        self.with(py, |book| book.players(words, limit))
    }
}
