//! The moves that are legal, found faster than the referee could.

use super::{Board, Threat};
use crate::game::{Color, Point, Position};

impl Position {
    /// The empty points, row by row, without those that are forbidden to the side to move. If
    /// every one is forbidden, all are listed, since one must be played. A finished game has none.
    ///
    /// ```
    /// use shisan::{Position, Rule, Size};
    ///
    /// let size = Size::default();
    /// let position = Position::parse("f8 a1 g8 c1 h9 e1 h10 g1", Rule::Renju, size)?;
    /// assert!(!position.legal_moves().contains(&size.parse_label("h8")?));
    /// assert_eq!(position.legal_moves().len(), 225 - 8 - 1);
    /// # Ok::<(), shisan::Error>(())
    /// ```
    pub fn legal_moves(&self) -> Vec<Point> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        let mut moves = Vec::from_iter(self.size().points().filter(|&at| self.stone(at).is_none()));
        if self.rule().has_fouls(self.to_move()) {
            let forbidden = Vec::from_iter(FoulTracker::new(self).forbidden());
            if forbidden.len() < moves.len() {
                moves.retain(|point| !forbidden.contains(point));
            }
        }
        moves
    }
}

/// Follows a game of renju move by move, and knows black's forbidden points.
pub struct FoulTracker(Box<Board>);

impl FoulTracker {
    /// Begins at `position`.
    pub fn new(position: &Position) -> FoulTracker {
        FoulTracker(Box::new(Board::new(position)))
    }

    /// Plays an empty point of the board, which must not end the game.
    #[cfg(feature = "toolbox")]
    pub fn play(&mut self, point: Point) {
        self.0.make(point.into());
    }

    /// In no particular order.
    pub fn forbidden(&self) -> impl Iterator<Item = Point> {
        [Threat::Foul, Threat::DoubleThree, Threat::FourThree, Threat::OpenFour]
            .into_iter()
            .flat_map(|threat| self.0.squares(Color::Black, threat))
            .filter(|&square| self.0.is_forbidden(square, Color::Black))
            .map(Point::from)
    }
}

#[test]
fn the_legal_moves_are_the_referees() {
    use crate::game::{Rule, Size};
    let (mut rng, mut fouls) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..60 {
        let mut position = Position::new(Rule::Renju, Size::square(9).unwrap());
        while let Some(point) = rng.choice(position.legal_moves()) {
            let empty =
                Vec::from_iter(position.size().points().filter(|&at| position.stone(at).is_none()));
            let mut allowed = empty.clone();
            allowed
                .retain(|&at| position.to_move() == Color::White || position.foul_at(at).is_none());
            fouls += empty.len() - allowed.len();
            assert_eq!(position.legal_moves(), if allowed.is_empty() { empty } else { allowed });
            position.play(point).unwrap();
        }
    }
    assert!(fouls > 100);
}
