//! The match behind `shisan.match`, whose functions are called in the caller's thread.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use pyo3::prelude::*;
use shisan::internal::{self, Function, MatchResults};
use shisan::{Point, Stop};

use crate::position::Position;
use crate::records::Record;
use crate::results::Fields;
use crate::{arguments, worker};

/// Which function is to move, in what position, and where its move goes.
type Request = (usize, shisan::Position, Sender<Point>);

/// The results as fields and as text, and the games.
#[pyfunction]
pub(crate) fn play_match(
    py: Python<'_>,
    arguments: Vec<String>,
    functions: Vec<Option<Py<PyAny>>>,
) -> PyResult<(Fields, String, Vec<Record>)> {
    let answer = |(index, position, reply): Request| {
        let (function, size) =
            (functions[index].as_ref().expect("it has a relay"), position.size());
        let chosen = function.bind(py).call1((Position::from(position),))?;
        // The runner waits for it.
        let _ = reply.send(arguments::point(&chosen, size)?);
        Ok(())
    };
    let stop = &Stop::default();
    let MatchResults { summary, text, games } = worker::run(py, stop, answer, |requests| {
        let relays = (0..)
            .zip(&functions)
            .map(|(index, function)| function.as_ref().map(|_| relay(index, requests.clone())));
        internal::play_match(arguments, relays.collect(), stop)
    })?;
    Ok((Fields::of(summary), text, games.into_iter().map(Record).collect()))
}

fn relay(index: usize, requests: Sender<Request>) -> Function {
    Function(Arc::new(move |position| {
        let (reply, answer) = mpsc::channel();
        requests.send((index, position.clone(), reply))?;
        Ok(answer.recv()?)
    }))
}
