//! The match behind `shisan.match`, whose functions are called in the caller's thread.

use std::sync::{Arc, mpsc};
use std::{panic, thread};

use pyo3::prelude::*;
use shisan::Stop;
use shisan::internal::{self, Function, MatchResults, thread_with_large_stack};

use crate::errors::exception;
use crate::position::Position;
use crate::records::Record;
use crate::{arguments, worker};

/// The results as JSON and as text, and the games.
#[pyfunction]
pub(crate) fn play_match(
    py: Python<'_>,
    arguments: Vec<String>,
    functions: Vec<Option<Bound<'_, PyAny>>>,
) -> PyResult<(String, String, Vec<Record>)> {
    let ((sender, mut requests), stop) = (mpsc::channel(), &Stop::default());
    let relay = |index: usize| {
        let sender = sender.clone();
        Function(Arc::new(move |position| {
            let (reply, answer) = mpsc::channel();
            sender.send((index, position.clone(), reply))?;
            Ok(answer.recv()?)
        }))
    };
    let relays = (0..functions.len()).map(|index| functions[index].as_ref().map(|_| relay(index)));
    let relays = relays.collect();
    thread::scope(|scope| {
        let runner = thread_with_large_stack().spawn_scoped(scope, move || {
            let _until_the_end = sender;
            internal::play_match(arguments, relays, stop)
        })?;
        let mut answer = || {
            while let Some((index, position, reply)) = worker::receive(py, &mut requests)? {
                let (function, size) = (functions[index].as_ref(), position.size());
                let chosen =
                    function.expect("it has a relay").call1((Position::from(position),))?;
                // The runner waits for it.
                let _ = reply.send(arguments::point(&chosen, size)?);
            }
            Ok(())
        };
        let answered = answer().inspect_err(|_: &PyErr| stop.raise());
        drop(requests);
        let played = py.detach(|| runner.join()).unwrap_or_else(|why| panic::resume_unwind(why));
        let MatchResults { json, text, games } = answered.and(played.map_err(exception))?;
        Ok((json, text, games.into_iter().map(Record).collect()))
    })
}
