//! An SGF game tree as its file spells it. It borrows the text, so it takes little memory.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use crate::game::{Point, Size};
use crate::study::record::text::excerpt;
use crate::study::record::{NodeId, Tree};

/// One value of a property.
pub(super) struct Property<'a> {
    pub(super) word: &'a str,
    /// With its escapes.
    pub(super) raw: &'a str,
}

impl<'a> Property<'a> {
    pub(super) fn name(&self) -> Cow<'a, str> {
        let is_small = |c: char| c.is_ascii_lowercase();
        if !self.word.contains(is_small) {
            self.word.into()
        } else if self.word.contains(|c: char| c.is_ascii_uppercase()) {
            // Old versions pad names with small letters: AddBlack is AB.
            self.word.replace(is_small, "").into()
        } else {
            self.word.to_ascii_uppercase().into()
        }
    }

    pub(super) fn value(&self) -> Cow<'a, str> {
        if !self.raw.contains('\\') {
            return self.raw.into();
        }
        let (mut value, mut characters) = (String::new(), self.raw.chars());
        while let Some(c) = characters.next() {
            // An escaped line end only wraps the file.
            value.extend(if c == '\\' {
                characters.next().filter(|&c| c != '\n')
            } else {
                Some(c)
            });
        }
        value.into()
    }
}

/// Where a node's properties are among those of its game.
#[derive(Default)]
pub(super) struct Span {
    pub(super) properties: Range<u32>,
    pub(super) line: u32,
}

#[derive(Default)]
pub(crate) struct Syntax<'a> {
    pub(super) tree: Tree<Span>,
    pub(super) properties: Vec<Property<'a>>,
    /// A fault that leaves no doubt of what was meant.
    pub(super) repair: Option<String>,
}

impl Syntax<'_> {
    pub(crate) fn node(&self, id: NodeId) -> Properties<'_> {
        let Span { properties: Range { start, end }, line } = self.tree[id];
        Properties { all: &self.properties[start as usize..end as usize], line }
    }

    pub(crate) fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.children(id)
    }
}

/// What one node holds.
#[derive(Clone, Copy)]
pub(crate) struct Properties<'a> {
    pub(super) all: &'a [Property<'a>],
    pub(crate) line: u32,
}

impl<'a> Properties<'a> {
    /// The first value of a property.
    pub(crate) fn get(self, name: &str) -> Option<Cow<'a, str>> {
        self.values(name).next()
    }

    pub(crate) fn has(self, name: &str) -> bool {
        self.all.iter().any(|property| property.name() == name)
    }

    pub(super) fn values(self, name: &str) -> impl Iterator<Item = Cow<'a, str>> {
        self.all.iter().filter(move |property| property.name() == name).map(Property::value)
    }

    /// The points that a property lists, with rectangles (`aa:cc`) filled in. A pass gives none.
    pub(crate) fn points(self, name: &str, size: Size) -> Result<Vec<Point>> {
        let mut points = Vec::new();
        for value in self.values(name).filter(|value| !is_pass(value, size)) {
            let value = value.trim();
            let corner = |text| {
                read_point(text, size).with_context(|| format!("{name}[{}]", excerpt(value)))
            };
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let (from, to) = (corner(from)?, corner(to)?);
            for y in from.y.min(to.y)..=from.y.max(to.y) {
                points.extend((from.x.min(to.x)..=from.x.max(to.x)).map(|x| Point::new(x, y)));
            }
            ensure!(points.len() <= size.area(), "{name} lists more points than the board has");
        }
        Ok(points)
    }

    /// The size that the node states, if any.
    pub(crate) fn size(self) -> Result<Option<Size>> {
        let Some(value) = self.get("SZ").filter(|value| !value.trim().is_empty()) else {
            return Ok(None);
        };
        let (width, height) =
            value.split_once([':', 'x', 'X', '×', '*']).unwrap_or((&value, &value));
        let side = |text: &str| text.trim().parse().unwrap_or(0);
        let size = Size::new(side(width), side(height));
        Ok(Some(size.with_context(|| format!("SZ[{}]", excerpt(&value)))?))
    }
}

pub(super) fn is_pass(value: &str, size: Size) -> bool {
    let value = value.trim();
    value.is_empty()
        || value.eq_ignore_ascii_case("pass")
        || (value.eq_ignore_ascii_case("tt") && size.width().max(size.height()) <= 19)
}

pub(super) fn read_point(value: &str, size: Size) -> Result<Point> {
    // Capitals go on from z, but where the board is too small for that they are just upper case.
    let capitals_from = if size.width().max(size.height()) > 26 { 26 } else { 0 };
    let coordinate = |letter: u8| match letter {
        b'a'..=b'z' => Some(i32::from(letter - b'a')),
        b'A'..=b'Z' => Some(i32::from(letter - b'A') + capitals_from),
        _ => None,
    };
    let Ok([Some(x), Some(y)]) =
        <[u8; 2]>::try_from(value.as_bytes()).map(|pair| pair.map(coordinate))
    else {
        bail!("a point is two letters, such as hh");
    };
    size.point(x, y).with_context(|| format!("the point is off the {size} board"))
}

pub(super) fn point_value(point: Point) -> String {
    let letter = |index: u8| char::from(if index < 26 { b'a' + index } else { b'A' + index - 26 });
    [letter(point.x), letter(point.y)].iter().collect()
}
