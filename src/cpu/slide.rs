//! One move on a vector of boards, with no branch.
//!
//! A board is `size * size` vectors, and lane `i` of each belongs to board `i`. A slide is then
//! a fixed network of compares and selects: one sweep merges tiles and leaves holes, and a
//! second closes the holes.

use fearless_simd::prelude::*;

use super::cell::{EMPTY, is_gap};
use super::unroll::{unrolled, with_constant_size};

/// Marks a waiting tile that has just merged. It then counts as a gap, and matches no cell.
const SPENT: u8 = 0xc0;

/// What the pruning rules need to know about a slide. A reversed one leaves the last two empty:
/// its threes are those of the forward slide, and the spent-axis rule never needs its pairs.
#[derive(Clone, Copy)]
pub(super) struct Effect<S: Simd> {
    pub changed: S::mask8s,
    /// Three equal tiles stood in a run, gaps aside.
    pub met_three: S::mask8s,
    /// Two equal tiles are neighbours in a row now.
    pub left_pair: S::mask8s,
}

/// Slides every row of `from` into `to`: toward the first column, or the last if `reversed`.
#[inline(always)]
pub(super) fn slide<S: Simd>(
    simd: S,
    size: usize,
    reversed: bool,
    from: &[S::u8s],
    to: &mut [S::u8s],
) -> Effect<S> {
    if reversed {
        with_constant_size!(size, N => slide_rows::<S, N, true>(simd, from, to))
    } else {
        with_constant_size!(size, N => slide_rows::<S, N, false>(simd, from, to))
    }
}

#[inline(never)]
fn slide_rows<S: Simd, const N: usize, const REVERSED: bool>(
    simd: S,
    from: &[S::u8s],
    to: &mut [S::u8s],
) -> Effect<S> {
    simd.vectorize(
        #[inline(always)]
        || {
            let from = &from.as_chunks::<N>().0[..N];
            let to = &mut to.as_chunks_mut::<N>().0[..N];
            let column = |step: usize| if REVERSED { N - 1 - step } else { step };
            let (zero, empty) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, EMPTY));
            let spent = S::u8s::splat(simd, if REVERSED { EMPTY } else { SPENT });
            let (mut changes, mut pairs, mut threes) = (zero, zero, zero.cast_signed());

            // `open` is the tile of each row that waits for a partner. The next tile flushes it,
            // doubled if they match. Each step depends on the last, so rows go side by side.
            let mut open = [zero; N];
            unrolled!(row in ..N => { open[row] = from[row][column(0)] });
            for step in 1..N {
                unrolled!(row in ..N => {
                    let (cell, waiting) = (from[row][column(step)], open[row]);
                    let (gap, pair) = (is_gap::<S>(cell), cell.simd_eq(waiting));
                    to[row][column(step - 1)] = gap.select(cell, pair.select(waiting + 1, waiting));
                    open[row] = gap.select(waiting, cell | pair.select(spent, zero));
                    if !REVERSED {
                        // A third equal tile differs from the spent one by exactly `SPENT`. As a
                        // signed byte, no other difference is that low.
                        threes = threes.min((cell ^ waiting).cast_signed());
                    }
                });
            }

            for ((from, to), last) in from.iter().zip(to).zip(open) {
                let mut line = [is_gap::<S>(last).select(empty, last); N];
                unrolled!(step in ..N - 1 => { line[step] = to[column(step)] });
                // The farthest hole goes first, so that each is visited once.
                unrolled!(behind in ..N - 1 => {
                    let hole = N - 2 - behind;
                    let gap = is_gap::<S>(line[hole]);
                    for step in hole..N - 1 {
                        line[step] = gap.select(line[step + 1], line[step]);
                    }
                    line[N - 1] = gap.select(empty, line[N - 1]);
                });
                to[column(0)] = line[0];
                unrolled!(before in ..N - 1 => {
                    let (cell, at) = (line[before + 1], column(before + 1));
                    to[at] = cell;
                    // A move that changes anything leaves a gap where a tile was.
                    changes |= cell & !from[at];
                    if !REVERSED {
                        pairs |= cell.simd_eq(line[before]).select(!cell, zero);
                    }
                });
            }
            Effect {
                changed: is_gap::<S>(changes),
                met_three: threes.simd_eq(SPENT as i8),
                left_pair: is_gap::<S>(pairs),
            }
        },
    )
}

/// Turns columns into rows.
#[inline(always)]
pub(super) fn transpose<T>(size: usize, cells: &mut [T]) {
    for row in 0..size {
        (0..row).for_each(|column| cells.swap(row * size + column, column * size + row));
    }
}
