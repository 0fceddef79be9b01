//! What the checker finds.

use crate::game::{Foul, Point, Size};

/// The result of [`Proof::check`](super::Proof::check).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    /// The proof wins against every defence.
    Valid,
    /// It does not.
    Invalid(Flaw),
    /// The check was stopped before its end.
    Cancelled,
}

/// Where a proof fails. It displays as a sentence that also says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct Flaw {
    /// The stones played from the proof's position, up to the defence that escapes.
    pub line: Vec<Point>,
    /// The defence that escapes. It is `None` if that is a pass, or if the attacker's move is at fault.
    pub defence: Option<Point>,
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Unanswered,
    MakesFive,
    Draw,
    Occupied(Point),
    Forbidden(Point, Foul),
    Cancelled,
}

/// A flaw as the checker meets it.
pub(super) struct Escape {
    /// The moves and passes so far.
    pub(super) line: Vec<Option<Point>>,
    /// Whether the last of them is the defender's.
    pub(super) ends_in_defence: bool,
    pub(super) reason: Reason,
}

impl Escape {
    pub(super) fn into_check(mut self, size: Size) -> Check {
        let why = match self.reason {
            Reason::Unanswered => "the proof has no answer to it".to_owned(),
            Reason::MakesFive => "it makes five".to_owned(),
            Reason::Draw => "the board fills up, and the game is drawn".to_owned(),
            Reason::Occupied(point) => format!("the attack {} is occupied", size.label(point)),
            Reason::Forbidden(point, foul) => {
                format!("the attack {} is a foul ({foul})", size.label(point))
            }
            Reason::Cancelled => return Check::Cancelled,
        };
        let defence = self.line.pop_if(|_| self.ends_in_defence);
        let before = size.move_labels(self.line.clone()).join(" ");
        let before = if before.is_empty() { before } else { format!("after {before}, ") };
        let text = match defence.map(|defence| size.move_label(defence)) {
            Some(defence) => format!("{before}the defence {defence} escapes: {why}"),
            None => before + &why,
        };
        let line = self.line.into_iter().flatten().collect();
        Check::Invalid(Flaw { line, defence: defence.flatten(), text })
    }
}
