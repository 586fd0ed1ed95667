//! The host's side of `shaders/board.wgsl` and `shaders/results.wgsl`.

use bytemuck::{Pod, Zeroable};

use crate::error::SolveError;
use crate::gpu::MAX_GPU_DEPTH;
use crate::puzzle::{Moves, Solution};

pub const LINE_BITS: u32 = 2 * MAX_GPU_DEPTH as u32;
const LINE_MASK: u32 = (1 << LINE_BITS) - 1;

/// What a shader is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// A multiple of 4.
    pub size: usize,
    /// The bits of a rank.
    pub planes: usize,
}

impl Shape {
    /// Fewer planes than 4 would add shaders to compile, for the sake of few boards.
    pub const SMALLEST: Self = Self { size: 4, planes: 4 };

    /// The size of the shape that takes boards of `size`.
    pub fn padded(size: usize) -> usize {
        size.next_multiple_of(4)
    }

    /// The bits that a plane of a row takes.
    pub fn width(self) -> usize {
        self.size.next_power_of_two()
    }

    pub fn row_words(self) -> usize {
        (self.planes * self.width()).div_ceil(32)
    }

    pub fn words(self) -> usize {
        self.size * self.row_words()
    }

    pub fn bytes(self) -> usize {
        self.words() * size_of::<u32>()
    }

    /// The word of a board that holds `plane` of its first row, and the bit at which it starts.
    pub fn locate(self, plane: usize) -> (usize, usize) {
        let bit = plane * self.width();
        (bit / 32 * self.size, bit % 32)
    }
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Counters {
    completed: u32,
    pub nodes: u32,
    pub lane_steps: u32,
    pub next_board: u32,
    pub shared_tasks: u32,
    pub finished_tasks: u32,
    idle_lanes: i32,
}

impl Counters {
    /// The counters that start again with each submission come first.
    pub const SUBMISSION_BYTES: usize = std::mem::offset_of!(Self, next_board);

    /// Fails unless all of a submission's `invocations` ran to their end.
    pub fn expect_completed(&self, invocations: u32) -> Result<(), SolveError> {
        let completed = self.completed;
        let cause =
            || SolveError::device(format!("{completed} of {invocations} invocations finished"));
        (completed == invocations).then_some(()).ok_or_else(cause)
    }
}

/// A board's best score so far, and what bounds it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    best: u32,
    largest: u8,
    ceiling: u8,
    /// What the board's ranks were lowered by. Only the host reads it.
    base: u8,
    unused: u8,
}

impl Entry {
    /// Starts with the score of the empty line. `largest` and `ceiling` are lowered already.
    pub fn new(largest: u8, ceiling: u8, base: u8) -> Self {
        Self {
            best: (u32::from(largest) << 4 | 15) << LINE_BITS | LINE_MASK,
            largest,
            ceiling,
            base,
            unused: 0,
        }
    }

    pub fn base(self) -> u8 {
        self.base
    }

    pub fn ceiling(self) -> u8 {
        self.ceiling
    }

    /// Whether this can be what a kernel made of `uploaded`. A failed copy reads back as zeros.
    pub fn continues(self, uploaded: Self) -> bool {
        self.best >= uploaded.best && self.best >> (LINE_BITS + 4) <= u32::from(uploaded.ceiling)
    }

    pub fn solution(self) -> Solution {
        let length = 15 - (self.best >> LINE_BITS & 15) as u8;
        Solution {
            rank: ((self.best >> (LINE_BITS + 4)) as u8).wrapping_add(self.base),
            moves: Moves::from_bits(!self.best << (u32::BITS - LINE_BITS), length),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_submission_with_an_unfinished_invocation_is_refused() {
        let counters = |completed| Counters {
            completed,
            ..Counters::zeroed()
        };
        assert_eq!(counters(1024).expect_completed(1024), Ok(()));
        assert!(counters(0).expect_completed(1024).is_err());
        assert_eq!(
            counters(1023).expect_completed(1024),
            Err(SolveError::device("1023 of 1024 invocations finished"))
        );
    }

    #[test]
    fn neither_zeros_nor_a_tile_above_the_ceiling_is_an_answer() {
        assert!(!Entry::zeroed().continues(Entry::new(0, 0, 0)));
        assert!(!Entry::new(6, 6, 0).continues(Entry::new(3, 5, 0)));
        assert!(Entry::new(5, 5, 0).continues(Entry::new(3, 5, 0)));
    }
}
