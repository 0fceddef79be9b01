//! Values that every command's JSON gives alike.

use crate::record::{Game, list};

pub(super) fn pos(game: &Game) -> String {
    list::write_pos(&game.moves, game.size)
}

pub(super) fn rounded(win_rate: f64) -> f64 {
    (win_rate * 1000.0).round() / 1000.0
}
