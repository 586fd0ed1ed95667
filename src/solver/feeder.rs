//! What runs on each thread that talks to the GPU.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};

use super::health::{Health, Warn};
use super::self_test;
use crate::error::SolveError;
use crate::gpu::{Adapter, Device, Kernel, Runner};
use crate::progress::Meter;
use crate::puzzle::{Batch, Query, Solution};

/// One packs and uploads, one has dispatches running, and one reads back.
pub(super) const FEEDERS: usize = 3;
/// Starting a driver or compiling a shader may take this many times the patience for a dispatch.
const SET_UP_FACTOR: u32 = 20;
/// A GPU that misses this many deadlines running only slows the CPU down.
const MOST_MISSES: usize = 3;

#[derive(Clone)]
pub(crate) struct GpuSettings {
    pub adapter: Option<String>,
    pub warn: Option<Warn>,
    /// How long a submission, sized for 100 ms, may take before the GPU counts as hung.
    pub patience: Duration,
    #[cfg(feature = "internals")]
    pub rig: Option<Arc<super::rig::Rig>>,
}

impl Default for GpuSettings {
    fn default() -> Self {
        Self {
            adapter: None,
            warn: None,
            patience: Duration::from_secs(30),
            #[cfg(feature = "internals")]
            rig: None,
        }
    }
}

pub(super) struct Order {
    pub batch: Batch,
    pub query: Query,
    /// How long the caller will wait, if not for ever.
    pub allowance: Option<Duration>,
    pub reply: Sender<Vec<Solution>>,
}

pub(super) struct Shared {
    pub kernel: Kernel,
    settings: GpuSettings,
    /// Where to report progress when the GPU works alone; `None` when it helps the CPU.
    alone: Option<Arc<Meter>>,
    device: OnceLock<Result<Device, SolveError>>,
    pub health: Health,
    pub idle: AtomicUsize,
    misses: AtomicUsize,
    pub closing: AtomicBool,
}

impl Shared {
    pub fn new(kernel: Kernel, settings: GpuSettings, alone: Option<Arc<Meter>>) -> Self {
        Self {
            kernel,
            health: Health::new(FEEDERS, settings.warn.clone()),
            settings,
            alone,
            device: OnceLock::new(),
            idle: AtomicUsize::new(0),
            misses: AtomicUsize::new(0),
            closing: AtomicBool::new(false),
        }
    }

    pub fn adapter(&self) -> Option<&Adapter> {
        Some(&self.device.get()?.as_ref().ok()?.adapter)
    }

    pub fn is_too_slow(&self) -> bool {
        self.misses.load(Relaxed) >= MOST_MISSES
    }

    /// The life of feeder number `index`: it serves `queue` until that closes or the GPU fails.
    pub fn run(&self, index: usize, queue: &Receiver<Order>) {
        let fed = catch_unwind(AssertUnwindSafe(|| self.feed(index, queue)));
        self.health.expect_within(index, None);
        if let Err(error) = fed.unwrap_or_else(|panic| Err(panic_as_error(&*panic))) {
            self.health.fail(error);
        }
    }

    fn feed(&self, index: usize, queue: &Receiver<Order>) -> Result<(), SolveError> {
        let patience = self.settings.patience;
        let expect_within = |patience| self.health.expect_within(index, patience);
        expect_within(Some(patience * SET_UP_FACTOR));
        let device = self
            .device
            .get_or_init(|| self.open())
            .as_ref()
            .map_err(Clone::clone)?;
        self.give_way_to_the_cpu(&device.adapter);
        let mut runner = Runner::new(device, self.kernel);
        loop {
            expect_within(None);
            self.idle.fetch_add(1, Relaxed);
            let order = queue.recv();
            self.idle.fetch_sub(1, Relaxed);
            let Ok(order) = order else {
                return Ok(());
            };
            expect_within(Some(patience * SET_UP_FACTOR));
            runner.prepare(order.batch.view())?;
            expect_within(Some(patience));
            #[cfg(feature = "internals")]
            if let Some(rig) = &self.settings.rig {
                rig.before_order(device, order.batch.len());
            }
            self.fill(order, &mut runner, || expect_within(Some(patience)))?;
        }
    }

    fn fill(
        &self,
        order: Order,
        runner: &mut Runner<'_>,
        sign_of_life: impl Fn(),
    ) -> Result<(), SolveError> {
        let start = Instant::now();
        let is_late = || {
            order
                .allowance
                .is_some_and(|allowance| start.elapsed() > allowance)
        };
        let solutions = runner.solve(order.batch.view(), order.query, &|share| {
            sign_of_life();
            if let Some(meter) = &self.alone {
                meter.set_current(order.query.depth, share);
            }
            if self.closing.load(Relaxed) || is_late() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        let Some(solutions) = solutions.filter(|_| !is_late()) else {
            self.misses.fetch_add(1, Relaxed);
            return Ok(());
        };
        let forgive = |misses| (misses < MOST_MISSES).then_some(0);
        let _ = self.misses.try_update(Relaxed, Relaxed, forgive);
        // The caller may have stopped waiting while a shader compiled.
        let _ = order.reply.send(solutions);
        Ok(())
    }

    fn open(&self) -> Result<Device, SolveError> {
        let name = self.settings.adapter.as_deref();
        let device = Device::open(name, |adapter| {
            self.give_way_to_the_cpu(adapter);
            self.alone.is_some() || name.is_some() || !adapter.is_software()
        })?;
        let (batch, query, expected) = self_test::cases();
        #[cfg(feature = "internals")]
        let batch = self
            .settings
            .rig
            .iter()
            .fold(batch, |batch, rig| rig.before_self_test(batch));
        let solutions = Runner::new(&device, self.kernel)
            .solve(batch.view(), query, &|_| ControlFlow::Continue(()))?;
        if solutions == Some(expected) {
            Ok(device)
        } else {
            Err(SolveError::device("it gave wrong answers in its self-test"))
        }
    }

    /// A software adapter takes its time from the very cores that it is meant to help.
    fn give_way_to_the_cpu(&self, adapter: &Adapter) {
        // Only on Linux is this the priority of one thread, and of those that it starts.
        if cfg!(target_os = "linux") && adapter.is_software() && self.alone.is_none() {
            #[cfg(unix)]
            let _ = rustix::process::setpriority_process(None, 19);
        }
    }
}

fn panic_as_error(panic: &(dyn std::any::Any + Send)) -> SolveError {
    let message = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or(panic.downcast_ref::<&str>().copied());
    SolveError::device(format!(
        "its driver panicked: {}",
        message.unwrap_or("no message")
    ))
}
