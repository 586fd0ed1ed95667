//! What this package's tests and benches need to see. None of it is stable.

#[cfg(feature = "gpu")]
use std::sync::Arc;

#[cfg(feature = "gpu")]
use crate::SolverBuilder;
#[cfg(feature = "gpu")]
pub use crate::gpu::native::faults::{Faults, GpuFault};
#[cfg(feature = "gpu")]
pub use crate::gpu::test_hooks::{shader_play, shader_sources};
use crate::input::Chunk;
use crate::{Board, Direction};

/// The board after a move, by the reference solver's slide.
pub fn reference_slide(board: &Board, direction: Direction) -> Vec<Vec<u64>> {
    crate::reference::slide(&board.to_rows(), direction)
}

/// Whether a worker read `chunk` ahead of its turn, which is the only use of the fast paths.
pub fn was_read_ahead(chunk: &Chunk) -> bool {
    chunk.was_read_ahead()
}

/// Injects `faults` into the solver's GPU.
#[cfg(feature = "gpu")]
pub fn with_faults(mut builder: SolverBuilder, faults: Arc<Faults>) -> SolverBuilder {
    builder.gpu.timeout = faults.timeout().unwrap_or(builder.gpu.timeout);
    builder.gpu.faults = Some(faults);
    builder
}

/// Injects the fault that `TILEMAX_GPU_FAULT` names, if any: `lost`, `dropped`, `hung`,
/// `panic`, `miscompiled` or `forgetful`.
#[cfg(feature = "gpu")]
pub fn with_faults_from_environment(builder: SolverBuilder) -> SolverBuilder {
    let fault = match std::env::var("TILEMAX_GPU_FAULT").as_deref() {
        Ok("lost") => GpuFault::Lost,
        Ok("dropped") => GpuFault::Dropped,
        Ok("hung") => GpuFault::Hung,
        Ok("panic") => GpuFault::Panic,
        Ok("miscompiled") => GpuFault::Miscompiled,
        Ok("forgetful") => GpuFault::Forgetful,
        _ => return builder,
    };
    with_faults(builder, Arc::new(Faults::new(Some(fault))))
}
