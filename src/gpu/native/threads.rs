//! The threads that call into the driver. Whatever it does to them (an error, a panic, a hang)
//! reaches the rest of the program only as a [`SolveError`].

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, Scope};

use super::health::{FEEDERS, GpuThread, Health};
use super::platform;
use super::queue::Queue;
use super::throughput::Throughput;
use crate::control::Meter;
use crate::error::SolveError;
use crate::gpu::portable::device::Device;
use crate::gpu::portable::runner::Runner;
use crate::gpu::portable::{self_test, shader};
use crate::gpu::{Adapter, GPU_THREAD_NAME, GpuSettings};
use crate::parallel::{Pool, lock};

pub(super) struct Shared {
    pub settings: GpuSettings,
    /// Where to report progress when the GPU works alone; `None` when it helps the CPU.
    pub alone: Option<Arc<Meter>>,
    /// For the feeders' copies. The solver's own threads may all be busy, or waiting for these.
    pub pool: Pool,
    pub adapter: OnceLock<Adapter>,
    pub queue: Queue,
    pub health: Health,
    pub throughput: Mutex<Throughput>,
}

pub(super) fn builder() -> thread::Builder {
    thread::Builder::new().name(GPU_THREAD_NAME.into())
}

impl Shared {
    /// The life of the first thread, which starts the feeders and outlives them.
    pub fn run(&self) {
        self.contain(GpuThread::Compiler, || {
            let device = self.open()?;
            self.adapter.get_or_init(|| device.adapter.clone());
            thread::scope(|scope| {
                self.contain(GpuThread::Compiler, || self.compile(&device, scope))
            });
            // Closing a device waits for its queue, which can hang like any submission.
            self.health.heartbeat(GpuThread::Feeder(0), true);
            drop(device);
            self.health.heartbeat(GpuThread::Feeder(0), false);
            Ok(())
        });
    }

    /// Runs a thread's `work`, and stops the others if that fails.
    fn contain(&self, thread: GpuThread, work: impl FnOnce() -> Result<(), SolveError>) {
        let outcome = catch_unwind(AssertUnwindSafe(work));
        self.health.heartbeat(thread, false);
        if let Err(error) = outcome.unwrap_or_else(|panic| Err(panic_as_error(&*panic)))
            && !self.queue.is_closed()
        {
            self.health.fail(error);
            self.queue.close();
        }
    }

    fn open(&self) -> Result<Device, SolveError> {
        self.health.heartbeat(GpuThread::Compiler, true);
        let name = self.settings.adapter.as_deref();
        platform::open(name, |adapter| {
            let is_software_helper = adapter.is_software() && self.alone.is_none();
            if is_software_helper {
                log::info!(
                    "auto: a software adapter helps only if it is named, and at low priority"
                );
                self.lower_priority();
            }
            name.is_some() || !is_software_helper
        })
    }

    fn compile<'a>(
        &'a self,
        device: &'a Device,
        scope: &'a Scope<'a, '_>,
    ) -> Result<(), SolveError> {
        for feeder in (0..FEEDERS).map(GpuThread::Feeder) {
            builder()
                .spawn_scoped(scope, move || {
                    self.contain(feeder, || self.feed(device, feeder))
                })
                .map_err(SolveError::device)?;
        }
        while let Some(shape) = self.queue.next_shape() {
            self.health.heartbeat(GpuThread::Compiler, true);
            let kernel = self.settings.kernel(shape.most_moves, self.alone.is_some());
            let source = shader::source(kernel, shape);
            #[cfg(feature = "internals")]
            let source = match &self.settings.faults {
                Some(faults) => faults.before_compile(shape, source),
                None => source,
            };
            let pipeline = pollster::block_on(self_test::compile(device, kernel, shape, &source))?;
            self.health.heartbeat(GpuThread::Compiler, false);
            self.queue.add_pipeline(pipeline);
        }
        Ok(())
    }

    fn feed(&self, device: &Device, feeder: GpuThread) -> Result<(), SolveError> {
        let mut runner = Runner::new(device, &self.pool);
        let pipelines = async |shape| self.queue.pipeline(shape).ok_or(SolveError::Cancelled);
        let now = || device.platform.now().as_secs_f64();
        while let Some(batch) = self.queue.next_batch() {
            self.health.heartbeat(feeder, true);
            let (start, query) = (now(), batch.parts[0].query);
            #[cfg(feature = "internals")]
            if let Some(faults) = &self.settings.faults {
                faults.before_batch(device);
            }
            let watcher = |share| {
                self.health.heartbeat(feeder, true);
                #[cfg(feature = "internals")]
                if let Some(faults) = &self.settings.faults {
                    faults.after_submission(device, share);
                }
                if let Some(meter) = &self.alone {
                    meter.set_current(query.depth, share);
                }
                // A GPU that helps finishes a batch that came too late, to show its speed.
                let is_withdrawn = batch.parts.iter().all(|part| Arc::strong_count(part) == 1);
                if self.queue.is_closed() || is_withdrawn && self.alone.is_some() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            let solved = pollster::block_on(runner.solve(&batch, &pipelines, &watcher));
            self.health.heartbeat(feeder, false);
            if solved != Err(SolveError::Cancelled) {
                solved?;
                lock(&self.throughput).record(query.depth, batch.cells(), start..now());
                self.queue.announce_results();
            }
        }
        Ok(())
    }

    /// A software adapter takes its time from the very cores that it is meant to help.
    fn lower_priority(&self) {
        // Only on Linux is this the priority of one thread, and of those that it starts.
        #[cfg(target_os = "linux")]
        {
            // Beside other tests, such a thread would hardly run.
            #[cfg(feature = "internals")]
            if self.settings.faults.is_some() {
                return;
            }
            let _ = rustix::process::setpriority_process(None, 19);
        }
    }
}

pub(super) fn panic_as_error(panic: &(dyn std::any::Any + Send)) -> SolveError {
    let message = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or(panic.downcast_ref::<&str>().copied());
    SolveError::device(format!(
        "its driver panicked: {}",
        message.unwrap_or("no message")
    ))
}
