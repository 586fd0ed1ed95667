//! The host's side of `shaders/tree.wgsl`, `shaders/lanes.wgsl` and `shaders/share.wgsl`.
//!
//! A round is one dispatch of `search` and one of `share`. The host submits rounds until every
//! task that was started has finished. Rounds are long while there are boards for every lane, and
//! short after that, since a lane with no work gets some only at the end of a round.

use std::sync::atomic::Ordering::Relaxed;

use super::shader::{GROUP, WORKGROUP};
use super::structs::{Job, LANE_BYTES};
use super::submitter::{Dispatches, Stop, Submitter};
use crate::error::SolveError;

/// The most steps of a round, which dwarf its fixed costs. Mesa 22 ends any loop after 65,535.
const LONG_ROUND: u32 = 512;
/// Rounds after the last task are cheap but not free. So a submission has this many beyond those
/// that it should need, and twice as many each time that they were too few.
const SPARE_ROUNDS: u32 = 10;
/// The cap on the rounds of one submission, each of which the host must encode.
const MOST_ROUNDS: u32 = 1024;
/// No lane is added that would have fewer steps than this to take.
const LEAST_STEPS: u64 = 16;
/// Where a device starts, before its speed is known.
const FEWEST_LANES: u32 = 128;
/// The cap on all the lanes' stacks together.
const MOST_STACK_BYTES: usize = 256 << 20;

/// One pass finds the answers. If lines are wanted, a second finds the best line to each.
pub async fn run(submitter: &mut Submitter<'_>, job: Job) -> Result<(), Stop> {
    if job.depth == 0 {
        let only_collect = Dispatches {
            may_be_last: true,
            ..Dispatches::default()
        };
        return submitter.submit(job, only_collect).await.map(drop);
    }
    pass(submitter, job).await?;
    if job.wants_lines == 1 {
        submitter.restart_counters();
        pass(
            submitter,
            Job {
                seeks_lines: 1,
                ..job
            },
        )
        .await?;
    }
    Ok(())
}

async fn pass(submitter: &mut Submitter<'_>, job: Job) -> Result<(), Stop> {
    let (pipeline, boards) = (submitter.pipeline, u64::from(job.boards));
    let last_time = &pipeline.nodes_a_board[job.seeks_lines as usize];
    let mut plan = Plan {
        lanes: 0,
        next_board: 0,
        // A pruned tree has about 2^depth leaves.
        nodes_a_board: Some(last_time.load(Relaxed))
            .filter(|&nodes| nodes > 0)
            .unwrap_or(1 << job.depth),
        spare_rounds: SPARE_ROUNDS,
    };
    // The latency of a step is timed with no upload in it.
    if pipeline.pace.lanes() == 0 && !submitter.is_packed && job.boards >= FEWEST_LANES {
        submitter.submit(job, Dispatches::default()).await?;
    }
    let mut nodes = 0;
    loop {
        let useful = boards * u64::from(plan.nodes_a_board) / LEAST_STEPS;
        plan.lanes = add_lanes(submitter, job, plan.lanes, useful);
        let (job, rounds) = plan.rounds(job, pipeline.pace.slides());
        let dispatches = Dispatches {
            workgroups: &[[plan.lanes / WORKGROUP, 1], [plan.lanes / GROUP, 1]],
            rounds,
            may_be_last: job.seeks_lines == job.wants_lines,
        };
        let is_only_search = submitter.is_packed;
        let (counters, elapsed) = submitter.submit(job, dispatches).await?;
        counters.expect_completed(plan.lanes * rounds)?;
        pipeline.pace.record(counters.nodes, elapsed);
        if is_only_search && counters.nodes >= plan.lanes * job.shortest_round {
            pipeline
                .pace
                .record_steps(plan.lanes, counters.nodes, elapsed);
        }
        nodes += u64::from(counters.nodes);

        // Every board is a task, and so is every move that one lane gave to another.
        let done = counters.finished_tasks.wrapping_sub(counters.shared_tasks) as i32;
        let share = done.max(0) as f32 / boards as f32;
        submitter.report((job.seeks_lines as f32 + share) / (job.wants_lines + 1) as f32)?;
        if done == boards as i32 {
            last_time.store(nodes.div_ceil(boards) as u32, Relaxed);
            return Ok(());
        } else if counters.nodes == 0 {
            return Err(SolveError::device("it lost part of its work").into());
        }
        plan.next_board = counters.next_board.min(job.boards);
        let so_far = nodes / u64::from(plan.next_board.max(1));
        plan.nodes_a_board = plan.nodes_a_board.max(so_far as u32);
        if plan.next_board == job.boards {
            plan.spare_rounds = MOST_ROUNDS.min(2 * plan.spare_rounds);
        }
    }
}

/// What the next submission of a pass is sized by.
struct Plan {
    lanes: u32,
    next_board: u32,
    /// An estimate. A wrong one costs time, but cannot make a submission overrun.
    nodes_a_board: u32,
    spare_rounds: u32,
}

impl Plan {
    /// `job` with the lengths of its rounds, and how many should end the pass, within `slides`.
    fn rounds(&self, job: Job, slides: u32) -> (Job, u32) {
        let steps_a_board = self.nodes_a_board as f32 / self.lanes as f32;
        let steps = |boards: u32| (boards as f32 * steps_a_board) as u32;
        let long_steps = steps(job.boards.saturating_sub(self.next_board.max(self.lanes)));
        // When the last board is taken, each lane has about one still to search.
        let short_steps = match self.next_board < job.boards {
            true => steps(job.boards.min(self.lanes)),
            false => 0,
        };

        // A lane runs out of work sooner in a shallow search.
        let shortest_round = (job.depth * job.depth / 4).max(8);
        let most_steps = (slides / self.lanes).max(shortest_round);
        let longest_round = long_steps.min(LONG_ROUND).clamp(shortest_round, most_steps);
        let wanted =
            long_steps.div_ceil(longest_round) + short_steps / shortest_round + self.spare_rounds;
        let job = Job {
            lanes: self.lanes,
            steps_a_board,
            shortest_round,
            longest_round,
            ..job
        };
        (job, wanted.min(most_steps / longest_round).min(MOST_ROUNDS))
    }
}

/// Raises the number of `lanes` toward what fills the device, or `useful` if that is less, and
/// returns it. It never falls, since a lane may hold a task.
fn add_lanes(submitter: &mut Submitter<'_>, job: Job, lanes: u32, useful: u64) -> u32 {
    let (device, shape) = (submitter.device, submitter.pipeline.shape);
    let board_bytes = job.boards as usize * shape.board_bytes();
    let stack_bytes = job.depth.saturating_sub(2) as usize * shape.board_bytes();
    let room = MOST_STACK_BYTES.min(device.largest_buffer() - board_bytes);
    let limits = [
        submitter.pipeline.pace.lanes(),
        useful.try_into().unwrap_or(usize::MAX),
        room / (stack_bytes + LANE_BYTES),
        device
            .raw
            .limits()
            .max_compute_workgroups_per_dimension
            .saturating_mul(GROUP) as usize,
    ];
    let wanted = limits.into_iter().fold(usize::MAX, usize::min) as u32;
    let (old, new) = (
        lanes as usize,
        (wanted.max(FEWEST_LANES) / WORKGROUP * WORKGROUP) as usize,
    );
    if new > old {
        let (buffers, encoder) = (&mut *submitter.buffers, &mut submitter.encoder);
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
