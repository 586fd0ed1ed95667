//! An open device: compiling, submitting and reading back, with every refusal as an error.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use futures_channel::oneshot;
use wgpu::BufferUsages;

use crate::error::SolveError;
use crate::gpu::Adapter;
use crate::parallel::lock;

/// Which call notices a loss first is a race, and to most of them it looks like any other refusal.
const LOST: &str = "the device was lost or refused the work";

pub fn lost() -> SolveError {
    SolveError::device(LOST)
}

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
    /// The time from a submission with no work until the host learns that it has ended.
    pub signal_delay: Duration,
    /// Held from a submission until it has run. On Metal, wgpu takes the end of one submission for the
    /// end of all earlier ones, which may still be running.
    turn: Mutex<()>,
    /// The first error that the driver reported. Nothing after it is trusted.
    fault: Arc<OnceLock<String>>,
    /// Once it is set, every submission is empty.
    #[cfg(feature = "internals")]
    pub drops_work: OnceLock<()>,
}

impl Device {
    pub async fn open(
        (adapter, raw_adapter): (Adapter, wgpu::Adapter),
        platform: &'static dyn Platform,
    ) -> Result<Self, SolveError> {
        let offered = raw_adapter.limits();
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("tilemax"),
            required_features: raw_adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: wgpu::Limits {
                max_buffer_size: offered.max_buffer_size,
                max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
                max_compute_workgroups_per_dimension: offered.max_compute_workgroups_per_dimension,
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
        let mut device = Self {
            turn: Mutex::new(()),
            signal_delay: Duration::ZERO,
            adapter,
            raw,
            queue,
            platform,
            fault,
            #[cfg(feature = "internals")]
            drops_work: OnceLock::new(),
        };
        device.signal_delay = device.measure_signal_delay().await?;
        Ok(device)
    }

    async fn measure_signal_delay(&self) -> Result<Duration, SolveError> {
        let probe = self.raw.create_buffer(&wgpu::BufferDescriptor {
            label: Some("probe"),
            size: wgpu::MAP_ALIGNMENT,
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut delays = [Duration::ZERO; 3];
        for delay in &mut delays {
            let mut encoder = self.encoder("probe");
            encoder.clear_buffer(&probe, 0, None);
            *delay = self.submit(encoder, &[probe.slice(..)]).await?;
            probe.unmap();
        }
        // The first may start at any point between two ticks of a browser's timer.
        Ok(delays[1].min(delays[2]))
    }

    /// The most bytes that a shader can be given in one buffer.
    pub fn largest_buffer(&self) -> usize {
        let limits = self.raw.limits();
        let bytes = limits
            .max_storage_buffer_binding_size
            .min(limits.max_buffer_size);
        bytes.try_into().unwrap_or(usize::MAX)
    }

    pub fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        let descriptor = wgpu::CommandEncoderDescriptor { label: Some(label) };
        self.raw.create_command_encoder(&descriptor)
    }

    /// Submits `encoder`, after any buffer writes that are pending. It returns when that has run,
    /// and each of the `staging` buffers is mapped for what it serves: reading or writing. It gives
    /// the time that this took, without any wait for another thread's submission.
    pub async fn submit(
        &self,
        encoder: wgpu::CommandEncoder,
        staging: &[wgpu::BufferSlice<'_>],
    ) -> Result<Duration, SolveError> {
        #[cfg(feature = "internals")]
        let encoder = self
            .drops_work
            .get()
            .map_or(encoder, |()| self.encoder("nothing"));
        let commands = encoder.finish();
        let map = |slice: &wgpu::BufferSlice<'_>| {
            let mode = match slice.buffer().usage().contains(BufferUsages::MAP_READ) {
                true => wgpu::MapMode::Read,
                false => wgpu::MapMode::Write,
            };
            let (sender, mapped) = oneshot::channel();
            slice.map_async(mode, |result| drop(sender.send(result)));
            mapped
        };
        let (start, mappings, driven) = {
            let (_turn, start) = (lock(&self.turn), self.platform.now());
            let submission = self.queue.submit([commands]);
            self.check()?;
            let mappings = Vec::from_iter(staging.iter().map(map));
            (start, mappings, self.platform.drive(&self.raw, submission))
        };
        self.check()?;
        driven.map_err(SolveError::device)?;
        for mapped in mappings {
            // On a lost device, it may be only the mapping that fails.
            mapped.await.ok().and_then(Result::ok).ok_or_else(lost)?;
        }
        self.check()
            .map(|()| self.platform.now().saturating_sub(start))
    }

    /// Fails once the driver has refused anything.
    pub fn check(&self) -> Result<(), SolveError> {
        self.fault
            .get()
            .map_or(Ok(()), |fault| Err(SolveError::device(fault)))
    }
}
