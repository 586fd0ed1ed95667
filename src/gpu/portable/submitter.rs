//! Runs a batch's submissions one at a time, and accounts for each.
//!
//! A card solves a small batch in less time than a round trip to it takes. So the first submission
//! also uploads and packs the boards, and any that may be the last also collects the results.

use std::ops::ControlFlow;
use std::time::Duration;

use super::buffers::{Buffers, RESULTS_OFFSET, SERIAL_OFFSET};
use super::device::Device;
use super::pipeline::{Pipeline, Stage};
use super::shader::WORKGROUP;
use super::stopwatch::Stopwatch;
use super::structs::{Counters, ENTRY_BYTES, Job};
use crate::error::SolveError;
use crate::gpu::GpuPhases;

/// Is given the share of a batch that is done, after each submission, and may cancel the rest.
pub type Watcher<'a> = &'a dyn Fn(f32) -> ControlFlow<()>;

pub const UNWATCHED: Watcher<'static> = &|_| ControlFlow::Continue(());

/// Why a kernel did not finish a batch.
pub enum Stop {
    /// It must start again with this many planes.
    NeedsPlanes(usize),
    Failed(SolveError),
}

impl From<SolveError> for Stop {
    fn from(error: SolveError) -> Self {
        Self::Failed(error)
    }
}

/// What a kernel asks of one submission.
#[derive(Default)]
pub struct Dispatches<'a> {
    /// For each of the kernel's stages.
    pub workgroups: &'a [[u32; 2]],
    /// How many times they run in turn.
    pub rounds: u32,
    pub may_be_last: bool,
}

pub struct Submitter<'a> {
    pub device: &'a Device,
    pub pipeline: &'a Pipeline,
    pub buffers: &'a mut Buffers,
    /// What the next submission starts with.
    pub encoder: wgpu::CommandEncoder,
    /// Whether that copies from the upload buffer.
    pub has_upload: bool,
    pub is_packed: bool,
    pub stopwatch: Option<&'a Stopwatch>,
    pub watcher: Watcher<'a>,
    pub phases: &'a mut GpuPhases,
}

