//! From a record to SGF.

use super::comment::{self, COMMENT, TIME, VERBATIM};
use super::syntax::point_value;
use super::*;
use crate::game::{Color, Size};
use crate::study::record::{NodeId, Note, Record};

#[derive(Default)]
struct Output<'a> {
    text: String,
    /// The name of the node's latest property, which further values need not repeat.
    name: &'a str,
}

impl Record {
    /// The record as SGF, with a final line end. Games may be concatenated.
    pub fn to_sgf(&self) -> String {
        let (tree, size) = (&self.tree, self.header.size);
        let mut output = Output::default();
        // Variations still to write; `None` closes one.
        let mut pending = vec![Some(NodeId::ROOT)];
        while let Some(next) = pending.pop() {
            let Some(mut id) = next else {
                output.text.push(')');
                continue;
            };
            pending.extend(tree.next_sibling(id).map(Some));
            pending.push(None);
            if id == NodeId::ROOT {
                output.root(self);
            } else {
                output.text.push_str("\n(");
                output.node(&tree[id], size);
            }
            while let Some(only) = tree.only_child(id) {
                id = only;
                output.node(&tree[id], size);
            }
            pending.extend(tree.first_child(id).map(Some));
        }
        output.text + "\n"
    }
}

impl<'a> Output<'a> {
    fn add(&mut self, name: &'a str, value: &str) {
        if std::mem::replace(&mut self.name, name) != name {
            self.text.push_str(name);
        }
        self.text.push('[');
        for c in value.chars() {
            match c {
                ']' | '\\' => self.text.extend(['\\', c]),
                _ if c.is_control() && c != '\n' => self.text.push(' '),
                _ => self.text.push(c),
            }
        }
        self.text.push(']');
    }

    fn root(&mut self, record: &'a Record) {
        let header = &record.header;
        let (width, height) = (header.size.width(), header.size.height());
        self.text.push_str("(;FF[4]GM[4]CA[UTF-8]");
        self.add(
            "SZ",
            &if width == height { width.to_string() } else { format!("{width}:{height}") },
        );
        let fields = header::FIELDS.into_iter().zip(header::fields(header));
        fields
            .filter(|(_, value)| !value.is_empty())
            .for_each(|(name, value)| self.add(name, value));
        header.properties.iter().for_each(|(name, value)| self.add(name, value));
        for color in Color::BOTH {
            record.set_up[color]
                .iter()
                .for_each(|&point| self.add(SET_UP[color], &point_value(point)));
        }
        if record.first == Color::White || record.set_up.iter().any(|stones| !stones.is_empty()) {
            self.add(TURN, MOVE[record.first]);
        }
        self.notes(&record.tree[NodeId::ROOT], header.size);
    }

    fn node(&mut self, node: &'a Node, size: Size) {
        self.text.push(';');
        self.name = "";
        if let Some(played) = node.played {
            self.add(MOVE[played.color], &played.point.map(point_value).unwrap_or_default());
        }
        self.notes(node, size);
    }

    fn notes(&mut self, node: &'a Node, size: Size) {
        let (mut comment, time) = comment::write(node, size);
        for note in &node.notes {
            match note {
                Note::Comment(_) | Note::Evaluation(_) => {
                    comment.take().iter().for_each(|text| self.add(COMMENT, text))
                }
                Note::Label(point, text) => {
                    self.add(LABEL, &format!("{}:{text}", point_value(*point)))
                }
                Note::Mark(point, symbol) => {
                    self.add(MARKS[*symbol as usize].1, &point_value(*point))
                }
                Note::Property(name, value) => self.add(name, value),
            }
        }
        comment.iter().for_each(|text| self.add(COMMENT, text));
        time.iter().for_each(|time| self.add(TIME, time));
        if comment::needs_verbatim(node, size) {
            self.add(VERBATIM, "1");
        }
    }
}
