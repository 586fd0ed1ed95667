//! The largest tile with no limit on moves: see [`Depth::Unlimited`](crate::Depth::Unlimited).
//!
//! No tile can pass the top bit of a board's sum. So a search that remembers its boards ends with a
//! proof: it makes that tile, or it runs out of boards.

mod batch;
mod best_line;
mod explorer;
mod position;

pub(crate) use batch::solve;

use crate::puzzle::Line;

/// A board's proved answer, and any line that was wanted.
pub(crate) struct Settled {
    pub answer: u64,
    /// It is the same on every machine and thread count.
    pub line: Option<Line>,
    /// A shorter line may exist.
    pub is_unproved: bool,
}

/// Which lines are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lines {
    None,
    /// Those of at most so many moves, which a limited search finds.
    UpTo(u8),
    All,
}
