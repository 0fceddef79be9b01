//! The policy's second stage. The first is cheap enough for every move, but sees little beyond
//! the move's own cell. This one looks along the lines of the likeliest few, and corrects their logits.

use super::features::{Feature, both_views};
use super::head::{Weights, bias, interleaved, layer};
use super::layout::*;
use super::simd::Lanes;
use crate::engine::board::{Board, Pattern, Square};
use crate::game::{Color, Direction};

/// How many moves are reranked.
pub(crate) const SHORTLIST: usize = 12;

/// 1.0 in a sum of products of features and weights is 1 shifted up by this. So such a sum wraps
/// around at 16, far beyond where it is clipped, and the worst that comes of that is a poor logit.
const PRODUCT_BITS: u32 = FEATURE_BITS + BYTE_WEIGHT_BITS;
const EXTRA_BITS: u32 = PRODUCT_BITS - ACTIVATION_BITS;

/// What keeps neither view of a feature, black's, white's and both.
static VIEW_MASKS: [Feature; 4] =
    [BLANK, Row([0x00FF; WIDTH]), Row([0xFF00_u16 as i16; WIDTH]), Row([-1; WIDTH])];

/// For each channel of a feature, the weights of its two views for every output. The channels are
/// in the order of [`Lanes::interleave`].
type ByteWeights = [Feature; WIDTH];

/// The weights that depend on the side to move.
struct Side {
    line: ByteWeights,
    cell: ByteWeights,
    regions: ByteWeights,
    /// By the player and the pattern.
    line_biases: [[Row<i16>; Pattern::ALL.len()]; 2],
}

pub(super) struct Reranker {
    sides: [Side; 2],
    from_head: Weights,
    from_lines: Weights,
    second: Weights,
    biases: [Row<i16>; 2],
    outputs: [Row<i16>; 2],
}

impl Reranker {
    pub(super) fn new(rows: &[Row<i16>; ROWS]) -> Reranker {
        let side = |us: Color| {
            let views = Color::BOTH.map(|color| usize::from(color != us));
            let bytes = |start: usize| {
                let rows_of = |channel| views.map(|view| start + view * WIDTH + channel);
                let channel = |place: usize| place % 16 / 4 * 8 + place / 16 * 4 + place % 4;
                std::array::from_fn(|place| both_views(rows, rows_of(channel(place))))
            };
            let line_bias =
                |view, pattern| Row(rows[line_bias_row(view, pattern)].0.map(|w| w << EXTRA_BITS));
            Side {
                line: bytes(LINE.start),
                cell: bytes(MOVE_CELL.start),
                regions: bytes(MOVE_REGIONS.start),
                line_biases: views.map(|view| Pattern::ALL.map(|pattern| line_bias(view, pattern))),
            }
        };
        Reranker {
            sides: Color::BOTH.map(side),
            from_head: interleaved(&rows[MOVE_HEAD]),
            from_lines: interleaved(&rows[MOVE_LINES]),
            second: interleaved(&rows[MOVE_SECOND]),
            biases: [0, 1].map(|layer| rows[MOVE_BIAS.start + layer]),
            outputs: [0, 1].map(|layer| rows[MOVE_OUTPUT.start + layer]),
        }
    }

    /// Corrects the logits of the likeliest `moves`. It needs the head's `first` layer, the `feature`
    /// of any square, and that of the regions `around` a move.
    #[inline(always)]
    pub(super) fn rerank<'a, L: Lanes>(
        &self,
        board: &Board,
        first: &Row<i16>,
        feature: impl Fn(Square) -> &'a Feature,
        around: impl Fn(Square) -> L,
        moves: &mut [(Square, i32)],
    ) {
        let side = &self.sides[board.to_move()];
        let shared = layer(bias::<L>(&self.biases[0]), first, &self.from_head);
        let mut shortlist = [0; SHORTLIST];
        for &place in likeliest(moves.iter().map(|&(_, logit)| logit), &mut shortlist) {
            let (square, logit) = &mut moves[place];
            let lines = side.lines::<L>(board, *square, &feature);
            let total = layer(shared, &lines.store(), &self.from_lines);
            let total = [L::narrow(total, WEIGHT_BITS - EXTRA_BITS)];
            let total = byte_layer(total, [L::load(feature(*square))], &side.cell);
            let [total] = byte_layer(total, [around(*square)], &side.regions);
            let hidden = activated(total);
            let total = layer(bias::<L>(&self.biases[1]), &hidden.store(), &self.second);
            let second = L::narrow(total, WEIGHT_BITS).clamp(0, MAX_ACTIVATION);
            let [from_hidden, from_second] = &self.outputs;
            let products = hidden.multiply_pairs(L::load(from_hidden));
            *logit += products.add_wide(second.multiply_pairs(L::load(from_second))).total()
                >> WEIGHT_BITS;
        }
    }
}

