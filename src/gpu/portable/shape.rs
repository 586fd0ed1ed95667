//! What a shader is compiled for, and the sizes that follow from it.

use std::fmt;

use crate::gpu::settings::MOST_EXPANDED;
use crate::puzzle::tile::MAX_MERGED_RANK;
use crate::puzzle::{DEFAULT_DEPTH, MAX_DEPTH};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// A multiple of 4.
    pub size: usize,
    /// The bits of a rank.
    pub planes: usize,
    /// 5, 10 or 16. With fewer, the stack is shorter and the bound is cheaper.
    pub most_moves: u8,
}

impl Shape {
    /// The first to try. Fewer planes than 4 would add shaders to compile, for few boards' sake.
    pub fn new(size: usize, depth: u8) -> Self {
        Self {
            size: Self::padded(size),
            planes: 4,
            most_moves: match depth {
                ..=DEFAULT_DEPTH => DEFAULT_DEPTH,
                _ if depth <= MOST_EXPANDED => MOST_EXPANDED,
                _ => MAX_DEPTH,
            },
        }
    }

    /// The same with `planes`, if that is more, and no more than any rank needs.
    pub fn widened(self, planes: usize) -> Option<Self> {
        let most = MAX_MERGED_RANK.next_power_of_two().ilog2() as usize;
        (self.planes < planes && planes <= most).then_some(Self { planes, ..self })
    }

    /// The size of the shape that takes boards of `size`.
    pub fn padded(size: usize) -> usize {
        size.next_multiple_of(4)
    }

    /// Whether it has the layout of `shaders/bitboards`, and not that of `shaders/rows`.
    pub fn has_bitboards(self) -> bool {
        self.size <= 8
    }

    /// Without bitboards: the bits that a plane of a row takes in memory.
    pub fn width(self) -> usize {
        self.size.next_power_of_two()
    }

    /// Without bitboards: the words that a row takes in memory.
    pub fn row_words(self) -> usize {
        (self.planes * self.width()).div_ceil(32)
    }

    pub fn board_words(self) -> usize {
        if self.has_bitboards() {
            (self.planes * self.size * self.size).div_ceil(32)
        } else {
            self.size * self.row_words()
        }
    }

    /// In a storage buffer, a board is whole vectors of four words.
    pub fn board_bytes(self) -> usize {
        self.board_words().next_multiple_of(4) * size_of::<u32>()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            size,
            planes,
            most_moves,
        } = self;
        write!(out, "{size}x{size}, {planes} planes, {most_moves} moves")
    }
}
