//! The WGSL source of a kernel, for boards of one shape.

use super::shape::Shape;
use super::unroll::unroll;
use crate::gpu::Kernel;

pub const WORKGROUP: u32 = 64;
/// The workgroup of `share`: the lanes that most cards run in step, and count as busy together.
pub const GROUP: u32 = 32;

/// Enough for ten moves on an 8×8 board of four planes. With the slide's own, that is the 128
/// registers that most GPUs allow.
const MOST_STACK_REGISTERS: usize = 72;

macro_rules! files {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../../shaders/", $name, ".wgsl"))),*)
    };
}

/// The shader that a device is given.
pub fn source(kernel: Kernel, shape: Shape) -> String {
    unroll(&as_written(kernel, shape))
}

/// The same, valid as it is, but with its marked loops not yet written out.
pub fn as_written(kernel: Kernel, shape: Shape) -> String {
    let own = match kernel {
        Kernel::Sequences => files!("sequences").into(),
        Kernel::Tree => tree(shape),
    };
    let (layout, plane_words) = if shape.has_bitboards() {
        (files!("bitboards/board", "bitboards/slide"), shape.size / 4)
    } else {
        (files!("rows/board", "rows/slide"), shape.size)
    };
    let sizes = constants(&[
        ("SIZE", shape.size),
        ("PLANES", shape.planes),
        ("MOST_MOVES", shape.most_moves.into()),
        ("PLANE_WORDS", plane_words),
        ("BOARD_WORDS", shape.board_words()),
        ("WIDTH", shape.width()),
        ("ROW_WORDS", shape.row_words()),
    ]);
    let before = files!("job", "moves", "progress", "planes");
    let (pack, collect) = (files!("pack"), files!("collect"));
    format!("{sizes}const WORKGROUP = {WORKGROUP}u;\n{before}{layout}{pack}{own}{collect}")
}

fn tree(shape: Shape) -> String {
    // The last move is never played, so the node before it is not stored.
    let levels = usize::from(shape.most_moves) - 1;
    let stack = if levels * shape.board_words() <= MOST_STACK_REGISTERS {
        files!("stack/registers")
    } else {
        files!("stack/storage")
    };
    let merges = if shape.has_bitboards() {
        files!("bitboards/merges")
    } else {
        files!("rows/merges")
    };
    let sizes = constants(&[("LEVELS", levels), ("HEIGHTS", levels.min(8))]);
    let (bound, search) = (files!("mass_bound", "lanes"), files!("tree", "share"));
    format!("{sizes}const GROUP = {GROUP}u;\n{merges}{bound}{stack}{search}")
}

fn constants(values: &[(&str, usize)]) -> String {
    let line = |(name, value): &(_, _)| format!("const {name} = {value};\n");
    values.iter().map(line).collect()
}
