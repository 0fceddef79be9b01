//! From records to a library.

use anyhow::{Context, Result};

use super::*;
use crate::game::Color;
use crate::study::record::text::excerpt;
use crate::study::record::{Encoding, Move, Node, NodeId, Note, Record, Tree, sgf};

/// The version that needs no root node, and that every reader knows.
const OLDEST: [u8; 2] = [3, 0];

/// A library is one tree, so records are merged into it.
#[derive(Default)]
pub(in crate::study::record) struct Library(Tree<Node>);

impl Library {
    /// Stones that are set up become moves, with passes where they are needed. A variation that
    /// sets up stones of its own is left out.
    pub(in crate::study::record) fn add(&mut self, record: &Record) -> Result<()> {
        let mut opening = Move::by_turns(&record.set_up, Color::Black);
        if Color::BOTH[opening.len() % 2] != record.first {
            opening.push(Move::pass(!record.first));
        }
        let tree = &mut self.0;
        let start =
            opening.into_iter().fold(NodeId::ROOT, |id, played| tree.child_with(id, played));
        record.tree.descend(start, |id, parent| {
            let node = &record.tree[id];
            if sgf::carries_stones(node) {
                return Ok(None);
            }
            check_nodes(tree.len() + 1)?;
            let own = node.played.map_or(parent, |played| tree.child_with(parent, played));
            node.notes.iter().for_each(|note| merge(&mut tree[own], note));
            Ok(Some(own))
        })
    }

    /// Whether its text is the same in every code page.
    pub(in crate::study::record) fn is_ascii(&self) -> bool {
        self.0.values().flat_map(|node| &node.notes).all(|note| match note {
            Note::Comment(text) | Note::Label(_, text) => text.is_ascii(),
            _ => true,
        })
    }

    pub(in crate::study::record) fn to_bytes(&self, encoding: Encoding) -> Result<Vec<u8>> {
        let tree = &self.0;
        let point = |id: NodeId| tree[id].played.and_then(|played| played.point);
        let needs_root = tree.only_child(NodeId::ROOT).is_none_or(|id| encode(point(id)) != CENTER)
            || !tree[NodeId::ROOT].notes.is_empty()
            || tree.values().any(|node| node.played.is_some_and(|played| played.point.is_none()));
        let mut bytes = [MAGIC, if needs_root { &NEWEST } else { &OLDEST }].concat();
        bytes.resize(HEADER_BYTES, 0xff);

        // What is still to be written: a point, its node unless it only has a label, that label,
        // and whether a sibling follows.
        let mut pending = vec![(None, Some(NodeId::ROOT), "", false)];
        let mut children = Vec::new();
        while let Some((at, id, label, has_sibling)) = pending.pop() {
            if let Some(id) = id {
                children.extend(tree.children(id).map(|child| (point(child), Some(child), "")));
                for note in &tree[id].notes {
                    let Note::Label(at, text) = note else { continue };
                    match children.iter_mut().find(|child| child.0 == Some(*at)) {
                        Some(child) => child.2 = text,
                        None => children.push((Some(*at), None, text)),
                    }
                }
            }
            let flags = flag(HAS_SIBLING, has_sibling) | flag(IS_LEAF, children.is_empty());
            if needs_root || id != Some(NodeId::ROOT) {
                write_node(&mut bytes, at, flags, id.map(|id| &tree[id]), label, encoding)?;
            }
            let last_first = children.drain(..).rev().enumerate();
            pending.extend(last_first.map(|(later, (at, id, label))| (at, id, label, later > 0)));
        }
        Ok(bytes)
    }
}

/// A point has one label, and a comment that a merged game repeats stands once.
fn merge(node: &mut Node, note: &Note) {
    match note {
        Note::Comment(text) if node.comment() != Some(text) => node.add_comment(text),
        Note::Label(point, _) => {
            node.notes.retain(|old| !matches!(old, Note::Label(at, _) if at == point));
            node.add(note.clone());
        }
        Note::Property(name, value) if is_flag(name) => node.set_property(name, value),
        _ => {}
    }
}

fn flag(flag: u8, is_set: bool) -> u8 {
    if is_set { flag } else { 0 }
}

fn write_node(
    bytes: &mut Vec<u8>,
    point: Option<Point>,
    mut flags: u8,
    node: Option<&Node>,
    label: &str,
    encoding: Encoding,
) -> Result<()> {
    let comment = node.and_then(Node::comment);
    for (bit, name) in FLAGS {
        flags |= flag(bit, node.is_some_and(|node| node.has_property(name)));
    }
    flags |= flag(IS_NO_MOVE, node.is_none())
        | flag(HAS_COMMENT, comment.is_some())
        | flag(HAS_EXTENSION, !label.is_empty());
    bytes.extend([encode(point), flags]);
    if !label.is_empty() {
        bytes.extend([0, HAS_LABEL]);
    }
    if let Some(comment) = comment {
        let comment = comment.replace(END_OF_TITLE, " ");
        // An empty title is dropped on reading, so a first line that is empty goes after it.
        let text = match comment.starts_with('\n') {
            true => END_OF_TITLE.to_owned() + &comment,
            false => comment.replacen('\n', END_OF_TITLE, 1),
        };
        write_text(bytes, &text, encoding)?;
    }
    if !label.is_empty() {
        write_text(bytes, label, encoding)?;
    }
    Ok(())
}

/// One zero or two end a text, and make its length even.
fn write_text(bytes: &mut Vec<u8>, text: &str, encoding: Encoding) -> Result<()> {
    let mut stored = text.replace('\0', " ").replace('\n', "\r\n");
    if encoding.is_code_page() {
        // It marks bytes that were damaged already, and no code page but GB18030 has it.
        stored = stored.replace(char::REPLACEMENT_CHARACTER, "?");
    }
    let encoded = encoding.encode(&stored);
    bytes.extend(encoded.with_context(|| format!("the text \"{}\"", excerpt(text)))?);
    bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
    Ok(())
}
