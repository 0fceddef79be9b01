//! `shisan.Record` and its nodes, and what reads and writes them.

use std::path::PathBuf;

use anyhow::Context;
use pyo3::exceptions::PyFileExistsError;
use pyo3::prelude::*;
use shisan::Color;
use shisan::unstable::{self, Field, Writer};

use crate::arguments::{self, Sides};
use crate::errors::exception;
use crate::position::Position;
use crate::worker::Stream;

const RECORDS_AHEAD: usize = 16;

/// A game or a study: a header, and a tree of moves. It starts as the game that led to `position`.
#[pyclass(module = "shisan")]
pub(crate) struct Record(pub(crate) unstable::Record);

#[pymethods]
impl Record {
    #[new]
    fn new(position: &Position) -> Record {
        Record(unstable::Record::of(&position.0))
    }

    /// The rule that the file names, or else the one that it was read with.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The width and the height.
    #[getter]
    fn size(&self) -> (u8, u8) {
        (self.0.size().width(), self.0.size().height())
    }

    /// Black's name, or "".
    #[getter]
    fn black(&mut self) -> &str {
        self.0.field(Field::Player(Color::Black))
    }

    #[setter]
    fn set_black(&mut self, text: String) {
        *self.0.field(Field::Player(Color::Black)) = text;
    }

    /// White's name, or "".
    #[getter]
    fn white(&mut self) -> &str {
        self.0.field(Field::Player(Color::White))
    }

    #[setter]
    fn set_white(&mut self, text: String) {
        *self.0.field(Field::Player(Color::White)) = text;
    }

    /// As in SGF: "B+", "W+R", "0" for a draw, or "".
    #[getter]
    fn result(&mut self) -> &str {
        self.0.field(Field::Result)
    }

    #[setter]
    fn set_result(&mut self, text: String) {
        *self.0.field(Field::Result) = text;
    }

    /// When it was played, or "".
    #[getter]
    fn date(&mut self) -> &str {
        self.0.field(Field::Date)
    }

    #[setter]
    fn set_date(&mut self, text: String) {
        *self.0.field(Field::Date) = text;
    }

    /// Its tournament, or "".
    #[getter]
    fn event(&mut self) -> &str {
        self.0.field(Field::Event)
    }

    #[setter]
    fn set_event(&mut self, text: String) {
        *self.0.field(Field::Event) = text;
    }

    /// The node before the first move.
    #[getter]
    fn root(this: Py<Self>) -> Node {
        Node { record: this, place: unstable::Node::ROOT }
    }

    /// The nodes after the root, by the first child at every fork.
    #[getter]
    fn main_line(this: &Bound<'_, Self>) -> PyResult<Vec<Node>> {
        let node = |place| Node { record: this.clone().unbind(), place };
        Ok(this.try_borrow()?.0.main_line().skip(1).map(node).collect())
    }

    /// The position at the end of the main line.
    fn position(&self) -> PyResult<Position> {
        let end = self.0.main_line().last().unwrap_or(unstable::Node::ROOT);
        self.0.position(end).map(Position).map_err(exception)
    }

    fn __repr__(&self) -> String {
        let moves = self.0.main_line().filter_map(|node| self.0.played(node)).count();
        format!("<Record: {}, {}, {moves} moves>", self.0.rule(), self.0.size())
    }
}

/// A place in a record's tree.
#[pyclass(module = "shisan", frozen)]
pub(crate) struct Node {
    record: Py<Record>,
    place: unstable::Node,
}

impl Node {
    fn at(&self, py: Python<'_>, place: unstable::Node) -> Node {
        Node { record: self.record.clone_ref(py), place }
    }
}

