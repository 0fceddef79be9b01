//! Which row of the network stands for each window.

use crate::engine::board::{Arm, WindowId};
use crate::game::Color;

/// The two arms of each row's window, in which black's stones are the viewer's own.
pub(crate) fn windows() -> impl Iterator<Item = [Arm; 2]> {
    let mut arms: Vec<Arm> = WindowId::arms().collect();
    arms.sort_by_key(|arm| arm.has_stone());
    let pairs = (0..arms.len()).flat_map(|high| (0..=high).map(move |low| [low, high]));
    pairs.map(move |pair| pair.map(|rank| arms[rank]))
}

/// For each [`WindowId::index`], the row as black sees the window, and as white does.
pub(crate) fn window_rows() -> Vec<[u16; 2]> {
    let mut rows = vec![[0; 2]; WindowId::SLOTS];
    for (arms, row) in windows().zip(0..) {
        let views = [arms, arms.map(Arm::with_colors_swapped)];
        for (color, [a, b]) in Color::BOTH.into_iter().zip(views) {
            rows[WindowId::new(a, b).index()][color] = row;
            rows[WindowId::new(b, a).index()][color] = row;
        }
    }
    rows
}
