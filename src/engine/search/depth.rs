//! Search depth, in fractions of a ply.

use std::ops::{Add, AddAssign, Div, Sub, SubAssign};

/// How much further to search, in hundredths of a ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Depth(pub(super) i32);

impl Depth {
    pub(super) const ZERO: Depth = Depth(0);
    pub(super) const PLY: Depth = Depth(100);

    pub(super) const fn plies(count: i32) -> Depth {
        Depth(count * Depth::PLY.0)
    }

    /// `amount` for each ply of this depth.
    pub(super) fn times(self, amount: i32) -> i32 {
        self.0 * amount / Depth::PLY.0
    }

    /// What an `error` counts for in learning, if a search of this depth showed it. A deeper one counts for more.
    pub(super) fn weigh(self, error: i32) -> i32 {
        (self + Depth::plies(2)).min(Depth::plies(12)).times(error) / 4
    }

    /// `amount` for each ply of this depth, squared.
    pub(super) fn squared_times(self, amount: i32) -> i32 {
        self.times(self.times(amount))
    }
}

impl Add for Depth {
    type Output = Depth;

    fn add(self, other: Depth) -> Depth {
        Depth(self.0 + other.0)
    }
}

impl Sub for Depth {
    type Output = Depth;

    fn sub(self, other: Depth) -> Depth {
        Depth(self.0 - other.0)
    }
}

impl Div<i32> for Depth {
    type Output = Depth;

    fn div(self, divisor: i32) -> Depth {
        Depth(self.0 / divisor)
    }
}

impl AddAssign for Depth {
    fn add_assign(&mut self, other: Depth) {
        self.0 += other.0;
    }
}

impl SubAssign for Depth {
    fn sub_assign(&mut self, other: Depth) {
        self.0 -= other.0;
    }
}
