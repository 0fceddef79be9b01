//! One name for a position, whatever its order of moves and its symmetry.

use anyhow::{Context, Result, ensure};
use smallvec::SmallVec;

use crate::game::{Color, Point, Position, Rule, Size, Stone, Symmetry};

/// The rule, the width and height, the number of stones, that of black's, and the turn.
const HEAD_BYTES: usize = 7;
const WHITE_TO_MOVE: u16 = 1 << 15;

/// A head, and then black's and white's stones in order, as `x * height + y`: a byte each on a small
/// board, and else two. Of the images of a position, the least is taken, as in Yixin's files.
pub(super) type Key = SmallVec<[u8; 64]>;

/// The stones of a position under every symmetry, so that a move updates its key cheaply.
#[derive(Clone)]
pub(crate) struct Diagram {
    pub(super) rule: Rule,
    pub(super) size: Size,
    pub(super) to_move: Color,
    images: Vec<[Vec<u16>; 2]>,
}

impl Diagram {
    pub(super) fn new(rule: Rule, size: Size, to_move: Color) -> Diagram {
        Diagram { rule, size, to_move, images: vec![Default::default(); Symmetry::of(size).len()] }
    }

    pub(super) fn of(position: &Position) -> Diagram {
        let mut diagram = Diagram::new(position.rule(), position.size(), position.to_move());
        for (point, stone) in position.stones() {
            if let Stone::Of(color) = stone {
                diagram.flip(point, color);
            }
        }
        diagram
    }

    /// The position that a key names, as the key has it turned.
    pub(super) fn from_key(key: &[u8]) -> Result<Diagram> {
        let read = || {
            let (&[rule, width, height, _, _, high, low], stones) =
                key.split_first_chunk::<HEAD_BYTES>()?;
            let (size, blacks) =
                (Size::new(width.into(), height.into()).ok()?, u16::from_be_bytes([high, low]));
            let to_move = if blacks & WHITE_TO_MOVE == 0 { Color::Black } else { Color::White };
            let mut diagram = Diagram::new(Rule::from_code(rule)?, size, to_move);
            for (bytes, index) in stones.chunks(bytes_per_stone(size)).zip(0..) {
                let number = bytes.iter().fold(0, |number, &byte| number << 8 | i32::from(byte));
                let point = size.point(number / i32::from(height), number % i32::from(height))?;
                diagram
                    .put(point, Color::BOTH[usize::from(index >= blacks & !WHITE_TO_MOVE)])
                    .ok()?;
            }
            Some(diagram)
        };
        read().context("the book is damaged: a position cannot be read")
    }

    fn number(&self, point: Point) -> u16 {
        u16::from(point.x) * u16::from(self.size.height()) + u16::from(point.y)
    }

    pub(super) fn stones(&self, color: Color) -> impl Iterator<Item = Point> {
        let height = u16::from(self.size.height());
        self.images[0][color]
            .iter()
            .map(move |number| Point::new((number / height) as u8, (number % height) as u8))
    }

    pub(super) fn is_empty_at(&self, point: Point) -> bool {
        self.images[0].iter().all(|stones| stones.binary_search(&self.number(point)).is_err())
    }

    pub(super) fn put(&mut self, point: Point, color: Color) -> Result<()> {
        ensure!(self.size.contains(point), "a stone is off the board");
        ensure!(self.is_empty_at(point), "{} has two stones", self.size.label(point));
        self.flip(point, color);
        Ok(())
    }

    /// Puts a stone on an empty point, or takes it away.
    pub(super) fn flip(&mut self, point: Point, color: Color) {
        for (index, symmetry) in Symmetry::of(self.size).enumerate() {
            let number = self.number(symmetry.apply(point, self.size));
            let stones = &mut self.images[index][color];
            match stones.binary_search(&number) {
                Ok(place) => drop(stones.remove(place)),
                Err(place) => stones.insert(place, number),
            }
        }
    }

    /// What `look` makes of the diagram in which `color` has played or taken back `point`.
    pub(super) fn peek<T>(
        &mut self,
        point: Point,
        color: Color,
        look: impl FnOnce(&Diagram) -> T,
    ) -> T {
        let toggle = |diagram: &mut Diagram| {
            diagram.flip(point, color);
            diagram.to_move = !diagram.to_move;
        };
        toggle(self);
        let seen = look(self);
        toggle(self);
        seen
    }

    /// The symmetries that turn it as its key has it; there are several if it is symmetric.
    pub(super) fn orientations(&self) -> impl Iterator<Item = Symmetry> {
        let least = self.images.iter().min();
        Symmetry::of(self.size)
            .zip(&self.images)
            .filter(move |(_, image)| Some(*image) == least)
            .map(|(symmetry, _)| symmetry)
    }

    /// Where the book keeps what is written on `point`.
    pub(super) fn stored_point(&self, point: Point) -> Point {
        let images = self.orientations().map(|symmetry| symmetry.apply(point, self.size));
        images.min_by_key(|point| (point.y, point.x)).expect("an orientation")
    }

    pub(super) fn key(&self) -> Key {
        let [black, white] = self.images.iter().min().expect("the board as it is");
        let turn = if self.to_move == Color::White { WHITE_TO_MOVE } else { 0 };
        let mut key = Key::from_slice(&variant_prefix(self.rule, self.size));
        key.extend(((black.len() + white.len()) as u16).to_be_bytes());
        key.extend((black.len() as u16 | turn).to_be_bytes());
        match bytes_per_stone(self.size) {
            1 => key.extend(black.iter().chain(white).map(|&number| number as u8)),
            _ => key.extend(black.iter().chain(white).flat_map(|number| number.to_be_bytes())),
        }
        key
    }
}

/// What the keys of one rule and size start with.
pub(super) fn variant_prefix(rule: Rule, size: Size) -> [u8; 3] {
    [rule.code(), size.width(), size.height()]
}

fn bytes_per_stone(size: Size) -> usize {
    if size.area() <= 256 { 1 } else { 2 }
}
