//! First guesses at how hard a move is to prove. They order the search, and decide nothing.
//!
//! The weights minimise the nodes for wins in self-play games, above all those that the engine
//! missed.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::Solver;
use super::table::{Edge, ProofNumbers};
use crate::engine::board::{Pattern, Shape, Square};
use crate::engine::nnue::LOGIT_ONE;
use crate::game::Point;

/// The proof numbers of a four, an open three and a quiet move, at their best.
const FOUR: u32 = 1;
const OPEN_THREE: u32 = 8;
const QUIET: u32 = 16;
/// The promise of a move that is as good as attacks get.
const FULL_PROMISE: u8 = 12;
/// The penalty on an attack that does not follow on from the last one.
const STRAY_PENALTY: u32 = 8;
/// With lower log-odds of winning than this, an attack is taken to be harder to prove.
const CONFIDENT: i32 = 4 * LOGIT_ONE;
/// What each logit below that adds to an attack's proof number.
const LOW_VALUE_COST: u32 = 4;
/// The penalty on a defence, for each unit of logit by which it trails the policy's favourite.
const UNLIKELY_DEFENCE_PENALTY: u32 = 32;
/// High enough that a counter-four waits for all the real defences.
const DELAY_PENALTY: u16 = 5000;

/// What a stone builds for its owner.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    /// A weighted count of its patterns.
    pub(super) promise: u8,
    /// The lines in which it makes a three or better.
    pub(super) threes: u8,
    has_open_three: bool,
}

static TRAITS: LazyLock<Vec<Traits>> = LazyLock::new(|| {
    let mut table = vec![Traits::default(); Shape::COUNT];
    for patterns in Shape::combinations() {
        for has_fouls in [false, true] {
            table[Shape::new(patterns, has_fouls).index()] = Traits {
                promise: patterns.into_iter().map(worth).sum(),
                threes: patterns.iter().filter(|&&pattern| pattern >= Pattern::Three).count() as u8,
                has_open_three: patterns.iter().any(|pattern| pattern.is_open_three()),
            };
        }
    }
    table
});

fn worth(pattern: Pattern) -> u8 {
    match pattern {
        Pattern::Dead | Pattern::One | Pattern::OpenOne => 0,
        Pattern::SplitFours | Pattern::Overline => 0,
        Pattern::Two => 1,
        Pattern::OpenTwo | Pattern::WideTwo => 3,
        Pattern::Three => 4,
        Pattern::Four => 6,
        Pattern::OpenThree | Pattern::WideThree => 7,
        Pattern::OpenFour | Pattern::Five => 20,
    }
}

/// `weight` for each unit of `logit`.
fn per_logit(weight: u32, logit: i32) -> u32 {
    weight * logit.max(0) as u32 / LOGIT_ONE as u32
}

fn penalty(value: u32) -> u16 {
    value.min(DELAY_PENALTY.into()) as u16
}

impl Solver<'_> {
    /// What the side to move would build at `square`.
    #[inline]
    pub(super) fn traits(&self, square: Square) -> Traits {
        TRAITS[self.board.shape(square, self.board.to_move()).index()]
    }

    /// Whether the four at `square` makes no three besides.
    pub(super) fn is_idle(&self, four: Square) -> bool {
        self.traits(four).threes < 2
    }

    pub(super) fn attack_edges(&mut self, squares: &[Square]) -> Vec<Edge> {
        if squares.is_empty() {
            return Vec::new();
        }
        let for_value =
            per_logit(LOW_VALUE_COST, CONFIDENT - self.evaluator.value(&self.board).log_odds);
        let last = self.board.recent_move(1);
        let moves = self.policy_gaps(squares);
        let edge = |(square, policy_gap)| {
            let traits = self.traits(square);
            let base = match traits.has_open_three {
                _ if self.is_four(square) => FOUR,
                true => OPEN_THREE,
                false => QUIET,
            };
            let lack = u32::from(FULL_PROMISE.saturating_sub(traits.promise));
            let proof = base + lack * lack / 4 + per_logit(1, policy_gap) + for_value;
            let stray =
                if last.is_some_and(|last| is_stray(last, square)) { STRAY_PENALTY } else { 0 };
            let penalty = penalty(1 + stray + per_logit(1, policy_gap));
            Edge { square, penalty, numbers: ProofNumbers { proof, disproof: 1 } }
        };
        moves.into_iter().map(edge).collect()
    }

    /// The likeliest defence first, and `delays` last.
    pub(super) fn defence_edges(&mut self, squares: &[Square], delays: &[Square]) -> Vec<Edge> {
        let edge = |square, penalty, proof| Edge {
            square,
            penalty,
            numbers: ProofNumbers { proof, disproof: 1 },
        };
        let mut moves = self.policy_gaps(squares);
        moves.sort_by_key(|&(square, policy_gap)| (policy_gap, Reverse(square)));
        (moves.into_iter())
            .map(|(square, policy_gap)| {
                edge(square, penalty(per_logit(UNLIKELY_DEFENCE_PENALTY, policy_gap)), 2)
            })
            .chain(delays.iter().map(|&square| edge(square, DELAY_PENALTY, 1)))
            .collect()
    }

    /// Each of `squares`, with how far its logit trails the best of them.
    fn policy_gaps(&mut self, squares: &[Square]) -> Vec<(Square, i32)> {
        let mut moves: Vec<(Square, i32)> = squares.iter().map(|&square| (square, 0)).collect();
        if moves.len() > 1 {
            self.evaluator.policy(&self.board, &mut moves);
        }
        let best = moves.iter().map(|&(_, logit)| logit).max().unwrap_or(0);
        moves.iter_mut().for_each(|(_, logit)| *logit = best - *logit);
        moves
    }
}

/// Whether `next` is neither close to `last` nor within a five of it.
fn is_stray(last: Square, next: Square) -> bool {
    Point::from(last).distance(next.into()) > if last.line_to(next).is_some() { 4 } else { 2 }
}
