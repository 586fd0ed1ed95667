//! The core on WebGPU. The browser drives the device, and watches it for hangs.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::Duration;

use web_time::Instant;

use super::Kernel;
use super::portable::cache::PipelineCache;
use super::portable::device::{Device, Platform};
use super::portable::discovery;
use super::portable::runner::Runner;
use crate::error::SolveError;
use crate::parallel::Pool;
use crate::puzzle::{Boards, Query, Solution};

/// A worker has one thread.
static POOL: LazyLock<Pool> = LazyLock::new(|| Pool::new(Some(NonZeroUsize::MIN)));

struct Browser;

impl Platform for Browser {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn drive(
        &self,
        _: &wgpu::Device,
        _: Option<wgpu::SubmissionIndex>,
    ) -> Result<(), wgpu::PollError> {
        Ok(())
    }
}

pub(crate) struct Gpu {
    /// Runners borrow it, so it is leaked. Its memory on the GPU goes with this.
    device: &'static Device,
    /// Kept for its buffers.
    runner: Cell<Option<Runner<'static>>>,
    pipelines: PipelineCache,
    has_failed: Cell<bool>,
}

impl Drop for Gpu {
    fn drop(&mut self) {
        self.device.raw.destroy();
    }
}

impl Gpu {
    pub async fn open() -> Result<Self, SolveError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let raw = instance.request_adapter(&options).await;
        let raw = raw.map_err(|_| SolveError::NoAdapter)?;
        let device = Device::open((discovery::describe(raw.get_info()), raw), &Browser).await?;
        Ok(Self {
            device: Box::leak(Box::new(device)),
            runner: Cell::default(),
            pipelines: PipelineCache::default(),
            has_failed: Cell::new(false),
        })
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.get() || self.device.check().is_err()
    }

    pub fn signal_delay(&self) -> Duration {
        self.device.signal_delay
    }

    /// `progress` is called with the share that is done.
    pub async fn solve(
        &self,
        kernel: Kernel,
        boards: Boards<'_>,
        query: Query,
        progress: &dyn Fn(f32),
    ) -> Result<Vec<Solution>, SolveError> {
        let new_runner = || Runner::new(self.device, &POOL);
        let mut runner = self.runner.take().unwrap_or_else(new_runner);
        let pipelines = async |shape| self.pipelines.get(self.device, kernel, shape).await;
        let watcher = |share| {
            progress(share);
            ControlFlow::Continue(())
        };
        let solutions = runner.solve_all(boards, query, &pipelines, &watcher, |best| best);
        let solutions = solutions.await.inspect_err(|_| self.has_failed.set(true))?;
        self.runner.set(Some(runner));
        Ok(solutions)
    }
}
