//! The WGSL source of a kernel, for boards of one shape.

use super::shape::Shape;
use super::unroll::unroll;
use crate::gpu::Kernel;

pub const WORKGROUP: u32 = 64;
/// The workgroup of `share`: the lanes that most cards run in step, and count as busy together.
pub const GROUP: u32 = 32;

macro_rules! files {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../../shaders/", $name, ".wgsl"))),*)
    };
}

/// The shader that a device is given, if a workgroup has `workgroup_bytes` of memory there.
pub fn source(kernel: Kernel, shape: Shape, workgroup_bytes: usize) -> String {
    unroll(&as_written(kernel, shape, workgroup_bytes))
}

/// The same, valid as it is, but with its marked loops not yet written out.
pub fn as_written(kernel: Kernel, shape: Shape, workgroup_bytes: usize) -> String {
    let own = match kernel {
        Kernel::Sequences => files!("sequences").into(),
        Kernel::Tree => tree(shape, workgroup_bytes),
    };
    let (layout, plane_words) = if shape.has_bitboards() {
        (files!("bitboards/board", "bitboards/slide"), shape.size / 4)
    } else {
        (files!("rows/board", "rows/slide"), shape.size)
    };
    let sizes = constants(&[
        ("SIZE", shape.size),
        ("PLANES", shape.planes),
        ("PLANE_WORDS", plane_words),
        ("BOARD_WORDS", shape.board_words()),
        ("WIDTH", shape.width()),
        ("ROW_WORDS", shape.row_words()),
    ]);
    let before = files!("job", "moves", "progress", "planes");
    let (pack, collect) = (files!("pack"), files!("collect"));
    format!("{sizes}const WORKGROUP = {WORKGROUP}u;\n{before}{layout}{pack}{own}{collect}")
}

fn tree(shape: Shape, workgroup_bytes: usize) -> String {
    // The last move is never played, so no node after the one before it is stored.
    let levels = usize::from(shape.most_moves) - 1;
    let stack_bytes = levels * shape.board_words() * size_of::<u32>();
    // A larger board's step hides the wait for storage, and its stacks would crowd out other workgroups.
    let stack = if shape.has_bitboards() && WORKGROUP as usize * stack_bytes <= workgroup_bytes {
        files!("stack/workgroup")
    } else {
        files!("stack/storage")
    };
    let merges = if shape.has_bitboards() {
        files!("bitboards/merges")
    } else {
        files!("rows/merges")
    };
    let sizes = constants(&[("STACK_LEVELS", levels), ("HEIGHTS", levels.min(8))]);
    let (bound, search) = (files!("mass_bound", "lanes"), files!("tree", "share"));
    format!("{sizes}const GROUP = {GROUP}u;\n{merges}{bound}{stack}{search}")
}

fn constants(values: &[(&str, usize)]) -> String {
    let line = |(name, value): &(_, _)| format!("const {name} = {value};\n");
    values.iter().map(line).collect()
}
