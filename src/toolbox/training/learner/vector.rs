//! Arithmetic on rows of floats, written so that it vectorises.

use crate::engine::nnue::layout::{Row, WIDTH};

pub(crate) type Floats = Row<f32>;

pub(super) const ZERO: Floats = Row([0.0; WIDTH]);

impl Floats {
    #[inline(always)]
    pub(super) fn zip(mut self, other: &Floats, combine: impl Fn(f32, f32) -> f32) -> Floats {
        // A test build leaves the calls of an iterator in.
        let mut lane = 0;
        while lane < WIDTH {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
            lane += 1;
        }
        self
    }

    #[inline(always)]
    pub(super) fn add(&mut self, other: &Floats) {
        *self = self.zip(other, |a, b| a + b);
    }

    #[inline(always)]
    pub(super) fn add_scaled(&mut self, other: &Floats, factor: f32) {
        *self = self.zip(other, |a, b| a + b * factor);
    }

    #[inline(always)]
    pub(super) fn scaled(self, factor: f32) -> Floats {
        self.zip(&ZERO, |a, _| a * factor)
    }

    #[inline(always)]
    pub(super) fn clipped(self, min: f32, max: f32) -> Floats {
        // Unlike `min` and `max`, these comparisons are one instruction each.
        self.zip(&ZERO, |a, _| if a < min { min } else { a })
            .zip(&ZERO, |a, _| if a > max { max } else { a })
    }

    #[inline(always)]
    pub(super) fn is_zero(&self) -> bool {
        self.0.iter().fold(0, |bits, lane| bits | lane.to_bits()) << 1 == 0
    }

    /// This gradient, taken back through the clip that gave `output`.
    #[inline(always)]
    pub(super) fn unclipped(self, output: &Floats, min: f32, max: f32) -> Floats {
        // Two comparisons would be joined in the mask registers, bit by bit.
        self.zip(
            output,
            |gradient, value| {
                if (value - min) * (max - value) > 0.0 { gradient } else { 0.0 }
            },
        )
    }

    #[inline(always)]
    pub(super) fn dot(self, other: &Floats) -> f32 {
        self.zip(other, |a, b| a * b).sum()
    }

    /// Adds in halves, since the compiler may not reorder a chain of float additions.
    #[inline(always)]
    pub(super) fn sum(self) -> f32 {
        let mut eight = [0.0; 8];
        // Or else it would take apart the vectors that lead here, to suit these additions.
        for chunk in std::hint::black_box(&self).0.as_chunks::<8>().0 {
            for lane in 0..8 {
                eight[lane] += chunk[lane];
            }
        }
        let [a, b, c, d, e, f, g, h] = eight;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}
