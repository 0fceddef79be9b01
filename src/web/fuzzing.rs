//! The API for the fuzzer, with no socket. Its client has always gone, so every search is short.

use std::sync::mpsc;

use super::api::{Api, Question};
use super::reply::Reply;
use crate::search::Stop;

pub(crate) fn answer(route: &str, body: &[u8]) {
    let Ok(question) = Question::read(route, body.to_vec()) else { return };
    let stop = Stop::default();
    stop.raise();
    Api::new(mpsc::channel().0).answer(question, &Reply { write: &|_| Ok(()), stop: &stop });
}
