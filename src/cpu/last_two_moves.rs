//! The last two moves of a line, with neither of them slid.
//!
//! The last move makes the target only if two halves of it are neighbours. So all that matters
//! about the move before is how long each row gets, and where in it the halves come to rest:
//!
//! ```text
//! row             moved left      halves   filled     the target is 16
//! 4 . 4 2 8   ->  8 2 8 . .       10100    11100
//! . 2 . . .   ->  2 . . . .       00000    10000
//! 2 4 . 8 4   ->  2 4 8 4 .       00100    11110      the third column has a pair
//! ```

use fearless_simd::prelude::*;

use super::cell::{EMPTY, is_gap};
use super::mass_bound::Prospects;
use super::unroll::{unrolled, with_constant_size};
use crate::puzzle::MAX_SIZE;
use crate::simd::look_up;

/// A set of columns is a byte for each eight of them, counted from the wall.
const MOST_BYTES: usize = MAX_SIZE.div_ceil(8);
const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
const LOW_BITS: [u8; 16] = [0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0];

pub(super) struct Ending<S: Simd> {
    /// The lanes that hold the target after a last move along each axis.
    pub winning: Prospects<S>,
    /// Those in which the first move makes two targets, so that the last might merge them.
    pub overshooting: S::mask8s,
}

/// What comes of a move along the rows, toward the first column or the last if `reversed`, and
/// one more. Every tile must be below its lane's `target`.
#[inline(always)]
pub(super) fn last_two_moves<S: Simd>(
    simd: S,
    size: usize,
    reversed: bool,
    board: &[S::u8s],
    target: S::u8s,
) -> Ending<S> {
    if reversed {
        with_constant_size!(size, N => find_halves::<S, N, true>(simd, board, target))
    } else {
        with_constant_size!(size, N => find_halves::<S, N, false>(simd, board, target))
    }
}

#[inline(never)]
fn find_halves<S: Simd, const N: usize, const REVERSED: bool>(
    simd: S,
    board: &[S::u8s],
    target: S::u8s,
) -> Ending<S> {
    simd.vectorize(
        #[inline(always)]
        || {
            let zero = S::u8s::splat(simd, 0);
            let (mut across, mut down, mut made) = (zero, zero, zero);
            // The columns whose lowest tile so far is a half.
            let mut above = [zero; MOST_BYTES];
            for cells in &board.as_chunks::<N>().0[..N] {
                let mut row = RowScan::new(simd, target - 1);
                unrolled!(step in ..N => {
                    let tile = row.place(step, cells[if REVERSED { N - 1 - step } else { step }]);
                    made = add_where(simd, made, tile.simd_eq(target), S::u8s::splat(simd, 1));
                });
                let mut carry = zero;
                for (byte, above) in above[..N.div_ceil(8)].iter_mut().enumerate() {
                    let halves = row.halves[byte];
                    across |= halves & (halves + halves + carry);
                    carry = halves >> 7;
                    down |= halves & *above;
                    *above = halves | *above & !row.filled(byte);
                }
            }
            Ending {
                winning: Prospects {
                    rows: (across | made).simd_ne(zero),
                    columns: down.simd_ne(zero),
                },
                overshooting: made.simd_gt(1),
            }
        },
    )
}

/// The outcome of a move on one row, as far as its cells have been read.
struct RowScan<S: Simd> {
    simd: S,
    half: S::u8s,
    /// The column of the last tile placed, or -1.
    last: S::u8s,
    /// That tile, while it may still merge.
    open: S::u8s,
    halves: [S::u8s; MOST_BYTES],
}

impl<S: Simd> RowScan<S> {
    #[inline(always)]
    fn new(simd: S, half: S::u8s) -> Self {
        Self {
            simd,
            half,
            last: S::u8s::splat(simd, u8::MAX),
            open: S::u8s::splat(simd, EMPTY),
            halves: [S::u8s::splat(simd, 0); MOST_BYTES],
        }
    }

    /// Reads the cell `step` cells from the wall, and returns the tile that it becomes.
    #[inline(always)]
    fn place(&mut self, step: usize, cell: S::u8s) -> S::u8s {
        let empty = S::u8s::splat(self.simd, EMPTY);
        let pair = cell.simd_eq(self.open);
        let (tile, unpaired) = (pair.select(cell + 1, cell), pair.select(empty, cell));
        self.open = is_gap::<S>(cell).select(self.open, unpaired);
        self.last = is_gap::<S>(unpaired).select(self.last, self.last + 1);
        for byte in 0..=step / 8 {
            let bit = self.last - 8 * byte as u8;
            let bit = if step < BITS.len() { bit } else { bit.min(8) };
            self.halves[byte] = add_where(
                self.simd,
                self.halves[byte],
                tile.simd_eq(self.half),
                look_up(self.simd, BITS, bit),
            );
        }
        tile
    }

    #[inline(always)]
    fn filled(&self, byte: usize) -> S::u8s {
        let length = (self.last + 1).saturating_sub(8 * byte as u8);
        look_up(self.simd, LOW_BITS, length.min(8))
    }
}

/// Adds `amount` in the lanes `chosen`. The compiler would put off a plain `+` or `|` to the end of
/// the row, and run out of registers for its terms. It cannot reorder a saturating sum.
#[inline(always)]
fn add_where<S: Simd>(simd: S, sum: S::u8s, chosen: S::mask8s, amount: S::u8s) -> S::u8s {
    sum.saturating_add(chosen.select(amount, S::u8s::splat(simd, 0)))
}
