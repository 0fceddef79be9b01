//! Proofs of forced wins: what one holds, its file, and its checker.
//!
//! This layer knows only the plain rules, so no fault in the solver's tables can vouch for itself.

mod check;
mod plain_board;
mod sgf;
#[cfg(feature = "toolbox")]
mod study;
#[cfg(test)]
mod tests;

use crate::game::{Point, Position, Stone};
pub use check::{Check, Flaw};
use plain_board::PlainBoard;

/// The most attacking moves in a proof.
pub(crate) const MAX_ATTACKS: usize = 250_000;

/// An attack's place in its proof.
pub(crate) type AttackId = usize;

/// A move of the attacker, and the answer to each defence. An attacker who can make five does so,
/// and no proof spells that out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Attack {
    pub(crate) point: Point,
    pub(crate) listed: Vec<(Point, AttackId)>,
    /// The win by fours that would follow a pass. It answers every defence that is not listed.
    pub(crate) threat: Option<AttackId>,
}

impl Attack {
    pub(crate) fn new(point: Point) -> Attack {
        Attack { point, listed: Vec::new(), threat: None }
    }

    fn listed_answer(&self, defence: Point) -> Option<AttackId> {
        self.listed.iter().find(|(point, _)| *point == defence).map(|&(_, answer)| answer)
    }
}

/// A claim that the side to move wins, with the moves that do it. [`Proof::check`] tests it.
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
    /// Lines that reach the same position share its attack.
    attacks: Vec<Attack>,
}

impl Proof {
    const FIRST: AttackId = 0;

    /// The first of `attacks` is the move to play in `position`.
    pub(crate) fn new(position: Position, attacks: Vec<Attack>) -> Proof {
        assert!(!attacks.is_empty());
        Proof { position, attacks }
    }

    /// The position that is won for the side to move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many attacking moves it holds.
    pub fn size(&self) -> usize {
        self.attacks.len()
    }

    /// The most stones that the win takes, the five included.
    pub fn plies(&self) -> usize {
        let mut first = self.position.clone();
        if first.play(self.attacks[Proof::FIRST].point).is_ok() && first.outcome().is_some() {
            return 1;
        }
        self.plies_from(Proof::FIRST, &mut vec![None; self.attacks.len()])
            .min(self.position.moves_left())
    }

    fn plies_from(&self, id: AttackId, known: &mut [Option<usize>]) -> usize {
        known[id].unwrap_or_else(|| {
            let Attack { listed, threat, .. } = &self.attacks[id];
            let answers = listed.iter().map(|&(_, answer)| answer).chain(*threat);
            let longest = answers.map(|answer| self.plies_from(answer, known)).max();
            *known[id].insert(2 + longest.unwrap_or(1))
        })
    }

    /// The attacker's next move after `played`: the proof's own moves by turns with any legal
    /// defences, listed or not. It is `None` if the attacker left the proof or is not to move, if
    /// a move is illegal, or if the game is over.
    pub fn answer(&self, played: &[Point]) -> Option<Point> {
        let mut position = self.position.clone();
        let mut next = Some(Proof::FIRST);
        for pair in played.chunks(2) {
            let (attack, &[point, defence]) = (&self.attacks[next?], pair) else { return None };
            if point != attack.point {
                return None;
            }
            position.play(point).and_then(|()| position.play(defence)).ok()?;
            next = attack.listed_answer(defence).or(attack.threat);
        }
        if position.outcome().is_some() {
            return None;
        }
        let five = PlainBoard::new(&position).fives(position.to_move()).next();
        five.or_else(|| Some(self.attacks[next?].point))
    }

    /// The play against the first defence at every turn, up to the five. If black's only block
    /// is a foul, it ends with the four that forces it.
    pub fn main_line(&self) -> Vec<Point> {
        let mut position = self.position.clone();
        let mut line = Vec::new();
        let mut next = Some(Proof::FIRST);
        while let Some(point) = self.answer(&line) {
            line.push(point);
            if position.play(point).is_err() || position.outcome().is_some() {
                break;
            }
            let Some(attack) = next.map(|id| &self.attacks[id]) else { break };
            let Some(defence) = self.first_defence(attack, &position) else { break };
            line.push(defence);
            if position.play(defence).is_err() {
                break;
            }
            next = attack.listed_answer(defence).or(attack.threat);
        }
        line
    }

    /// The first listed defence, or else a legal block of a five.
    fn first_defence(&self, attack: &Attack, position: &Position) -> Option<Point> {
        let board = PlainBoard::new(position);
        let defender = position.to_move();
        let block = || board.fives(!defender).find(|&point| board.foul(point, defender).is_none());
        attack.listed.first().map(|&(defence, _)| defence).or_else(block)
    }

    fn stones(&self, stone: Stone) -> impl Iterator<Item = Point> {
        self.position.stones().filter(move |&(_, other)| other == stone).map(|(point, _)| point)
    }
}
