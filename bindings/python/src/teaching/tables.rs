//! Many games, each of which waits for the teacher's verdict on one position.

use std::sync::Mutex;

use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;
use shisan::unstable::teaching::{Table, VERDICT_LENGTH};
use shisan::{Color, Size};

use super::lessons::Lessons;
use super::student::{Inputs, arrays};
use super::{Array, board, seeds, shaped};

#[pyclass(module = "shisan._native")]
pub(crate) struct Tables {
    /// A class must be `Sync`. No method shares it, so nothing ever waits.
    tables: Mutex<Vec<Table>>,
    size: Size,
}

impl Tables {
    fn of(
        side: f64,
        count: f64,
        seed: u64,
        table: impl Fn(Size, u64, usize) -> Table,
    ) -> PyResult<Tables> {
        let (size, seeds) = (board(side)?, seeds(super::count("count", count)?, seed));
        let tables = seeds.into_iter().enumerate().map(|(index, seed)| table(size, seed, index));
        Ok(Tables { tables: Mutex::new(tables.collect()), size })
    }

    fn tables(&mut self) -> &mut [Table] {
        self.tables.get_mut().expect("it is never locked")
    }
}

#[pymethods]
impl Tables {
    #[staticmethod]
    fn self_play(side: f64, count: f64, seed: u64) -> PyResult<Tables> {
        Tables::of(side, count, seed, |size, seed, _| Table::self_play(size, seed))
    }

    #[staticmethod]
    fn against_engine(side: f64, count: f64, seed: u64, nodes: u64) -> PyResult<Tables> {
        Tables::of(side, count, seed, |size, seed, index| {
            Table::against_engine(size, seed, [Color::Black, Color::White][index % 2], nodes)
        })
    }

    #[staticmethod]
    fn roaming(side: f64, count: f64, seed: u64) -> PyResult<Tables> {
        Tables::of(side, count, seed, |size, seed, _| Table::roaming(size, seed))
    }

    /// Takes the verdicts on the last positions, of which the first call has none, and gives the next.
    fn advance<'py>(
        &mut self,
        py: Python<'py>,
        verdicts: Option<PyReadonlyArray2<'py, f32>>,
        simulations: u16,
    ) -> PyResult<Array<'py, i16>> {
        let (area, tables) = (self.size.area(), self.tables());
        let shape = [tables.len(), VERDICT_LENGTH];
        let verdicts: Vec<f32> = match verdicts.as_ref().map(PyReadonlyArray2::as_array) {
            None => vec![f32::NAN; shape[0] * shape[1]],
            Some(given) if given.shape() == shape => given.iter().copied().collect(),
            Some(_) => {
                return Err(PyValueError::new_err(format!("verdicts have the shape {shape:?}")));
            }
        };
        let mut cells = vec![[0; 4]; tables.len() * area];
        py.detach(|| {
            let work = (tables, verdicts.as_chunks().0, cells.par_chunks_mut(area));
            work.into_par_iter().for_each(|(table, verdict, cells)| {
                table.advance(verdict, simulations.into());
                table.show_teacher(cells);
            });
        });
        shaped(py, cells.into_flattened(), &[shape[0], area, 4])
    }

    fn student_inputs<'py>(&mut self, py: Python<'py>) -> PyResult<Inputs<'py>> {
        let tables = self.tables();
        let show = |table: &mut Table| table.show_student();
        arrays(py, &py.detach(|| tables.par_iter_mut().map(show).collect::<Vec<_>>()))
    }

    /// Adds the games that have ended to `lessons`.
    fn give_games(&mut self, lessons: &mut Lessons) -> PyResult<()> {
        if lessons.size != self.size {
            return Err(PyValueError::new_err("the lessons are of another board"));
        }
        let games = self.tables().iter_mut().flat_map(Table::take_games);
        games.for_each(|game| lessons.inner.add(game));
        Ok(())
    }

    /// The teacher's mean result against the engine, once every table has played a game.
    fn score(&mut self) -> Option<f32> {
        let tables = self.tables();
        Some(tables.iter().map(Table::points).sum::<Option<f32>>()? / tables.len() as f32)
    }
}
