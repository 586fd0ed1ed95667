//! The host's side of `shaders/sequences.wgsl`.

use bytemuck::{Pod, Zeroable};

use super::layout::{Counters, LINE_BITS};
use super::shader::WORKGROUP;
use super::submitter::Submitter;
use crate::error::SolveError;
use crate::puzzle::Query;

/// One side of a dispatch has at most 65,535 workgroups, which a large card runs in a millisecond.
/// So they are laid out in rows of at most this many.
const GRID_WIDTH: u32 = 1024;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SequencesJob {
    first_board: u32,
    first_line: u32,
    invocations: u32,
    depth: u32,
}

/// Plays every line on every board. A submission may hold many boards, or part of one.
pub async fn run(
    submitter: &mut Submitter<'_>,
    boards: u32,
    query: Query,
) -> Result<(), SolveError> {
    let (device, pace, depth) = (
        submitter.device,
        &submitter.pipeline.pace,
        u32::from(query.depth),
    );
    let lines = expand_lines(depth);
    submitter
        .buffers
        .work
        .write(device, 0, [bytemuck::cast_slice(&lines)].into_iter());

    let (lines, slides_each) = (lines.len() as u64, depth.max(1));
    let (mut done, total) = (0, u64::from(boards) * lines);
    while done < total {
        let fitting = pace.slides() / slides_each / WORKGROUP * WORKGROUP;
        let invocations = (total - done).min(fitting.into()) as u32;
        let job = SequencesJob {
            first_board: (done / lines) as u32,
            first_line: (done % lines) as u32,
            invocations,
            depth,
        };
        let encoder = submitter.encoder(Counters::SUBMISSION_BYTES);
        let rows = invocations.div_ceil(WORKGROUP * GRID_WIDTH);
        let workgroups = [[invocations.div_ceil(WORKGROUP * rows), rows]];
        let (counters, elapsed) = submitter.submit(encoder, job, &workgroups, 1).await?;
        counters.expect_completed(invocations)?;
        pace.record(invocations * slides_each, elapsed);
        done += u64::from(invocations);
        submitter.report(done as f32 / total as f32)?;
    }
    Ok(())
}

/// Every line of `moves` moves, in order.
fn expand_lines(moves: u32) -> Vec<u32> {
    (0..1 << (2 * moves))
        .map(|line| line << (LINE_BITS - 2 * moves))
        .collect()
}
