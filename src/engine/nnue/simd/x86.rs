//! Rows in SSE2, AVX2 and AVX-512 registers.

use std::arch::x86_64::*;

use super::lanes::{Lanes, lanes};
use crate::engine::nnue::layout::Row;

lanes!(Sse2(__m128i), |a, b, n| {
    repeat: _mm_set1_epi32(n),
    splat: _mm_set1_epi16(n),
    add: _mm_add_epi16(a, b),
    add_saturating: _mm_adds_epi16(a, b),
    sub: _mm_sub_epi16(a, b),
    mul: _mm_mullo_epi16(a, b),
    and: _mm_and_si128(a, b),
    add_bytes: _mm_adds_epi8(a, b),
    shift_down: _mm_srl_epi16(a, _mm_cvtsi32_si128(n)),
    pack_bytes: _mm_packus_epi16(a, b),
    multiply_bytes: {
        let low = _mm_srai_epi16::<8>(_mm_slli_epi16::<8>(b));
        let low = _mm_mullo_epi16(_mm_and_si128(a, _mm_set1_epi16(0xFF)), low);
        _mm_add_epi16(low, _mm_mullo_epi16(_mm_srli_epi16::<8>(a), _mm_srai_epi16::<8>(b)))
    },
    min: _mm_min_epi16(a, b),
    max: _mm_max_epi16(a, b),
    interleave_low: _mm_unpacklo_epi16(a, b),
    interleave_high: _mm_unpackhi_epi16(a, b),
    multiply_pairs: _mm_madd_epi16(a, b),
    add_wide: _mm_add_epi32(a, b),
    narrow: {
        let bits = _mm_cvtsi32_si128(n);
        _mm_packs_epi32(_mm_sra_epi32(a, bits), _mm_sra_epi32(b, bits))
    },
    total: total_of_four(a),
});

lanes!(Avx2(__m256i), |a, b, n| {
    repeat: _mm256_set1_epi32(n),
    splat: _mm256_set1_epi16(n),
    add: _mm256_add_epi16(a, b),
    add_saturating: _mm256_adds_epi16(a, b),
    sub: _mm256_sub_epi16(a, b),
    mul: _mm256_mullo_epi16(a, b),
    and: _mm256_and_si256(a, b),
    add_bytes: _mm256_adds_epi8(a, b),
    shift_down: _mm256_srl_epi16(a, _mm_cvtsi32_si128(n)),
    pack_bytes: _mm256_packus_epi16(a, b),
    multiply_bytes: _mm256_maddubs_epi16(a, b),
    min: _mm256_min_epi16(a, b),
    max: _mm256_max_epi16(a, b),
    interleave_low: _mm256_unpacklo_epi16(a, b),
    interleave_high: _mm256_unpackhi_epi16(a, b),
    multiply_pairs: _mm256_madd_epi16(a, b),
    add_wide: _mm256_add_epi32(a, b),
    narrow: {
        let bits = _mm_cvtsi32_si128(n);
        _mm256_packs_epi32(_mm256_sra_epi32(a, bits), _mm256_sra_epi32(b, bits))
    },
    total: total_of_four(_mm_add_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a))),
});

lanes!(Avx512(__m512i), |a, b, n| {
    repeat: _mm512_set1_epi32(n),
    splat: _mm512_set1_epi16(n),
    add: _mm512_add_epi16(a, b),
    add_saturating: _mm512_adds_epi16(a, b),
    sub: _mm512_sub_epi16(a, b),
    mul: _mm512_mullo_epi16(a, b),
    and: _mm512_and_si512(a, b),
    add_bytes: _mm512_adds_epi8(a, b),
    shift_down: _mm512_srl_epi16(a, _mm_cvtsi32_si128(n)),
    pack_bytes: _mm512_packus_epi16(a, b),
    multiply_bytes: _mm512_maddubs_epi16(a, b),
    min: _mm512_min_epi16(a, b),
    max: _mm512_max_epi16(a, b),
    interleave_low: _mm512_unpacklo_epi16(a, b),
    interleave_high: _mm512_unpackhi_epi16(a, b),
    multiply_pairs: _mm512_madd_epi16(a, b),
    add_wide: _mm512_add_epi32(a, b),
    narrow: {
        let bits = _mm_cvtsi32_si128(n);
        _mm512_packs_epi32(_mm512_sra_epi32(a, bits), _mm512_sra_epi32(b, bits))
    },
    total: _mm512_reduce_add_epi32(a),
});

#[inline]
#[target_feature(enable = "sse2")]
fn total_of_four(four: __m128i) -> i32 {
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}
