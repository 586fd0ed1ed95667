//! The host's side of `shaders/tree.wgsl`, `shaders/lanes.wgsl` and `shaders/share.wgsl`.
//!
//! A round is one dispatch of `search` and one of `share`. The host submits rounds until every
//! task that was started has finished.

use bytemuck::{Pod, Zeroable};

use super::layout::Counters;
use super::shader::{GROUP, WORKGROUP};
use super::submitter::Submitter;
use crate::error::SolveError;
use crate::puzzle::{Goal, Query};

/// The nodes that a lane visits in a round, while there are boards for all. A round has fixed costs.
const LONG_ROUND: u32 = 128;
/// A device gets as many lanes as can each take this many steps in one submission.
const LEAST_STEPS: u32 = 4 * LONG_ROUND;
/// Rounds after the last task are cheap but not free. So a pass's first submission has at most
/// this many, and each later one twice as many, up to `MOST_ROUNDS`.
const FIRST_ROUNDS: u32 = 8;
const MOST_ROUNDS: u32 = 1024;
const FEWEST_LANES: u32 = 256;
/// About as many as the registers of the largest cards hold.
const MOST_LANES: u32 = 1 << 16;
/// The cap on all the lanes' stacks together.
const MOST_STACK_BYTES: usize = 256 << 20;
/// The size of `Lane`, which only the shaders read.
pub const LANE_BYTES: usize = 48;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct TreeJob {
    boards: u32,
    depth: u32,
    seeks_lines: u32,
    long_round: u32,
    short_round: u32,
    plenty_until: u32,
}

/// One pass finds the answers. If lines are wanted, a second finds the best line to each.
pub async fn run(
    submitter: &mut Submitter<'_>,
    boards: u32,
    query: Query,
) -> Result<(), SolveError> {
    let passes = match (query.depth, query.goal) {
        (0, _) => 0,
        (_, Goal::Answer) => 1,
        (_, Goal::BestLine) => 2,
    };
    for seeks_lines in 0..passes {
        pass(submitter, boards, query.depth.into(), seeks_lines, passes).await?;
    }
    Ok(())
}

async fn pass(
    submitter: &mut Submitter<'_>,
    boards: u32,
    depth: u32,
    seeks_lines: u32,
    passes: u32,
) -> Result<(), SolveError> {
    let pace = &submitter.pipeline.pace;
    let mut encoder = submitter.encoder(size_of::<Counters>());
    let (mut lanes, mut most_rounds, mut next_board) = (0, FIRST_ROUNDS, 0);
    loop {
        let slides = pace.slides();
        lanes = add_lanes(
            submitter,
            &mut encoder,
            boards,
            depth,
            lanes,
            slides / LEAST_STEPS,
        );
        let job = TreeJob {
            boards,
            depth,
            seeks_lines,
            long_round: LONG_ROUND,
            short_round: short_round(depth),
            plenty_until: boards.saturating_sub(2 * lanes),
        };
        let steps = if next_board < job.plenty_until {
            LONG_ROUND
        } else {
            job.short_round
        };
        let rounds = (slides / lanes / steps).clamp(1, most_rounds);

        let workgroups = [[lanes / WORKGROUP, 1], [lanes / GROUP, 1]];
        let (counters, elapsed) = submitter.submit(encoder, job, &workgroups, rounds).await?;
        counters.expect_completed(lanes * rounds)?;
        pace.record(counters.nodes, elapsed);

        // Every board is a task, and so is every move that one lane gave to another.
        let done = counters.finished_tasks.wrapping_sub(counters.shared_tasks) as i32;
        submitter
            .report((seeks_lines as f32 + done.max(0) as f32 / boards as f32) / passes as f32)?;
        if done == boards as i32 {
            return Ok(());
        } else if counters.nodes == 0 {
            return Err(SolveError::device("it lost part of its work"));
        }
        encoder = submitter.encoder(Counters::SUBMISSION_BYTES);
        (most_rounds, next_board) = (MOST_ROUNDS.min(2 * most_rounds), counters.next_board);
    }
}

/// The nodes that a lane visits in a round once boards run short. A lane with no work gets some
/// only at the end of a round, and runs out sooner in a shallow search.
fn short_round(depth: u32) -> u32 {
    (depth * depth / 4).max(8)
}

/// Raises the number of `lanes` toward `wanted`, and returns it. It never falls, since a lane may
/// hold a task.
fn add_lanes(
    submitter: &mut Submitter<'_>,
    encoder: &mut wgpu::CommandEncoder,
    boards: u32,
    depth: u32,
    lanes: u32,
    wanted: u32,
) -> u32 {
    let (device, buffers) = (submitter.device, &mut *submitter.buffers);
    let node_bytes = submitter.pipeline.shape.bytes();
    let (board_bytes, stack_bytes) = (
        boards as usize * node_bytes,
        depth.saturating_sub(2) as usize * node_bytes,
    );
    let fitting = MOST_STACK_BYTES.min(device.largest_buffer() - board_bytes) / stack_bytes.max(1);
    // A pruned tree has about 2^depth leaves, and more lanes than leaves would find nothing to do.
    let useful = boards.saturating_mul(1 << depth);
    let wanted = wanted
        .min(fitting as u32)
        .min(useful)
        .clamp(FEWEST_LANES, MOST_LANES);
    let (old, new) = (lanes as usize, (wanted / WORKGROUP * WORKGROUP) as usize);
    if new > old {
        buffers
            .boards
            .grow(device, encoder, board_bytes + new * stack_bytes);
        buffers.work.grow(device, encoder, new * LANE_BYTES);
        buffers
            .idle_lanes
            .grow(device, encoder, new * size_of::<u32>());
        // A lane of zeros takes the next board.
        let [start, length] = [old, new - old].map(|lanes| (lanes * LANE_BYTES) as u64);
        encoder.clear_buffer(&buffers.work.raw, start, Some(length));
    }
    old.max(new) as u32
}
