//! What a byte in a lane means.
//!
//! A tile is stored relative to the tile that its board is trying to make, so the kernels need
//! not know which board a lane belongs to. An empty cell has its top bit set, which x86 takes
//! as a ready-made mask in a select and as "give zero" in a table lookup.

use fearless_simd::prelude::*;

/// The tile to be made. Its half is `TARGET - 1`, and so on down.
pub(super) const TARGET: u8 = 60;
pub(super) const EMPTY: u8 = 0xff;

/// Whether a cell holds no tile.
#[inline(always)]
pub(super) fn is_gap<S: Simd>(cell: S::u8s) -> S::mask8s {
    cell.cast_signed().simd_lt(0)
}

/// Turns ranks into cells. Each board's target is the rank `least`, or twice its largest tile if
/// that is more; those ranks are returned.
#[inline(always)]
pub(super) fn aim<S: Simd>(simd: S, ranks: &mut [S::u8s], least: u8) -> S::u8s {
    let mut targets = S::u8s::splat(simd, least);
    for &rank in &*ranks {
        targets = targets.max(rank + 1);
    }
    let (empty, offset) = (
        S::u8s::splat(simd, EMPTY),
        S::u8s::splat(simd, TARGET) - targets,
    );
    for rank in ranks {
        *rank = rank.simd_eq(0).select(empty, *rank + offset);
    }
    targets
}

/// Doubles the targets of the boards for which `steps` is 1.
#[inline(always)]
pub(super) fn aim_higher<S: Simd>(cells: &mut [S::u8s], steps: S::u8s) {
    for cell in cells {
        *cell = is_gap::<S>(*cell).select(*cell, *cell - steps);
    }
}
