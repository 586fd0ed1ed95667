//! What a byte in a lane means.

use fearless_simd::prelude::*;

/// Added to every tile's rank, so that the floor of the mass bound is never below 0.
pub(super) const BIAS: u8 = crate::puzzle::MAX_DEPTH;
/// Its top bit makes an empty cell a ready-made mask for x86's select, and an index that gives 0
/// in a table lookup.
pub(super) const EMPTY: u8 = 0xff;

/// Whether a cell holds no tile.
#[inline(always)]
pub(super) fn is_gap<S: Simd>(cell: S::u8s) -> S::mask8s {
    cell.cast_signed().simd_lt(0)
}

/// The greater of two cells, where a gap counts as less than any tile.
#[inline(always)]
pub(super) fn larger<S: Simd>(largest: S::u8s, cell: S::u8s) -> S::u8s {
    largest
        .cast_signed()
        .max(cell.cast_signed())
        .cast_unsigned()
}

/// Turns ranks into cells, and returns the largest tile of each lane.
#[inline(always)]
pub(super) fn from_ranks<S: Simd>(simd: S, ranks: &mut [S::u8s]) -> S::u8s {
    let (empty, mut largest) = (S::u8s::splat(simd, EMPTY), S::u8s::splat(simd, 0));
    for rank in ranks {
        largest = largest.max(*rank);
        *rank = rank.simd_eq(0).select(empty, *rank + BIAS);
    }
    largest + BIAS
}

/// Turns cells back into ranks.
#[inline(always)]
pub(super) fn to_ranks<S: Simd>(simd: S, cells: &mut [S::u8s]) {
    for cell in cells {
        *cell = is_gap::<S>(*cell).select(S::u8s::splat(simd, 0), *cell - BIAS);
    }
}
