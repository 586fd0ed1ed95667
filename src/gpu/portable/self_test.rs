//! A new pipeline must match the reference solver before it is given any other board.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::device::Device;
use super::pipeline::Pipeline;
use super::runner::Runner;
use super::shape::Shape;
use super::submitter::UNWATCHED;
use crate::error::SolveError;
use crate::gpu::Kernel;
use crate::parallel::Pool;
use crate::puzzle::{Batch, Goal, Query, Solution, tile};
use crate::reference;

/// Few boards and few moves, since the reference must solve them too for every new pipeline.
const BOARDS: u32 = 16;
const QUERY: Query = Query::new(3, Goal::BestLine);

/// A pipeline that has passed. Some drivers do their real compile only in its first dispatch.
pub async fn compile(
    device: &Device,
    kernel: Kernel,
    shape: Shape,
    source: &str,
) -> Result<Arc<Pipeline>, SolveError> {
    let start = device.platform.now();
    let pipeline = Arc::new(Pipeline::compile(device, kernel, shape, source)?);
    let failed = || {
        let size = shape.size;
        SolveError::device(format!("its shader for size {size} failed its self-test"))
    };
    let only_this = async |wanted: Shape| match wanted.planes <= shape.planes {
        true => Ok(Arc::clone(&pipeline)),
        false => Err(failed()),
    };
    let (batch, pool) = (boards(shape), Pool::new(Some(NonZeroUsize::MIN)));
    let solutions = Runner::new(device, &pool)
        .solve_all(batch.view(), QUERY, &only_this, UNWATCHED, |best| best)
        .await?;
    if solutions != expected(&batch) {
        return Err(failed());
    }
    let time = device.platform.now() - start;
    log::debug!("compiled and tested {} in {time:.1?}", pipeline.label);
    Ok(pipeline)
}

fn expected(batch: &Batch) -> Vec<Solution> {
    batch
        .iter()
        .map(|board| reference::solve(&board, QUERY.depth, &Default::default()))
        .collect()
}

/// Jumbles of gaps, the lowest tile, and a few tiles that are high enough to use every plane.
fn boards(shape: Shape) -> Batch {
    let highest = ((1 << shape.planes) - QUERY.depth).min(tile::MAX_RANK);
    let mut batch = Batch::new();
    for seed in 1..=BOARDS {
        let rank = |cell: u32| {
            let roll = (cell * cell + seed)
                .wrapping_mul(0x9e37_79b9)
                .wrapping_mul(seed)
                >> 16;
            match roll % (2 * shape.size as u32) {
                high @ 0..4 => highest - high as u8 / 2,
                low => low as u8 % 3,
            }
        };
        let cells = 0..shape.size.pow(2) as u32;
        batch.push_ranks(shape.size, &Vec::from_iter(cells.map(rank)));
    }
    batch
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_lines_use_both_axes_and_both_sides_at_every_size() {
        for size in (4..=32).step_by(4) {
            let solutions = expected(&boards(Shape::new(size, QUERY.depth)));
            let letters: String = solutions
                .iter()
                .map(|best| best.moves().to_string())
                .collect();
            assert!(
                letters.contains('U') && letters.contains('L') && letters.contains(['D', 'R']),
                "{size}: {letters}"
            );
        }
    }
}
