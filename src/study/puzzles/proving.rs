//! Showing that every move loses, with a proof for each.

use std::cmp::Reverse;

use super::{Examiner, faces_four, has_four};
use crate::game::{Point, Position};
use crate::study::proof::Proof;
use crate::study::solver::{Method, Verdict};

/// A move, and the opponent's win after it.
pub(super) struct Refutation {
    pub(super) point: Point,
    pub(super) proof: Proof,
}

impl Refutation {
    /// The move, and the proof's main line.
    pub(super) fn line(&self) -> Vec<Point> {
        [vec![self.point], self.proof.main_line()].concat()
    }

    /// Whether the move loses to a five at once.
    pub(super) fn is_hopeless(&self) -> bool {
        let position = self.proof.position();
        has_four(position, position.to_move())
    }
}

/// The move that leaves the winner the most to find. Blocking a four takes no finding.
pub(super) fn stubbornest(refutations: &[Refutation]) -> Option<&Refutation> {
    refutations.iter().min_by_key(|refutation| {
        let proof = &refutation.proof;
        let (plies, is_four) = (refutation.line().len(), faces_four(proof.position()));
        let to_find = plies.saturating_sub(2 * usize::from(is_four));
        Reverse((to_find, !refutation.is_hopeless(), !is_four, proof.size()))
    })
}

impl Examiner<'_> {
    /// Refutes each legal move but the `spared`, or returns one that is not refuted within `nodes`.
    /// Trying the `likeliest` first saves the rest when it holds.
    pub(super) fn refute_all(
        &self,
        position: &Position,
        likeliest: Option<Point>,
        spared: &[Point],
        nodes: u64,
    ) -> Result<Vec<Refutation>, Point> {
        let others = position.size().points().filter(|&point| Some(point) != likeliest);
        let moves = likeliest.into_iter().chain(others);
        (moves.filter(|&point| !spared.contains(&point) && !position.is_forbidden(point)))
            .filter_map(|point| Some((point, position.after(point).ok()?)))
            .map(|(point, next)| match self.solve(&next, Method::Vct, nodes) {
                Verdict::Proven(proof) => Ok(Refutation { point, proof }),
                _ => Err(point),
            })
            .collect()
    }
}
