//! The kernels, and the WGSL source of each for one board size.

use std::fmt;

use super::unroll::unroll;

/// The most moves that fit in a score beside the rank and the length.
pub const MAX_GPU_DEPTH: u8 = 10;
pub(super) const WORKGROUP: u32 = 64;
/// Boards are held in square blocks this many cells wide.
pub(super) const BLOCK: usize = 4;

/// What the GPU back end runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The host expands all `4^depth` lines, and each invocation plays one.
    Sequences,
    /// The host expands the first moves, and each invocation searches the rest with pruning.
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

    /// The whole shader for boards of up to `size`.
    pub(crate) fn source(self, size: usize) -> String {
        let own = match self {
            Self::Sequences => include_str!("../../shaders/sequences.wgsl"),
            Self::Tree => concat!(
                include_str!("../../shaders/survey.wgsl"),
                include_str!("../../shaders/tree.wgsl")
            ),
        };
        with_shared_parts(own, size)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// The size of the pipeline that takes boards of `size`.
pub(super) fn padded(size: usize) -> usize {
    size.next_multiple_of(BLOCK)
}

/// `own` after the constants, the board, the slide and the reduction, with loops written out.
pub(crate) fn with_shared_parts(own: &str, size: usize) -> String {
    let size = padded(size) as i32;
    let source = format!(
        "const SIZE = {size};\nconst WORKGROUP = {WORKGROUP}u;\nconst MOST_MOVES = {MAX_GPU_DEPTH}u;\n{}{}{}{own}",
        include_str!("../../shaders/board.wgsl"),
        include_str!("../../shaders/slide.wgsl"),
        include_str!("../../shaders/reduce.wgsl"),
    );
    unroll(&source, &[("SIZE", size), ("BLOCKS", size / BLOCK as i32)])
}
