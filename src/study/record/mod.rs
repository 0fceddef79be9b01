//! Games in files.
//!
//! A [`Record`] is one game or study, with its variations. [`open()`] reads the records of a file in
//! any format, and a [`Writer`] writes them. Nothing here touches a file system.
//!
//! ```
//! use shisan::record::{self, Defaults, Format, Writer};
//!
//! let file = "(;SZ[15]RU[renju]PB[Ana];B[hh](;W[ig])(;W[hg]))";
//! let mut writer = Writer::new(Format::Pos, None);
//! for game in record::open(file.as_bytes(), None)?.games(Defaults::default()) {
//!     let game = game?;
//!     assert_eq!(game.header.players[0], "Ana");
//!     assert_eq!(writer.write(&game)?, "h8i9\n");
//! }
//! assert!(writer.warning().unwrap().contains("variations"));
//! # Ok::<(), shisan::Error>(())
//! ```

mod api;
mod bdt;
mod comments;
mod contest;
mod drawing;
mod encoding;
mod header;
pub(crate) mod imposed;
mod line;
pub(crate) mod list;
mod log;
mod loss;
pub(crate) mod node;
#[cfg(feature = "toolbox")]
mod openings;
mod pdb;
mod playok;
mod psq;
mod read;
mod renlib;
mod replay;
mod result;
mod rif;
pub(crate) mod selfplay;
pub(crate) mod sgf;
#[cfg(test)]
mod tests;
mod text;
pub(crate) mod transposition;
mod tree;
mod write;
mod yixin;

use crate::game::{Color, Point, Position, Rule, Size, Stone};
pub use api::parse_moves;
pub(crate) use encoding::Decoding;
pub use encoding::Encoding;
pub use header::Header;
pub(crate) use line::Line;
pub(crate) use loss::Loss;
pub use node::{Evaluation, Move, Node, Note, Symbol};
pub use read::{Defaults, Games, Source, open};
pub(crate) use replay::MAX_MOVES;
pub use result::GameResult;
pub(crate) use text::{decode, one_line};
pub use tree::NodeId;
pub(crate) use tree::Tree;
pub use write::{Format, Writer};

/// A game or a study: a header, and a tree of moves. The moves of each line go by turns, and a pass
/// is a move. Indexing it by a [`NodeId`] gives that [`Node`].
///
/// ```
/// use shisan::record::{NodeId, Record};
///
/// let mut record = Record::of(&"h8i9".parse()?);
/// let first = record.children(NodeId::ROOT).next().unwrap();
/// let other = record.play(first, Some(record.size().parse_label("h9")?))?;
/// record.set_comment(other, "Direct");
/// assert_eq!(record[other].comment(), Some("Direct"));
/// assert_eq!(record.position(other)?.to_string(), "h8h9");
/// assert_eq!(record.final_position()?.to_string(), "h8i9");
/// # Ok::<(), shisan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    /// What it says of the game as a whole.
    pub header: Header,
    /// Black's and white's stones before the first move.
    pub(crate) set_up: [Vec<Point>; 2],
    pub(crate) first: Color,
    pub(crate) tree: Tree<Node>,
    /// The code page of the file that it was read from, which a library keeps.
    pub(crate) code_page: Option<Encoding>,
    /// The format of that file, if it is one that we write.
    pub(crate) format: Option<Format>,
    /// In force if the header names no rule.
    pub(crate) default_rule: Rule,
}

impl Record {
    /// An empty board, with black to move.
    pub(crate) fn new(size: Size) -> Record {
        Record {
            header: Header::new(size),
            set_up: Default::default(),
            first: Color::Black,
            tree: Tree::default(),
            code_page: None,
            format: None,
            default_rule: Rule::Freestyle,
        }
    }

    /// The format of the file that it was read from, if a [`Writer`] has that format.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// The game that led to a position. A record has no place for walls.
    pub fn of(position: &Position) -> Record {
        let start = position.start();

        let set_up = Color::BOTH.map(|color| start.points_of(Stone::Of(color)));
        let mut record = Record { set_up, first: start.to_move(), ..Record::new(position.size()) };
        record.header.set_rule(position.rule());
        record.header.set_result(position.outcome().map(GameResult::from));
        record.add_main_line(position.moves().iter().copied().map(Some));
        record
    }

    /// Gives a record that has no moves yet these ones, by turns.
    pub(crate) fn add_main_line(&mut self, moves: impl IntoIterator<Item = Option<Point>>) {
        let (mut last, mut color) = (NodeId::ROOT, self.first);
        for point in moves {
            (last, color) = (self.tree.add(last, Node::of(Move { color, point })), !color);
        }
    }

    /// An SGF property of a node. Those of the root may stand in the header.
    pub(crate) fn property(&self, id: NodeId, name: &str) -> Option<&str> {
        self.header.property(name).filter(|_| id == NodeId::ROOT).or(self[id].property(name))
    }

    /// The result that the last stone of the main line shows.
    pub(crate) fn outcome(&self) -> Option<GameResult> {
        let mut line = self.main_line();
        line.moves.retain(|(played, _)| played.point.is_some());
        let (last, _) = line.moves.pop()?;
        let rule = self.header.rule().unwrap_or(replay::STRICTEST);
        let mut position =
            Position::set_up(rule, self.header.size, line.stones(), last.color).ok()?;
        position.play(last.point?).ok()?;
        position.outcome().map(GameResult::from)
    }

    /// Takes the result from the moves, unless the file has stated one.
    pub(crate) fn with_result(mut self) -> Record {
        if self.header.result.is_empty() {
            self.header.set_result(self.outcome());
        }
        self
    }
}
