//! What `auto` divides work between. Its tests put a simulation in their place.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::control::Context;
use crate::cpu;
use crate::gpu::GpuSettings;
use crate::gpu::native::{Gpu, Parts};
use crate::puzzle::{Boards, Query, Solution};

pub(in crate::solver) trait Processors: Sync {
    /// Boards that the GPU has taken. Dropping it gives them up.
    type Pending: Send;

    fn now(&self) -> Duration;
    /// Writes each board's solution, converted, to its place.
    fn solve_on_cpu<T: Send>(
        &self,
        context: Context<'_>,
        boards: Boards<'_>,
        query: Query,
        places: &mut [T],
        convert: &(impl Fn(Solution) -> T + Sync),
    );

    /// Starts the GPU in the background, unless that was done.
    fn start_gpu(&self);
    /// Whether there is no GPU, or no longer one.
    fn is_gpu_gone(&self) -> bool;
    /// Its cells a second at `depth`, if it has solved any.
    fn gpu_speed(&self, depth: u8) -> Option<f64>;
    /// Whether it could start on `boards` now, with no wait for the device or a compile.
    fn is_gpu_ready(&self, boards: Boards<'_>, query: Query) -> bool;
    /// Gives the GPU, which has been ready, all of `tasks` at once.
    fn offer(&self, tasks: &[Boards<'_>], query: Query) -> Vec<Self::Pending>;
    fn is_solved(&self, pending: &Self::Pending) -> bool;
    /// As [`Processors::solve_on_cpu`], for boards that the GPU has solved.
    fn read<T: Send>(
        &self,
        context: Context<'_>,
        solved: Self::Pending,
        places: &mut [T],
        convert: &(impl Fn(Solution) -> T + Sync),
    );
}

pub(in crate::solver) struct Hardware {
    settings: GpuSettings,
    gpu: OnceLock<Gpu>,
    start: Instant,
}

impl Hardware {
    pub fn new(settings: GpuSettings) -> Self {
        Self {
            settings,
            gpu: OnceLock::new(),
            start: Instant::now(),
        }
    }

    /// The GPU, if it was started and has not failed.
    pub fn gpu(&self) -> Option<&Gpu> {
        self.gpu.get().filter(|gpu| !gpu.has_failed())
    }
}

impl Processors for Hardware {
    type Pending = Parts;

    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    fn solve_on_cpu<T: Send>(
        &self,
        context: Context<'_>,
        boards: Boards<'_>,
        query: Query,
        places: &mut [T],
        convert: &(impl Fn(Solution) -> T + Sync),
    ) {
        cpu::solve_into(context, boards, query, places, convert);
    }

    fn start_gpu(&self) {
        self.gpu.get_or_init(|| {
            log::info!("auto: looking for a GPU, since there is enough work to repay its start-up");
            Gpu::helping(self.settings.clone())
        });
    }

    fn is_gpu_gone(&self) -> bool {
        self.gpu.get().is_some_and(Gpu::has_failed)
    }

    fn gpu_speed(&self, depth: u8) -> Option<f64> {
        self.gpu.get()?.cells_per_second(depth)
    }

    fn is_gpu_ready(&self, boards: Boards<'_>, query: Query) -> bool {
        self.gpu().is_some_and(|gpu| gpu.is_ready(boards, query))
    }

    fn offer(&self, tasks: &[Boards<'_>], query: Query) -> Vec<Parts> {
        self.gpu
            .get()
            .expect("it has been ready")
            .offer(tasks, query)
    }

    fn is_solved(&self, pending: &Parts) -> bool {
        pending.is_solved()
    }

    fn read<T: Send>(
        &self,
        context: Context<'_>,
        solved: Parts,
        mut places: &mut [T],
        convert: &(impl Fn(Solution) -> T + Sync),
    ) {
        solved.read(context.pool, &mut places, convert);
        context.count_solved(solved.boards());
    }
}
