//! The mass bound, applied to both axes before either is slid.
//!
//! A tile at most doubles in a move. With `left` moves to go, the target can therefore only be
//! built from tiles of rank `floor = target - left` and up, and they must sum to the target.
//! After the next move the floor is one higher, so a floor tile counts only if that move merges
//! it. Opposite moves make the same number of merges of each rank, so one read-only pass over
//! the board decides both moves of both axes. With one move left, the test is exact.

use fearless_simd::{prelude::*, u8x16};

use super::unroll::{unrolled, with_constant_size};

/// The lanes in which a move along each axis leaves the target within reach.
#[derive(Clone, Copy)]
pub(super) struct Prospects<S: Simd> {
    pub rows: S::mask8s,
    pub columns: S::mask8s,
}

/// Mass is summed in saturating bytes, so the target may weigh at most 128. With more moves left
/// than this, every board passes.
pub(super) const MOST_MOVES_WEIGHED: u8 = 8;

/// A tile's mass after the next move, in units of that move's floor. The index is 0 below the
/// floor, 1 on it, and so on up.
const MASS: [u8; 16] = [0, 0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0];
const ON_FLOOR: [u8; 16] = [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// No tile may be above `target`, and `target` must be above `left`.
#[inline(always)]
pub(super) fn survey<S: Simd>(
    simd: S,
    size: usize,
    board: &[S::u8s],
    target: S::u8s,
    left: u8,
) -> Prospects<S> {
    if left > MOST_MOVES_WEIGHED {
        let all = S::mask8s::splat(simd, true);
        return Prospects {
            rows: all,
            columns: all,
        };
    }
    if left == 1 {
        with_constant_size!(size, N => find_last_merge::<S, N>(simd, board, target))
    } else {
        with_constant_size!(size, N => weigh::<S, N>(simd, board, target, left))
    }
}

#[inline(never)]
fn weigh<S: Simd, const N: usize>(
    simd: S,
    board: &[S::u8s],
    target: S::u8s,
    left: u8,
) -> Prospects<S> {
    simd.vectorize(
        #[inline(always)]
        || {
            let (zero, one) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, 1));
            let masses = S::u8s::block_splat(u8x16::simd_from(simd, MASS));
            let floors = S::u8s::block_splat(u8x16::simd_from(simd, ON_FLOOR));
            let below_floor = target - (left + 1);
            let (mut mass, mut row_pairs, mut column_pairs) = (zero, zero, zero);
            let mut open_columns = [zero; N];
            for row in board.as_chunks::<N>().0 {
                let (mut open_row, mut across, mut down) = (zero, zero, zero);
                unrolled!(column in ..N => {
                    let height = row[column].saturating_sub(below_floor);
                    mass = mass.saturating_add(masses.swizzle_dyn_within_blocks(height));
                    let on_floor = floors.swizzle_dyn_within_blocks(height);
                    let empty = one.saturating_sub(row[column]);
                    across += pair::<S>(&mut open_row, on_floor, empty);
                    down += pair::<S>(&mut open_columns[column], on_floor, empty);
                });
                row_pairs = row_pairs.saturating_add(across);
                column_pairs = column_pairs.saturating_add(down);
            }
            let needed = S::u8s::splat(simd, 1 << (left - 1));
            Prospects {
                rows: mass.saturating_add(row_pairs).simd_ge(needed),
                columns: mass.saturating_add(column_pairs).simd_ge(needed),
            }
        },
    )
}

/// Whether a line's next cell completes a pair of floor tiles. The line is `open` while its last
/// tile is a floor tile with no partner. Flags are bytes of 0 or 1: on AVX-512, logic on masks
/// would leave the vector unit.
#[inline(always)]
fn pair<S: Simd>(open: &mut S::u8s, on_floor: S::u8s, empty: S::u8s) -> S::u8s {
    let was_open = *open;
    *open = (was_open & empty) | (!was_open & on_floor);
    was_open & on_floor
}

/// With one move left the bound is: two neighbours, gaps aside, are both half the target. A board
/// that holds the target already passes along its rows.
#[inline(never)]
fn find_last_merge<S: Simd, const N: usize>(
    simd: S,
    board: &[S::u8s],
    target: S::u8s,
) -> Prospects<S> {
    simd.vectorize(
        #[inline(always)]
        || {
            let zero = S::u8s::splat(simd, 0);
            // After this, only half the target (0x80) and the target (0x81) have the top bit.
            let raise = S::u8s::splat(simd, 0x81) - target;
            let (mut across, mut down, mut largest) = (zero, zero, zero);
            let mut above = [zero; N];
            for row in board.as_chunks::<N>().0 {
                let mut before = zero;
                unrolled!(column in ..N => {
                    let (cell, filled) = (row[column] + raise, row[column].simd_ne(zero));
                    across |= cell & neighbour::<S>(&mut before, cell, filled);
                    down |= cell & neighbour::<S>(&mut above[column], cell, filled);
                    largest = largest.max(cell);
                });
            }
            Prospects {
                rows: across.simd_ge(0x80) | largest.simd_gt(0x80),
                columns: down.simd_ge(0x80),
            }
        },
    )
}

/// The tile before `cell` in a line, whose `last` tile then moves on.
#[inline(always)]
fn neighbour<S: Simd>(last: &mut S::u8s, cell: S::u8s, filled: S::mask8s) -> S::u8s {
    std::mem::replace(last, filled.select(cell, *last))
}
