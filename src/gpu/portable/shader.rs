//! The WGSL source of a kernel, for boards of one shape.

use super::layout::Shape;
use super::unroll::unroll;
use crate::gpu::{Kernel, MAX_GPU_DEPTH};

pub const WORKGROUP: u32 = 64;
/// The workgroup of `share`: the lanes that most cards run in step, and count as busy together.
pub const GROUP: u32 = 32;

/// The shader of `kernel`, valid as it is, but with its marked loops not yet written out.
pub fn as_written(kernel: Kernel, shape: Shape) -> String {
    let own = match kernel {
        Kernel::Sequences => include_str!("../../../shaders/sequences.wgsl"),
        Kernel::Tree => concat!(
            include_str!("../../../shaders/mass_bound.wgsl"),
            include_str!("../../../shaders/lanes.wgsl"),
            include_str!("../../../shaders/tree.wgsl"),
            include_str!("../../../shaders/share.wgsl"),
        ),
    };
    with_shared_parts(own, shape)
}

/// The shader that a device is given.
pub fn source(kernel: Kernel, shape: Shape) -> String {
    unroll(&as_written(kernel, shape))
}

/// `own` after the constants, the board, the slide and the results.
pub fn with_shared_parts(own: &str, shape: Shape) -> String {
    format!(
        "const SIZE = {};\nconst PLANES = {};\nconst WIDTH = {};\nconst ROW_WORDS = {};\n\
         const WORKGROUP = {WORKGROUP}u;\nconst GROUP = {GROUP}u;\n\
         const MOST_MOVES = {MAX_GPU_DEPTH}u;\n{}{}{}{own}",
        shape.size,
        shape.planes,
        shape.width(),
        shape.row_words(),
        include_str!("../../../shaders/board.wgsl"),
        include_str!("../../../shaders/slide.wgsl"),
        include_str!("../../../shaders/results.wgsl"),
    )
}