#[pymethods]
impl Node {
    /// A label, "pass", or None for the root and for a node that only makes a remark.
    #[getter]
    fn r#move(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let record = &self.record.try_borrow(py)?.0;
        let name = |point| record.size().label(point);
        Ok(record.played(self.place).map(|(_, point)| point.map_or("pass".to_owned(), name)))
    }

    /// Who made the move, if there is one.
    #[getter]
    fn player(&self, py: Python<'_>) -> PyResult<Option<String>> {
        Ok(self.record.try_borrow(py)?.0.played(self.place).map(|(color, _)| color.to_string()))
    }

    /// The comment, or "".
    #[getter]
    fn comment(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.record.try_borrow(py)?.0.comment(self.place).to_owned())
    }

    #[setter]
    fn set_comment(&self, py: Python<'_>, text: &str) -> PyResult<()> {
        self.record.try_borrow_mut(py)?.0.set_comment(self.place, text);
        Ok(())
    }

    /// None for the root.
    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Node>> {
        Ok(self.record.try_borrow(py)?.0.parent(self.place).map(|place| self.at(py, place)))
    }

    /// The continuations, the main one first.
    #[getter]
    fn children(&self, py: Python<'_>) -> PyResult<Vec<Node>> {
        let record = self.record.try_borrow(py)?;
        Ok(record.0.children(self.place).map(|place| self.at(py, place)).collect())
    }

    /// The position after the node's move.
    fn position(&self, py: Python<'_>) -> PyResult<Position> {
        self.record.try_borrow(py)?.0.position(self.place).map(Position).map_err(exception)
    }

    /// The child with this move, which is added if there is none.
    #[pyo3(signature = (point, /))]
    fn add(&self, point: &Bound<'_, PyAny>) -> PyResult<Node> {
        let (py, mut position) = (point.py(), self.position(point.py())?);
        let (mover, point) = (position.0.to_move(), arguments::point(point, position.0.size())?);
        position.play_point(point)?;
        Ok(self.at(py, self.record.try_borrow_mut(py)?.0.add(self.place, mover, point)))
    }

    fn __eq__(&self, other: &Node) -> bool {
        self.record.is(&other.record) && self.place == other.place
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let played = self.player(py)?.zip(self.r#move(py)?);
        Ok(played
            .map_or("<Node>".to_owned(), |(player, label)| format!("<Node: {player} {label}>")))
    }
}

/// A game, or else its fault; and the warnings on the way to it.
type Reading = (Option<Record>, String, Vec<String>);

#[pyclass(module = "shisan._native", frozen)]
pub(crate) struct Reader(Stream<Reading>);

#[pymethods]
impl Reader {
    #[new]
    fn new(
        source: &Bound<'_, PyAny>,
        rule: &str,
        size: Sides,
        encoding: Option<String>,
    ) -> PyResult<Reader> {
        let (name, input) = arguments::input(source)?;
        let rule = arguments::rule(rule)?;
        let stream = Stream::new(RECORDS_AHEAD, move |sink| {
            let pass_on = |game: anyhow::Result<_>, warnings: Vec<String>| {
                let warnings = warnings.iter().map(|text| format!("{name}: {text}")).collect();
                sink(match game {
                    Ok(game) => (Some(Record(game)), String::new(), warnings),
                    Err(error) => (None, format!("{name}: {error:#}"), warnings),
                })
            };
            unstable::read_records(input, rule, size.0, encoding.as_deref(), pass_on).context(name)
        });
        stream.map(Reader)
    }

    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Reading>> {
        self.0.next(py)
    }
}

/// The bytes of a file of records, and a warning of what its format had no place for.
#[pyfunction]
pub(crate) fn encode(
    records: &Bound<'_, PyAny>,
    format: &str,
    encoding: Option<&str>,
) -> PyResult<(Vec<u8>, Option<String>)> {
    let mut writer = Writer::new(format, encoding).map_err(exception)?;
    for (record, number) in records.try_iter()?.zip(1u64..) {
        records.py().check_signals()?;
        let added = writer.add(&record?.cast::<Record>()?.try_borrow()?.0);
        added.with_context(|| format!("game {number}")).map_err(exception)?;
    }
    writer.finish().map_err(exception)
}

#[pyfunction]
pub(crate) fn check_output(path: PathBuf, format: &str, force: bool) -> PyResult<()> {
    if unstable::check_output(&path, format).map_err(exception)? && !force {
        let advice = "give another name, or force=True to replace it";
        let message = format!("{} exists already; {advice}", path.display());
        return Err(PyFileExistsError::new_err(message));
    }
    Ok(())
}

#[pyfunction]
pub(crate) fn replace_file(py: Python<'_>, path: PathBuf, data: &[u8]) -> PyResult<()> {
    py.detach(|| unstable::replace_file(&path, data)).map_err(exception)
}
