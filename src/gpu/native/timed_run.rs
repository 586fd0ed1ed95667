//! A run with its phases kept apart, to time each.

use std::num::NonZeroUsize;
use std::time::Instant;

use pollster::block_on;

use super::{Gpu, platform, threads};
use crate::error::SolveError;
use crate::gpu::GpuPhases;
use crate::gpu::portable::cache::PipelineCache;
use crate::gpu::portable::runner::Runner;
use crate::gpu::portable::submitter::UNWATCHED;
use crate::parallel::Pool;
use crate::puzzle::{Boards, Goal, Query};

impl Gpu {
    /// Solves `boards` on a new device of the same adapter. A driver's panic becomes an error, but
    /// no watchdog looks for a hang.
    pub fn time_phases(&self, boards: Boards<'_>, depth: u8) -> Result<GpuPhases, SolveError> {
        let query = Query::new(depth, Goal::Answer);
        std::thread::scope(|scope| {
            let timing = threads::builder().spawn_scoped(scope, || self.run_phases(boards, query));
            let outcome = timing.map_err(SolveError::device)?.join();
            outcome.unwrap_or_else(|panic| Err(threads::panic_as_error(&*panic)))
        })
    }

    fn run_phases(&self, boards: Boards<'_>, query: Query) -> Result<GpuPhases, SolveError> {
        let start = Instant::now();
        let device = platform::open(self.shared.settings.adapter.as_deref(), |_| true)?;
        let start_up = start.elapsed();
        // On one thread, the host's time by the clock is its CPU time.
        let (pool, cache) = (Pool::new(Some(NonZeroUsize::MIN)), PipelineCache::default());
        let kernel = self.shared.settings.kernel(query.depth, true);
        let pipelines = async |shape| cache.get(&device, kernel, shape).await;
        let mut runner = Runner::new(&device, &pool);
        // The first run compiles, allocates and finds the device's pace. The second is what counts.
        for _ in 0..2 {
            runner.start_timing();
            block_on(runner.solve_all(boards, query, &pipelines, UNWATCHED, |best| best.answer()))?;
        }
        Ok(GpuPhases {
            start_up,
            compile: cache.compile_time.get(),
            ..runner.phases
        })
    }
}
