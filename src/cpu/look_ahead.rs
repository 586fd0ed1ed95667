//! The mass bound two moves ahead, and where it is worth its time.
//!
//! On a large board, most nodes that pass the plain bound have no child that does. Scanning an axis
//! finds that out for both of its sides, in under half the time of sliding and weighing them.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;

use super::mass_bound::Prospects;
use super::two_moves::{SMALLEST_TO_LOOK_AHEAD, two_moves};

/// With fewer moves left, the last two are not slid anyway. With more, nearly every node passes.
const MOVES_LEFT: RangeInclusive<u8> = 3..=5;
/// Earlier in a line, targets have hardly begun to rise.
const FEWEST_PLAYED: u8 = 2;

/// Whether a level of the tree may look ahead, in place of the plain bound.
#[inline(always)]
pub(super) fn may_look_ahead(size: usize, played: u8, left: u8) -> bool {
    size >= SMALLEST_TO_LOOK_AHEAD && played >= FEWEST_PLAYED && MOVES_LEFT.contains(&left)
}

/// A scan takes as long for one node as for all. A few nodes cost less to queue and slide.
#[inline(always)]
pub(super) fn repay_a_scan<S: Simd>(lanes: S::mask8s) -> bool {
    lanes.to_bitmask().count_ones() as usize >= S::u8s::LEN * 7 / 16
}

/// Drops those of the `useful` moves after which no second move leaves the mass of the `target`.
#[inline(always)]
pub(super) fn look_ahead<S: Simd>(
    simd: S,
    size: usize,
    board: &[S::u8s],
    target: S::u8s,
    left: u8,
    mut useful: Prospects<S>,
) -> Prospects<S> {
    let (floor, needed) = (target - (left - 1), 1 << (left - 2));
    for (lanes, transposed) in [(&mut useful.rows, false), (&mut useful.columns, true)] {
        if repay_a_scan::<S>(*lanes) {
            let outlook = two_moves(simd, size, transposed, board, &floor);
            let [near, far] = outlook.pairs;
            let pairs = near.along.max(near.across).max(far.along).max(far.across);
            *lanes &= outlook.mass.saturating_add(pairs).simd_ge(needed);
        }
    }
    useful
}