impl Submitter<'_> {
    /// Returns the counters, and the time taken.
    pub async fn submit(
        &mut self,
        job: Job,
        dispatches: Dispatches<'_>,
    ) -> Result<(Counters, Duration), Stop> {
        let device = self.device;
        let serial = self.buffers.serial.wrapping_add(1);
        let job = Job { serial, ..job };
        self.buffers.serial = serial;
        self.buffers.job.write(device, bytemuck::bytes_of(&job));
        self.clear(job);
        self.encode_pass(job, &dispatches);
        self.is_packed = true;
        let result_bytes = usize::from(dispatches.may_be_last) * job.all_result_bytes();
        let (counters, elapsed) = self.read_back(result_bytes).await?;
        log::trace!(
            "{job:?}: {} rounds in {elapsed:.1?}: {counters:?}",
            dispatches.rounds
        );

        let device_time = match self.stopwatch {
            Some(stopwatch) => stopwatch.read(device).await?,
            None => None,
        };
        self.phases.kernel += device_time.unwrap_or(elapsed);
        self.phases.timestamps &= device_time.is_some();
        self.phases.nodes += u64::from(counters.nodes);
        self.phases.lane_steps += u64::from(counters.lane_steps);
        match counters.needed_planes {
            0 => Ok((counters, elapsed)),
            planes => Err(Stop::NeedsPlanes(planes as usize)),
        }
    }

    /// Makes the next submission start with all counters at zero.
    pub fn restart_counters(&mut self) {
        let bytes = size_of::<Counters>() as u64;
        self.encoder
            .clear_buffer(&self.buffers.progress.raw, 0, Some(bytes));
    }

    pub fn report(&self, share: f32) -> Result<(), SolveError> {
        match (self.watcher)(share) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(SolveError::Cancelled),
        }
    }

    /// Submits what is encoded, and after it a copy of the counters and of `result_bytes`.
    pub async fn read_back(
        &mut self,
        result_bytes: usize,
    ) -> Result<(Counters, Duration), SolveError> {
        let (device, buffers) = (self.device, &mut *self.buffers);
        if std::mem::take(&mut buffers.is_readback_mapped) {
            buffers.readback.raw.unmap();
        }
        let bytes = RESULTS_OFFSET + result_bytes;
        buffers.readback.reserve(device, bytes);
        let mut encoder = std::mem::replace(&mut self.encoder, device.encoder("batch"));
        let mut copy = |from: &wgpu::Buffer, to: usize, bytes: usize| {
            encoder.copy_buffer_to_buffer(from, 0, &buffers.readback.raw, to as u64, bytes as u64);
        };
        copy(&buffers.progress.raw, 0, size_of::<Counters>());
        copy(&buffers.results.raw, RESULTS_OFFSET, result_bytes);
        copy(&buffers.job.raw, SERIAL_OFFSET, size_of::<u32>());

        let mut staging = vec![buffers.readback.raw.slice(..bytes as u64)];
        staging.extend(std::mem::take(&mut self.has_upload).then(|| buffers.upload.raw.slice(..)));
        let elapsed = device.submit(encoder, &staging).await?;
        buffers.is_readback_mapped = true;
        let head = buffers.readback.mapped(0..RESULTS_OFFSET)?;
        // Metal can end work early and report success. The last batch's results would still be here.
        if !head[SERIAL_OFFSET..].starts_with(&buffers.serial.to_le_bytes()) {
            return Err(SolveError::device("it dropped a submission"));
        }
        Ok((
            bytemuck::pod_read_unaligned(&head[..SERIAL_OFFSET]),
            elapsed,
        ))
    }

    /// For a new batch it makes room too. What an earlier one left must not pass for its results.
    fn clear(&mut self, job: Job) {
        let (device, buffers, boards) = (self.device, &mut *self.buffers, job.boards as usize);
        let mut progress_bytes = Counters::SUBMISSION_BYTES;
        if !self.is_packed {
            let result_bytes = job.all_result_bytes();
            progress_bytes = size_of::<Counters>() + boards * ENTRY_BYTES;
            buffers.progress.reserve(device, progress_bytes);
            buffers.results.reserve(device, result_bytes);
            buffers
                .boards
                .reserve(device, boards * self.pipeline.shape.board_bytes());
            self.encoder
                .clear_buffer(&buffers.results.raw, 0, Some(result_bytes as u64));
        }
        self.encoder
            .clear_buffer(&buffers.progress.raw, 0, Some(progress_bytes as u64));
    }

    fn encode_pass(&mut self, job: Job, dispatches: &Dispatches<'_>) {
        let pipeline = self.pipeline;
        let bind = |stage: &Stage| (stage.raw.clone(), stage.bind(self.device, self.buffers));
        let mut pass = self
            .encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor {
                label: Some(&pipeline.label),
                timestamp_writes: self.stopwatch.map(Stopwatch::writes),
            });
        let mut dispatch = |(stage, bind_group): &(_, wgpu::BindGroup),
                            [across, down]: [u32; 2]| {
            pass.set_pipeline(stage);
            pass.set_bind_group(0, bind_group, &[]);
            pass.dispatch_workgroups(across, down, 1);
        };
        let one_each = |invocations: u32| [invocations.div_ceil(WORKGROUP), 1];
        if !self.is_packed {
            dispatch(&bind(&pipeline.pack), one_each(job.boards));
        }
        let stages = pipeline.search.iter().zip(dispatches.workgroups);
        let stages = Vec::from_iter(stages.map(|(stage, &grid)| (bind(stage), grid)));
        for _ in 0..dispatches.rounds {
            stages
                .iter()
                .for_each(|(stage, grid)| dispatch(stage, *grid));
        }
        if dispatches.may_be_last {
            dispatch(
                &bind(&pipeline.collect),
                one_each(job.all_result_bytes() as u32 / 4),
            );
        }
    }
}
