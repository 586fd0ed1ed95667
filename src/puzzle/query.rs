//! What a back end is asked, and the passes into which a search with fixed targets splits it.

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
}

impl Query {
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
