//! Between the page's games and files.

pub(super) mod open;
pub(super) mod save;

use serde::{Deserialize, Serialize};

/// The most that a game may take on the page, as JSON.
const MAX_GAME_BYTES: usize = 32 << 20;
/// The most that it may have grown to when it is saved, and so the largest file.
pub(super) const MAX_FILE_BYTES: usize = 2 * MAX_GAME_BYTES;

#[derive(Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Names {
    black: String,
    white: String,
}

impl From<[String; 2]> for Names {
    fn from([black, white]: [String; 2]) -> Names {
        Names { black, white }
    }
}

/// The rest of a record's header.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AllFacts"))]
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
