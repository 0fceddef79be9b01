//! The network's shape. All its weights form one table of equal rows, in this order, in a file,
//! in the engine and in the trainer alike.

use std::ops::Range;

use crate::board::{Shape, WindowId};
use crate::game::{Color, Rule};

/// The length of a row: of a cell's feature from one side, and of each hidden layer.
pub(crate) const WIDTH: usize = 32;

/// 1.0 in an activation, an embedding or a bias is `1 << ACTIVATION_BITS`.
pub(crate) const ACTIVATION_BITS: u32 = 8;
/// The engine rounds the embeddings and the cells' biases to bytes, in which 1.0 is
/// `1 << FEATURE_BITS`.
pub(crate) const FEATURE_BITS: u32 = 6;
/// The bounds of the bytes in a `row` of the first layer. Two windows never saturate a byte, so
/// the sum of four does not depend on their order.
pub(crate) fn byte_bounds(row: usize) -> (i8, i8) {
    if WINDOWS.contains(&row) { (i8::MIN / 2, i8::MAX / 2) } else { (i8::MIN, i8::MAX) }
}
/// 1.0 in the weights of a layer is `1 << WEIGHT_BITS`.
pub(crate) const WEIGHT_BITS: u32 = 9;
/// The head sees the difference between the two sides' summed features, and their total, each
/// divided by two to these powers. Apart, the large part that they share would drown the rest.
pub(crate) const POOL_BITS: [u32; 2] = [3, 6];

/// Where the activations are clipped. With weights between -8 and 8, no sum overflows.
pub(crate) const MAX_ACTIVATION: i16 = (3 << ACTIVATION_BITS) - 1;
pub(crate) const MAX_POOLED: i16 = (16 << ACTIVATION_BITS) - 1;
pub(crate) const MAX_QUERY: i16 = (8 << ACTIVATION_BITS) - 1;

/// Each rule has biases of its own, and renju has a set for each colour.
const CONTEXTS: usize = Rule::ALL.len() + 1;

pub(crate) fn context(rule: Rule, color: Color) -> usize {
    if rule.has_fouls(color) { CONTEXTS - 1 } else { rule as usize }
}

const fn after(previous: Range<usize>, rows: usize) -> Range<usize> {
    previous.end..previous.end + rows
}

/// A window and its mirror image share a row.
pub(crate) const WINDOWS: Range<usize> = 0..WindowId::ARMS * (WindowId::ARMS + 1) / 2;
pub(crate) const OWN_SHAPES: Range<usize> = after(WINDOWS, Shape::COUNT);
pub(crate) const OPPOSING_SHAPES: Range<usize> = after(OWN_SHAPES, Shape::COUNT);
pub(crate) const CELL_BIAS: Range<usize> = after(OPPOSING_SHAPES, CONTEXTS);
pub(crate) const FIRST_BIAS: Range<usize> = after(CELL_BIAS, CONTEXTS);
pub(crate) const SECOND_BIAS: Range<usize> = after(FIRST_BIAS, 1);
/// The query has two halves: for the mover's view of a cell, and for the opponent's.
pub(crate) const QUERY_BIAS: Range<usize> = after(SECOND_BIAS, 2);
/// From here on the rows are weights, one row for each input of a layer.
pub(crate) const FIRST: Range<usize> = after(QUERY_BIAS, 2 * WIDTH);
pub(crate) const SECOND: Range<usize> = after(FIRST, WIDTH);
pub(crate) const QUERY: Range<usize> = after(SECOND, 2 * WIDTH);
pub(crate) const VALUE: Range<usize> = after(QUERY, 1);
pub(crate) const ROWS: usize = VALUE.end;

/// One row, on cache lines of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Row<T>(pub(crate) [T; WIDTH]);
