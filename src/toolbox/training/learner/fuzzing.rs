//! The trainer's readers, for the fuzzer.

use super::samples::Samples;
use super::{Dataset, checkpoint};
use crate::engine::nnue::layout::ROWS;

pub(crate) fn read(bytes: &[u8]) {
    let _ = checkpoint::decode(bytes, 0, ROWS);
    let (mut games, mut samples) = (Dataset::default(), Samples::default());
    let _ = games.add(bytes);
    games.training.iter().chain(&games.validation).for_each(|game| samples.add_game(game));
}
