//! A vector of search nodes.
//!
//! ```text
//!              lane 0  lane 1  lane 2 ...
//! cells[0]       19      ff      23       the top left cell of each node's board
//! cells[1]       19      21      ff
//!   ...
//! owner          0       0       9        which starting board the node came from
//! line[0..4]    UL..    DR..    LL..      the moves so far, four to a byte
//! ```

use fearless_simd::prelude::*;

use super::shuffle::lane_numbers;

/// What travels with a board.
#[derive(Clone, Copy)]
pub(super) struct Tags<S: Simd> {
    pub owner: S::u8s,
    /// The bytes of a `Moves`, most significant first.
    pub line: [S::u8s; 4],
}

/// Each node's line with one more move, toward the near side of its columns or of its rows.
#[derive(Clone, Copy)]
pub(super) struct Continued<S: Simd> {
    /// The byte of a line that holds that move.
    pub byte: usize,
    pub values: [S::u8s; 2],
}

pub(super) struct Block<S: Simd> {
    pub cells: Vec<S::u8s>,
    pub tags: Tags<S>,
    /// Lanes from here up hold no node.
    pub len: usize,
}

impl<S: Simd> Block<S> {
    #[inline(always)]
    pub fn new(simd: S, size: usize) -> Self {
        let zero = S::u8s::splat(simd, 0);
        Self {
            cells: vec![zero; size * size],
            tags: Tags {
                owner: zero,
                line: [zero; 4],
            },
            len: 0,
        }
    }

    #[inline(always)]
    pub fn occupied(&self, simd: S) -> S::mask8s {
        lane_numbers(simd).cast_signed().simd_lt(self.len as i8)
    }
}
