//! The operations that inference needs, on a whole row at once.

use crate::engine::nnue::layout::Row;

/// A row of `i16` in vector registers, or half as many `i32` where a method says so.
pub(in crate::engine::nnue) trait Lanes: Copy {
    /// Whether `multiply_bytes` is one instruction.
    const MULTIPLIES_BYTES: bool;

    fn load(row: &Row<i16>) -> Self;
    fn store(self) -> Row<i16>;
    /// `pair` in every two lanes.
    fn repeat(pair: [i16; 2]) -> Self;
    /// `value` in every lane.
    fn splat(value: i16) -> Self;
    /// Wraps, as all sums here do unless they say otherwise.
    fn add(self, other: Self) -> Self;
    fn add_saturating(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn clamp(self, min: i16, max: i16) -> Self;
    /// Adds as `i8`, and saturates.
    fn add_bytes(self, other: Self) -> Self;
    /// Shifts zeroes in.
    fn shift_down(self, bits: u32) -> Self;
    /// Saturates each lane to a `u8`: eight lanes of `self`, then eight of `other`, and so on.
    fn pack_bytes(self, other: Self) -> Self;
    /// The sums of the products of each two neighbouring bytes, which are `u8` in `self` and `i8`
    /// in `other`. Each sum must fit an `i16`.
    fn multiply_bytes(self, other: Self) -> Self;
    /// Pairs each lane with that of `other`. Of every eight lanes, the first half of the result
    /// has the first four, and the second half the rest.
    fn interleave(self, other: Self) -> [Self; 2];
    /// The `i32` sums of the products of each two neighbouring lanes.
    fn multiply_pairs(self, other: Self) -> Self;
    /// Adds as `i32`.
    fn add_wide(self, other: Self) -> Self;
    /// Shifts `i32` lanes down and saturates them, back into the order before `interleave`.
    fn narrow(halves: [Self; 2], bits: u32) -> Self;
    /// The sum of the `i32` lanes.
    fn total(self) -> i32;
}

/// Implements [`Lanes`] for an array of `$register`, from an expression for each operation.
///
/// The type must be private to the `simd` module, which uses it only on a CPU that has the
/// instructions.
macro_rules! lanes {
    ($name:ident($register:ty), |$a:ident, $b:ident, $n:ident| {
        repeat: $repeat:expr,
        splat: $splat:expr,
        add: $add:expr,
        add_saturating: $add_saturating:expr,
        sub: $sub:expr,
        mul: $mul:expr,
        and: $and:expr,
        add_bytes: $add_bytes:expr,
        shift_down: $shift_down:expr,
        pack_bytes: $pack_bytes:expr,
        multiply_bytes: $multiply_bytes:expr,
        min: $min:expr,
        max: $max:expr,
        interleave_low: $low:expr,
        interleave_high: $high:expr,
        multiply_pairs: $multiply:expr,
        add_wide: $add_wide:expr,
        narrow: $narrow:expr,
        total: $total:expr,
    }) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name([$register; size_of::<Row<i16>>() / size_of::<$register>()]);

        impl Lanes for $name {
            // None of our 128-bit sets has it.
            const MULTIPLIES_BYTES: bool = size_of::<$register>() > 16;

            #[inline(always)]
            fn load(row: &Row<i16>) -> Self {
                // SAFETY: both are plain integers of one size.
                unsafe { std::mem::transmute(*row) }
            }

            #[inline(always)]
            fn store(self) -> Row<i16> {
                // SAFETY: both are plain integers of one size.
                unsafe { std::mem::transmute(self) }
            }

            #[inline(always)]
            fn repeat(pair: [i16; 2]) -> Self {
                let $n = i32::from(pair[0] as u16) | i32::from(pair[1]) << 16;
                // SAFETY: the CPU has the instructions, or this type would not be in use.
                Self([unsafe { $repeat }; _])
            }

            #[inline(always)]
            fn splat($n: i16) -> Self {
                // SAFETY: as above.
                Self([unsafe { $splat }; _])
            }

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                lanes!(@each self, other, |$a, $b| $add)
            }

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                lanes!(@each self, other, |$a, $b| $sub)
            }

            #[inline(always)]
            fn mul(self, other: Self) -> Self {
                lanes!(@each self, other, |$a, $b| $mul)
            }

            #[inline(always)]
            fn and(self, other: Self) -> Self {
                lanes!(@each self, other, |$a, $b| $and)
            }

            #[inline(always)]
            fn add_bytes(self, other: Self) -> Self {
                lanes!(@each self, other, |$a, $b| $add_bytes)
            }

            #[inline(always)]
            fn shift_down(self, bits: u32) -> Self {
                let $n = bits as i32;
                lanes!(@each self, self, |$a, _same| $shift_down)
            }

            #[inline(always)]
            fn pack_bytes(self, other: Self) -> Self {
                lanes!(@each self, other, |$a, $b| $pack_bytes)
            }

            #[inline(always)]
            fn multiply_bytes(self, other: Self) -> Self {
                lanes!(@each self, other, |$a, $b| $multiply_bytes)
            }

            #[inline(always)]
            fn add_saturating(self, other: Self) -> Self {
                lanes!(@each self, other, |$a, $b| $add_saturating)
            }

            #[inline(always)]
            fn max(self, other: Self) -> Self {
                lanes!(@each self, other, |$a, $b| $max)
            }

            #[inline(always)]
            fn clamp(self, min: i16, max: i16) -> Self {
                lanes!(@each self.max(Self::repeat([min; 2])), Self::repeat([max; 2]), |$a, $b| $min)
            }

            #[inline(always)]
            fn interleave(self, other: Self) -> [Self; 2] {
                [lanes!(@each self, other, |$a, $b| $low), lanes!(@each self, other, |$a, $b| $high)]
            }

            #[inline(always)]
            fn multiply_pairs(self, other: Self) -> Self {
                lanes!(@each self, other, |$a, $b| $multiply)
            }

            #[inline(always)]
            fn add_wide(self, other: Self) -> Self {
                lanes!(@each self, other, |$a, $b| $add_wide)
            }

            #[inline(always)]
            fn narrow(halves: [Self; 2], bits: u32) -> Self {
                let $n = bits as i32;
                lanes!(@each halves[0], halves[1], |$a, $b| $narrow)
            }

            #[inline(always)]
            fn total(self) -> i32 {
                let mut $a = self.0[0];
                for &$b in &self.0[1..] {
                    // SAFETY: the CPU has the instructions, or this type would not be in use.
                    $a = unsafe { $add_wide };
                }
                // SAFETY: as above.
                unsafe { $total }
            }
        }
    };
    (@each $left:expr, $right:expr, |$a:ident, $b:ident| $operation:expr) => {{
        let (mut left, right, mut index) = ($left, $right, 0);
        // A test build leaves the calls of an iterator in.
        while index < left.0.len() {
            let ($a, $b) = (left.0[index], right.0[index]);
            // SAFETY: the CPU has the instructions, or this type would not be in use.
            left.0[index] = unsafe { $operation };
            index += 1;
        }
        left
    }};
}

pub(super) use lanes;
