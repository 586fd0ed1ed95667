//! The part of a solution that a fault is in.

/// Where to look for a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Area {
    /// The result of one move.
    Slide,
    /// Which lines are tried, or state that leaks between them.
    Search,
    /// How the maximum is read.
    Score,
}

impl Area {
    /// `slide`, `search` or `score`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Slide => "slide",
            Self::Search => "search",
            Self::Score => "score",
        }
    }
}
