//! `shisan.Position`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem;

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use shisan::record::Record;
use shisan::{Color, GameError, Point, Stone, Symmetry};

use crate::arguments::{self, MAX_MOVES, Sides, whole};
use crate::errors::{IllegalMoveError, exception};

/// How a game ended.
#[pyclass(module = "shisan", frozen, get_all, eq)]
#[derive(PartialEq)]
pub(crate) struct Outcome {
    /// "black", "white", or None for a draw.
    winner: Option<String>,
    /// "five", "overline", "double four", "double three" or "draw".
    reason: String,
    /// The stones of the five, from end to end.
    line: Vec<String>,
}

#[pymethods]
impl Outcome {
    fn __repr__(&self) -> String {
        let winner = self.winner.as_ref().map(|winner| format!("{winner} wins, "));
        format!("<Outcome: {}{}>", winner.unwrap_or_default(), self.reason)
    }
}

/// A board under a rule, after some moves.
///
/// `black` and `white` are stones that stand before the first move, which `first` makes.
#[pyclass(module = "shisan", from_py_object)]
#[derive(Clone)]
pub(crate) struct Position(
    pub(crate) shisan::Position,
    /// The position before each pass, since the library's forgets the moves that led to one.
    Vec<shisan::Position>,
);

impl From<shisan::Position> for Position {
    fn from(position: shisan::Position) -> Position {
        Position(position, Vec::new())
    }
}

impl Position {
    fn labels(&self, points: &[Point]) -> Vec<String> {
        self.0.size().labels(points)
    }

    fn before_passes(&self) -> &shisan::Position {
        self.1.first().unwrap_or(&self.0)
    }

    /// Every move; a pass is `None`.
    fn history(&self) -> impl Iterator<Item = Option<Point>> {
        let earlier = self
            .1
            .iter()
            .flat_map(|position| position.moves().iter().copied().map(Some).chain([None]));
        earlier.chain(self.0.moves().iter().copied().map(Some))
    }

    /// Black's and white's stones before the first move, and who made that move.
    fn set_up(&self) -> ([Vec<String>; 2], Color) {
        let start = self.before_passes().start();
        let of = |color| self.labels(&start.points_of(Stone::Of(color)));
        (Color::BOTH.map(of), start.to_move())
    }

    pub(crate) fn record(&self) -> PyResult<Record> {
        let mut record = Record::of(self.before_passes());
        let mut last = record.main_variation().last().expect("a record has a root");
        for point in self.history().skip(self.before_passes().moves().len()) {
            last = record.play(last, point).map_err(exception)?;
        }
        record.header.result = Record::of(&self.0).header.result;
        Ok(record)
    }

    pub(crate) fn play_move(&mut self, point: Option<Point>) -> PyResult<()> {
        let earlier: usize = self.1.iter().map(|position| position.moves().len() + 1).sum();
        let number = earlier + self.0.moves().len() + 1;
        if number > MAX_MOVES {
            return Err(IllegalMoveError::new_err(format!("a game has at most {MAX_MOVES} moves")));
        }
        let played = match point {
            Some(point) => self.0.play(point),
            None if self.0.outcome().is_some() => Err(GameError::GameOver),
            None => {
                let passed = self.0.passed();
                self.1.push(mem::replace(&mut self.0, passed));
                Ok(())
            }
        };
        played.map_err(|error| {
            let label = self.0.size().move_label(point);
            IllegalMoveError::new_err(format!("move {number} ({label}) is illegal: {error}"))
        })
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(
        signature = (moves=None, rule="freestyle", size=Sides::default(), black=None, white=None, first="black"),
        text_signature = "(moves='', rule='freestyle', size=15, black='', white='', first='black')"
    )]
    fn new(
        moves: Option<&Bound<'_, PyAny>>,
        rule: &str,
        size: Sides,
        black: Option<&Bound<'_, PyAny>>,
        white: Option<&Bound<'_, PyAny>>,
        first: &str,
    ) -> PyResult<Position> {
        let (rule, first, size) = (arguments::rule(rule)?, arguments::color(first)?, size.0);
        let mut stones = Vec::new();
        for (points, color) in [(black, Color::Black), (white, Color::White)] {
            let points = arguments::points(points, size)?;
            stones.extend(points.into_iter().map(|point| (point, Stone::Of(color))));
        }
        // Setting up stops at the first stone that fails, which is then the last one seen.
        let mut last = size.center();
        let stones = stones.into_iter().inspect(|&(point, _)| last = point);
        let mut position = shisan::Position::set_up(rule, size, stones, first)
            .map(Position::from)
            .map_err(|error| {
                IllegalMoveError::new_err(format!("cannot set up {}: {error}", size.label(last)))
            })?;
        for point in arguments::moves(moves, size)? {
            position.play_move(point)?;
        }
        Ok(position)
    }

    /// The name of the rule.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The width and the height.
    #[getter]
    fn size(&self) -> (u8, u8) {
        (self.0.size().width(), self.0.size().height())
    }

    /// "black" or "white".
    #[getter]
    fn to_move(&self) -> String {
        self.0.to_move().to_string()
    }

