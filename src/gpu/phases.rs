//! A run with its phases kept apart, to time each.

use std::time::{Duration, Instant};

use wgpu::BufferUsages;

use super::device::Device;
use super::layout::Job;
use super::runner::Runner;
use super::shader::padded;
use crate::error::SolveError;
use crate::puzzle::{Boards, Query};

/// Where a GPU's time goes, from a cold start, when nothing overlaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GpuPhases {
    /// Finding the adapter and opening the device. The first in a process also loads the drivers.
    pub start_up: Duration,
    /// Compiling the shaders, up to the end of their first dispatch.
    pub compile: Duration,
    /// Packing the boards and copying them to the device.
    pub upload: Duration,
    /// The dispatches.
    pub kernel: Duration,
    /// Whether `kernel` is by the device's timestamp queries, and not by the host's clock.
    pub timestamps: bool,
    /// Copying the results back and checking them.
    pub readback: Duration,
}

impl Runner<'_> {
    /// Solves `boards` and adds the time of each phase to `phases`.
    pub fn time_phases(
        &mut self,
        boards: Boards<'_>,
        query: Query,
        phases: &mut GpuPhases,
    ) -> Result<(), SolveError> {
        let device = self.device;
        let clock = DeviceClock::new(device);
        phases.timestamps = clock.is_some();
        for (size, indices) in boards.grouped(padded) {
            let pipeline = timed(&mut phases.compile, || self.pipeline(size))?;
            let plan = timed(&mut phases.upload, || {
                let plan = self.stage(boards, &indices, size, query);
                device.wait(device.submit(|_| ())?).map(|()| plan)
            })?;
            for job in &plan.jobs {
                match &clock {
                    Some(clock) => phases.kernel += clock.time(self, &pipeline, job)?,
                    None => timed(&mut phases.kernel, || {
                        device.wait(self.buffers.dispatch(device, &pipeline, job, None)?)
                    })?,
                }
            }
            timed(&mut phases.readback, || self.collect(&plan))?;
        }
        Ok(())
    }
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}

struct DeviceClock {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    staging: wgpu::Buffer,
}

impl DeviceClock {
    fn new(device: &Device) -> Option<Self> {
        let descriptor = wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count: 2,
        };
        device
            .raw
            .features()
            .contains(wgpu::Features::TIMESTAMP_QUERY)
            .then(|| Self {
                queries: device.raw.create_query_set(&descriptor),
                resolved: device.buffer(
                    size_of::<[u64; 2]>(),
                    BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC,
                ),
                staging: device.buffer(size_of::<[u64; 2]>(), BufferUsages::MAP_READ),
            })
    }

    fn time(
        &self,
        runner: &Runner<'_>,
        pipeline: &wgpu::ComputePipeline,
        job: &Job,
    ) -> Result<Duration, SolveError> {
        let device = runner.device;
        let writes = wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: Some(1),
        };
        device.wait(
            runner
                .buffers
                .dispatch(device, pipeline, job, Some(writes))?,
        )?;
        device
            .submit(|encoder| encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0))?;
        let ticks: Vec<u64> = device.read(&self.resolved, &self.staging, 2)?;
        let nanoseconds = ticks[1].saturating_sub(ticks[0]) as f64
            * f64::from(device.queue.get_timestamp_period());
        Ok(Duration::from_nanos(nanoseconds as u64))
    }
}
