//! Rows in WebAssembly's 128-bit vectors.

// These instructions, unlike the other sets', are safe to call.
#![allow(unused_unsafe)]

use std::arch::wasm32::*;

use super::lanes::{Lanes, lanes};
use crate::engine::nnue::layout::Row;

lanes!(Simd128(v128), |a, b, n| {
    repeat: i32x4_splat(n),
    splat: i16x8_splat(n),
    add: i16x8_add(a, b),
    add_saturating: i16x8_add_sat(a, b),
    sub: i16x8_sub(a, b),
    mul: i16x8_mul(a, b),
    and: v128_and(a, b),
    add_bytes: i8x16_add_sat(a, b),
    shift_down: u16x8_shr(a, n as u32),
    pack_bytes: u8x16_narrow_i16x8(a, b),
    multiply_bytes: {
        let low = i16x8_mul(v128_and(a, i16x8_splat(0xFF)), i16x8_shr(i16x8_shl(b, 8), 8));
        i16x8_add(low, i16x8_mul(u16x8_shr(a, 8), i16x8_shr(b, 8)))
    },
    min: i16x8_min(a, b),
    max: i16x8_max(a, b),
    interleave_low: i16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(a, b),
    interleave_high: i16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(a, b),
    multiply_pairs: i32x4_dot_i16x8(a, b),
    add_wide: i32x4_add(a, b),
    narrow: i16x8_narrow_i32x4(i32x4_shr(a, n as u32), i32x4_shr(b, n as u32)),
    total: {
        let two = i32x4_add(a, i32x4_shuffle::<2, 3, 0, 1>(a, a));
        i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
    },
});
