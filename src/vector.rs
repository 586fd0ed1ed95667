//! The choice of vector instructions, made at run time, and the table lookup that all kernels use.

use std::fmt;

use fearless_simd::{Level, prelude::*, u8x16};

/// A set of vector instructions that the CPU back end can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VectorLevel {
    /// 64 lanes, on Ice Lake, Zen 4 and later.
    Avx512,
    /// 32 lanes.
    Avx2,
    /// 16 lanes, on 64-bit Arm.
    Neon,
    /// 16 lanes, with only what every CPU of the target has.
    Portable,
}

impl VectorLevel {
    /// Every level, the fastest first.
    pub const ALL: &[Self] = &[Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];

    /// The fastest level that this CPU has.
    pub fn best() -> Self {
        Self::ALL
            .iter()
            .copied()
            .find(|level| level.is_available())
            .unwrap_or(Self::Portable)
    }

    /// Whether this CPU has the level.
    pub fn is_available(self) -> bool {
        match self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => Level::new().as_avx512().is_some(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::new().as_avx2().is_some(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Level::new().as_neon().is_some(),
            level => level == Self::Portable,
        }
    }

    /// `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
        }
    }
}

impl fmt::Display for VectorLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// Evaluates `$body` with `$simd` bound to the token of the [`VectorLevel`] `$level`.
///
/// `fearless_simd::dispatch!` would also compile every kernel for SSE4.2, and cannot be told to
/// run a slower level than the CPU's best.
macro_rules! vectorized {
    ($level:expr, $simd:ident => $body:expr) => {{
        macro_rules! run {
            ($token:expr) => {{
                let $simd = $token.expect("only available levels are chosen");
                fearless_simd::Simd::vectorize(
                    $simd,
                    #[inline(always)]
                    || $body,
                )
            }};
        }
        let detected = fearless_simd::Level::new();
        match $level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::vector::VectorLevel::Avx512 => run!(detected.as_avx512()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::vector::VectorLevel::Avx2 => run!(detected.as_avx2()),
            #[cfg(target_arch = "x86_64")]
            _ => run!(detected.as_sse2()),
            #[cfg(target_arch = "aarch64")]
            _ => run!(detected.as_neon()),
            #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
            _ => run!(Some(fearless_simd::Fallback::new())),
        }
    }};
}

pub(crate) use vectorized;

/// The entry of `table` for each index. One from 128 up gives 0, and none may lie between.
#[inline(always)]
pub(crate) fn look_up<S: Simd>(simd: S, table: [u8; 16], indices: S::u8s) -> S::u8s {
    let table = S::u8s::block_splat(u8x16::simd_from(simd, table));
    if S::u8s::LEN == 16 {
        table.swizzle_dyn_precise(indices)
    } else {
        // Wider vectors are x86's, where this is `pshufb`.
        table.swizzle_dyn_within_blocks(indices)
    }
}
