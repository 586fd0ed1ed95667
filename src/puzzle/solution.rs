//! What a back end replies.

use super::{Moves, tile};

/// A board's answer and its best line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Solution {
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
