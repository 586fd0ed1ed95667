//! What a solution does with a board.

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

impl Reply {
    /// Whether both are the same number, or the same other kind of reply.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        match self {
            Self::Number(_) => self == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}
