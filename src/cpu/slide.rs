//! One move on a vector of boards, with no branch.
//!
//! A board is `size * size` vectors, and lane `i` of each belongs to board `i`. A slide is then
//! a fixed network of compares and selects: one sweep merges tiles and leaves holes, and a
//! second closes the holes.

use fearless_simd::prelude::*;

use super::unroll::{unrolled, with_constant_size};

/// Marks a waiting tile that has just merged. Ranks stay below it, so it matches no cell.
const SPENT: u8 = 0x80;

/// The lanes in which each kind of next move can lead somewhere new.
#[derive(Clone, Copy)]
pub(super) struct Effect<S: Simd> {
    /// Idle move: dropping one from a line leaves a shorter line.
    pub changed: S::mask8s,
    /// Idle axis: without a merge each row keeps its tiles in order, so a second move on this
    /// axis gives a board that one move already gave.
    ///
    /// Twin axis: without three equal tiles in a run, both moves leave the same tiles in the same
    /// order, so after the reversed one a second gives a board that the forward one leads to.
    pub worth_repeating: S::mask8s,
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
            let zero = S::u8s::splat(simd, 0);
            let (mut changes, mut merges) = (zero, zero);
            let mut runs_of_three = zero.cast_signed();

            // `open` is the tile of each row that waits for a partner. The next tile flushes it,
            // doubled if they match. Each step depends on the last, so rows go side by side.
            let mut open = [zero; N];
            unrolled!(row in ..N => { open[row] = from[row][column(0)] });
            for step in 1..N {
                unrolled!(row in ..N => {
                    let cell = from[row][column(step)];
                    let filled = cell.simd_ne(zero);
                    let pair = filled & cell.simd_eq(open[row]);
                    let flushed = filled.select(unspent::<S>(open[row]), zero);
                    to[row][column(step - 1)] = pair.select(flushed + 1, flushed);
                    // A third tile differs from its pair by `SPENT` alone: the least signed byte.
                    runs_of_three = runs_of_three.min((cell ^ open[row]).cast_signed());
                    open[row] = pair.select(cell + SPENT, filled.select(cell, open[row]));
                    merges |= open[row];
                });
            }

            for ((from, to), last) in from.iter().zip(to).zip(open) {
                let mut line = [unspent::<S>(last); N];
                unrolled!(step in ..N - 1 => { line[step] = to[column(step)] });
                // The farthest hole goes first, so that each is visited once.
                unrolled!(behind in ..N - 1 => {
                    let hole = N - 2 - behind;
                    let empty = line[hole].simd_eq(zero);
                    for step in hole..N - 1 {
                        line[step] = empty.select(line[step + 1], line[step]);
                    }
                    line[N - 1] = empty.select(zero, line[N - 1]);
                });
                unrolled!(step in ..N => {
                    changes |= line[step] ^ from[column(step)];
                    to[column(step)] = line[step];
                });
            }
            let worth_repeating = if REVERSED {
                runs_of_three.cast_unsigned().simd_eq(SPENT)
            } else {
                merges.simd_ge(SPENT)
            };
            Effect {
                changed: changes.simd_ne(zero),
                worth_repeating,
            }
        },
    )
}

/// The waiting tile, or 0 if it is spent.
#[inline(always)]
fn unspent<S: Simd>(open: S::u8s) -> S::u8s {
    open.cast_signed().max(0).cast_unsigned()
}
