//! Which embeddings make up a cell's feature.

use std::sync::OnceLock;

use super::layout::{OPPOSING_SHAPES, OWN_SHAPES};
use crate::board::{Arm, Cell, WindowId};
use crate::game::Color;

/// The rows of four windows and two shapes.
pub(crate) type CellRows = [u16; 6];

/// Finds the row of each window, as black sees it and as white does.
pub(crate) struct Inputs {
    windows: Box<[[u16; 2]; WindowId::SLOTS]>,
    /// The rows below this are windows that hold no stone.
    first_with_stone: u16,
}

/// The arms in the order that numbers the rows: those with no stone first.
fn ranked_arms() -> Vec<Arm> {
    let mut arms: Vec<Arm> = WindowId::arms().collect();
    arms.sort_by_key(|arm| arm.has_stone());
    arms
}

/// The two arms of each row's window, in which black's stones are the viewer's own.
pub(crate) fn windows() -> impl Iterator<Item = [Arm; 2]> {
    let arms = ranked_arms();
    let pairs = (0..arms.len()).flat_map(|high| (0..=high).map(move |low| [low, high]));
    pairs.map(move |pair| pair.map(|rank| arms[rank]))
}

impl Inputs {
    pub(crate) fn get() -> &'static Inputs {
        static INPUTS: OnceLock<Inputs> = OnceLock::new();
        INPUTS.get_or_init(|| {
            let mut inputs = Inputs { windows: Box::new([[0; 2]; _]), first_with_stone: 0 };
            for (arms, row) in windows().zip(0..) {
                let views = [arms, arms.map(Arm::with_colors_swapped)];
                for (color, [a, b]) in Color::BOTH.into_iter().zip(views) {
                    inputs.windows[WindowId::new(a, b).index()][color] = row;
                    inputs.windows[WindowId::new(b, a).index()][color] = row;
                }
                inputs.first_with_stone += u16::from(!arms.iter().any(|arm| arm.has_stone()));
            }
            inputs
        })
    }

    /// The cell's rows as each colour sees it. An occupied cell has none, nor has one with no
    /// stone in its windows: that is what lets one network serve every size of board.
    #[inline(always)]
    pub(crate) fn rows(&self, cell: &Cell) -> Option<[CellRows; 2]> {
        let [a, b, c, d] = cell.windows();
        let row = |window: WindowId| self.windows[window.index()];
        let (a, b, c, d) = (row(a), row(b), row(c), row(d));
        let view = |color: Color| {
            let own = (OWN_SHAPES.start + cell.shape(color).index()) as u16;
            let opposing = (OPPOSING_SHAPES.start + cell.shape(!color).index()) as u16;
            [a[color], b[color], c[color], d[color], own, opposing]
        };
        let sees_a_stone = a[0].max(b[0]).max(c[0]).max(d[0]) >= self.first_with_stone;
        sees_a_stone.then(|| [view(Color::Black), view(Color::White)])
    }
}
