//! Seeded random positions for property tests.

use fastrand::Rng;

use crate::game::{Color, Point, Position, Rule, Size, Stone};

/// A move that does not end the game, near the mover's earlier stones so that lines grow.
pub(crate) fn random_move(position: &Position, rng: &mut Rng) -> Option<Point> {
    let size = position.size();
    let own: Vec<Point> = position.moves().iter().rev().skip(1).step_by(2).copied().collect();
    (0..60).find_map(|_| {
        let point = match rng.choice(&own) {
            Some(near) if rng.u8(..8) > 0 => size
                .point(i32::from(near.x) + rng.i32(-2..=2), i32::from(near.y) + rng.i32(-2..=2))?,
            _ => Point::new(rng.u8(..size.width()), rng.u8(..size.height())),
        };
        let mut next = position.clone();
        (next.play(point).is_ok() && next.outcome().is_none()).then_some(point)
    })
}

/// An empty board of any size, now and then with a few walls.
pub(crate) fn random_start(rule: Rule, rng: &mut Rng) -> Position {
    let longest = if rng.bool() { 12 } else { 32 };
    let size = Size::new(rng.usize(5..=longest), rng.usize(5..=longest)).unwrap();
    let has_walls = rng.u8(..4) == 0;
    let walls = size.points().filter(|_| has_walls && rng.u8(..20) == 0);
    Position::set_up(rule, size, walls.map(|point| (point, Stone::Wall)), Color::Black).unwrap()
}

/// The position after alternate moves written as labels between spaces, on 15×15.
pub(crate) fn position(rule: Rule, labels: &str) -> Position {
    let mut position = Position::new(rule, Size::square(15).unwrap());
    for label in labels.split_whitespace() {
        position.play(position.size().parse_label(label).unwrap()).unwrap();
    }
    position
}
