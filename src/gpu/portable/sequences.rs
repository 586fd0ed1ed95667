//! The host's side of `shaders/sequences.wgsl`.

use super::shader::WORKGROUP;
use super::structs::Job;
use super::submitter::{Dispatches, Stop, Submitter};

/// One side of a dispatch has at most 65,535 workgroups, which a large card runs in a millisecond.
/// So they are laid out in rows of at most this many.
const GRID_WIDTH: u32 = 1024;

/// Plays every line on every board. A submission may hold many boards, or part of one.
pub async fn run(submitter: &mut Submitter<'_>, job: Job) -> Result<(), Stop> {
    let (lines, pace) = (expand_lines(job.depth), &submitter.pipeline.pace);
    let work = &mut submitter.buffers.work;
    work.write(submitter.device, bytemuck::cast_slice(&lines));

    let (lines, slides_each) = (lines.len() as u64, job.depth.max(1));
    let (mut done, total) = (0, u64::from(job.boards) * lines);
    while done < total {
        let fitting = pace.slides() / slides_each / WORKGROUP * WORKGROUP;
        let invocations = (total - done).min(fitting.into()) as u32;
        let job = Job {
            first_board: (done / lines) as u32,
            first_line: (done % lines) as u32,
            invocations,
            ..job
        };
        done += u64::from(invocations);
        let rows = invocations.div_ceil(WORKGROUP * GRID_WIDTH);
        let dispatches = Dispatches {
            workgroups: &[[invocations.div_ceil(WORKGROUP * rows), rows]],
            rounds: 1,
            may_be_last: done == total,
        };
        let (counters, elapsed) = submitter.submit(job, dispatches).await?;
        counters.expect_completed(invocations)?;
        pace.record(invocations * slides_each, elapsed);
        submitter.report(done as f32 / total as f32)?;
    }
    Ok(())
}

/// Every line of `moves` moves, in order, with its first move in the highest bits.
fn expand_lines(moves: u32) -> Vec<u32> {
    (0..1u32 << (2 * moves))
        .map(|line| line.rotate_right(2 * moves))
        .collect()
}
