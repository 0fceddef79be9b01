//! One source, compiled for each instruction set and chosen at run time. Every path gives the
//! same results.

mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;

pub(super) use lanes::Lanes;
pub(super) use scalar::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Scalar,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
    #[cfg(target_arch = "x86_64")]
    Sse2,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Code for any [`Lanes`]. It and all that it calls must be `#[inline(always)]`, or they are
/// compiled without the instruction set.
pub(super) trait Kernel {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd(Kind);

impl Simd {
    /// From the narrowest to the widest.
    pub(crate) fn available() -> impl Iterator<Item = Simd> {
        #[cfg(target_arch = "x86_64")]
        let (has_avx2, has_avx512) = {
            use std::arch::is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
            (avx2, avx2 && has!("avx512f") && has!("avx512bw") && has!("avx512vl"))
        };
        let kinds = [
            Some(Kind::Scalar),
            #[cfg(target_arch = "aarch64")]
            Some(Kind::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Kind::Simd128),
            #[cfg(target_arch = "x86_64")]
            Some(Kind::Sse2),
            #[cfg(target_arch = "x86_64")]
            has_avx2.then_some(Kind::Avx2),
            #[cfg(target_arch = "x86_64")]
            has_avx512.then_some(Kind::Avx512),
        ];
        kinds.into_iter().flatten().map(Simd)
    }

    pub(crate) fn widest() -> Simd {
        Simd::available().last().unwrap_or(Simd(Kind::Scalar))
    }

    #[inline(always)]
    pub(super) fn dispatch<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Kind::Scalar => baseline::<Scalar, K>(kernel),
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => baseline::<neon::Neon, K>(kernel),
            #[cfg(target_feature = "simd128")]
            Kind::Simd128 => baseline::<wasm::Simd128, K>(kernel),
            #[cfg(target_arch = "x86_64")]
            Kind::Sse2 => baseline::<x86::Sse2, K>(kernel),
            // SAFETY: only `available` makes this kind, having detected its features.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { avx512(kernel) },
        }
    }

    /// Compiles plain loops for this instruction set. As with a [`Kernel`], they must be inlined.
    #[inline(always)]
    pub(crate) fn run<R>(self, loops: impl FnOnce() -> R) -> R {
        struct Loops<F>(F);

        impl<R, F: FnOnce() -> R> Kernel for Loops<F> {
            type Output = R;

            #[inline(always)]
            fn run<L: Lanes>(self) -> R {
                self.0()
            }
        }

        // The narrower sets are all the target's own, and would each compile the same loops again.
        match self.0 {
            // SAFETY: only `available` makes this kind, having detected its features.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { avx2(Loops(loops)) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { avx512(Loops(loops)) },
            _ => baseline::<Scalar, _>(Loops(loops)),
        }
    }
}

#[inline(never)]
fn baseline<L: Lanes, K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<L>()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn avx2<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<x86::Avx2>()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl")]
fn avx512<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<x86::Avx512>()
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:?}", self.0).to_lowercase())
    }
}
