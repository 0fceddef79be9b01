//! The value and the policy of the position on a board.

use super::features::views;
use super::frames::Frames;
use super::head::{self, Value};
use super::layout::*;
use super::simd::{Kernel, Lanes};
use super::tiling::Tiling;
use super::{Network, Simd};
use crate::engine::board::{Board, Square};

/// A difference of this much between two logits is a factor of e between the odds.
pub(crate) const LOGIT_ONE: i32 = 1 << ACTIVATION_BITS;

/// Evaluates one [`Board`], as moves are made and unmade on it.
#[derive(Clone)]
pub(crate) struct Evaluator {
    network: Network,
    simd: Simd,
    frames: Frames,
}

impl Evaluator {
    /// An evaluator for `board`, on which no move has been made yet.
    pub(crate) fn new(network: &Network, simd: Simd, board: &Board) -> Evaluator {
        let frames = simd.dispatch(FirstFrame(network, board));
        Evaluator { network: network.clone(), simd, frames }
    }

    /// In units of [`LOGIT_ONE`].
    pub(crate) fn value(&mut self, board: &Board) -> Value {
        self.catch_up(board);
        self.simd.dispatch(ValueKernel(self, board))
    }

    /// Sets the logit of each of `moves`, in units of [`LOGIT_ONE`].
    pub(crate) fn policy(&mut self, board: &Board, moves: &mut [(Square, i32)]) {
        self.catch_up(board);
        self.simd.dispatch(PolicyKernel(self, board, moves));
    }

    /// Does now what evaluating each position after this one would otherwise repeat.
    pub(crate) fn catch_up(&mut self, board: &Board) {
        self.simd.dispatch(CatchUp(self, board));
    }

    #[inline(always)]
    fn first_layer<L: Lanes>(&mut self, board: &Board) -> Row<i16> {
        let us = board.to_move();
        if let Some((color, first)) = self.frames.top().first
            && color == us
        {
            return first;
        }
        let mut regions = [L::load(&BLANK); 2];
        self.frames.for_each_region(
            #[inline(always)]
            |_, [black, white]: [L; 2]| {
                regions = [regions[0].add_saturating(black), regions[1].add_saturating(white)];
            },
        );
        let frame = self.frames.top();
        let first = head::first_layer(&self.network, &frame.sums, regions, board.rule(), us);
        frame.first = Some((us, first));
        first
    }
}

struct FirstFrame<'a>(&'a Network, &'a Board);

impl Kernel for FirstFrame<'_> {
    type Output = Frames;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Frames {
        Frames::new::<L>(self.0, self.1)
    }
}

struct CatchUp<'a>(&'a mut Evaluator, &'a Board);

impl Kernel for CatchUp<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let CatchUp(Evaluator { network, frames, .. }, board) = self;
        frames.catch_up::<L>(network, board);
    }
}

struct ValueKernel<'a>(&'a mut Evaluator, &'a Board);

impl Kernel for ValueKernel<'_> {
    type Output = Value;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Value {
        let ValueKernel(evaluator, board) = self;
        let first = evaluator.first_layer::<L>(board);
        head::value::<L>(&evaluator.network, &first)
    }
}

struct PolicyKernel<'a>(&'a mut Evaluator, &'a Board, &'a mut [(Square, i32)]);

impl Kernel for PolicyKernel<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let PolicyKernel(evaluator, board, moves) = self;
        let (first, us) = (evaluator.first_layer::<L>(board), board.to_move());
        let Evaluator { network, frames, .. } = &*evaluator;
        let feature = frames.features();

        // An `i16` bounds the logits, whatever the weights.
        let mut from_regions = [0i16; Tiling::MAX_TILES];
        let query = head::region_query::<L>(network, &first, us);
        frames.for_each_region(
            #[inline(always)]
            |region, feature| {
                let logit = head::answer(query, feature) >> (MESSAGE_BITS + REGION_POLICY_BITS);
                from_regions[region % Tiling::MAX_TILES] = logit as i16;
            },
        );
        let (mut from_tiles, corners) = ([0i16; Tiling::MAX_TILES], frames.tiling.corners());
        for corner in corners {
            let tiles = &mut from_tiles[corner..frames.tiling.tiles()];
            for (sum, logit) in tiles.iter_mut().zip(&from_regions) {
                *sum = sum.wrapping_add(*logit);
            }
        }

        let mut from_links = [0i16; Square::COUNT];
        board.for_each_link(
            #[inline(always)]
            |link| {
                let [a, b, c] = link.cells;
                let logit =
                    network.links().logit::<L>(us, link, [feature(a), feature(b), feature(c)]);
                for square in link.cells {
                    from_links[square] = from_links[square].wrapping_add(logit as i16);
                }
            },
        );

        let query = head::cell_query::<L>(network, &first, us);
        for (square, logit) in moves {
            let own = head::answer(query, views(L::load(feature(*square)))) >> FEATURE_BITS;
            let around = from_tiles[frames.tile_of(*square)].wrapping_add(from_links[*square]);
            *logit = own + i32::from(around);
        }
    }
}
