//! Iterative deepening: the order in which a search asks "is the next tile within so many moves?"
//!
//! One more move can at most double the answer, so a pass of each length finds the answer and,
//! for free, the length of its shortest line. When no line is wanted, every other length is
//! skipped, and a pass that succeeds is asked once more for the tile after.

use crate::puzzle::{Goal, Query, tile};

/// Each length of line to try, and how many times at most to try it.
pub(super) fn passes(query: Query) -> impl Iterator<Item = (u8, u8)> {
    let stride = if query.goal == Goal::Answer { 2 } else { 1 };
    (1..=query.depth)
        .rev()
        .step_by(stride.into())
        .rev()
        .map(move |moves| (moves, moves.min(stride)))
}

/// No tile can outgrow the sum of all tiles.
pub(super) fn ceiling(ranks: &[u8]) -> u8 {
    tile::rank_within(ranks.iter().map(|&rank| tile::value(rank)).sum())
}
