//! Takes a batch through a device: upload, search, read back. Every caller does it through here.

use std::sync::Arc;
use std::time::Duration;

use super::buffers::Buffers;
use super::device::{Device, lost};
use super::parts::{DeviceBatch, Parts, take_batch};
use super::pipeline::Pipeline;
use super::shape::Shape;
use super::stopwatch::Stopwatch;
use super::structs::Job;
use super::submitter::{Stop, Submitter, Watcher};
use super::{sequences, tree};
use crate::error::SolveError;
use crate::gpu::{GpuPhases, Kernel};
use crate::parallel::Pool;
use crate::puzzle::{Boards, Goal, Query, Solution};

/// Gives the pipeline of a shape, once it is compiled.
pub trait Pipelines: AsyncFn(Shape) -> Result<Arc<Pipeline>, SolveError> {}

impl<F: AsyncFn(Shape) -> Result<Arc<Pipeline>, SolveError>> Pipelines for F {}

/// Several runners may share a device, so that one uploads while another's kernel runs.
pub struct Runner<'a> {
    device: &'a Device,
    /// One thread cannot copy as fast as a card's bus takes it.
    pool: &'a Pool,
    buffers: Buffers,
    is_timed: bool,
    stopwatch: Option<Stopwatch>,
    /// The sums over its batches. They are kept apart only if it is timed.
    pub phases: GpuPhases,
}

impl<'a> Runner<'a> {
    pub fn new(device: &'a Device, pool: &'a Pool) -> Self {
        Self {
            device,
            pool,
            buffers: Buffers::new(device),
            is_timed: false,
            stopwatch: None,
            phases: GpuPhases::default(),
        }
    }

    /// Starts the phases again, and from now on times each, at the cost of more submissions.
    pub fn start_timing(&mut self) {
        (self.is_timed, self.stopwatch) = (true, Stopwatch::new(self.device));
        self.phases = GpuPhases {
            timestamps: true,
            ..GpuPhases::default()
        };
    }

    /// Solves any boards, one batch at a time, and converts each solution. `watcher` is given the
    /// share of all of them that is done.
    pub async fn solve_all<T: Clone + Default + Send>(
        &mut self,
        mut boards: Boards<'_>,
        query: Query,
        pipelines: &impl Pipelines,
        watcher: Watcher<'_>,
        convert: impl Fn(Solution) -> T + Sync,
    ) -> Result<Vec<T>, SolveError> {
        let (mut start, mut done, total) = (self.now(), 0.0, boards.len() as f32);
        let mut output = vec![T::default(); boards.len()];
        let mut unwritten = &mut output[..];
        while let Some(some) = take_batch(&mut boards) {
            let parts = Parts::new(self.pool, some, query);
            let mut waiting = Vec::from_iter(parts.iter());
            self.phases.host += self.now() - start;
            while !waiting.is_empty() {
                let mut batch = DeviceBatch::default();
                waiting.retain(|part| !batch.try_add(part));
                let own = batch.boards as f32;
                self.solve(&batch, pipelines, &|share| {
                    watcher((done + share * own) / total)
                })
                .await?;
                done += own;
            }
            start = self.now();
            parts.read(self.pool, &mut unwritten, &convert);
        }
        self.phases.host += self.now() - start;
        Ok(output)
    }

    /// Gives each part of `batch`, which has some, its results.
    pub async fn solve(
        &mut self,
        batch: &DeviceBatch,
        pipelines: &impl Pipelines,
        watcher: Watcher<'_>,
    ) -> Result<(), SolveError> {
        let (device, first) = (self.device, &batch.parts[0]);
        let job = Job {
            boards: batch.boards as u32,
            size: first.size as u32,
            depth: first.query.depth.into(),
            wants_lines: (first.query.goal == Goal::BestLine).into(),
            ..Job::default()
        };
        let mut pipeline = pipelines(first.shape()).await?;
        let start = self.now();
        let mut upload = self.upload(batch).await?;
        // Only the device sees the cells, so only it can tell that they need more planes.
        while let Err(stop) = self.search(&pipeline, job, upload.take(), watcher).await {
            let shape = match stop {
                Stop::NeedsPlanes(planes) => pipeline.shape.widened(planes),
                Stop::Failed(error) => return Err(error),
            };
            let misread = || SolveError::device("it misread a board");
            pipeline = pipelines(shape.ok_or_else(misread)?).await?;
        }
        self.deliver(batch, job)?;
        let time = self.now() - start;
        log::debug!(
            "{} solved {} boards in {time:.1?}",
            pipeline.label,
            batch.boards
        );
        device.check()
    }

    /// Writes the boards where the device can read them. It returns the copy from there, unless
    /// that was run by itself to be timed.
    async fn upload(
        &mut self,
        batch: &DeviceBatch,
    ) -> Result<Option<wgpu::CommandEncoder>, SolveError> {
        let (device, start) = (self.device, self.now());
        let Buffers {
            upload, uploaded, ..
        } = &mut self.buffers;
        // `pack` may read one word past the last cell.
        let bytes = batch.cells().next_multiple_of(4);
        uploaded.reserve(device, bytes + 4);
        upload.reserve(device, bytes);
        device.check()?;
        let view = upload.raw.get_mapped_range_mut(..bytes as u64);
        let mut view = view.map_err(|_| lost())?;
        let mut rest = view.slice(..);
        let places = batch
            .parts
            .iter()
            .map_while(|part| rest.split_off(..part.ranks().len()));
        self.pool
            .for_each(places.zip(&batch.parts), |(mut place, part)| {
                place.copy_from_slice(part.ranks());
            });
        drop(view);
        upload.raw.unmap();
        let mut encoder = device.encoder("batch");
        encoder.copy_buffer_to_buffer(&upload.raw, 0, &uploaded.raw, 0, bytes as u64);
        // On a card, the mapped buffer may be its own memory, so that writing it is the transfer.
        self.phases.upload += device.platform.now() - start;
        if !self.is_timed {
            return Ok(Some(encoder));
        }
        self.phases.upload += device.submit(encoder, &[upload.raw.slice(..)]).await?;
        Ok(None)
    }

    async fn search(
        &mut self,
        pipeline: &Pipeline,
        job: Job,
        upload: Option<wgpu::CommandEncoder>,
        watcher: Watcher<'_>,
    ) -> Result<(), Stop> {
        let device = self.device;
        let mut submitter = Submitter {
            device,
            pipeline,
            buffers: &mut self.buffers,
            has_upload: upload.is_some(),
            encoder: upload.unwrap_or_else(|| device.encoder("batch")),
            is_packed: false,
            stopwatch: self.stopwatch.as_ref(),
            watcher,
            phases: &mut self.phases,
        };
        match pipeline.kernel {
            Kernel::Sequences => sequences::run(&mut submitter, job).await?,
            Kernel::Tree => tree::run(&mut submitter, job).await?,
        }
        if self.is_timed {
            // The results came with the last dispatches, so they are copied again by themselves.
            let (_, elapsed) = submitter.read_back(job.all_result_bytes()).await?;
            self.phases.readback += elapsed;
        }
        Ok(())
    }

    fn deliver(&mut self, batch: &DeviceBatch, job: Job) -> Result<(), SolveError> {
        let start = self.now();
        let results = self.buffers.mapped_results(job.all_result_bytes())?;
        let mut rest = &results[..];
        for part in &batch.parts {
            let own;
            (own, rest) = rest.split_at(part.boards() * job.result_bytes());
            part.deliver(own)?;
        }
        self.phases.host += self.now() - start;
        Ok(())
    }

    fn now(&self) -> Duration {
        self.device.platform.now()
    }
}
