//! What this package's tests and benches need to see. None of it is stable.

use std::sync::Arc;

pub use crate::solver::rig::{Fault, Rig};
use crate::{Board, Direction, Kernel, SolveError, SolverBuilder, VectorLevel};

/// The board after a move, by the reference solver's slide.
pub fn reference_slide(board: &Board, direction: Direction) -> Vec<Vec<u64>> {
    crate::reference::slide(&board.to_rows(), direction)
}

/// Up to 16 boards of one size after a move left, or right if `reversed`, by the vector slide.
pub fn vector_slide(level: VectorLevel, boards: &[Board], reversed: bool) -> Vec<Board> {
    crate::cpu::probe::slide_rows(level, boards, reversed)
}

/// Each board after its line, by the shaders' slide. The boards share a size that 4 divides.
pub fn shader_play(cases: &[(Board, Vec<Direction>)]) -> Result<Vec<Board>, SolveError> {
    crate::gpu::probe::play(cases)
}

/// The WGSL that the GPU back end compiles for boards of `size`.
pub fn shader_source(kernel: Kernel, size: usize) -> String {
    kernel.source(size)
}

/// Puts the solver's GPU under `rig`.
pub fn rigged(mut builder: SolverBuilder, rig: Arc<Rig>) -> SolverBuilder {
    builder.gpu.patience = rig.patience().unwrap_or(builder.gpu.patience);
    builder.gpu.rig = Some(rig);
    builder
}

/// Rigs the GPU to fail as `TILEMAX_RIG` says, if set: `lost`, `hung`, `panic` or `self-test`.
pub fn rigged_by_environment(builder: SolverBuilder) -> SolverBuilder {
    let Ok(name) = std::env::var("TILEMAX_RIG") else {
        return builder;
    };
    let faults = [
        ("lost", Fault::Lost),
        ("hung", Fault::Hung),
        ("panic", Fault::Panic),
        ("self-test", Fault::SelfTest),
    ];
    let fault = faults
        .into_iter()
        .find(|fault| fault.0 == name)
        .map(|fault| fault.1);
    rigged(builder, Arc::new(Rig::new(fault)))
}
