//! Between the page's games and files.

mod open;
mod save;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(super) use open::Upload;
pub(crate) use open::whole_game;
pub(crate) use save::Download;

/// The most that a game may take on the page, as JSON.
const MAX_GAME_BYTES: usize = 32 << 20;
/// The most that it may have grown to when it is saved.
pub(super) const MAX_SAVE_BYTES: usize = 2 * MAX_GAME_BYTES;

#[derive(Default, Deserialize, Serialize)]
struct Names {
    black: String,
    white: String,
}

/// The rest of a record's header.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Facts {
    /// In the file's words.
    rule: String,
    /// Empty if the moves tell it, since they may change.
    result: String,
    date: String,
    event: String,
    round: String,
    properties: Vec<(String, String)>,
}

/// Those of the main line, by the number of moves played.
type Comments = BTreeMap<usize, String>;
