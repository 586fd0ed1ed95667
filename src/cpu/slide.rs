//! One move on a vector of boards, with no branch.
//!
//! A board is `size * size` vectors, and lane `i` of each belongs to board `i`. A slide is then
//! a fixed network of compares and selects: one sweep merges tiles and leaves holes, and a
//! second closes the holes.

use fearless_simd::prelude::*;

use super::unroll::{unrolled, with_constant_size};

/// In which lanes a slide had an effect.
#[derive(Clone, Copy)]
pub(super) struct Effect<S: Simd> {
    pub changed: S::mask8s,
    pub merged: S::mask8s,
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

            // `open` is the tile of each row that waits for a partner. The next tile flushes it,
            // doubled if they match. Each step depends on the last, so rows go side by side.
            let mut open = [zero; N];
            unrolled!(row in ..N => { open[row] = from[row][column(0)] });
            for step in 1..N {
                unrolled!(row in ..N => {
                    let cell = from[row][column(step)];
                    let (filled, pair) = (cell.simd_ne(zero), cell.simd_eq(open[row]));
                    let flushed = pair.select(open[row] + 1, open[row]);
                    to[row][column(step - 1)] = filled.select(flushed, zero);
                    open[row] = pair.select(zero, filled.select(cell, open[row]));
                    merges = pair.select(merges.max(cell), merges);
                });
            }

            for ((from, to), last) in from.iter().zip(to).zip(open) {
                let mut line = [last; N];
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
            Effect {
                changed: changes.simd_ne(zero),
                merged: merges.simd_ne(zero),
            }
        },
    )
}
