//! Records as trees that can be walked both ways, and their files.

use std::collections::HashMap;
use std::io::Read;
use std::iter;

use anyhow::{Context, Result, ensure};

use crate::game::{Color, Point, Position, Rule, Size};
use crate::record::node::Note;
use crate::record::{self, Defaults, Encoding, Format, Move, NodeId};

const FORMATS: [Format; 5] = [Format::Sgf, Format::Pos, Format::Psq, Format::Lib, Format::Jsonl];

/// A game or a study.
#[derive(Clone)]
pub struct Record {
    pub(super) inner: record::Record,
    /// In force if the record names none.
    default_rule: Rule,
    parents: HashMap<NodeId, NodeId>,
}

/// A place in the record that gave it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node(NodeId);

impl Node {
    /// The position before the first move.
    pub const ROOT: Node = Node(NodeId::ROOT);
}

/// A text of a record's header.
#[derive(Clone, Copy)]
pub enum Field {
    /// A player's name.
    Player(Color),
    /// In SGF's words.
    Result,
    /// When it was played.
    Date,
    /// Where it was played.
    Event,
}

impl Record {
    pub(super) fn new(inner: record::Record, default_rule: Rule) -> Record {
        let (mut parents, mut pending) = (HashMap::new(), vec![NodeId::ROOT]);
        while let Some(parent) = pending.pop() {
            parents.extend(inner.tree.children(parent).map(|child| (child, parent)));
            pending.extend(inner.tree.children(parent));
        }
        Record { inner, default_rule, parents }
    }

    /// The game that led to a position.
    pub fn of(position: &Position) -> Record {
        Record::new(record::Record::of(position), position.rule())
    }

    /// The rule that it names, or else its reader's.
    pub fn rule(&self) -> Rule {
        self.inner.header.rule().unwrap_or(self.default_rule)
    }

    /// Its board.
    pub fn size(&self) -> Size {
        self.inner.header.size
    }

    /// A text of the header, which is empty if it is unknown.
    pub fn field(&mut self, field: Field) -> &mut String {
        let header = &mut self.inner.header;
        match field {
            Field::Player(color) => &mut header.players[color],
            Field::Result => &mut header.result,
            Field::Date => &mut header.date,
            Field::Event => &mut header.event,
        }
    }

    /// The root, and the first child at every fork.
    pub fn main_line(&self) -> impl Iterator<Item = Node> {
        self.inner.tree.main_line().map(Node)
    }

    /// Only the root has none.
    pub fn parent(&self, node: Node) -> Option<Node> {
        self.parents.get(&node.0).copied().map(Node)
    }

    /// The main line's comes first.
    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        self.inner.tree.children(node.0).map(Node)
    }

    /// The node's move, if it has one: the mover, and the point unless it is a pass.
    pub fn played(&self, node: Node) -> Option<(Color, Option<Point>)> {
        self.inner.tree[node.0].played.map(|Move { color, point }| (color, point))
    }

    /// Empty if there is none.
    pub fn comment(&self, node: Node) -> &str {
        self.inner.tree[node.0].comment().unwrap_or_default()
    }

    /// An empty text removes the comment.
    pub fn set_comment(&mut self, node: Node, text: &str) {
        let node = &mut self.inner.tree[node.0];
        node.notes.retain(|note| !matches!(note, Note::Comment(_)));
        node.add_comment(text);
    }

    /// The position after the node's move.
    pub fn position(&self, node: Node) -> Result<Position> {
        let (tree, mut line) = (&self.inner.tree, self.inner.main_line());
        let path = || iter::successors(Some(node), |&node| self.parent(node)).map(|node| node.0);
        let sets_up = path().any(|id| record::sgf::carries_stones(&tree[id]));
        ensure!(!sets_up, "this variation sets up stones of its own, so it has no position");
        line.moves = path().filter_map(|id| Some((tree[id].played?, Some(id)))).collect();
        line.moves.reverse();
        line.position(self.rule()).with_context(|| format!("under the {} rule", self.rule()))
    }

    /// The child with the move of `color`, which is added if there is none.
    pub fn add(&mut self, node: Node, color: Color, point: Point) -> Node {
        let child = self.inner.tree.child_with(node.0, Move::stone(color, point));
        self.parents.insert(child, node.0);
        Node(child)
    }
}

/// Gives `sink` each game of a file, or its fault, with the warnings so far, until it returns false.
/// `rule` and `size` apply where the file does not say, and `encoding` is a label.
pub fn read_records(
    input: impl Read,
    rule: Rule,
    size: Size,
    encoding: Option<&str>,
    mut sink: impl FnMut(Result<Record>, Vec<String>) -> bool,
) -> Result<()> {
    let mut source = record::open(input, encoding.map(str::parse).transpose()?)?;
    let mut doubt =
        source.decoding().and_then(|decoding| decoding.warning("the option `encoding`"));
    let (mut games, mut is_empty) = (source.games(Defaults { rule, size }), true);
    while let Some(game) = games.next() {
        is_empty = false;
        let warnings = doubt.take().into_iter().chain(games.take_warnings()).collect();
        if !sink(game.map(|game| Record::new(game, rule)).map_err(Into::into), warnings) {
            break;
        }
    }
    ensure!(!is_empty, "there is no game in it");
    Ok(())
}

/// Collects the bytes of a file of records.
pub struct Writer(record::Writer, Vec<u8>);

impl Writer {
    /// A writer of the format with this name. `encoding` is the label of a library's.
    pub fn new(name: &str, encoding: Option<&str>) -> Result<Writer> {
        let format = FORMATS.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
        let names = || FORMATS.map(Format::name).join(", ");
        let format =
            format.with_context(|| format!("{name:?} is none of the formats {}", names()))?;
        let encoding: Option<Encoding> = encoding.map(str::parse).transpose()?;
        ensure!(
            format == Format::Lib || encoding.is_none_or(|encoding| encoding == Encoding::UTF_8),
            "{name} is always written in UTF-8; only lib takes another encoding"
        );
        Ok(Writer(record::Writer::new(format, encoding), Vec::new()))
    }

    /// Fails if the format cannot hold the record.
    pub fn add(&mut self, record: &Record) -> Result<()> {
        Ok(self.0.write(&record.inner).map(|text| self.1.extend(text.bytes()))?)
    }

    /// The file, and a warning of what it had no place for.
    pub fn finish(self) -> Result<(Vec<u8>, Option<String>)> {
        Ok(([self.1, self.0.end()?].concat(), self.0.warning()))
    }
}
