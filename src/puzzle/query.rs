//! What a back end is asked, and what it replies.

use super::{Moves, tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Only the rank of a solution is read, so any line will do.
    Answer,
    BestLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Query {
    pub depth: u8,
    pub goal: Goal,
    /// The depth of the job that this is a step of. A GPU runs all of a job's steps on one shader.
    pub job_depth: u8,
}

impl Query {
    pub const fn new(depth: u8, goal: Goal) -> Self {
        Self {
            depth,
            goal,
            job_depth: depth,
        }
    }

    /// Iterative deepening: each length of line for which to ask "is the next tile within so
    /// many moves?", and how many times at most to ask it.
    ///
    /// One more move can at most double the answer, so a pass of each length finds the answer
    /// and, for free, the length of its shortest line. When no line is wanted, every other length
    /// is skipped, and a pass that succeeds is run once more for the tile after.
    pub fn passes(self) -> impl Iterator<Item = (u8, u8)> {
        let stride = if self.goal == Goal::Answer { 2 } else { 1 };
        (1..=self.depth)
            .rev()
            .step_by(stride.into())
            .rev()
            .map(move |moves| (moves, moves.min(stride)))
    }
}

/// A board's answer and its best line, in the six bytes that a back end gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Solution {
    pub(crate) rank: u8,
    pub(crate) moves: Moves,
}

impl Solution {
    /// The largest tile within reach, or 0 for a board with no tile.
    #[inline]
    pub fn answer(&self) -> u64 {
        tile::value(self.rank)
    }

    /// The shortest line that reaches the answer, and of those the first in the order U, D, L, R.
    /// It is empty when the board already holds the answer.
    #[inline]
    pub fn moves(&self) -> Moves {
        self.moves
    }
}
