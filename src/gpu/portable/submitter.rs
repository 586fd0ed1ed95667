//! Runs a kernel's submissions one at a time, and accounts for each.

use std::ops::{AddAssign, ControlFlow};
use std::time::Duration;

use super::buffers::Buffers;
use super::device::Device;
use super::layout::Counters;
use super::pipeline::Pipeline;
use super::stopwatch::Stopwatch;
use crate::error::SolveError;

/// Hears the share of a batch that is done, after each submission, and may call the rest off.
pub type Watcher<'a> = &'a dyn Fn(f32) -> ControlFlow<()>;

/// Sums over a batch's submissions.
pub struct Totals {
    pub host_time: Duration,
    /// `None` unless the device timed every one of them.
    pub device_time: Option<Duration>,
    pub nodes: u64,
    pub lane_steps: u64,
}

impl Totals {
    pub fn new() -> Self {
        Self {
            host_time: Duration::ZERO,
            device_time: Some(Duration::ZERO),
            nodes: 0,
            lane_steps: 0,
        }
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, more: Self) {
        self.host_time += more.host_time;
        self.device_time = self
            .device_time
            .zip(more.device_time)
            .map(|(sum, time)| sum + time);
        self.nodes += more.nodes;
        self.lane_steps += more.lane_steps;
    }
}

pub struct Submitter<'a> {
    pub device: &'a Device,
    pub pipeline: &'a Pipeline,
    pub buffers: &'a mut Buffers,
    pub stopwatch: Option<&'a Stopwatch>,
    pub watcher: Watcher<'a>,
    pub totals: Totals,
}

impl Submitter<'_> {
    /// Runs `encoder`, and then `repeats` times each of the pipeline's stages, on its grid of
    /// `workgroups`. It returns the counters and the time taken.
    pub async fn submit(
        &mut self,
        mut encoder: wgpu::CommandEncoder,
        job: impl bytemuck::Pod,
        workgroups: &[[u32; 2]],
        repeats: u32,
    ) -> Result<(Counters, Duration), SolveError> {
        let (device, start) = (self.device, self.device.platform.now());
        self.buffers
            .job
            .write(device, 0, [bytemuck::bytes_of(&job)].into_iter());
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: None,
            timestamp_writes: self.stopwatch.map(Stopwatch::writes),
        });
        pass.set_bind_group(0, &self.pipeline.bind(device, self.buffers), &[]);
        for _ in 0..repeats {
            for (stage, &[across, down]) in self.pipeline.stages.iter().zip(workgroups) {
                pass.set_pipeline(stage);
                pass.dispatch_workgroups(across, down, 1);
            }
        }
        drop(pass);
        let (bytes, read) = (size_of::<Counters>(), bytemuck::pod_read_unaligned);
        let counters: Counters = self
            .buffers
            .read_results(device, encoder, bytes, read)
            .await?;
        let elapsed = device.platform.now().saturating_sub(start);

        let device_time = match self.stopwatch {
            Some(stopwatch) => stopwatch.read(device).await?,
            None => None,
        };
        self.totals += Totals {
            host_time: elapsed,
            device_time,
            nodes: counters.nodes.into(),
            lane_steps: counters.lane_steps.into(),
        };
        Ok((counters, elapsed))
    }

    /// An encoder that starts by zeroing the first `bytes` of the counters.
    pub fn encoder(&self, bytes: usize) -> wgpu::CommandEncoder {
        let mut encoder = self.device.encoder();
        encoder.clear_buffer(&self.buffers.results.raw, 0, Some(bytes as u64));
        encoder
    }

    pub fn report(&self, share: f32) -> Result<(), SolveError> {
        match (self.watcher)(share) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(SolveError::Cancelled),
        }
    }
}
