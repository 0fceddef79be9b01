//! From a library to a record.

use anyhow::{Context, Result, ensure};

use super::*;
use crate::game::Color;
use crate::study::problem::Cause;
use crate::study::record::log::{Log, cut_off};
use crate::study::record::{Decoding, Encoding, Move, NodeId, Note, Record, text};

/// A node as it is stored.
#[derive(Clone, Default)]
struct Stored<'a> {
    point: Option<Point>,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

/// Yields the nodes of a library's body, up to the end of its tree or an error.
#[derive(Clone)]
struct Nodes<'a> {
    rest: &'a [u8],
    /// How many nodes the flags so far have announced, and the file still owes.
    due: usize,
}

impl<'a> Nodes<'a> {
    fn new(body: &'a [u8]) -> Nodes<'a> {
        Nodes { rest: body, due: 1 }
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..length).ok_or_else(cut_off)
    }

    /// A text up to its first byte that `is_last`, which is padded to an even length.
    fn text(&mut self, is_last: impl Fn(u8) -> bool) -> Result<&'a [u8]> {
        let length =
            self.rest.iter().position(|&byte| is_last(byte)).unwrap_or(self.rest.len()) + 1;
        let text = &self.take(length.next_multiple_of(2))?[..length];
        Ok(text.strip_suffix(&[0]).unwrap_or(text))
    }

    fn node(&mut self) -> Result<Stored<'a>> {
        let pair = self.take(2)?;
        let (code, flags) = (pair[0], pair[1]);
        let point = size().point(i32::from(code % 16) - 1, (code / 16).into());
        ensure!(point.is_some() || code == 0, "{code:02x} is no point of the board");
        let has_label = flags & HAS_EXTENSION != 0 && self.take(2)?[1] & HAS_LABEL != 0;
        let mut node = Stored { point, flags, ..Stored::default() };
        if flags & HAS_OLD_COMMENT != 0 {
            node.comment = self.text(|byte| !byte.is_ascii())?;
        } else if flags & HAS_COMMENT != 0 {
            node.comment = self.text(|byte| byte == 0)?;
        }
        if has_label {
            node.label = self.text(|byte| byte == 0)?;
        }
        self.due += usize::from(flags & HAS_SIBLING != 0);
        self.due -= usize::from(flags & IS_LEAF != 0);
        Ok(node)
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Result<Stored<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        (self.due > 0 && !self.rest.is_empty()).then(|| self.node().inspect_err(|_| self.due = 0))
    }
}

/// The oldest libraries have no header, and are known by being one whole tree.
pub(in crate::study::record) fn is_library(bytes: &[u8]) -> bool {
    let mut nodes = Nodes::new(bytes);
    bytes.starts_with(MAGIC)
        || (bytes.first() == Some(&CENTER)
            && nodes.by_ref().all(|node| node.is_ok())
            && (nodes.due, nodes.rest.len()) == (0, 0))
}

fn body(bytes: &[u8]) -> Result<&[u8]> {
    if !bytes.starts_with(MAGIC) {
        return Ok(bytes);
    }
    let (header, body) = bytes
        .split_at_checked(HEADER_BYTES)
        .ok_or_else(|| Cause::CutOff.saying("it is cut off in its header"))?;
    let (major, minor) = (header[MAGIC.len()], header[MAGIC.len() + 1]);
    ensure!([major, minor] <= NEWEST, "RenLib's format {major}.{minor} is not known");
    Ok(body)
}

/// One encoding for all of a library's texts, each of which has been tried in it.
pub(in crate::study::record) fn decoding(bytes: &[u8], named: Option<Encoding>) -> Decoding {
    let nodes = Nodes::new(body(bytes).unwrap_or_default()).take(MAX_NODES).map_while(Result::ok);
    let texts = nodes.flat_map(|node| {
        [if node.flags & HAS_OLD_COMMENT == 0 { node.comment } else { b"" }, node.label]
    });
    let mut decoding = Decoding::of_texts(texts.clone(), named);
    texts.filter(|text| !text.is_ascii()).for_each(|text| drop(decoding.decode(text)));
    decoding
}

pub(in crate::study::record) fn read(
    bytes: &[u8],
    mut decoding: Decoding,
    log: &mut Log,
) -> Result<Record> {
    let mut nodes = Nodes::new(body(bytes)?);
    survey(nodes.clone(), log)?;
    let mut decode = |bytes| text::with_unix_line_ends(decoding.decode(bytes).into());
    let mut record = Record::new(size());
    let tree = &mut record.tree;
    // The parent of the next node with its turn, and the parents whose children are still to come.
    let (mut place, mut forks) = ((NodeId::ROOT, Color::Black), Vec::new());
    let mut is_first = true;
    while let Some(Ok(node)) = nodes.next() {
        let ((parent, color), flags) = (place, node.flags);
        let is_root = std::mem::take(&mut is_first) && node.point.is_none();
        let is_label = flags & IS_NO_MOVE != 0 && flags & IS_LEAF != 0;
        if !is_root && !is_label {
            place = (tree.child_with(parent, Move { color, point: node.point }), !color);
        }
        let comment = if flags & HAS_OLD_COMMENT != 0 {
            old_text(node.comment)
        } else {
            decode(node.comment)
        };
        let comment = comment.strip_prefix(END_OF_TITLE).unwrap_or(&comment);
        tree[place.0].add_comment(&comment.replace(END_OF_TITLE, "\n"));
        match (node.point, decode(node.label)) {
            (Some(point), label) if !label.is_empty() => {
                tree[parent].add(Note::Label(point, label))
            }
            (_, label) => tree[place.0].add_comment(&label),
        }
        for (_, name) in FLAGS.into_iter().filter(|(flag, _)| flags & flag != 0 && !is_label) {
            tree[place.0].set_property(name, "1");
        }
        forks.extend((flags & HAS_SIBLING != 0).then_some((parent, color)));
        if flags & IS_LEAF != 0 {
            place = forks.pop().unwrap_or(place);
        }
    }
    // RenLib lets a line go on past a five, which is no reason to refuse a whole book.
    if let Err(error) = record.main_line().check() {
        log.warn_of(Cause::IllegalLine, format_args!("in the main line, {error:#}"));
    }
    Ok(record)
}

/// Checks the nodes before anything is built.
fn survey(mut nodes: Nodes, log: &mut Log) -> Result<()> {
    let mut count = 0;
    for node in nodes.by_ref() {
        count += 1;
        check_nodes(count)?;
        node.with_context(|| format!("node {count}"))?;
    }
    if nodes.due > 0 && count > 0 {
        log.warn_of(
            Cause::MayBeCutOff,
            format_args!("it is cut off after node {count}, and some of its moves are missing"),
        );
    } else if nodes.rest.len() > 1 {
        log.warn(format_args!(
            "{} bytes after the end of its tree were left out",
            nodes.rest.len()
        ));
    }
    Ok(())
}

/// Seven-bit text, in which six signs stand for Swedish letters.
fn old_text(bytes: &[u8]) -> String {
    let letter = |&byte: &u8| match char::from(byte & 0x7f) {
        '[' => 'Ä',
        '\\' => 'Ö',
        ']' => 'Å',
        '{' => 'ä',
        '|' => 'ö',
        '}' => 'å',
        other => other,
    };
    text::with_unix_line_ends(bytes.iter().map(letter).filter(|&c| c != '\0').collect())
}
