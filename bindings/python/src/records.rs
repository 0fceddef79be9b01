//! `shisan.Record` and its nodes, and what reads and writes them.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use pyo3::exceptions::PyFileExistsError;
use pyo3::prelude::*;
use shisan::record::{self, Defaults, Encoding, Format, NodeId, Writer};
use shisan::{Color, internal};

use crate::arguments::{self, Sides};
use crate::errors::exception;
use crate::position::Position;
use crate::worker::Stream;

const RECORDS_AHEAD: usize = 16;

/// A game or a study: a header, and a tree of moves. It starts as the game that led to `position`.
#[pyclass(module = "shisan", from_py_object)]
#[derive(Clone)]
pub(crate) struct Record(pub(crate) record::Record);

#[pymethods]
impl Record {
    #[new]
    fn new(position: &Position) -> PyResult<Record> {
        position.record().map(Record)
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
    fn black(&self) -> &str {
        &self.0.header.players[Color::Black]
    }

    #[setter]
    fn set_black(&mut self, text: String) {
        self.0.header.players[Color::Black] = text;
    }

    /// White's name, or "".
    #[getter]
    fn white(&self) -> &str {
        &self.0.header.players[Color::White]
    }

    #[setter]
    fn set_white(&mut self, text: String) {
        self.0.header.players[Color::White] = text;
    }

    /// As in SGF: "B+", "W+R", "0" for a draw, or "".
    #[getter]
    fn result(&self) -> &str {
        &self.0.header.result
    }

    #[setter]
    fn set_result(&mut self, text: String) {
        self.0.header.result = text;
    }

    /// When it was played, or "".
    #[getter]
    fn date(&self) -> &str {
        &self.0.header.date
    }

    #[setter]
    fn set_date(&mut self, text: String) {
        self.0.header.date = text;
    }

    /// Its tournament, or "".
    #[getter]
    fn event(&self) -> &str {
        &self.0.header.event
    }

    #[setter]
    fn set_event(&mut self, text: String) {
        self.0.header.event = text;
    }

    /// The node before the first move.
    #[getter]
    fn root(this: Py<Self>) -> Node {
        Node { record: this, place: NodeId::ROOT }
    }

    /// The nodes after the root, by the first child at every fork.
    #[getter]
    fn main_line(this: &Bound<'_, Self>) -> PyResult<Vec<Node>> {
        let node = |place| Node { record: this.clone().unbind(), place };
        Ok(this.try_borrow()?.0.main_variation().skip(1).map(node).collect())
    }

    /// The position at the end of the main line.
    fn position(&self) -> PyResult<Position> {
        self.0.final_position().map(Position::from).map_err(exception)
    }

    fn __repr__(&self) -> String {
        let moves = self.0.main_variation().filter_map(|node| self.0[node].played).count();
        format!("<Record: {}, {}, {moves} moves>", self.0.rule(), self.0.size())
    }
}

/// A place in a record's tree.
#[pyclass(module = "shisan", frozen)]
pub(crate) struct Node {
    record: Py<Record>,
    place: NodeId,
}

impl Node {
    fn at(&self, py: Python<'_>, place: NodeId) -> Node {
        Node { record: self.record.clone_ref(py), place }
    }
}

#[pymethods]
impl Node {
    /// A label, "pass", or None for the root and for a node that only makes a remark.
    #[getter]
    fn r#move(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let record = &self.record.try_borrow(py)?.0;
        Ok(record[self.place].played.map(|played| record.size().move_label(played.point)))
    }

    /// Who made the move, if there is one.
    #[getter]
    fn player(&self, py: Python<'_>) -> PyResult<Option<String>> {
        Ok(self.record.try_borrow(py)?.0[self.place].played.map(|played| played.color.to_string()))
    }

    /// The comment, or "".
    #[getter]
    fn comment(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.record.try_borrow(py)?.0[self.place].comment().unwrap_or_default().to_owned())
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
        self.record.try_borrow(py)?.0.position(self.place).map(Position::from).map_err(exception)
    }

    /// The child with this move or "pass", which is added if there is none.
    #[pyo3(signature = (point, /))]
    fn add(&self, point: &Bound<'_, PyAny>) -> PyResult<Node> {
        let (py, mut position) = (point.py(), self.position(point.py())?);
        let point = arguments::point_or_pass(point, position.0.size())?;
        position.play_move(point)?;
        let child = self.record.try_borrow_mut(py)?.0.play(self.place, point);
        Ok(self.at(py, child.map_err(exception)?))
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
        let defaults = Defaults { rule: arguments::rule(rule)?, size: size.0 };
        let stream = Stream::new(RECORDS_AHEAD, move |sink| {
            let read = || {
                let mut source =
                    record::open(input, encoding.as_deref().map(str::parse).transpose()?)?;
                let (mut warning, mut games, mut is_empty) =
                    (source.warning(), source.games(defaults), true);
                while let Some(game) = games.next() {
                    is_empty = false;
                    let warnings = warning.take().into_iter().chain(games.take_warnings());
                    let warnings = warnings.map(|text| format!("{name}: {text}")).collect();
                    let fault = game.as_ref().err().map(|error| format!("{name}: {error}"));
                    if !sink((game.ok().map(Record), fault.unwrap_or_default(), warnings)) {
                        break;
                    }
                }
                ensure!(!is_empty, "there is no game in it");
                Ok(())
            };
            read().context(name)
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
    let format: Format = format.parse().map_err(exception)?;
    let encoding: Option<Encoding> = encoding.map(str::parse).transpose().map_err(exception)?;
    encoding.map_or(Ok(()), |encoding| format.check_encoding(encoding)).map_err(exception)?;
    let (mut writer, mut bytes) = (Writer::new(format, encoding), Vec::new());
    for (record, number) in records.try_iter()?.zip(1u64..) {
        records.py().check_signals()?;
        let text = writer.write(&record?.cast::<Record>()?.try_borrow()?.0);
        bytes.extend(text.with_context(|| format!("game {number}")).map_err(exception)?.bytes());
    }
    bytes.extend(writer.end().map_err(exception)?);
    Ok((bytes, writer.warning()))
}

#[pyfunction]
pub(crate) fn check_output(path: PathBuf, format: &str, force: bool) -> PyResult<()> {
    if internal::check_output(&path, format).map_err(exception)? && !force {
        let advice = "give another name, or force=True to replace it";
        let message = format!("{} exists already; {advice}", path.display());
        return Err(PyFileExistsError::new_err(message));
    }
    Ok(())
}

#[pyfunction]
pub(crate) fn replace_file(py: Python<'_>, path: PathBuf, data: &[u8]) -> PyResult<()> {
    py.detach(|| internal::replace_file(&path, data)).map_err(exception)
}
