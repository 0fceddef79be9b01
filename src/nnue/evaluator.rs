//! The cells' features along the line being searched. They catch up with the board only when
//! they are asked for, since most nodes of a forcing line are never evaluated.

use std::ops::Range;

use super::features::{BLANK, Feature, views};
use super::head::{self, Wide};
use super::layout::{ACTIVATION_BITS, FEATURE_BITS, Row};
use super::simd::{Kernel, Lanes};
use super::{Network, Simd};
use crate::board::{Board, Square};
use crate::game::Color;

/// A difference of this much between two logits is a factor of e between the odds.
pub(crate) const LOGIT_ONE: i32 = 1 << ACTIVATION_BITS;

/// The most cells that a move changes, its own included.
const CHANGES: usize = 41;

/// A position on the current line that has been evaluated.
#[derive(Clone)]
struct Frame {
    sums: [Wide; 2],
    /// The moves made on the board by then, and its hash.
    moves: usize,
    hash: u64,
    /// Its part of the stack: the features that it added.
    features: Range<usize>,
    /// The first hidden layer, with the side to move that it was computed for.
    first: Option<(Color, Row<i16>)>,
}

/// Evaluates one [`Board`], as moves are made and unmade on it.
#[derive(Clone)]
pub(crate) struct Evaluator {
    network: Network,
    simd: Simd,
    /// A changed cell gets a new feature here, and keeps its old one for when it is unmade. The
    /// first is blank, and those above the last frame are spare.
    stack: Vec<Feature>,
    /// For each feature of the stack, its cell and the feature that it superseded.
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
            stack: vec![BLANK],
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
        let (frame, us) = (self.frames.last_mut().expect("the first stays"), board.to_move());
        match frame.first {
            Some((color, first)) if color == us => first,
            _ => {
                let first = head::first_layer::<L>(&self.network, &frame.sums, board.rule(), us);
                frame.first = Some((us, first));
                first
            }
        }
    }

    #[inline(always)]
    fn catch_up<L: Lanes>(&mut self, board: &Board) {
        let journal = board.journal();
        while let [_, .., last] = &self.frames[..]
            && journal.get(last.moves - 1).is_none_or(|made| made.hash != last.hash)
        {
            for &(square, older) in &self.superseded[last.features.clone()] {
                self.current[square] = older;
            }
            self.frames.pop();
        }
        let last = &self.frames[self.frames.len() - 1];
        if let unseen @ [.., latest] = &journal[last.moves..] {
            let (mut sums, mut added) = (last.sums, last.features.end..last.features.end);
            // The last move first, so that no cell is looked at once it is occupied.
            for made in unseen.iter().rev() {
                self.refresh::<L>(board, Some(made.square), made.changed(), &mut added, &mut sums);
            }
            let (moves, hash) = (journal.len(), latest.hash);
            self.frames.push(Frame { sums, moves, hash, features: added, first: None });
        }
    }

    /// Gives new features to the cells that one move `changed`, the one that it has `taken` among
    /// them, unless theirs are already `added`; and adds the change to `sums`.
    #[inline(always)]
    fn refresh<L: Lanes>(
        &mut self,
        board: &Board,
        taken: Option<Square>,
        changed: impl Iterator<Item = Square>,
        added: &mut Range<usize>,
        sums: &mut [Wide; 2],
    ) {
        if self.stack.len() < added.end + CHANGES {
            self.grow();
        }
        let (earlier, later) = self.stack.split_at_mut(added.start);
        let spare = &mut later[added.len()..][..CHANGES];
        let superseded = &mut self.superseded[added.end..][..CHANGES];
        let layer = self.network.embeddings().for_rule::<L>(board.rule());
        let (mut change, mut count) = ([L::load(&BLANK); 2], 0);
        for square in changed {
            let older = self.current[square];
            let Some(old) = earlier.get(usize::from(older)) else { continue };
            let new =
                if Some(square) == taken { L::load(&BLANK) } else { layer.feature(board, square) };
            let ([black, white], old) = (views(new), views(L::load(old)));
            change = [change[0].add(black).sub(old[0]), change[1].add(white).sub(old[1])];
            (spare[count], superseded[count]) = (new.store(), (square, older));
            self.current[square] = (added.end + count) as u16;
            count += 1;
        }
        added.end += count;
        head::add_to_sums(sums, change);
    }

    #[cold]
    fn grow(&mut self) {
        let len = self.stack.len() + 4 * CHANGES;
        self.stack.resize(len, BLANK);
        self.superseded.resize(len, Default::default());
    }
}

struct FirstFrame<'a>(&'a mut Evaluator, &'a Board);

impl Kernel for FirstFrame<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let FirstFrame(evaluator, board) = self;
        let (mut sums, mut features) = ([[BLANK; 2]; 2], 1..1);
        let squares: Vec<Square> = board.empty_squares().collect();
        for squares in squares.chunks(CHANGES) {
            evaluator.refresh::<L>(board, None, squares.iter().copied(), &mut features, &mut sums);
        }
        evaluator.frames.push(Frame { sums, moves: 0, hash: board.hash(), features, first: None });
    }
}

struct Value<'a>(&'a mut Evaluator, &'a Board);

impl Kernel for Value<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> i32 {
        let Value(evaluator, board) = self;
        let first = evaluator.first_layer::<L>(board);
        head::value::<L>(&evaluator.network, &first)
    }
}

struct Policy<'a>(&'a mut Evaluator, &'a Board, &'a mut [(Square, i32)]);

impl Kernel for Policy<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Policy(evaluator, board, moves) = self;
        let (first, us) = (evaluator.first_layer::<L>(board), board.to_move());
        let black: L = head::query(&evaluator.network, &first, usize::from(us != Color::Black));
        let white: L = head::query(&evaluator.network, &first, usize::from(us != Color::White));
        for (square, logit) in moves {
            let views = views(L::load(&evaluator.stack[usize::from(evaluator.current[*square])]));
            let products = black.multiply_pairs(views[0]).add_wide(white.multiply_pairs(views[1]));
            *logit = products.total() >> FEATURE_BITS;
        }
    }
}
