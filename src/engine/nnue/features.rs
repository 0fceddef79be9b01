//! The network's first layer, which turns a cell into its feature.
//!
//! Its speed is that of the memory that it reads. So it works in bytes, and each embedding holds
//! both players' views in one cache line: black's in the low byte of each lane, white's in the
//! high one.

use super::inputs::window_rows;
use super::layout::*;
use super::simd::Lanes;
use crate::engine::board::{Board, Shape, Square, WindowId};
use crate::engine::memory::prefer_huge_pages;
use crate::game::{Color, Rule};

pub(super) type Feature = Row<i16>;

/// Where the embeddings of black's shapes begin, and of white's. The windows' come first.
const SHAPES: [usize; 2] = [WindowId::SLOTS, WindowId::SLOTS + Shape::SLOTS];
/// Two megabytes, which is one huge page.
const SLOTS: usize = WindowId::SLOTS + 2 * Shape::SLOTS;

pub(super) struct Embeddings {
    /// The table, after as many blanks as it takes to reach the start of a huge page.
    padded: Vec<Feature>,
    biases: [Feature; Rule::ALL.len()],
}

impl Embeddings {
    pub(super) fn new(rows: &[Row<i16>; ROWS]) -> Embeddings {
        let both = |views| both_views(rows, views);
        let mut padded: Vec<Feature> = Vec::with_capacity(2 * SLOTS);
        prefer_huge_pages(padded.spare_capacity_mut());
        let start = padded.as_ptr().addr().wrapping_neg() / size_of::<Feature>() % SLOTS;
        padded.resize(start, BLANK);
        padded.extend(window_rows().into_iter().map(|views| both(views.map(usize::from))));
        let (own, opposing) = (OWN_SHAPES.start, OPPOSING_SHAPES.start);
        for (tables, first) in [[own, opposing], [opposing, own]].into_iter().zip(SHAPES) {
            padded.extend((0..Shape::COUNT).map(|shape| both(tables.map(|table| table + shape))));
            padded.resize(start + first + Shape::SLOTS, BLANK);
        }
        let bias = |rule| both(Color::BOTH.map(|color| CELL_BIAS.start + context(rule, color)));
        Embeddings { padded, biases: Rule::ALL.map(bias) }
    }

    #[inline(always)]
    pub(super) fn for_rule<L: Lanes>(&self, rule: Rule) -> Layer<'_, L> {
        let table = self.padded.last_chunk().expect("the table is at the end");
        Layer { table, bias: L::load(&self.biases[rule as usize]) }
    }
}

pub(super) struct Layer<'a, L> {
    table: &'a [Feature; SLOTS],
    bias: L,
}

/// Where the embeddings of a cell's four windows and two shapes lie.
pub(super) type Inputs = [u16; 6];

/// Those of an empty `square`.
#[inline(always)]
pub(super) fn inputs(board: &Board, square: Square) -> Inputs {
    let ([a, b, c, d], [black, white]) = (board.cell(square).windows(), Color::BOTH);
    let shape = |color: Color| (SHAPES[color] + board.shape(square, color).index()) as u16;
    let window = |window: WindowId| window.index() as u16;
    [window(a), window(b), window(c), window(d), shape(black), shape(white)]
}

impl<L: Lanes> Layer<'_, L> {
    /// The feature of a cell that sees a stone. That of any other is blank, which is what lets one
    /// network serve every size of board.
    #[inline(always)]
    pub(super) fn feature(&self, &[a, b, c, d, black, white]: &Inputs) -> L {
        // Each addition saturates, and the trainer's model does the same in the same order.
        let lines = self.pair(a, b).add_bytes(self.pair(c, d));
        rectified(lines.add_bytes(self.pair(black, white)).add_bytes(self.bias))
    }

    #[inline(always)]
    fn pair(&self, first: u16, second: u16) -> L {
        let row = |slot: u16| &self.table[usize::from(slot) % SLOTS];
        L::load(row(first)).add_bytes(L::load(row(second)))
    }
}

/// Black's view of a feature, and white's.
#[inline(always)]
pub(super) fn views<L: Lanes>(feature: L) -> [L; 2] {
    [feature.and(L::repeat([0xFF; 2])), feature.shift_down(8)]
}

/// Zero in place of each negative byte.
#[inline(always)]
pub(super) fn rectified<L: Lanes>(bytes: L) -> L {
    // Taking 128 away saturates just the negative bytes, and sets only the others' top bits.
    bytes.add_bytes(L::repeat([0x8080_u16 as i16; 2])).and(L::repeat([0x7F7F; 2]))
}

/// The rows for black's view and for white's, in the bytes of one.
pub(super) fn both_views(rows: &[Row<i16>; ROWS], views: [usize; 2]) -> Feature {
    let [black, white] = views.map(|row| row_bytes(rows, row));
    Row(std::array::from_fn(|lane| i16::from_le_bytes([black[lane] as u8, white[lane] as u8])))
}
