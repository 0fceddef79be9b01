//! One name for a position, whatever its order of moves and its symmetry.

use std::fmt;

use smallvec::SmallVec;

use super::{BookError, Result};
use crate::game::{Color, GameError, Point, Position, Rule, Size, Stone, Symmetry};

/// The rule, the width and height, the number of stones, that of black's, and the turn.
const HEAD_BYTES: usize = 7;
const WHITE_TO_MOVE: u16 = 1 << 15;

/// A head, and then black's and white's stones in order, as `x * height + y`: a byte each on a small
/// board, and else two. Of the images of a position, the least is taken, as in Yixin's files.
pub(super) type Key = SmallVec<[u8; 64]>;

pub(super) fn key_of(position: &Position) -> Key {
    Diagram::of(position).key()
}

/// A rule and a board. One book may hold several.
///
/// [`Book`](super::Book) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// The rule.
    pub rule: Rule,
    /// The board.
    pub size: Size,
}

impl Variant {
    pub(crate) fn of(position: &Position) -> Variant {
        Variant { rule: position.rule(), size: position.size() }
    }

    /// Whether it has the rule and the size, as far as they are given.
    pub(crate) fn fits(self, rule: Option<Rule>, size: Option<Size>) -> bool {
        rule.is_none_or(|rule| rule == self.rule) && size.is_none_or(|size| size == self.size)
    }

    /// What its keys start with.
    pub(super) fn prefix(self) -> [u8; 3] {
        [self.rule.code(), self.size.width(), self.size.height()]
    }

    pub(super) fn of_key(key: &[u8]) -> Result<Variant> {
        let read = || {
            let &[rule, width, height] = key.first_chunk()?;
            let size = Size::new(width.into(), height.into()).ok()?;
            Some(Variant { rule: Rule::from_code(rule)?, size })
        };
        read().ok_or(BookError::Damaged("a position"))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.rule, self.size)
    }
}

/// The stones of a position under every symmetry, so that a move updates its key cheaply.
#[derive(Clone)]
pub(super) struct Diagram {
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
        let Variant { rule, size } = Variant::of_key(key)?;
        let read = || {
            let (&[.., high, low], stones) = key.split_first_chunk::<HEAD_BYTES>()?;
            let (blacks, height) = (u16::from_be_bytes([high, low]), i32::from(size.height()));
            let to_move = if blacks & WHITE_TO_MOVE == 0 { Color::Black } else { Color::White };
            let mut diagram = Diagram::new(rule, size, to_move);
            for (bytes, index) in stones.chunks(bytes_per_stone(size)).zip(0..) {
                let number = bytes.iter().fold(0, |number, &byte| number << 8 | i32::from(byte));
                let color = Color::BOTH[usize::from(index >= blacks & !WHITE_TO_MOVE)];
                diagram.put(size.point(number / height, number % height)?, color).ok()?;
            }
            Some(diagram)
        };
        read().ok_or(BookError::Damaged("a position"))
    }

    /// Its stones, set up.
    pub(super) fn position(&self) -> Position {
        let of = |color| self.stones(color).map(move |point| (point, Stone::Of(color)));
        Position::set_up(self.rule, self.size, Color::BOTH.into_iter().flat_map(of), self.to_move)
            .expect("every stone has a point of its own")
    }

    pub(super) fn turned(&self, symmetry: Symmetry) -> Diagram {
        let mut turned = Diagram::new(self.rule, self.size, self.to_move);
        for color in Color::BOTH {
            self.stones(color).for_each(|at| turned.flip(symmetry.apply(at, self.size), color));
        }
        turned
    }

    pub(super) fn stone_count(&self) -> usize {
        self.images[0].iter().map(Vec::len).sum()
    }

    pub(super) fn empty_count(&self) -> usize {
        self.size.area() - self.stone_count()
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

    pub(super) fn put(&mut self, point: Point, color: Color) -> Result<(), GameError> {
        if !self.size.contains(point) {
            return Err(GameError::OffBoard);
        }
        if !self.is_empty_at(point) {
            return Err(GameError::Occupied);
        }
        self.flip(point, color);
        Ok(())
    }

    /// Puts a stone, or passes, for the side to move. No rule is asked.
    pub(super) fn play(&mut self, point: Option<Point>) -> Result<(), GameError> {
        point.map_or(Ok(()), |point| self.put(point, self.to_move))?;
        self.to_move = !self.to_move;
        Ok(())
    }

    /// Takes back a stone, or a pass, of the side that has just moved.
    pub(super) fn undo(&mut self, point: Option<Point>) {
        self.to_move = !self.to_move;
        point.inspect(|&point| self.flip(point, self.to_move));
    }

    /// Puts a stone on an empty point, or takes it away.
    fn flip(&mut self, point: Point, color: Color) {
        for (index, symmetry) in Symmetry::of(self.size).enumerate() {
            let number = self.number(symmetry.apply(point, self.size));
            let stones = &mut self.images[index][color];
            match stones.binary_search(&number) {
                Ok(place) => drop(stones.remove(place)),
                Err(place) => stones.insert(place, number),
            }
        }
    }

    /// The key after a move to an empty point, or a pass.
    pub(super) fn key_after(&mut self, point: Option<Point>) -> Result<Key, GameError> {
        self.play(point)?;
        let key = self.key();
        self.undo(point);
        Ok(key)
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

    /// The code under which the label on `point` is kept.
    pub(super) fn label_code(&self, point: Point) -> u16 {
        move_code(Some(self.stored_point(point)))
    }

    /// The first of its [`orientations`](Diagram::orientations).
    pub(super) fn orientation(&self) -> Symmetry {
        let images = Symmetry::of(self.size).zip(&self.images);
        images.min_by_key(|&(_, image)| image).expect("the board as it is").0
    }

    pub(super) fn key(&self) -> Key {
        self.encode(self.images.iter().min().expect("the board as it is"))
    }

    /// In the form of a key, but not turned.
    pub(super) fn unturned_key(&self) -> Key {
        self.encode(&self.images[0])
    }

    fn encode(&self, [black, white]: &[Vec<u16>; 2]) -> Key {
        let turn = if self.to_move == Color::White { WHITE_TO_MOVE } else { 0 };
        let mut key = Key::from_slice(&Variant { rule: self.rule, size: self.size }.prefix());
        key.extend(((black.len() + white.len()) as u16).to_be_bytes());
        key.extend((black.len() as u16 | turn).to_be_bytes());
        match bytes_per_stone(self.size) {
            1 => key.extend(black.iter().chain(white).map(|&number| number as u8)),
            _ => key.extend(black.iter().chain(white).flat_map(|number| number.to_be_bytes())),
        }
        key
    }
}

/// A point or a pass, as it is stored: `y * 32 + x`, or all ones.
pub(super) fn move_code(point: Option<Point>) -> u16 {
    point.map_or(u16::MAX, |Point { x, y }| u16::from(y) * 32 + u16::from(x))
}

pub(super) fn coded_move(code: u16) -> Option<Point> {
    (code != u16::MAX).then(|| Point::new((code % 32) as u8, (code / 32).min(32) as u8))
}

fn bytes_per_stone(size: Size) -> usize {
    if size.area() <= 256 { 1 } else { 2 }
}
