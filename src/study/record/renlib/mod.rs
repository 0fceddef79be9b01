//! RenLib's libraries: a tree of moves on 15×15, each parent before its children.
//!
//! A node is a point and a byte of flags, then what the flags announce: two more bytes of flags,
//! a comment, and the label that is drawn on the point before the move is played.

mod read;
mod write;

use anyhow::{Result, ensure};

use crate::game::{Point, Size};
use crate::study::problem::Cause;
pub(super) use read::{decoding, is_library, read};
pub(super) use write::Library;

pub(super) const SIDE: u8 = 15;
const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const NEWEST: [u8; 2] = [3, 4];
const MAX_NODES: usize = 8_000_000;
/// `h8`, with which a file that has no header starts.
const CENTER: u8 = 0x78;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const HAS_COMMENT: u8 = 0x08;
/// The node only holds a label.
const IS_NO_MOVE: u8 = 0x02;
const HAS_EXTENSION: u8 = 0x01;
/// In the second byte of the extension.
const HAS_LABEL: u8 = 0x01;
/// The flags of a marked move and of a start position, and the SGF properties that stand for them.
const FLAGS: [(u8, &str); 2] = [(0x10, "HO"), (0x04, "XS")];
/// Ends the title of a comment.
const END_OF_TITLE: &str = "\x08";

/// The board of renju's programs.
pub(super) fn size() -> Size {
    Size::square(SIDE.into()).expect("a valid size")
}

/// Whether an SGF property stands for a flag of a node.
pub(super) fn is_flag(name: &str) -> bool {
    FLAGS.iter().any(|&(_, own)| own == name)
}

/// A pass is 0.
fn encode(point: Option<Point>) -> u8 {
    point.map_or(0, |point| 16 * point.y + point.x + 1)
}

fn check_nodes(count: usize) -> Result<()> {
    ensure!(
        count <= MAX_NODES,
        Cause::OverLimit.saying(format_args!("a library is limited to {MAX_NODES} nodes"))
    );
    Ok(())
}