impl Side {
    /// The sum of what the four lines through `square` offer. Each player's view of a line is the
    /// maximum of the features of those cells that a stone of that player could work with.
    #[inline(always)]
    fn lines<'a, L: Lanes>(
        &self,
        board: &Board,
        square: Square,
        feature: &impl Fn(Square) -> &'a Feature,
    ) -> L {
        let zero = L::load(&BLANK);
        let (mut maxima, mut totals) = ([zero; 4], [zero; 4]);
        for (direction, view) in Direction::ALL.into_iter().zip(board.line_views(square)) {
            let mut maximum = zero;
            for (neighbour, usable) in view.neighbours(square, direction) {
                let seen = L::load(feature(neighbour)).and(L::load(&VIEW_MASKS[usable]));
                maximum = maximum.max_bytes(seen);
            }
            let [black, white] = Color::BOTH;
            let bias = |color: Color| &self.line_biases[color][view.patterns[color] as usize];
            maxima[direction as usize] = maximum;
            totals[direction as usize] = L::load(bias(black)).add(L::load(bias(white)));
        }
        let [a, b, c, d] = byte_layer(totals, maxima, &self.line);
        activated(a).add(activated(b)).add(activated(c)).add(activated(d))
    }
}

/// Adds to each of `totals` the products of the `weights` with one of the `inputs`.
#[inline(always)]
fn byte_layer<L: Lanes, const N: usize>(
    mut totals: [L; N],
    inputs: [L; N],
    weights: &ByteWeights,
) -> [L; N] {
    let mut doubled = [[BLANK; 2]; N];
    for (doubled, &input) in doubled.iter_mut().zip(&inputs) {
        let [low, high] = input.interleave(input);
        *doubled = [low.store(), high.store()];
    }
    // Broadcasting two lanes from memory is free, and the compiler would shuffle registers instead.
    let doubled = std::hint::black_box(&doubled);
    for (half, weights) in weights.as_chunks::<{ WIDTH / 2 }>().0.iter().enumerate() {
        for (place, weights) in weights.iter().enumerate() {
            let weights = L::load(weights);
            for (total, doubled) in totals.iter_mut().zip(doubled) {
                let input = L::repeat(doubled[half].0.as_chunks().0[place]);
                *total = total.add(input.multiply_bytes(weights));
            }
        }
    }
    totals
}

#[inline(always)]
fn activated<L: Lanes>(products: L) -> L {
    products.clamp(0, MAX_ACTIVATION << EXTRA_BITS).shift_down(EXTRA_BITS)
}

/// The places of the highest `logits`, as many as fit in `places`. Of equals the first is taken.
#[inline(always)]
pub(crate) fn likeliest(
    logits: impl ExactSizeIterator<Item = i32>,
    places: &mut [usize; SHORTLIST],
) -> &[usize] {
    const PLACE_BITS: u32 = Square::COUNT.ilog2();
    const HIGHEST: i32 = 1 << 20;
    // The lower a key, the likelier its move. With the place in it, no two are equal.
    let key = |(logit, place): (i32, u32)| {
        ((HIGHEST - logit.clamp(-HIGHEST, HIGHEST)) as u32) << PLACE_BITS | place
    };
    let keys: smallvec::SmallVec<[u32; 256]> = logits.zip(0..).map(key).collect();
    let (places, mut least) = (&mut places[..keys.len().min(SHORTLIST)], 0);
    for place in &mut *places {
        // The keys that are taken already wrap around, to above all others.
        least += keys.iter().fold(u32::MAX, |next, key| next.min(key.wrapping_sub(least)));
        *place = least as usize % Square::COUNT;
        least += 1;
    }
    places
}