    /// The moves played, without the stones that were set up.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.0.size().move_labels(self.history())
    }

    /// The empty points but the forbidden ones, unless no other is left; none once the game is over.
    #[getter]
    fn legal_moves(&self) -> Vec<String> {
        self.labels(&self.0.legal_moves())
    }

    /// Black's forbidden points in renju, each with its reason, whoever is to move.
    #[getter]
    fn forbidden<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (size, fouls) = (self.0.size(), PyDict::new(py));
        for (point, foul) in size.points().filter_map(|at| Some((at, self.0.foul_at(at)?))) {
            fouls.set_item(size.label(point), foul.to_string())?;
        }
        Ok(fouls)
    }

    /// How the game ended, or None.
    #[getter]
    fn outcome(&self) -> Option<Outcome> {
        let outcome = self.0.outcome()?;
        let (reason, line) = match &outcome {
            shisan::Outcome::Five { line, .. } => ("five".to_owned(), self.labels(line)),
            shisan::Outcome::Foul(foul) => (foul.to_string(), Vec::new()),
            _ => ("draw".to_owned(), Vec::new()),
        };
        Some(Outcome { winner: outcome.winner().map(|winner| winner.to_string()), reason, line })
    }

    /// Plays a move, or "pass". A forbidden point is accepted, and loses the game.
    #[pyo3(signature = (point, /))]
    fn play(&mut self, point: &Bound<'_, PyAny>) -> PyResult<()> {
        self.play_move(arguments::point_or_pass(point, self.0.size())?)
    }

    /// Takes back the last move, and returns it.
    fn undo(&mut self) -> PyResult<String> {
        let point = self.0.undo();
        if point.is_none() {
            self.0 =
                self.1.pop().ok_or_else(|| PyIndexError::new_err("there is no move to undo"))?;
        }
        Ok(self.0.size().move_label(point))
    }

    /// "black", "white", or None for an empty point.
    #[pyo3(signature = (point, /))]
    fn stone(&self, point: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        Ok(match self.0.stone(arguments::point(point, self.0.size())?) {
            Some(Stone::Of(color)) => Some(color.to_string()),
            _ => None,
        })
    }

    /// A point as a label, such as "h8".
    #[pyo3(signature = (point, /))]
    fn label(&self, point: &Bound<'_, PyAny>) -> PyResult<String> {
        Ok(self.0.size().label(arguments::point(point, self.0.size())?))
    }

    /// A point as its number, row by row from the top left.
    #[pyo3(signature = (point, /))]
    fn action(&self, point: &Bound<'_, PyAny>) -> PyResult<usize> {
        Ok(self.0.size().index(arguments::point(point, self.0.size())?))
    }

    /// Planes of the mover's stones and of the opponent's: int8, shaped (2, height, width).
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let (us, size) = (self.0.to_move(), self.0.size());
        let plane = |color| {
            size.points().map(move |at| i8::from(self.0.stone(at) == Some(Stone::Of(color))))
        };
        let shape = [2, size.height().into(), size.width().into()];
        PyArray1::from_iter(py, plane(us).chain(plane(!us))).reshape(shape)
    }

    /// The legal moves, as a bool for each action.
    fn mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut mask = vec![false; self.0.size().area()];
        for point in self.0.legal_moves() {
            mask[self.0.size().index(point)] = true;
        }
        PyArray1::from_vec(py, mask)
    }

    /// The game under a symmetry from 0 to 7: 1 mirrors the columns, 2 the rows, and 4 then transposes.
    fn transformed(&self, symmetry: f64) -> PyResult<Position> {
        let symmetry = Symmetry::ALL[whole("symmetry", symmetry, 0..=7)? as usize];
        let earlier = self.1.iter().map(|position| position.transformed(symmetry));
        Ok(Position(self.0.transformed(symmetry), earlier.collect()))
    }

    /// The game under each of the eight symmetries, itself first.
    fn symmetries(&self) -> PyResult<Vec<Position>> {
        (0..Symmetry::ALL.len()).map(|symmetry| self.transformed(symmetry as f64)).collect()
    }

    /// A position that can be changed apart from this one.
    fn copy(&self) -> Position {
        self.clone()
    }

    fn __eq__(&self, other: &Position) -> bool {
        self.0.transposes_to(&other.0)
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let ([black, white], first) = self.set_up();
        let arguments = (self.moves(), self.rule(), self.size(), black, white, first.to_string());
        (py.get_type::<Position>(), arguments).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let (stones, first) = self.set_up();
        let [black, white] = stones.map(|labels| labels.concat());
        let size = match self.size() {
            (width, height) if width == height => width.to_string(),
            sides => format!("{sides:?}"),
        };
        let mut text = format!("'{}', rule='{}', size={size}", self.moves().concat(), self.rule());
        if !black.is_empty() || !white.is_empty() || first == Color::White {
            text += &format!(", black='{black}', white='{white}', first='{first}'");
        }
        format!("Position({text})")
    }

    fn __str__(&self) -> String {
        self.0.diagram(&[]).trim_end().to_owned()
    }

    /// The picture that a notebook shows.
    fn _repr_svg_(&self) -> String {
        self.0.to_svg()
    }
}
