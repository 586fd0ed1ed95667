//! Moving bytes between lanes, in the ways that each instruction set does cheaply.

use fearless_simd::{prelude::*, u8x16};

use crate::simd::look_up;

/// The lanes that AVX2 can shuffle among in one instruction.
const BANK: usize = 16;

#[inline(always)]
pub(super) fn lane_numbers<S: Simd>(simd: S) -> S::u8s {
    S::u8s::from_fn(simd, |lane| lane as u8)
}

/// One choice of lanes from two vectors, to be applied to many pairs.
#[derive(Clone, Copy)]
pub(super) struct Shuffle<S: Simd> {
    simd: S,
    sources: S::u8s,
    /// For AVX2: indices that pick the bytes of each bank in turn, and give 0 for the rest.
    by_bank: [S::u8s; 4],
}

impl<S: Simd> Shuffle<S> {
    /// `sources` counts the lanes of the first vector and then those of the second.
    #[inline(always)]
    pub fn new(simd: S, sources: S::u8s) -> Self {
        let mut by_bank = [sources; 4];
        for (bank, indices) in (0..).zip(&mut by_bank) {
            *indices = (sources ^ (bank * BANK as u8)).saturating_add(0x80 - BANK as u8);
        }
        Self {
            simd,
            sources,
            by_bank,
        }
    }

    #[inline(always)]
    pub fn apply(&self, first: &S::u8s, second: &S::u8s) -> S::u8s {
        if S::u8s::LEN != 2 * BANK {
            return first.concat_swizzle_dyn(*second, self.sources);
        }
        // Each bank is broadcast as it is loaded, which costs nothing. In a register it would.
        let mut picked = S::u8s::splat(self.simd, 0);
        for (bank, indices) in self.by_bank.into_iter().enumerate() {
            let bytes = &[first, second][bank / 2].as_slice()[bank % 2 * BANK..][..BANK];
            picked |= look_up(
                self.simd,
                u8x16::from_slice(self.simd, bytes).into(),
                indices,
            );
        }
        picked
    }
}
