//! The network's shape. All its weights form one table of equal rows, in this order, in a file,
//! in the engine and in the trainer alike.

use std::ops::Range;

use crate::engine::board::{Link, Shape, WindowId};
use crate::game::{Color, Rule};

/// The length of a row: of a cell's feature from one side, and of each hidden layer.
pub(crate) const WIDTH: usize = 32;

/// 1.0 in an activation, an embedding or a bias is `1 << ACTIVATION_BITS`.
pub(crate) const ACTIVATION_BITS: u32 = 8;
/// The engine rounds the embeddings and the cells' biases to bytes, in which 1.0 is
/// `1 << FEATURE_BITS`.
pub(crate) const FEATURE_BITS: u32 = 6;
/// The same for the weights that multiply bytes, for a tile's summed features as they are mixed,
/// and for the message that comes of them.
pub(crate) const BYTE_WEIGHT_BITS: u32 = 5;
pub(crate) const TILE_BITS: u32 = 4;
pub(crate) const MESSAGE_BITS: u32 = 5;
/// 1.0 in the weights of a layer is `1 << WEIGHT_BITS`.
pub(crate) const WEIGHT_BITS: u32 = 9;
/// The head sees the difference between the two sides' summed features, and their total, each
/// divided by two to these powers. Apart, the large part that they share would drown the rest.
pub(crate) const POOL_BITS: [u32; 2] = [3, 6];
/// It sees the sum of the regions' features, and a move sees that of its four regions, likewise.
pub(crate) const REGION_POOL_BITS: u32 = 5;
pub(crate) const REGION_POLICY_BITS: u32 = 3;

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
/// Version 1 of the format ends here. With zeroes in all the later rows, they change nothing.
pub(crate) const VERSION_1_ROWS: usize = VALUE.end;
/// From one view's features, summed over a tile, to what the tile tells its regions.
pub(crate) const MIX: Range<usize> = after(VALUE, WIDTH);
/// As `FIRST` and `QUERY`, for the mover's view of the regions and then the opponent's.
pub(crate) const REGION_FIRST: Range<usize> = after(MIX, 2 * WIDTH);
pub(crate) const REGION_QUERY: Range<usize> = after(REGION_FIRST, 2 * WIDTH);
pub(crate) const LINK_WEIGHTS: Range<usize> = after(REGION_QUERY, LINK_ROWS);
/// From here on the rows are biases again.
pub(crate) const LINK_BIAS: Range<usize> = after(LINK_WEIGHTS, LINK_ROWS);
pub(crate) const TILE_BIAS: Range<usize> = after(LINK_BIAS, 1);
pub(crate) const REGION_QUERY_BIAS: Range<usize> = after(TILE_BIAS, 2);
/// The spread's weights, stored like biases: for the first hidden layer, for the second, and for
/// a constant.
pub(crate) const SPREAD: Range<usize> = after(REGION_QUERY_BIAS, 3);
pub(crate) const SPREAD_BIAS_INPUT: i16 = 1 << (ACTIVATION_BITS - 3);
pub(crate) const ROWS: usize = SPREAD.end;

const LINK_ROWS: usize = 4 * Link::KINDS;

/// A link's row among the weights or the biases for its owner's view; the next is for the other's.
pub(crate) fn link_row(is_movers: bool, kind: usize) -> usize {
    2 * (2 * kind + usize::from(!is_movers))
}

/// 1.0 in a `row` of a file is 1 shifted up by this.
pub(crate) fn stored_bits(row: usize) -> u32 {
    if (FIRST.start..LINK_BIAS.start).contains(&row) { WEIGHT_BITS } else { ACTIVATION_BITS }
}

/// How the engine rounds a row that it holds in bytes.
#[derive(Clone, Copy)]
pub(crate) struct Bytes {
    /// 1.0 is 1 shifted up by this.
    pub(crate) bits: u32,
    pub(crate) min: i8,
    pub(crate) max: i8,
}

impl Bytes {
    pub(crate) fn of(row: usize) -> Option<Bytes> {
        let (bits, min, max) = match row {
            // Two windows never saturate a byte, so the sum of four does not depend on their order.
            _ if WINDOWS.contains(&row) => (FEATURE_BITS, i8::MIN / 2, i8::MAX / 2),
            _ if row < CELL_BIAS.end => (FEATURE_BITS, i8::MIN, i8::MAX),
            // Two products with any bytes fit an `i16`.
            _ if MIX.contains(&row) => (BYTE_WEIGHT_BITS, i8::MIN / 2, i8::MAX / 2),
            _ if LINK_WEIGHTS.contains(&row) => (BYTE_WEIGHT_BITS, i8::MIN, i8::MAX),
            _ if LINK_BIAS.contains(&row) => (FEATURE_BITS, i8::MIN, i8::MAX),
            // An empty region must add nothing, or the board's size would matter.
            _ if TILE_BIAS.contains(&row) => (MESSAGE_BITS, i8::MIN, 0),
            _ => return None,
        };
        Some(Bytes { bits, min, max })
    }
}

/// A row that the engine holds in bytes.
pub(super) fn row_bytes(rows: &[Row<i16>; ROWS], row: usize) -> [i8; WIDTH] {
    let Bytes { bits, min, max } = Bytes::of(row).expect("a row of bytes");
    let shift = stored_bits(row) - bits;
    let round = |weight: i16| weight.saturating_add(1 << shift >> 1) >> shift;
    rows[row].0.map(|weight| round(weight).clamp(min.into(), max.into()) as i8)
}

/// One row, on cache lines of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Row<T>(pub(crate) [T; WIDTH]);

pub(crate) const BLANK: Row<i16> = Row([0; WIDTH]);
