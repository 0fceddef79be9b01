//! Numbers for the stones around a cell, which the pattern tables and the network look up.

use super::lines::{self, EMPTY, WALL};
use super::pattern::Span;
use crate::game::Color;

/// The cells on one side of a window's centre, nearest first, up to the first wall. Arms are
/// numbered in bijective base three, so that the shorter ones come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Arm(usize);

impl Arm {
    /// How many arms have at most `cells` cells.
    pub(super) const fn count(cells: i32) -> usize {
        (3usize.pow(cells as u32 + 1) - 1) / 2
    }

    pub(super) fn up_to(cells: i32) -> impl Iterator<Item = Arm> {
        (0..Arm::count(cells)).map(Arm)
    }

    pub(super) fn new(codes: impl Iterator<Item = u32>) -> Arm {
        let codes = codes.take_while(|&code| code != WALL).zip(0..);
        Arm(codes.map(|(code, place)| code as usize * 3usize.pow(place)).sum())
    }

    pub(super) fn index(self) -> usize {
        self.0
    }

    /// The colour of each cell's stone, if it has one.
    pub(crate) fn cells(self) -> impl Iterator<Item = Option<Color>> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let code = (rest.checked_sub(1)? % 3) as u32 + 1;
            rest = (rest - 1) / 3;
            Some(Color::BOTH.into_iter().find(|&color| lines::code(color) == code))
        })
    }

    pub(crate) fn has_stone(self) -> bool {
        self.cells().any(|cell| cell.is_some())
    }

    pub(crate) fn with_colors_swapped(self) -> Arm {
        Arm::new(self.cells().map(|cell| cell.map_or(EMPTY, |color| lines::code(!color))))
    }

    pub(super) fn span(self, color: Color) -> Span {
        let mut span = Span::default();
        for cell in self.cells() {
            if cell == Some(!color) {
                return Span { closed: true, ..span };
            }
            span.own |= u8::from(cell.is_some()) << span.len;
            span.len += 1;
        }
        span
    }
}

/// Four cells each way along one line, whatever the rule. The default is walled in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WindowId(pub(super) u16);

impl WindowId {
    pub(super) const CELLS: i32 = 4;
    pub(crate) const ARMS: usize = Arm::count(WindowId::CELLS);
    /// Room for every [index](WindowId::index).
    pub(crate) const SLOTS: usize = (WindowId::ARMS * WindowId::ARMS).next_power_of_two();

    pub(crate) fn arms() -> impl Iterator<Item = Arm> {
        Arm::up_to(WindowId::CELLS)
    }

    pub(crate) fn new(behind: Arm, ahead: Arm) -> WindowId {
        WindowId((behind.0 * WindowId::ARMS + ahead.0) as u16)
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % WindowId::SLOTS
    }
}
