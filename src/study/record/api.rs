//! A record as the library's users walk and change it. Nothing here can make an illegal move.

use std::iter;
use std::ops::Index;
use std::str::FromStr;

use anyhow::{Context, anyhow};

use super::{Move, Node, NodeId, Note, Record, list, sgf};
use crate::error::Error;
use crate::game::{GameError, Point, Position, Rule, Size};

impl Record {
    /// The rule that the record names, or else the [default](super::Defaults) that it was read with.
    pub fn rule(&self) -> Rule {
        self.header.rule().unwrap_or(self.default_rule)
    }

    /// Its board.
    pub fn size(&self) -> Size {
        self.header.size
    }

    /// The root, and then the first child at every fork.
    pub fn main_variation(&self) -> impl Iterator<Item = NodeId> {
        self.tree.main_line()
    }

    /// The continuations from a node, the main one first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.children(node)
    }

    /// The node before this one. Only the root has none.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.tree.parent(node)
    }

    /// The position after a node's move. Its [moves](Position::moves) are those since the last pass.
    ///
    /// # Errors
    ///
    /// If the line is illegal under the record's rule, or is a variation that sets up stones.
    pub fn position(&self, node: NodeId) -> Result<Position, Error> {
        let path = || iter::successors(Some(node), |&node| self.parent(node));
        if path().any(|id| sgf::carries_stones(&self[id])) {
            return Err(
                anyhow!("this variation sets up stones of its own, so it has no position").into()
            );
        }
        let (rule, mut line) = (self.rule(), self.main_line());
        line.moves = path().filter_map(|id| Some((self[id].played?, Some(id)))).collect();
        line.moves.reverse();
        Ok(line.position(rule).with_context(|| format!("under the {rule} rule"))?)
    }

    /// The [position](Record::position) at the end of the main variation.
    pub fn final_position(&self) -> Result<Position, Error> {
        self.position(self.main_variation().last().unwrap_or(NodeId::ROOT))
    }

    /// The child of `node` that plays `point`, or passes for `None`. It is added if there is none.
    pub fn play(&mut self, node: NodeId, point: Option<Point>) -> Result<NodeId, Error> {
        let mut position = self.position(node)?;
        let color = position.to_move();
        match point {
            Some(point) => position.play(point)?,
            None if position.outcome().is_some() => return Err(GameError::GameOver.into()),
            None => {}
        }
        Ok(self.tree.child_with(node, Move { color, point }))
    }

    /// Replaces a node's comment. An empty text removes it.
    pub fn set_comment(&mut self, node: NodeId, text: &str) {
        self.tree[node].notes.retain(|note| !matches!(note, Note::Comment(_)));
        self.tree[node].add_comment(text);
    }
}

impl Index<NodeId> for Record {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.tree[node]
    }
}

/// Reads a list of moves from the empty board, such as `h8i9` or `1. H8 2. pass`. A pass is `None`.
///
/// ```
/// let size = shisan::Size::default();
/// assert_eq!(shisan::record::parse_moves("H8, pass", size)?, [Some(size.center()), None]);
/// # Ok::<(), shisan::Error>(())
/// ```
pub fn parse_moves(text: &str, size: Size) -> Result<Vec<Option<Point>>, Error> {
    let line = list::read_line(text, size)?.main_line();
    Ok(line.moves.iter().map(|(played, _)| played.point).collect())
}

impl Position {
    /// Reads moves such as `h8i9`, as the toolbox does: they may have numbers and separators, and the
    /// name of a renju opening may begin them. `str::parse` does the same for freestyle on 15x15.
    ///
    /// ```
    /// use shisan::{Position, Rule, Size};
    ///
    /// let position = Position::parse("1. H8 2. I9", Rule::Renju, Size::default())?;
    /// assert_eq!(position.to_string(), "h8i9");
    /// # Ok::<(), shisan::Error>(())
    /// ```
    pub fn parse(text: &str, rule: Rule, size: Size) -> Result<Position, Error> {
        Ok(list::read_position(text, size)?.main_line().position(rule)?)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Position, Error> {
        Position::parse(text, Rule::Freestyle, Size::default())
    }
}
