//! Someone's tree of a win, in which every defence is meant to be refuted.

use ahash::AHashMap;
use anyhow::{Context, anyhow};
use smallvec::SmallVec;

use super::key::key;
use crate::error::Error;
use crate::game::{Color, Point, Position};
use crate::study::proof::WINNER;
use crate::study::record::sgf::{MOVE, carries_stones};
use crate::study::record::{NodeId, Record};

/// The attacker's moves in a tree of analysis, for a [`Prover`](super::Prover) to follow. They are
/// found by position, in any order of moves and under any symmetry.
///
/// ```
/// use shisan::record::{self, Defaults};
/// use shisan::{Budget, Carpet, Color, Conclusion, Engine, Prover, Stop};
///
/// let file = "(;SZ[15];B[hh];W[aa];B[ih];W[ca];B[hg];W[oo];B[ig](;W[jh];B[jf])(;W[hf];B[jh]))";
/// let record = record::open(file.as_bytes(), None)?.games(Defaults::default()).next().unwrap()?;
/// let (position, winner) = Carpet::claim(&record)?;
/// assert_eq!((position.moves().len(), winner), (7, Color::Black));
///
/// let mut carpet = Carpet::new(winner);
/// carpet.add(&record)?;
/// let mut prover = Prover::new(&position, winner)?;
/// prover.follow_only(carpet);
/// let progress = prover.run(&Engine::new(), Budget::default(), &Stop::default());
/// assert_eq!(progress.conclusion == Conclusion::Proven, progress.holes.is_empty());
/// # Ok::<(), shisan::Error>(())
/// ```
#[derive(Clone)]
pub struct Carpet {
    winner: Color,
    /// By a position's key, in the image that the key stands for.
    moves: AHashMap<u64, SmallVec<[Point; 4]>>,
}

impl Carpet {
    /// One with no moves yet.
    pub fn new(winner: Color) -> Carpet {
        Carpet { winner, moves: AHashMap::new() }
    }

    /// What a record claims: that the position at its first fork is won by the side that has fewer
    /// alternatives from there on. A tree that was written from a proof states both itself.
    ///
    /// # Errors
    ///
    /// If it has no variations, or a move before the fork is illegal.
    pub fn claim(record: &Record) -> Result<(Position, Color), Error> {
        let infer = || {
            let fork = record.main_variation().find(|&id| record.children(id).nth(1).is_some())?;
            let (mut alternatives, mut pending) = ([0; 2], vec![fork]);
            while let Some(id) = pending.pop() {
                let played = record.children(id).skip(1).filter_map(|child| record[child].played);
                played.for_each(|played| alternatives[played.color] += 1);
                pending.extend(record.children(id));
            }
            Some((fork, Color::BOTH.into_iter().min_by_key(|&color| alternatives[color])?))
        };
        let claim = Carpet::stated_claim(record).or_else(infer);
        let (start, winner) = claim.ok_or_else(|| anyhow!("it has no variations"))?;
        Ok((record.position(start)?, winner))
    }

    /// The node at which a tree that was written from a proof starts, and who wins there.
    pub(crate) fn stated_claim(record: &Record) -> Option<(NodeId, Color)> {
        record.main_variation().find_map(|id| {
            let value = record.property(id, WINNER)?;
            Some((id, Color::BOTH.into_iter().find(|&color| MOVE[color] == value)?))
        })
    }

    /// Takes in the winner's moves in every line of `record`, as far as the line is legal.
    ///
    /// # Errors
    ///
    /// If the stones that it sets up make no position.
    pub fn add(&mut self, record: &Record) -> Result<(), Error> {
        let root = record.position(NodeId::ROOT).context("the start of the tree")?;
        let mut pending = vec![(NodeId::ROOT, root)];
        while let Some((id, position)) = pending.pop() {
            let key = (position.to_move() == self.winner).then(|| key(&position));
            for child in record.children(id).filter(|&child| !carries_stones(&record[child])) {
                let Some(played) = record[child].played else {
                    pending.push((child, position.clone()));
                    continue;
                };
                let next =
                    position.after(played.point).ok().filter(|next| next.outcome().is_none());
                let Some(next) = next else { continue };
                if let (Some(point), Some((key, symmetry))) = (played.point, key) {
                    let point = symmetry.apply(point, position.size());
                    let moves = self.moves.entry(key).or_default();
                    moves.extend((!moves.contains(&point)).then_some(point));
                }
                pending.push((child, next));
            }
        }
        Ok(())
    }

    pub(crate) fn moves(&self, position: &Position) -> Vec<Point> {
        let (key, symmetry) = key(position);
        let moves = self.moves.get(&key).into_iter().flatten();
        moves.map(|&point| symmetry.inverse().apply(point, position.size())).collect()
    }
}
