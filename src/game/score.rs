//! What a position is worth to the side to move.

use std::fmt;
use std::ops::Neg;

/// What a position is worth to the side to move: an estimate, or a forced result.
///
/// It displays as `630`, `+M45` (a win with the 45th stone from now, at the latest) or `-M12`.
///
/// ```
/// use shisan::{Engine, Limits, Stop};
///
/// let open_three = "h8 a1 i8 c1 j8 e1".parse()?;
/// let score = Engine::new().search(&open_three, &Limits::default(), &Stop::default(), |_| {})?.score();
/// assert_eq!((score.to_string(), score.plies(), score.points()), ("+M3".into(), Some(3), None));
/// # Ok::<(), shisan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "portable", derive(serde::Serialize, serde::Deserialize))]
pub struct Score(i32);

impl Score {
    /// A difference of this many points multiplies the odds of winning by e.
    pub(crate) const SCALE: i32 = 200;
    pub(crate) const DRAW: Score = Score(0);
    pub(crate) const INFINITE: Score = Score(Score::WIN + 1);
    const WIN: i32 = 30_000;
    /// No game is longer than the largest board.
    const SLOWEST_WIN: i32 = Score::WIN - 1100;
    const MAX_ESTIMATE: i32 = 6000;

    /// An estimate, kept clear of the forced results.
    pub(crate) fn estimate(points: i32) -> Score {
        Score(points.clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE))
    }

    pub(crate) const fn win_in(plies: usize) -> Score {
        Score(Score::WIN - plies as i32)
    }

    pub(crate) const fn loss_in(plies: usize) -> Score {
        Score(plies as i32 - Score::WIN)
    }

    /// Whether the side to move wins by force.
    pub fn is_win(self) -> bool {
        self.0 >= Score::SLOWEST_WIN
    }

    /// Whether the side to move loses by force.
    pub fn is_loss(self) -> bool {
        self.0 <= -Score::SLOWEST_WIN
    }

    pub(crate) fn is_forced(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// For a forced result, how many more stones are played at most, the five included.
    pub fn plies(self) -> Option<usize> {
        self.is_forced().then(|| (Score::WIN - self.0.abs()).max(0) as usize)
    }

    /// For an estimate, its points: 200 more multiply the odds of winning by e.
    pub fn points(self) -> Option<i32> {
        (!self.is_forced()).then_some(self.0)
    }

    /// The expected result, from 0 for a loss to 1 for a win; a draw counts half.
    pub fn win_rate(self) -> f64 {
        match self {
            score if score.is_win() => 1.0,
            score if score.is_loss() => 0.0,
            Score(points) => 1.0 / (1.0 + (-f64::from(points) / f64::from(Score::SCALE)).exp()),
        }
    }

    /// The score as stored: an estimate's points, or ±(30000 − plies) for a forced result.
    pub(crate) fn to_bits(self) -> i16 {
        self.0 as i16
    }

    pub(crate) fn from_bits(bits: i16) -> Score {
        Score(bits.into())
    }

    pub(crate) fn plus(self, points: i32) -> Score {
        Score(self.0 + points)
    }

    pub(crate) fn minus(self, points: i32) -> Score {
        Score(self.0 - points)
    }

    /// How many points better than `other` this is.
    pub(crate) fn above(self, other: Score) -> i32 {
        self.0 - other.0
    }

    /// Moves a forced result `plies` further away, or nearer if that is negative.
    pub(crate) fn delayed(self, plies: i32) -> Score {
        if self.is_forced() { Score(self.0 - self.0.signum() * plies) } else { self }
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.plies() {
            Some(plies) if self.is_win() => format!("+M{plies}"),
            Some(plies) => format!("-M{plies}"),
            None => self.0.to_string(),
        })
    }
}
