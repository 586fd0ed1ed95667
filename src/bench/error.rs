//! What can stop a benchmark, or the test of a kernel.

use crate::error::SolveError;

/// Why a benchmark could not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BenchError {
    /// A back end could not be built, or failed.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// The workload of this name has no board.
    #[error("{0}: there is no board to time")]
    NoBoards(String),
    /// A kernel under test differed from the CPU. The text gives both results and the board.
    #[error("{0}")]
    Disagreement(String),
    /// A back end that was being timed disagreed with the CPU.
    #[error("{workload}: board {board}: {contender} gives {got}, but the CPU gave {expected}")]
    #[non_exhaustive]
    WrongAnswer {
        /// The workload's name.
        workload: String,
        /// The board's number in it, from 1.
        board: usize,
        /// The name of the kernel or back end.
        contender: &'static str,
        /// Its answer.
        got: u64,
        /// The CPU's.
        expected: u64,
    },
}
