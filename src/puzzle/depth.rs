//! The limit on a line's moves.

use std::fmt;

use super::DEFAULT_DEPTH;

/// How many moves a line may have. Whatever takes a depth also takes a plain number. It displays as
/// that number, or as `unlimited`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Depth {
    /// At most this many: up to [`MAX_DEPTH`](crate::MAX_DEPTH).
    Limited(u8),
    /// Any number. This search runs on the CPU, whatever the back end. It proves its answer, or
    /// gives [`SolveError::Unsettled`](crate::SolveError::Unsettled).
    Unlimited,
}

impl Depth {
    /// The most moves, if there is a limit.
    pub fn limit(self) -> Option<u8> {
        match self {
            Self::Limited(moves) => Some(moves),
            Self::Unlimited => None,
        }
    }

    /// Whether a line may have this many moves.
    pub(crate) fn allows(self, moves: usize) -> bool {
        self.limit().is_none_or(|most| moves <= most.into())
    }
}

impl Default for Depth {
    fn default() -> Self {
        Self::Limited(DEFAULT_DEPTH)
    }
}

impl From<u8> for Depth {
    fn from(moves: u8) -> Self {
        Self::Limited(moves)
    }
}

impl PartialEq<u8> for Depth {
    fn eq(&self, moves: &u8) -> bool {
        self.limit() == Some(*moves)
    }
}

impl fmt::Display for Depth {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Limited(moves) => moves.fmt(formatter),
            Self::Unlimited => formatter.pad("unlimited"),
        }
    }
}
