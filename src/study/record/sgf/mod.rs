//! Smart Game Format (<https://www.red-bean.com/sgf/>).
//!
//! [`Syntax`] is a game as the file spells it. Proofs are read from that, since they must take
//! nothing on trust; all else reads the record that is made from it.

mod comment;
mod header;
mod parse;
mod read;
mod syntax;
mod write;

use anyhow::{Result, bail};

use super::text::Text;
use super::{Node, Symbol};
pub(super) use parse::find;
pub(super) use read::parser;
pub(crate) use syntax::{Properties, Syntax};

pub(crate) const MOVE: [&str; 2] = ["B", "W"];
pub(crate) const SET_UP: [&str; 2] = ["AB", "AW"];
const REMOVE: &str = "AE";
const TURN: &str = "PL";
const LABEL: &str = "LB";
const MARKS: [(Symbol, &str); 4] = [
    (Symbol::Circle, "CR"),
    (Symbol::Square, "SQ"),
    (Symbol::Triangle, "TR"),
    (Symbol::Cross, "MA"),
];
/// What a root says of the file, and the writer says anew.
const FILE_PROPERTIES: [&str; 4] = ["FF", "GM", "CA", "SZ"];
const STONE_PROPERTIES: [&str; 5] = [MOVE[0], MOVE[1], SET_UP[0], SET_UP[1], REMOVE];

/// The trees of a text, with no repairs. An error names the line.
pub(crate) fn trees(text: &Text) -> impl Iterator<Item = Result<Syntax<'_>>> {
    parse::Parser::new(text).map(|syntax| match syntax? {
        Syntax { repair: Some(fault), .. } => bail!("{fault}"),
        syntax => Ok(syntax),
    })
}

/// Whether a node of a variation changes the board in a way that is carried along unread.
pub(crate) fn carries_stones(node: &Node) -> bool {
    STONE_PROPERTIES.into_iter().any(|name| node.has_property(name))
}
