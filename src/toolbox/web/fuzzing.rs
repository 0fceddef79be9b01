//! The API for the fuzzer, with no socket. Its client has always gone, so every search is short.

use std::sync::mpsc;

use super::api::Api;
use crate::engine::Engine;
use crate::engine::search::Stop;
use crate::study::requests::Reply;

pub(crate) fn answer(route: &str, body: &[u8]) {
    let api = Api::new(Box::new(Engine::new), None, None, mpsc::channel().0);
    let Ok(handler) = api.read(route, body.to_vec()) else { return };
    let stop = Stop::default();
    stop.raise();
    handler(&Reply { write: &|_| Ok(()), stop: &stop });
}
