//! The sets of vector instructions, and which of them this CPU has.

use crate::names::named_enum;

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
            Self::Avx512 => fearless_simd::Level::new().as_avx512().is_some(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => fearless_simd::Level::new().as_avx2().is_some(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => fearless_simd::Level::new().as_neon().is_some(),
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

named_enum!(VectorLevel);
