//! Rows in NEON registers.

use std::arch::aarch64::*;

use super::lanes::{Lanes, lanes};
use crate::engine::nnue::layout::Row;

lanes!(Neon(int16x8_t), |a, b, n| {
    repeat: vreinterpretq_s16_s32(vdupq_n_s32(n)),
    splat: vdupq_n_s16(n),
    add: vaddq_s16(a, b),
    add_saturating: vqaddq_s16(a, b),
    sub: vsubq_s16(a, b),
    mul: vmulq_s16(a, b),
    and: vandq_s16(a, b),
    add_bytes: vreinterpretq_s16_s8(vqaddq_s8(vreinterpretq_s8_s16(a), vreinterpretq_s8_s16(b))),
    shift_down: vreinterpretq_s16_u16(vshlq_u16(vreinterpretq_u16_s16(a), vdupq_n_s16(-n as i16))),
    pack_bytes: vreinterpretq_s16_u8(vqmovun_high_s16(vqmovun_s16(a), b)),
    multiply_bytes: {
        let low = vmulq_s16(vandq_s16(a, vdupq_n_s16(0xFF)), vshrq_n_s16::<8>(vshlq_n_s16::<8>(b)));
        let high = vreinterpretq_s16_u16(vshrq_n_u16::<8>(vreinterpretq_u16_s16(a)));
        vmlaq_s16(low, high, vshrq_n_s16::<8>(b))
    },
    min: vminq_s16(a, b),
    max: vmaxq_s16(a, b),
    interleave_low: vzip1q_s16(a, b),
    interleave_high: vzip2q_s16(a, b),
    multiply_pairs: {
        let low = vmull_s16(vget_low_s16(a), vget_low_s16(b));
        vreinterpretq_s16_s32(vpaddq_s32(low, vmull_high_s16(a, b)))
    },
    add_wide: vreinterpretq_s16_s32(vaddq_s32(vreinterpretq_s32_s16(a), vreinterpretq_s32_s16(b))),
    narrow: {
        let low = vshlq_s32(vreinterpretq_s32_s16(a), vdupq_n_s32(-n));
        vqmovn_high_s32(vqmovn_s32(low), vshlq_s32(vreinterpretq_s32_s16(b), vdupq_n_s32(-n)))
    },
    total: vaddvq_s32(vreinterpretq_s32_s16(a)),
});
