//! An open device: compiling, submitting and reading back, with every refusal as an error.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_channel::oneshot;

use crate::error::SolveError;
use crate::gpu::Adapter;

/// Which call notices a loss first is a race, and to most of them it looks like any other refusal.
const LOST: &str = "the device was lost or refused the work";

/// What differs between a native program and a browser.
pub trait Platform: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// Sees to it that the callbacks of `submission` run. A browser does that by itself.
    fn drive(
        &self,
        device: &wgpu::Device,
        submission: Option<wgpu::SubmissionIndex>,
    ) -> Result<(), wgpu::PollError>;
}

pub struct Device {
    pub adapter: Adapter,
    pub raw: wgpu::Device,
    pub queue: wgpu::Queue,
    pub platform: &'static dyn Platform,
    /// The first error that the driver reported. Nothing after it is trusted.
    fault: Arc<OnceLock<String>>,
}

impl Device {
    pub async fn open(
        (adapter, raw_adapter): (Adapter, wgpu::Adapter),
        platform: &'static dyn Platform,
    ) -> Result<Self, SolveError> {
        let offered = raw_adapter.limits();
        let descriptor = wgpu::DeviceDescriptor {
            required_features: raw_adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: wgpu::Limits {
                max_buffer_size: offered.max_buffer_size,
                max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
                ..wgpu::Limits::downlevel_defaults()
            },
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (raw, queue) = raw_adapter
            .request_device(&descriptor)
            .await
            .map_err(SolveError::device)?;
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        raw.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            let text = error.to_string();
            let words: Vec<_> = text.split_whitespace().collect();
            drop(on_error.set(format!("{LOST} ({})", words.join(" "))));
        }));
        raw.set_device_lost_callback(move |reason, _| {
            drop(on_loss.set(format!("{LOST} ({reason:?})")))
        });
        Ok(Self {
            adapter,
            raw,
            queue,
            platform,
            fault,
        })
    }

    /// The most bytes that a shader can be given in one buffer.
    pub fn largest_buffer(&self) -> usize {
        let limits = self.raw.limits();
        let bytes = limits
            .max_storage_buffer_binding_size
            .min(limits.max_buffer_size);
        bytes.try_into().unwrap_or(usize::MAX)
    }

    /// A pipeline for each of `entry_points`, which share `layout`.
    pub fn compile(
        &self,
        source: &str,
        entry_points: &[&str],
        layout: &wgpu::BindGroupLayout,
    ) -> Result<Vec<wgpu::ComputePipeline>, SolveError> {
        let module = self.raw.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let layout = self
            .raw
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(layout)],
                ..Default::default()
            });
        let compile = |&entry_point: &&str| {
            self.raw
                .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label: None,
                    layout: Some(&layout),
                    module: &module,
                    entry_point: Some(entry_point),
                    // The shaders clear their own workgroup memory.
                    compilation_options: wgpu::PipelineCompilationOptions {
                        constants: &[],
                        zero_initialize_workgroup_memory: false,
                    },
                    cache: None,
                })
        };
        let pipelines = entry_points.iter().map(compile).collect();
        self.check().map(|()| pipelines)
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.raw.create_command_encoder(&Default::default())
    }

    /// Submits `encoder`, after any buffer writes that are pending. When it has run, this gives
    /// the first `bytes` of the mappable buffer `staging` to `read`.
    pub async fn submit<T>(
        &self,
        encoder: wgpu::CommandEncoder,
        staging: &wgpu::Buffer,
        bytes: usize,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, SolveError> {
        let range = ..bytes as u64;
        let submission = self.queue.submit([encoder.finish()]);
        self.check()?;
        let (sender, mapped) = oneshot::channel();
        staging.map_async(wgpu::MapMode::Read, range, |result| {
            drop(sender.send(result))
        });
        let driven = self.platform.drive(&self.raw, submission);
        self.check()?;
        driven.map_err(SolveError::device)?;
        // On a lost device, it may be only the mapping that fails.
        if !matches!(mapped.await, Ok(Ok(()))) {
            return Err(SolveError::device(LOST));
        }
        let value = read(
            &staging
                .get_mapped_range(range)
                .map_err(SolveError::device)?,
        );
        staging.unmap();
        self.check().map(|()| value)
    }

    fn check(&self) -> Result<(), SolveError> {
        self.fault
            .get()
            .map_or(Ok(()), |fault| Err(SolveError::device(fault)))
    }
}
