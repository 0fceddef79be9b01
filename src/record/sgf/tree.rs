//! An SGF game tree, and how it is written.

use std::fmt::{self, Write};
use std::ops::{Index, IndexMut};

use anyhow::{Context, Result, bail};

use crate::game::{Point, Size};
use crate::record::text::excerpt;

/// A node's place in its [`Tree`], which it indexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(usize);

/// A node's properties, in order. Values are plain text, with no escapes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    /// A property with several values has an entry for each.
    properties: Vec<(String, String)>,
    children: Vec<NodeId>,
    /// Where it starts in the file that it was read from.
    pub(crate) line: usize,
}

impl Node {
    /// The first value of a property.
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.values(name).next()
    }

    pub(crate) fn values<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.properties.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// Adds a value to a property, whose name is in capitals.
    pub(crate) fn add(&mut self, name: &str, value: impl Into<String>) -> &mut Node {
        self.properties.push((name.to_owned(), value.into()));
        self
    }

    /// The variations that follow; the first is the main line.
    pub(crate) fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// The points that a property lists, with rectangles (`aa:cc`) filled in. A pass gives none.
    pub(crate) fn points(&self, name: &str, size: Size) -> Result<Vec<Point>> {
        let mut points = Vec::new();
        for value in self.values(name).map(str::trim) {
            if value.is_empty() || (value == "tt" && size.width().max(size.height()) <= 19) {
                continue;
            }
            let corner = |text| {
                read_point(text, size).with_context(|| format!("{name}[{}]", excerpt(value)))
            };
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let (from, to) = (corner(from)?, corner(to)?);
            for y in from.y.min(to.y)..=from.y.max(to.y) {
                points.extend((from.x.min(to.x)..=from.x.max(to.x)).map(|x| Point::new(x, y)));
            }
            if points.len() > size.area() {
                bail!("{name} lists more points than the board has");
            }
        }
        Ok(points)
    }
}

fn read_point(value: &str, size: Size) -> Result<Point> {
    // Capitals go on from z, but where the board is too small for that they are just upper case.
    let capitals_from = if size.width().max(size.height()) > 26 { 26 } else { 0 };
    let coordinate = |letter: u8| match letter {
        b'a'..=b'z' => Some(i32::from(letter - b'a')),
        b'A'..=b'Z' => Some(i32::from(letter - b'A') + capitals_from),
        _ => None,
    };
    match value.bytes().take(3).map(coordinate).collect::<Vec<_>>()[..] {
        [Some(x), Some(y)] => {
            size.point(x, y).with_context(|| format!("the point is off the {size} board"))
        }
        _ => bail!("a point is two letters, such as hh"),
    }
}

/// A point as a property's value.
pub(crate) fn point_value(point: Point) -> String {
    let letter = |index: u8| char::from(if index < 26 { b'a' + index } else { b'A' + index - 26 });
    [letter(point.x), letter(point.y)].iter().collect()
}

/// One game with its variations. It displays as SGF, with a final line end.
///
/// The nodes lie in one list, so nothing recurses however deep the tree is.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    pub(crate) const ROOT: NodeId = NodeId(0);

    /// A tree whose root has no properties.
    pub(super) fn bare() -> Tree {
        Tree { nodes: vec![Node::default()] }
    }

    /// A tree whose root names the format, the game, the encoding and the size.
    pub(crate) fn new(size: Size) -> Tree {
        let (width, height) = (size.width(), size.height());
        let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
        let mut tree = Tree::bare();
        tree[Tree::ROOT].add("FF", "4").add("GM", "4").add("CA", "UTF-8").add("SZ", size);
        tree
    }

    /// Adds an empty node as the last variation after `parent`.
    pub(crate) fn add_child(&mut self, parent: NodeId) -> NodeId {
        let child = NodeId(self.nodes.len());
        self.nodes.push(Node::default());
        self[parent].children.push(child);
        child
    }

    /// The size that the root states, if any.
    pub(crate) fn size(&self) -> Result<Option<Size>> {
        let Some(value) = self[Tree::ROOT].get("SZ").filter(|value| !value.trim().is_empty())
        else {
            return Ok(None);
        };
        let (width, height) = value.split_once(':').unwrap_or((value, value));
        let side = |text: &str| text.trim().parse().unwrap_or(0);
        let size = Size::new(side(width), side(height));
        Ok(Some(size.with_context(|| format!("SZ[{}]", excerpt(value)))?))
    }

    /// The root, and the first variation at every fork.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = &Node> {
        let next = |node: &&Node| node.children().first().map(|&child| &self[child]);
        std::iter::successors(Some(&self[Tree::ROOT]), next)
    }

    pub(super) fn property_count(&self) -> usize {
        self.nodes.iter().map(|node| node.properties.len()).sum()
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(';')?;
        let mut previous = "";
        for (name, value) in &self.properties {
            if name != previous {
                f.write_str(name)?;
            }
            previous = name;
            f.write_char('[')?;
            for c in value.chars() {
                match c {
                    ']' | '\\' => write!(f, "\\{c}")?,
                    _ if c.is_control() && c != '\n' => f.write_char(' ')?,
                    _ => f.write_char(c)?,
                }
            }
            f.write_char(']')?;
        }
        Ok(())
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Variations still to write; `None` closes one.
        let mut pending = vec![Some(Tree::ROOT)];
        while let Some(next) = pending.pop() {
            let Some(mut id) = next else {
                f.write_char(')')?;
                continue;
            };
            write!(f, "{}({}", if id == Tree::ROOT { "" } else { "\n" }, self[id])?;
            while let [only] = self[id].children[..] {
                id = only;
                write!(f, "{}", self[id])?;
            }
            pending.push(None);
            pending.extend(self[id].children.iter().rev().copied().map(Some));
        }
        f.write_char('\n')
    }
}
