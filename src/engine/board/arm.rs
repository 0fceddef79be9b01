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

/// Four cells each way along one line, whatever the rule: the code of the arm behind, above that
/// of the arm ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WindowId(pub(super) u16);

impl WindowId {
    pub(super) const CELLS: i32 = 4;
    pub(crate) const ARMS: usize = Arm::count(WindowId::CELLS);
    /// Room for the code of every arm.
    pub(super) const CODES: usize = 128;
    /// Room for every [index](WindowId::index).
    pub(crate) const SLOTS: usize = WindowId::CODES * WindowId::CODES;
    /// The codes of arms with no stone lie below this power of two.
    const FIRST_WITH_STONE: usize = 8;

    pub(crate) fn arms() -> impl Iterator<Item = Arm> {
        Arm::up_to(WindowId::CELLS)
    }

    pub(crate) fn new(behind: Arm, ahead: Arm) -> WindowId {
        WindowId((WindowId::code(behind) * WindowId::CODES + WindowId::code(ahead)) as u16)
    }

    pub(super) fn code(arm: Arm) -> usize {
        // Of the arms of each length, the one with no stone has the highest number.
        let cells = arm.cells().count();
        if arm.has_stone() { WindowId::FIRST_WITH_STONE + arm.0 - cells } else { cells }
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % WindowId::SLOTS
    }

    /// Whether there is a stone in any of the windows whose bits this one unites.
    #[inline(always)]
    pub(super) fn has_stone(self) -> bool {
        self.index() & ((WindowId::CODES - WindowId::FIRST_WITH_STONE) * (WindowId::CODES + 1)) != 0
    }
}
