//! A step of a record: a move, and what is said of it.

use super::{NodeId, Tree};
use crate::game::{Color, Point, Score};

/// A stone, or a pass.
///
/// [`Node`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Who moves.
    pub color: Color,
    /// `None` is a pass.
    pub point: Option<Point>,
}

impl Move {
    pub(crate) fn stone(color: Color, point: Point) -> Move {
        Move { color, point: Some(point) }
    }

    pub(super) fn pass(color: Color) -> Move {
        Move { color, point: None }
    }

    /// Each colour's stones in order, by turns from `turn` on. A side with none left passes.
    pub(crate) fn by_turns(stones: &[Vec<Point>; 2], mut turn: Color) -> Vec<Move> {
        let (mut left, mut moves) = (stones.each_ref().map(|stones| stones.iter()), Vec::new());
        while left.iter().any(|stones| stones.len() > 0) {
            moves.push(Move { color: turn, point: left[turn].next().copied() });
            turn = !turn;
        }
        moves
    }
}

/// What a search found just before a move, for the side that played it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
    /// The score of the position.
    pub score: Score,
    /// The move that the search chose.
    pub best: Point,
}

/// A mark on a point.
///
/// [`Node`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Symbol {
    /// SGF's `CR`.
    Circle,
    /// SGF's `SQ`.
    Square,
    /// SGF's `TR`.
    Triangle,
    /// SGF's `MA`.
    Cross,
}

/// Something that is said of a node. Labels and marks are drawn on the position after its move.
///
/// [`Node`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Text for people.
    Comment(String),
    /// An engine's opinion.
    Evaluation(Evaluation),
    /// Text on a point.
    Label(Point, String),
    /// A symbol on a point.
    Mark(Point, Symbol),
    /// The name and a value of any other SGF property.
    Property(Box<str>, Box<str>),
}

/// A step of a record: a move, and what is said of it.
///
/// ```
/// use shisan::record::{self, Defaults, Note, Symbol};
///
/// let mut source = record::open("(;SZ[15];B[hh]TR[hh]C[Centre])".as_bytes(), None)?;
/// let game = source.games(Defaults::default()).next().unwrap()?;
/// let node = &game[game.main_variation().last().unwrap()];
/// assert_eq!(node.played.and_then(|played| played.point), Some(game.size().center()));
/// assert_eq!(node.comment(), Some("Centre"));
/// assert!(node.notes.iter().any(|note| matches!(note, Note::Mark(_, Symbol::Triangle))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The root has no move, nor has a node that only makes a remark.
    pub played: Option<Move>,
    /// Milliseconds spent on the move.
    pub time: Option<u32>,
    /// At most one is a comment, and one an evaluation.
    pub notes: Vec<Note>,
}

impl Node {
    pub(crate) fn of(played: Move) -> Node {
        Node { played: Some(played), ..Node::default() }
    }

    pub(super) fn add(&mut self, note: Note) {
        // Most nodes with a note have just one, and a tree may have millions of them.
        if self.notes.is_empty() {
            self.notes.reserve_exact(1);
        }
        self.notes.push(note);
    }

    /// Its comment, if it has one.
    pub fn comment(&self) -> Option<&str> {
        self.notes.iter().find_map(|note| match note {
            Note::Comment(text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// Begins the comment, or adds a line to it.
    pub(crate) fn add_comment(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        match self.notes.iter_mut().find(|note| matches!(note, Note::Comment(_))) {
            Some(Note::Comment(comment)) => comment.extend(["\n", text]),
            _ => self.add(Note::Comment(text.to_owned())),
        }
    }

    pub(super) fn evaluation(&self) -> Option<Evaluation> {
        self.notes.iter().find_map(|note| match note {
            Note::Evaluation(evaluation) => Some(*evaluation),
            _ => None,
        })
    }

    pub(super) fn has_property(&self, name: &str) -> bool {
        self.property(name).is_some()
    }

    /// The first value of an SGF property.
    pub(crate) fn property(&self, name: &str) -> Option<&str> {
        self.notes.iter().find_map(|note| match note {
            Note::Property(own, value) if **own == *name => Some(&**value),
            _ => None,
        })
    }

    /// Makes `value` the only one of an SGF property.
    pub(crate) fn set_property(&mut self, name: &str, value: &str) {
        self.notes.retain(|note| !matches!(note, Note::Property(own, _) if **own == *name));
        self.add(Note::Property(name.into(), value.into()));
    }
}

impl Tree<Node> {
    /// The child of `parent` that has this move; it is added if there is none.
    pub(crate) fn child_with(&mut self, parent: NodeId, played: Move) -> NodeId {
        let known = self.children(parent).find(|&id| self[id].played == Some(played));
        known.unwrap_or_else(|| self.add(parent, Node::of(played)))
    }
}
