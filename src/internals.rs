//! What this package's tests and benches need to see. None of it is stable.

#[cfg(feature = "gpu")]
use std::{sync::Arc, time::Duration};

use crate::Direction;
#[cfg(feature = "gpu")]
pub use crate::gpu::native::faults::{Faults, GpuFault};
#[cfg(feature = "gpu")]
pub use crate::gpu::test_hooks::{shader_play, shader_sources};
pub use crate::input::cause::{Doubt, JsonCause};
use crate::input::{Chunk, Keep, Reader, Record};
#[cfg(feature = "gpu")]
use crate::{Batch, Solver, SolverBuilder};

/// The tiles after a move, by the reference solver's slide.
pub fn reference_slide(rows: &[Vec<u64>], direction: Direction) -> Vec<Vec<u64>> {
    crate::reference::slide(&rows.to_vec(), direction)
}

/// Has `reader` keep each record's whole text, as the writers of records do.
pub fn keep_fields(reader: Reader) -> Reader {
    reader.keep(Keep::Fields)
}

/// Has `reader` give only boards and depths, as the command does for plain answers.
pub fn keep_boards(reader: Reader) -> Reader {
    reader.keep(Keep::Boards)
}

/// The text that `record` was read from.
pub fn record_text(record: Record<'_>) -> &[u8] {
    record.text()
}

/// Whether a worker read `chunk` ahead of its turn, which is the only use of the fast paths.
pub fn was_read_ahead(chunk: &Chunk) -> bool {
    chunk.was_read_ahead()
}

/// The nodes that the tree kernel visits on `batch`, the steps that its lanes take, and the times of
/// the host, the upload, the kernel and the readback.
#[cfg(feature = "gpu")]
pub fn gpu_phases(solver: &Solver, batch: &Batch, depth: u8) -> Option<(u64, u64, [Duration; 4])> {
    let it = solver.time_gpu_phases_at(batch, depth)?.ok()?;
    Some((
        it.nodes,
        it.lane_steps,
        [it.host, it.upload, it.kernel, it.readback],
    ))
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
