//! Proofs of wins: what one holds, its files, and its checker.
//!
//! This layer knows only the plain rules, so no fault in the solver's tables can vouch for itself.

mod attacks;
mod check;
mod crew;
mod flaw;
mod memo;
pub(crate) mod packed;
mod plain_board;
mod play;
mod sgf;
mod study;
#[cfg(test)]
mod tests;
mod zone;

use serde::{Deserialize, Serialize};

use crate::game::{Color, Point, Position};
pub(crate) use attacks::{Answer, Attack, Attacks};
pub(crate) use check::Checker;
pub use flaw::{Check, Flaw};
pub(crate) use sgf::WINNER;

/// The most attacking moves in a proof by the solver.
pub(crate) const MAX_ATTACKS: usize = 250_000;

/// Who moves first in a proof.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Start {
    Attack(Answer),
    /// The point of `answers` means nothing. No claim is made about the `spared` defences.
    Defence {
        answers: Attack,
        spared: Vec<Point>,
    },
}

impl Start {
    fn answers(&self) -> Vec<Answer> {
        match self {
            Start::Attack(first) => vec![*first],
            Start::Defence { answers, .. } => answers.answers().collect(),
        }
    }

    fn map(self, mut new: impl FnMut(Answer) -> Answer) -> Start {
        match self {
            Start::Attack(first) => Start::Attack(new(first)),
            Start::Defence { answers, spared } => {
                Start::Defence { answers: answers.map(new), spared }
            }
        }
    }
}

/// A claim that one side wins a position, with the moves that do it. [`Proof::check`] tests it.
///
/// ```
/// use shisan::{Budget, Check, Engine, Method, Proof, Stop};
///
/// let (position, stop) = ("h8 a1 i8 c1 j8 e1".parse()?, Stop::default());
/// let solution = Engine::new().solve(&position, Method::Vct, Budget::default(), &stop)?;
/// let file = solution.verdict.proof().expect("an open three wins").to_sgf();
///
/// let proofs = Proof::from_sgf(file.as_bytes())?;
/// assert_eq!(proofs[0].check(&stop), Check::Valid);
/// assert!(proofs[0].position().transposes_to(&position));
/// # Ok::<(), shisan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Proof {
    position: Position,
    attacks: Box<Attacks>,
    start: Start,
}

impl Proof {
    /// Takes from `attacks` what follows from `start`.
    pub(crate) fn new(position: Position, attacks: &Attacks, start: Start) -> Proof {
        let mut own = Box::new(Attacks::new(position.size()));
        let copy = own.import(attacks, start.answers());
        Proof { position, attacks: own, start: start.map(copy) }
    }

    /// The position that is won.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The side that wins. It need not be the one to move.
    pub fn winner(&self) -> Color {
        match self.start {
            Start::Attack(_) => self.position.to_move(),
            Start::Defence { .. } => !self.position.to_move(),
        }
    }

    /// The first moves of the defender about which the proof claims nothing. Only a proof of a
    /// threat, as `shisan solve --defences` writes it, has any.
    pub fn exceptions(&self) -> &[Point] {
        match &self.start {
            Start::Attack(_) => &[],
            Start::Defence { spared, .. } => spared,
        }
    }

    /// How many different attacking moves it holds. One that is answered alike in several
    /// positions counts once.
    pub fn size(&self) -> usize {
        self.attacks.len()
    }

    /// The most stones that the win takes, the five included.
    pub fn plies(&self) -> usize {
        let longest =
            self.start.answers().into_iter().map(|answer| self.attacks.extent(answer).plies);
        let longest = longest.max().map_or(1, usize::from);
        let plies = match self.start {
            Start::Defence { .. } => longest + 1,
            Start::Attack(first) => {
                let after = self.position.after(self.attacks.point(first));
                let is_five = after.is_ok_and(|after| after.outcome().is_some());
                if is_five { 1 } else { longest }
            }
        };
        plies.min(self.position.moves_left())
    }

    /// Adds the first attack to `attacks`, with all that follows it. The winner must be to move.
    pub(crate) fn copy_to(&self, attacks: &mut Attacks) -> Option<Answer> {
        let Start::Attack(first) = self.start else { return None };
        Some(attacks.import(&self.attacks, [first])(first))
    }
}
