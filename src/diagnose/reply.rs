//! What a solution does with a board.

use crate::puzzle::Board;

/// How one run of a solution ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// It gave this answer.
    Number(i64),
    /// It ended well, but this is not one number.
    Unreadable(String),
    /// It printed too much.
    Flood,
    /// It ended badly.
    Crash {
        /// How, such as `exit status: 1`.
        status: String,
        /// What it said.
        stderr: String,
    },
    /// It ran out of time.
    Timeout,
}

/// Runs the solution. An error means that it could not be run at all.
pub(super) type Ask<'a, E> = &'a dyn Fn(&Board) -> Result<Reply, E>;
