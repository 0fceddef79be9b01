//! Rows as plain arrays: the twin that the vector code is tested against, and the path for any
//! other CPU.

use std::array::from_fn;

use super::lanes::Lanes;
use crate::engine::nnue::layout::{Row, WIDTH};

#[derive(Clone, Copy)]
pub(in crate::engine::nnue) struct Scalar([i16; WIDTH]);

impl Scalar {
    fn wide(&self, lane: usize) -> i32 {
        i32::from(self.0[2 * lane] as u16) | i32::from(self.0[2 * lane + 1]) << 16
    }

    fn from_wide(wide: impl Fn(usize) -> i32) -> Scalar {
        Scalar(from_fn(|lane| (wide(lane / 2) >> (lane % 2 * 16)) as i16))
    }
}

impl Lanes for Scalar {
    const MULTIPLIES_BYTES: bool = false;

    fn load(row: &Row<i16>) -> Self {
        Scalar(row.0)
    }

    fn store(self) -> Row<i16> {
        Row(self.0)
    }

    fn repeat(pair: [i16; 2]) -> Self {
        Scalar(from_fn(|lane| pair[lane % 2]))
    }

    fn splat(value: i16) -> Self {
        Scalar([value; WIDTH])
    }

    fn add(self, other: Self) -> Self {
        Scalar(from_fn(|lane| self.0[lane].wrapping_add(other.0[lane])))
    }

    fn add_saturating(self, other: Self) -> Self {
        Scalar(from_fn(|lane| self.0[lane].saturating_add(other.0[lane])))
    }

    fn max(self, other: Self) -> Self {
        Scalar(from_fn(|lane| self.0[lane].max(other.0[lane])))
    }

    fn sub(self, other: Self) -> Self {
        Scalar(from_fn(|lane| self.0[lane].wrapping_sub(other.0[lane])))
    }

    fn mul(self, other: Self) -> Self {
        Scalar(from_fn(|lane| self.0[lane].wrapping_mul(other.0[lane])))
    }

    fn and(self, other: Self) -> Self {
        Scalar(from_fn(|lane| self.0[lane] & other.0[lane]))
    }

    fn add_bytes(self, other: Self) -> Self {
        let add = |a: i16, b: i16| (a as i8).saturating_add(b as i8) as u8;
        Scalar(from_fn(|lane| {
            let (a, b) = (self.0[lane], other.0[lane]);
            i16::from_le_bytes([add(a, b), add(a >> 8, b >> 8)])
        }))
    }

    fn shift_down(self, bits: u32) -> Self {
        Scalar(self.0.map(|value| (value as u16 >> bits) as i16))
    }

    fn pack_bytes(self, other: Self) -> Self {
        let sources = [self.0, other.0];
        let byte =
            |byte: usize| sources[byte / 8 % 2][byte / 16 * 8 + byte % 8].clamp(0, 255) as u8;
        Scalar(from_fn(|lane| i16::from_le_bytes([byte(2 * lane), byte(2 * lane + 1)])))
    }

    fn multiply_bytes(self, other: Self) -> Self {
        let product = |a: i16, b: i16| i16::from(a as u8) * i16::from(b as i8);
        Scalar(from_fn(|lane| {
            let (a, b) = (self.0[lane], other.0[lane]);
            product(a, b) + product(a >> 8, b >> 8)
        }))
    }

    fn clamp(self, min: i16, max: i16) -> Self {
        Scalar(self.0.map(|value| value.clamp(min, max)))
    }

    fn interleave(self, other: Self) -> [Self; 2] {
        let sources = [self.0, other.0];
        [0, 4].map(|half| {
            Scalar(from_fn(|lane| sources[lane % 2][lane / 8 * 8 + half + lane % 8 / 2]))
        })
    }

    fn multiply_pairs(self, other: Self) -> Self {
        let product = |lane: usize| i32::from(self.0[lane]) * i32::from(other.0[lane]);
        Scalar::from_wide(|lane| product(2 * lane).wrapping_add(product(2 * lane + 1)))
    }

    fn add_wide(self, other: Self) -> Self {
        Scalar::from_wide(|lane| self.wide(lane).wrapping_add(other.wide(lane)))
    }

    fn narrow(halves: [Self; 2], bits: u32) -> Self {
        let wide = |lane: usize| halves[lane % 8 / 4].wide(lane / 8 * 4 + lane % 4) >> bits;
        Scalar(from_fn(|lane| wide(lane).clamp(i16::MIN.into(), i16::MAX.into()) as i16))
    }

    fn total(self) -> i32 {
        (0..WIDTH / 2).fold(0, |sum, lane| sum.wrapping_add(self.wide(lane)))
    }
}
