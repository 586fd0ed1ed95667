//! An open device, and what all work on it shares: pipelines and tables of lines.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::adapter::{self, Adapter};
use super::layout::expand_lines;
use super::shader::{Kernel, MAX_GPU_DEPTH};
use crate::crew::lock;
use crate::error::SolveError;

/// Which call notices a loss first is a race, and to most of them it looks like any other refusal.
const LOST: &str = "the device was lost or refused the work";

pub(crate) struct Device {
    pub adapter: Adapter,
    pub(super) raw: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The first error that the driver reported. Nothing after it is trusted.
    fault: Arc<OnceLock<String>>,
    pipelines: Mutex<HashMap<(Kernel, usize), wgpu::ComputePipeline>>,
    lines: [OnceLock<wgpu::Buffer>; MAX_GPU_DEPTH as usize + 1],
}

impl Device {
    /// Opens the best adapter, or the one named, if `accept` agrees to it.
    pub fn open(
        name: Option<&str>,
        accept: impl FnOnce(&Adapter) -> bool,
    ) -> Result<Self, SolveError> {
        let (adapter, raw_adapter) = adapter::choose(name)?;
        if !accept(&adapter) {
            return Err(SolveError::NoAdapter);
        }
        let descriptor = wgpu::DeviceDescriptor {
            required_features: raw_adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: wgpu::Limits::downlevel_defaults(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (raw, queue) = pollster::block_on(raw_adapter.request_device(&descriptor))
            .map_err(SolveError::device)?;
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        raw.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            let words: Vec<_> = error
                .to_string()
                .split_whitespace()
                .map(String::from)
                .collect();
            drop(on_error.set(format!("{LOST} ({})", words.join(" "))));
        }));
        raw.set_device_lost_callback(move |reason, _| {
            drop(on_loss.set(format!("{LOST} ({reason:?})")))
        });
        Ok(Self {
            adapter,
            raw,
            queue,
            fault,
            pipelines: Mutex::default(),
            lines: Default::default(),
        })
    }

    /// Loses the device, as a driver reset would.
    #[cfg(feature = "internals")]
    pub fn lose(&self) {
        self.raw.destroy();
    }

    /// The pipeline for this padded size. A new one must pass `try_out` before anyone uses it.
    pub(super) fn pipeline(
        &self,
        kernel: Kernel,
        size: usize,
        try_out: impl FnOnce(&wgpu::ComputePipeline) -> Result<(), SolveError>,
    ) -> Result<wgpu::ComputePipeline, SolveError> {
        let mut pipelines = lock(&self.pipelines);
        if let Some(pipeline) = pipelines.get(&(kernel, size)) {
            return Ok(pipeline.clone());
        }
        let pipeline = self.compile(&kernel.source(size))?;
        try_out(&pipeline)?;
        pipelines.insert((kernel, size), pipeline.clone());
        Ok(pipeline)
    }

    pub(super) fn compile(&self, source: &str) -> Result<wgpu::ComputePipeline, SolveError> {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module = self.raw.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source,
        });
        let pipeline = self
            .raw
            .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &module,
                entry_point: Some("main"),
                // The reduction clears its own workgroup memory, a slot an invocation.
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &[],
                    zero_initialize_workgroup_memory: false,
                },
                cache: None,
            });
        self.check().map(|()| pipeline)
    }

    /// All lines of `moves` moves, uploaded on first use.
    pub(super) fn lines(&self, moves: u32) -> &wgpu::Buffer {
        self.lines[moves as usize].get_or_init(|| {
            let lines = expand_lines(moves);
            let buffer = self.buffer(size_of_val(&lines[..]), wgpu::BufferUsages::STORAGE);
            self.queue
                .write_buffer(&buffer, 0, bytemuck::cast_slice(&lines));
            buffer
        })
    }

    /// A buffer that can be copied to. `create_buffer_init` would panic on a lost device.
    pub(super) fn buffer(&self, bytes: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.raw.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes as u64,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Submits what `record` encodes, after any buffer writes that are pending.
    pub(super) fn submit(
        &self,
        record: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<wgpu::SubmissionIndex, SolveError> {
        let mut encoder = self.raw.create_command_encoder(&Default::default());
        record(&mut encoder);
        let submission = self.queue.submit([encoder.finish()]);
        self.check()?;
        submission.ok_or_else(|| SolveError::device(LOST))
    }

    pub(super) fn wait(&self, submission: wgpu::SubmissionIndex) -> Result<(), SolveError> {
        let polled = self.raw.poll(wgpu::PollType::Wait {
            submission_index: Some(submission),
            timeout: None,
        });
        self.check()?;
        polled.map(drop).map_err(SolveError::device)
    }

    /// The first `count` values of `source`, by way of the mappable buffer `staging`.
    pub(super) fn read<T: bytemuck::Pod>(
        &self,
        source: &wgpu::Buffer,
        staging: &wgpu::Buffer,
        count: usize,
    ) -> Result<Vec<T>, SolveError> {
        let bytes = (count * size_of::<T>()) as u64;
        let copy =
            self.submit(|encoder| encoder.copy_buffer_to_buffer(source, 0, staging, 0, bytes))?;
        let (sender, mapped) = crossbeam_channel::bounded(1);
        staging.map_async(wgpu::MapMode::Read, ..bytes, move |result| {
            drop(sender.send(result))
        });
        self.wait(copy)?;
        // On a lost device the poll succeeds and only the mapping fails.
        mapped
            .recv()
            .map_err(SolveError::device)?
            .map_err(|_| SolveError::device(LOST))?;
        let values = bytemuck::pod_collect_to_vec(
            &staging
                .get_mapped_range(..bytes)
                .map_err(SolveError::device)?[..],
        );
        staging.unmap();
        self.check().map(|()| values)
    }

    fn check(&self) -> Result<(), SolveError> {
        self.fault
            .get()
            .map_or(Ok(()), |fault| Err(SolveError::device(fault)))
    }
}
