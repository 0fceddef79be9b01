//! Playing by a proof.

use super::plain_board::PlainBoard;
use super::{Attack, Proof, Start};
use crate::game::{Point, Position};

impl Proof {
    /// The winner's next move after `played`: the proof's own moves by turns with any legal
    /// defences, listed or not. It is `None` if the winner left the proof or is not to move, if
    /// a move is illegal, or if the game is over.
    pub fn answer(&self, played: &[Point]) -> Option<Point> {
        self.answer_with_passes(&Vec::from_iter(played.iter().copied().map(Some)))
    }

    /// As [`Proof::answer`], where a defence that is `None` is a pass.
    pub fn answer_with_passes(&self, played: &[Option<Point>]) -> Option<Point> {
        let mut play = Play::new(self);
        played.iter().try_for_each(|&point| play.make(point))?;
        play.attack()
    }

    /// The play against the first defence at every turn, up to the five. If black's only block
    /// is a foul, it ends with the four that forces it.
    pub fn main_line(&self) -> Vec<Point> {
        let (mut play, mut line) = (Play::new(self), Vec::new());
        while let Some(point) = play.attack().or_else(|| play.first_defence()) {
            line.push(point);
            if play.make(Some(point)).is_none() {
                break;
            }
        }
        line
    }
}

/// A game that follows a proof.
struct Play<'a> {
    proof: &'a Proof,
    position: Position,
    /// The attack that is due, or else the one that was just played.
    attack: Option<Attack>,
}

impl Play<'_> {
    fn new(proof: &Proof) -> Play<'_> {
        let attack = match &proof.start {
            &Start::Attack(first) => proof.attacks.get(first),
            Start::Defence { answers, .. } => answers.clone(),
        };
        Play { proof, position: proof.position.clone(), attack: Some(attack) }
    }

    fn board(&self) -> PlainBoard {
        PlainBoard::new(&self.position, self.proof.winner())
    }

    /// The winner's move, if it is the winner's turn.
    fn attack(&self) -> Option<Point> {
        let winner = self.proof.winner();
        if self.position.to_move() != winner || self.position.outcome().is_some() {
            return None;
        }
        let (board, stated) = (self.board(), self.attack.as_ref().map(|attack| attack.point));
        let five = board.fives(winner).min_by_key(|&five| Some(five) != stated);
        five.or(stated)
    }

    /// A legal block of a five, or else the first listed defence that is legal.
    fn first_defence(&self) -> Option<Point> {
        let (board, defender) = (self.board(), self.position.to_move());
        let attack = self.attack.as_ref().filter(|_| self.position.outcome().is_none())?;
        let five = board.fives(!defender).next();
        let listed = attack.listed.iter().map(|&(defence, _)| defence);
        let listed =
            listed.filter(|defence| five.is_none_or(|five| board.spoilers(five).contains(defence)));
        let is_legal =
            |&point: &Point| board.is_empty(point) && board.foul(point, defender).is_none();
        // Where all defences have one answer, the likeliest is to stand in its way.
        let near =
            attack.default.filter(|_| five.is_none()).map(|next| self.proof.attacks.point(next));
        let mut beside = Vec::from_iter(near.iter().flat_map(|_| self.position.size().points()));
        beside.retain(|&point| Some(point) != near && !self.proof.exceptions().contains(&point));
        beside.sort_by_key(|&point| near.map(|near| near.distance(point)));
        listed.chain(board.fives(!defender)).chain(beside).find(is_legal)
    }

    fn make(&mut self, point: Option<Point>) -> Option<()> {
        self.position.outcome().is_none().then_some(())?;
        if self.position.to_move() == self.proof.winner() {
            (point == Some(self.attack()?)).then_some(())?;
        } else {
            let is_first = self.position == self.proof.position;
            let is_spared = point.is_some_and(|point| self.proof.exceptions().contains(&point));
            (!(is_first && is_spared)).then_some(())?;
            let answer = self.attack.as_ref()?.answer(point);
            self.attack = answer.map(|answer| self.proof.attacks.get(answer));
        }
        self.position = self.position.after(point).ok()?;
        Some(())
    }
}
