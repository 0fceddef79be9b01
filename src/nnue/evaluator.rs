//! The cells' features along the line being searched. They catch up with the board only when
//! they are asked for, since most nodes of a forcing line are never evaluated.

use super::head::{self, Wide};
use super::inputs::{CellRows, Inputs};
use super::layout::{ACTIVATION_BITS, CELL_BIAS, MAX_ACTIVATION, ROWS, Row, WIDTH, context};
use super::simd::{Kernel, Lanes};
use super::{Network, Simd};
use crate::board::{Board, Square};
use crate::game::Color;

/// A difference of this much between two logits is a factor of e between the odds.
pub(crate) const LOGIT_ONE: i32 = 1 << ACTIVATION_BITS;

// The changes that one move makes to the features add up within an `i16`.
const _: () = assert!(41 * MAX_ACTIVATION as i32 <= i16::MAX as i32);

/// A cell as black sees it, and as white does.
type Feature = [Row<i16>; 2];
const BLANK: Feature = [Row([0; WIDTH]); 2];

/// A position on the current line that has been evaluated.
#[derive(Clone, Copy)]
struct Frame {
    sums: [Wide; 2],
    /// The moves made on the board by then, and its hash.
    moves: usize,
    hash: u64,
    /// Where the features that it added begin.
    first_feature: usize,
}

/// Evaluates one [`Board`], as moves are made and unmade on it.
#[derive(Clone)]
pub(crate) struct Evaluator {
    network: Network,
    simd: Simd,
    inputs: &'static Inputs,
    /// A stack: a changed cell gets a new feature, and keeps its old one for when it is unmade.
    features: Vec<Feature>,
    /// For each of `features`, its cell and the feature that it superseded.
    superseded: Vec<(Square, u16)>,
    /// Each cell's latest feature.
    current: [u16; Square::COUNT],
    frames: Vec<Frame>,
}

impl Evaluator {
    /// An evaluator for `board`, on which no move has been made yet.
    pub(crate) fn new(network: &Network, simd: Simd, board: &Board) -> Evaluator {
        let mut evaluator = Evaluator {
            network: network.clone(),
            simd,
            inputs: Inputs::get(),
            features: vec![BLANK],
            superseded: vec![Default::default()],
            current: [0; _],
            frames: Vec::new(),
        };
        simd.dispatch(FirstFrame(&mut evaluator, board));
        evaluator
    }

    /// The log-odds that the side to move wins, in units of [`LOGIT_ONE`].
    pub(crate) fn value(&mut self, board: &Board) -> i32 {
        self.simd.dispatch(Value(self, board))
    }

    /// Sets the logit of each of `moves`, in units of [`LOGIT_ONE`].
    pub(crate) fn policy(&mut self, board: &Board, moves: &mut [(Square, i32)]) {
        self.simd.dispatch(Policy(self, board, moves));
    }

    #[inline(always)]
    fn first_layer<L: Lanes>(&mut self, board: &Board) -> Row<i16> {
        self.catch_up::<L>(board);
        let sums = &self.frames[self.frames.len() - 1].sums;
        head::first_layer::<L>(self.network.rows(), sums, board.rule(), board.to_move())
    }

    #[inline(always)]
    fn catch_up<L: Lanes>(&mut self, board: &Board) {
        let journal = board.journal();
        while let [_, .., last] = &self.frames[..]
            && journal.get(last.moves - 1).is_none_or(|made| made.hash != last.hash)
        {
            for &(square, older) in &self.superseded[last.first_feature..] {
                self.current[square] = older;
            }
            self.superseded.truncate(last.first_feature);
            self.features.truncate(last.first_feature);
            self.frames.pop();
        }
        let Frame { mut sums, moves, .. } = self.frames[self.frames.len() - 1];
        if let unseen @ [.., latest] = &journal[moves..] {
            let first_feature = self.features.len();
            for made in unseen {
                self.refresh::<L>(board, made.changed(), first_feature, &mut sums);
            }
            self.frames.push(Frame {
                sums,
                moves: journal.len(),
                hash: latest.hash,
                first_feature,
            });
        }
    }

    /// Gives new features to the `squares` of one move at most, unless they already have one
    /// from `first_feature` on, and adds the change to `sums`.
    #[inline(always)]
    fn refresh<L: Lanes>(
        &mut self,
        board: &Board,
        squares: impl Iterator<Item = Square>,
        first_feature: usize,
        sums: &mut [Wide; 2],
    ) {
        let rows = self.network.rows();
        let bias = |color| &rows[CELL_BIAS.start + context(board.rule(), color)];
        let biases = [L::load(bias(Color::Black)), L::load(bias(Color::White))];
        let zero = L::repeat([0; 2]);
        let mut change = [zero; 2];
        for square in squares {
            let older = self.current[square];
            if usize::from(older) >= first_feature {
                continue;
            }
            let new = match self.inputs.rows(board.cell(square)) {
                Some([black, white]) => {
                    [activate(rows, biases[0], black), activate(rows, biases[1], white)]
                }
                None => [zero; 2],
            };
            let old = &self.features[usize::from(older)];
            for view in 0..2 {
                change[view] = change[view].add(new[view].sub(L::load(&old[view])));
            }
            self.current[square] = self.features.len() as u16;
            self.features.push([new[0].store(), new[1].store()]);
            self.superseded.push((square, older));
        }
        head::add_to_sums(sums, change);
    }
}

#[inline(always)]
fn activate<L: Lanes>(rows: &[Row<i16>; ROWS], mut sum: L, cell: CellRows) -> L {
    for row in cell {
        sum = sum.add(L::load(&rows[usize::from(row)]));
    }
    sum.clamp(0, MAX_ACTIVATION)
}

struct FirstFrame<'a>(&'a mut Evaluator, &'a Board);

impl Kernel for FirstFrame<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let FirstFrame(evaluator, board) = self;
        let mut sums = [BLANK; 2];
        for square in board.empty_squares() {
            evaluator.refresh::<L>(board, std::iter::once(square), 1, &mut sums);
        }
        evaluator.frames.push(Frame { sums, moves: 0, hash: board.hash(), first_feature: 1 });
    }
}

struct Value<'a>(&'a mut Evaluator, &'a Board);

impl Kernel for Value<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> i32 {
        let Value(evaluator, board) = self;
        let first = evaluator.first_layer::<L>(board);
        head::value::<L>(evaluator.network.rows(), &first)
    }
}

struct Policy<'a>(&'a mut Evaluator, &'a Board, &'a mut [(Square, i32)]);

impl Kernel for Policy<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Policy(evaluator, board, moves) = self;
        let (first, us) = (evaluator.first_layer::<L>(board), board.to_move());
        let rows = evaluator.network.rows();
        let (own, opposing): (L, L) = (head::query(rows, &first, 0), head::query(rows, &first, 1));
        for (square, logit) in moves {
            let feature = &evaluator.features[usize::from(evaluator.current[*square])];
            let products = own.multiply_pairs(L::load(&feature[us]));
            let products = products.add_wide(opposing.multiply_pairs(L::load(&feature[!us])));
            *logit = products.total() >> ACTIVATION_BITS;
        }
    }
}
