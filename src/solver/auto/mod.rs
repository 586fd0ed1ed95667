//! The `auto` back end, in which the CPU and a GPU work on a batch from its two ends.
//!
//! The boards are cut into tasks. Between two tasks, each of the CPU's threads keeps the GPU supplied,
//! and copies out what it has solved. When no task is left, the threads take back those that the GPU
//! has yet to finish. The CPU never waits, so a slow, hung or lost GPU costs only the upload, and
//! changes no result.
//!
//! ```text
//! | CPU: task, task  ->  |   free   |  <-  GPU: a batch that waits, and one that runs |
//! ```

mod processors;
#[cfg(test)]
mod simulation;
mod tasks;
#[cfg(test)]
mod tests;

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;

pub(super) use processors::Hardware;
use processors::Processors;
use tasks::Tasks;

use super::schedule::Schedule;
use crate::control::Context;
use crate::gpu::GpuSettings;
use crate::gpu::native::Gpu;
use crate::parallel::lock;
use crate::puzzle::{Boards, Query, Solution};

pub(super) struct Auto<P> {
    processors: P,
    schedule: Mutex<Schedule>,
    /// The cells that the GPU has been given by all callers, and has yet to solve.
    backlog: AtomicUsize,
}

impl Auto<Hardware> {
    pub fn new(settings: GpuSettings) -> Self {
        log::info!("auto: the CPU starts, and a GPU joins only if the work repays its start-up");
        // The log names the kernel even if no GPU ever joins.
        settings.kernel(settings.first_depth, false);
        Self {
            schedule: Schedule::new(settings.adapter.is_some()).into(),
            processors: Hardware::new(settings),
            backlog: AtomicUsize::new(0),
        }
    }

    /// The GPU, if it is taking work now.
    pub fn helping_gpu(&self) -> Option<&Gpu> {
        self.processors
            .gpu()
            .filter(|_| lock(&self.schedule).is_gpu_helping())
    }
}

impl<P: Processors> Auto<P> {
    /// Notes that more work is waiting: `ahead` times what is done, or 0 if nobody knows.
    pub fn expect_work(&self, ahead: f64) {
        if lock(&self.schedule).repays_start_up(ahead) {
            self.processors.start_gpu();
        }
    }

    /// It is false once there turns out to be no GPU, or no longer one.
    pub fn may_use_gpu(&self) -> bool {
        !self.processors.is_gpu_gone()
    }

    /// Converts each board's solution.
    pub fn solve<T: Clone + Default + Send>(
        &self,
        context: Context<'_>,
        mut boards: Boards<'_>,
        query: Query,
        convert: impl Fn(Solution) -> T + Sync,
    ) -> Vec<T> {
        let Self {
            processors,
            schedule,
            backlog,
        } = self;
        let mut output = vec![T::default(); boards.len()];
        let mut unwritten = &mut output[..];
        while boards.len() > 0 && !context.cancel.is_cancelled() {
            let gpu_speed = processors.gpu_speed(query.depth);
            let plan = lock(schedule).begin(processors.now(), boards, query.depth, gpu_speed);
            if plan.starts_gpu {
                processors.start_gpu();
            }
            let cells = if self.may_use_gpu() {
                plan.cells
            } else {
                boards.cells()
            };
            let portion = boards.take_piece(cells).expect("there are boards");
            let own = unwritten
                .split_off_mut(..portion.len())
                .expect("each has a place");
            let is_shared = plan.gpu_share.is_some() && processors.is_gpu_ready(portion, query);
            if plan.gpu_share.is_some() {
                lock(schedule).record_offer(query.depth, is_shared);
            }
            match is_shared {
                true => Tasks::new(processors, backlog, context, &plan, query)
                    .solve(portion, own, &convert),
                false => processors.solve_on_cpu(context, portion, query, own, &convert),
            }
            lock(schedule).end(processors.now(), query.depth, portion.cells(), is_shared);
        }
        output
    }
}
