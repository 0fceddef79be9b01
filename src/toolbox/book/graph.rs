//! The moves between the book's positions.
//!
//! They follow from the rules: the same stones may be reached by a legal move from one position,
//! and by a foul from another.

use super::entry::{Entry, entered_code};
use super::key::{Diagram, Key};
use super::store::Store;
use super::{Result, Variant};
use crate::game::{Point, Position, Stone, Twins};

/// A position that a legal move leads to.
pub(super) struct Child {
    pub(super) point: Point,
    pub(super) key: Key,
    pub(super) entry: Entry,
}

/// Whether the side to move may play on an empty point, in a position where no five stands.
fn is_allowed(position: &Position, point: Point) -> bool {
    !position.rule().has_fouls(position.to_move()) || position.foul_at(point).is_none()
}

pub(super) fn is_legal(position: &Position, point: Point) -> bool {
    position.stone(point).is_none()
        && is_allowed(position, point)
        && position.standing_five().is_none()
}

/// Whether the book can speak of a position. It knows no walls, and no limit on the stones.
pub(super) fn is_plain(position: &Position) -> bool {
    let stones = position.stones().filter(|(_, stone)| *stone != Stone::Wall).count();
    position.moves_left() + stones == position.size().area()
}

impl Store<'_> {
    /// The positions that legal moves lead to, with one of each set of symmetric moves.
    pub(super) fn children(self, position: &Position) -> Result<Vec<Child>> {
        if position.outcome().is_some() || position.standing_five().is_some() {
            return Ok(Vec::new());
        }
        let (mut diagram, twins) = (Diagram::of(position), Twins::on_board(position));
        let (mut get, mut children) = (self.reader()?, Vec::new());
        let is_open =
            |&point: &Point| position.stone(point).is_none() && twins.first(point) == point;
        for point in position.size().points().filter(is_open) {
            let key = diagram.key_after(Some(point))?;
            if let Some(entry) = get(&key)?.filter(|_| is_allowed(position, point)) {
                children.push(Child { point, key, entry });
            }
        }
        Ok(children)
    }

    /// The keys of the positions from which a legal move leads to that of `key`.
    pub(super) fn parents(self, key: &[u8]) -> Result<Vec<Key>> {
        self.predecessors(key, |before, point, _| is_legal(&before.position(), point))
    }

    /// The keys of the positions with one stone fewer, as far as that stone `is_way` from there.
    pub(super) fn predecessors(
        self,
        key: &[u8],
        is_way: impl Fn(&Diagram, Point, &Entry) -> bool,
    ) -> Result<Vec<Key>> {
        let (mut diagram, mut get) = (Diagram::from_key(key)?, self.reader()?);
        let mut keys = Vec::new();
        for point in Vec::from_iter(diagram.stones(!diagram.to_move)) {
            diagram.undo(Some(point));
            let key = diagram.key();
            if !keys.contains(&key) && get(&key)?.is_some_and(|own| is_way(&diagram, point, &own)) {
                keys.push(key);
            }
            diagram.play(Some(point))?;
        }
        Ok(keys)
    }

    /// Adds a position with the moves that led to it, so that an export can follow them. Returns
    /// the keys that are new. Positions on the way are `waypoints` unless a person chose them.
    pub(super) fn enter_line(self, position: &Position, are_waypoints: bool) -> Result<Vec<Key>> {
        match are_waypoints {
            true => self.offer_analysed_variant(Variant::of(position))?,
            false => self.offer_variant(Variant::of(position))?,
        }
        let (mut diagram, mut new) = (Diagram::of(&position.start()), Vec::new());
        for next in position.moves().iter().copied().map(Some).chain([None]) {
            let (key, known) = (diagram.key(), self.get(&diagram.key())?);
            let mut entry = known.clone().unwrap_or_default();
            entry.notes_mut().is_waypoint =
                are_waypoints && known.as_ref().is_none_or(|known| known.notes().is_waypoint);
            if next.is_some() {
                entry.enter(&key, entered_code(&diagram, next))?;
                diagram.play(next)?;
            }
            entry.tidy();
            if known.as_ref() != Some(&entry) {
                self.put(&key, &mut entry)?;
            }
            new.extend(known.is_none().then_some(key));
        }
        Ok(new)
    }
}
