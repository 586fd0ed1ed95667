//! The core on native threads. Callers queue their boards; feeders join what is waiting into
//! large batches; one more thread compiles.

#[cfg(feature = "internals")]
pub(crate) mod faults;
mod health;
mod platform;
mod queue;
#[cfg(feature = "internals")]
pub(crate) mod test_hooks;
mod threads;
pub(crate) mod throughput;
mod timed_run;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};
pub(crate) use health::FEEDERS;

pub(crate) use super::portable::parts::Parts;
use super::portable::parts::{MOST_BATCH_CELLS, take_batch};
use super::portable::pipeline::Pipeline;
use super::portable::shape::Shape;
use super::{Adapter, GpuSettings};
use crate::control::{Context, Meter};
use crate::error::SolveError;
use crate::parallel::{Pool, lock};
use crate::puzzle::{Boards, MAX_DEPTH, MAX_SIZE, Query, Solution};
use health::Health;
use threads::Shared;

/// How often a waiting caller looks at the GPU's health.
const TICK: Duration = Duration::from_millis(20);
/// A batch this long dwarfs its fixed costs, and the time at its end when lanes are idle.
const BATCH_SECONDS: f64 = 0.2;
/// Keeps a small job in one batch.
const LEAST_BATCH_CELLS: usize = 1 << 20;

pub(crate) struct Gpu {
    shared: Arc<Shared>,
    /// Disconnects when the last thread has let go of the device.
    gone: Receiver<()>,
}

impl Gpu {
    /// A GPU that works alone. Returns once it has passed a self-test.
    pub fn alone(settings: GpuSettings, meter: Arc<Meter>) -> Result<Self, SolveError> {
        let gpu = Self::start(
            GpuSettings {
                warn: None,
                ..settings
            },
            Some(meter),
        );
        gpu.wait(|pipelines| !pipelines.is_empty())?;
        Ok(gpu)
    }

    /// A GPU that helps the CPU. It comes up in the background.
    pub fn helping(settings: GpuSettings) -> Self {
        Self::start(settings, None)
    }

    fn start(settings: GpuSettings, alone: Option<Arc<Meter>>) -> Self {
        let shared = Arc::new(Shared {
            health: Health::new(settings.timeout, settings.warn.clone()),
            pool: Pool::new(settings.threads),
            settings,
            alone,
            adapter: Default::default(),
            queue: Default::default(),
            throughput: Default::default(),
        });
        shared
            .queue
            .request(Shape::new(1, shared.settings.first_depth));
        let (own, (present, gone)) = (Arc::clone(&shared), crossbeam_channel::bounded(0));
        let run = move || {
            own.run();
            drop((own, present));
        };
        if let Err(error) = threads::builder().spawn(run) {
            shared.health.fail(SolveError::device(error));
        }
        Self { shared, gone }
    }

    /// The adapter, once its device is open.
    pub fn adapter(&self) -> Option<&Adapter> {
        self.shared.adapter.get()
    }

    /// Whether there turned out to be no adapter, or it can no longer be trusted.
    pub fn has_failed(&self) -> bool {
        self.shared.health.check().is_err()
    }

    /// The speed of the last few batches of `depth`, if there were any.
    pub fn cells_per_second(&self, depth: u8) -> Option<f64> {
        lock(&self.shared.throughput).cells_per_second(depth)
    }

    /// The cells that it takes to keep every feeder supplied with full batches.
    pub fn wanted_cells(&self) -> usize {
        let speeds = (0..=MAX_DEPTH).filter_map(|depth| self.cells_per_second(depth));
        let batch = speeds.fold(0.0, f64::max) * BATCH_SECONDS;
        FEEDERS * (batch as usize).clamp(LEAST_BATCH_CELLS, MOST_BATCH_CELLS)
    }

    /// Waits for the solutions, and converts each. Later batches are on the device while it does.
    pub fn solve<T: Clone + Default + Send>(
        &self,
        context: Context<'_>,
        mut boards: Boards<'_>,
        query: Query,
        convert: impl Fn(Solution) -> T + Sync,
    ) -> Result<Vec<T>, SolveError> {
        let mut output = vec![T::default(); boards.len()];
        let (mut unwritten, mut queued) = (&mut output[..], VecDeque::new());
        loop {
            while queued.len() <= FEEDERS
                && let Some(batch) = take_batch(&mut boards)
            {
                let parts = Parts::new(context.pool, batch, query);
                self.shared.queue.add_parts(parts.iter());
                queued.push_back(parts);
            }
            let Some(parts) = queued.pop_front() else {
                return Ok(output);
            };
            self.wait(|_| parts.is_solved() || context.cancel.is_cancelled())?;
            if context.cancel.is_cancelled() {
                return Err(SolveError::Cancelled);
            }
            parts.read(context.pool, &mut unwritten, &convert);
            context.count_solved(parts.boards());
        }
    }

    /// Whether `boards` would wait neither for the device to open nor for a compile. Any compile that
    /// they need is begun.
    pub fn is_ready(&self, boards: Boards<'_>, query: Query) -> bool {
        let seen = if boards.may_differ { boards.len() } else { 1 };
        let sizes = (0..seen).fold(0u64, |set, at| set | 1 << boards.size(at));
        let shapes = (1..=MAX_SIZE)
            .filter(|size| sizes >> size & 1 == 1)
            .map(|size| Shape::new(size, query.job_depth));
        shapes
            .filter(|&shape| !self.shared.queue.request(shape))
            .count()
            == 0
    }

    /// Queues `tasks` together, so that they share a batch. Dropping the parts of one withdraws them,
    /// unless the device has begun.
    pub fn offer(&self, tasks: &[Boards<'_>], query: Query) -> Vec<Parts> {
        let (pool, are_padded) = (&self.shared.pool, tasks.iter().any(|task| task.may_differ));
        let parts = |&boards: &Boards<'_>| Parts::new(pool, boards, query);
        let all = match are_padded {
            true => pool.map(tasks, parts),
            false => tasks.iter().map(parts).collect(),
        };
        self.shared
            .queue
            .add_parts(all.iter().flat_map(Parts::iter));
        all
    }

    fn wait(&self, is_over: impl Fn(&[Arc<Pipeline>]) -> bool) -> Result<(), SolveError> {
        while !self.shared.queue.wait(TICK, &is_over) {
            self.shared.health.check()?;
        }
        Ok(())
    }
}

impl Drop for Gpu {
    /// Some drivers crash if the process exits while a thread is inside them, so this waits for
    /// the threads, unless one hangs.
    fn drop(&mut self) {
        self.shared.queue.close();
        while self.gone.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)
            && !self.shared.health.is_hung()
        {}
    }
}
