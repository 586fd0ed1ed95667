//! The choice of kernel.

use crate::names::named_enum;

/// The most moves that fit in a score beside the rank and the length.
pub const MAX_GPU_DEPTH: u8 = 10;

/// What the GPU back end runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The host expands all `4^depth` lines, and each invocation plays one.
    Sequences,
    /// Each invocation searches a board with pruning, and shares its work with idle ones.
    Tree,
}

impl Kernel {
    /// Every kernel.
    pub const ALL: &[Self] = &[Self::Sequences, Self::Tree];

    /// `sequences` or `tree`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sequences => "sequences",
            Self::Tree => "tree",
        }
    }
}

named_enum!(Kernel);
