//! The threads that talk to the GPU. Whatever a driver does to them (an error, a panic, a hang)
//! reaches the rest of the program only as a [`SolveError`].

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

use super::health::Health;
pub(crate) use super::health::Warn;
use super::self_test;
use crate::error::SolveError;
use crate::gpu::{Adapter, Device, Kernel, Runner};
use crate::progress::Meter;
use crate::puzzle::{Batch, Boards, Query, Solution};

/// The name of every thread that calls into a GPU driver while solving. A panic on one is caught
/// and reported as a [`SolveError`], so a panic hook may keep quiet about it.
pub const GPU_THREAD_NAME: &str = "tilemax-gpu";
/// One packs and uploads, one has dispatches running, and one reads back.
pub(super) const FEEDERS: usize = 3;
/// How often a waiting caller looks at the GPU's health.
const TICK: Duration = Duration::from_millis(20);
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

struct Order {
    batch: Batch,
    query: Query,
    /// How long the caller will wait, if not for ever.
    allowance: Option<Duration>,
    reply: Sender<Vec<Solution>>,
}

struct Shared {
    kernel: Kernel,
    settings: GpuSettings,
    /// Where to report progress when the GPU works alone; `None` when it helps the CPU.
    alone: Option<Arc<Meter>>,
    device: OnceLock<Result<Device, SolveError>>,
    health: Health,
    idle: AtomicUsize,
    misses: AtomicUsize,
    closing: AtomicBool,
}

pub(super) struct Feeders {
    shared: Arc<Shared>,
    /// Has no capacity, so that an order is only ever taken by an idle feeder.
    orders: Option<Sender<Order>>,
    /// Disconnects when the last feeder has let go of the device.
    gone: Receiver<()>,
}

impl Feeders {
    /// For a GPU that works alone. Returns once it has passed its self-test.
    pub fn exclusive(
        kernel: Kernel,
        settings: GpuSettings,
        meter: Arc<Meter>,
    ) -> Result<Self, SolveError> {
        let feeders = Self::start(
            kernel,
            GpuSettings {
                warn: None,
                ..settings
            },
            Some(meter),
        );
        feeders.solve(
            Batch::new().view(),
            Query {
                depth: 0,
                goal: crate::puzzle::Goal::Answer,
            },
        )?;
        Ok(feeders)
    }

    /// For a GPU that helps the CPU. It comes up in the background.
    pub fn helping(kernel: Kernel, settings: GpuSettings) -> Self {
        Self::start(kernel, settings, None)
    }

    fn start(kernel: Kernel, settings: GpuSettings, alone: Option<Arc<Meter>>) -> Self {
        let health = Health::new(FEEDERS, settings.warn.clone());
        let (idle, misses, closing) = Default::default();
        let shared = Arc::new(Shared {
            kernel,
            settings,
            alone,
            device: OnceLock::new(),
            health,
            idle,
            misses,
            closing,
        });
        let ((orders, queue), (present, gone)) = (bounded(0), bounded(0));
        for index in 0..FEEDERS {
            let (own, queue, present) = (Arc::clone(&shared), queue.clone(), present.clone());
            let feed = move || {
                let fed = catch_unwind(AssertUnwindSafe(|| own.feed(index, &queue)));
                own.health.expect_within(index, None);
                if let Err(error) = fed.unwrap_or_else(|panic| Err(panic_as_error(&*panic))) {
                    own.health.fail(error);
                }
                drop((own, present));
            };
            if let Err(error) = thread::Builder::new()
                .name(GPU_THREAD_NAME.into())
                .spawn(feed)
            {
                shared.health.fail(SolveError::device(error));
            }
        }
        Self {
            shared,
            orders: Some(orders),
            gone,
        }
    }

    pub fn kernel(&self) -> Kernel {
        self.shared.kernel
    }

    pub fn adapter(&self) -> Option<&Adapter> {
        Some(&self.shared.device.get()?.as_ref().ok()?.adapter)
    }

    /// Whether the GPU is up, well, and fast enough to be given work.
    pub fn is_useful(&self) -> bool {
        self.shared.health.check().is_ok()
            && self.adapter().is_some()
            && self.shared.misses.load(Relaxed) < MOST_MISSES
    }

    /// Waits for a feeder, and then for the result.
    pub fn solve(&self, boards: Boards<'_>, query: Query) -> Result<Vec<Solution>, SolveError> {
        let (reply, result) = bounded(1);
        let mut order = Some(Order {
            batch: boards.to_batch(),
            query,
            allowance: None,
            reply,
        });
        loop {
            self.shared.health.check()?;
            if let (Some(orders), Some(unsent)) = (&self.orders, order.take()) {
                order = orders
                    .send_timeout(unsent, TICK)
                    .err()
                    .map(|error| error.into_inner());
                continue;
            }
            match result.recv_timeout(TICK) {
                Ok(solutions) => return Ok(solutions),
                // The feeder is about to say why it dropped the order.
                Err(RecvTimeoutError::Disconnected) => thread::yield_now(),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// The result, if a feeder is idle now and finishes within `allowance`.
    pub fn try_solve(
        &self,
        boards: Boards<'_>,
        query: Query,
        allowance: Duration,
    ) -> Option<Vec<Solution>> {
        if !self.is_useful() || self.shared.idle.load(Relaxed) == 0 {
            return None;
        }
        let (reply, result) = bounded(1);
        let order = Order {
            batch: boards.to_batch(),
            query,
            allowance: Some(allowance),
            reply,
        };
        self.orders.as_ref()?.try_send(order).ok()?;
        result.recv_timeout(allowance).ok()
    }
}

impl Drop for Feeders {
    /// Some drivers crash if the process exits while a thread is inside them, so this waits for
    /// the feeders, unless one hangs.
    fn drop(&mut self) {
        self.shared.closing.store(true, Relaxed);
        self.orders = None;
        while self.gone.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)
            && !self.shared.health.is_hung()
        {}
    }
}

impl Shared {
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
            let Ok(Order {
                batch,
                query,
                allowance,
                reply,
            }) = order
            else {
                return Ok(());
            };
            expect_within(Some(patience * SET_UP_FACTOR));
            runner.prepare(batch.view())?;
            expect_within(Some(patience));
            #[cfg(feature = "internals")]
            self.settings
                .rig
                .iter()
                .for_each(|rig| rig.before_order(device, batch.len()));
            let start = Instant::now();
            let solutions = runner.solve(batch.view(), query, &|share| {
                expect_within(Some(patience));
                self.alone
                    .iter()
                    .for_each(|meter| meter.set_current(query.depth, share));
                let unwanted = self.closing.load(Relaxed)
                    || allowance.is_some_and(|allowance| start.elapsed() > allowance);
                if unwanted {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })?;
            match solutions
                .filter(|_| allowance.is_none_or(|allowance| start.elapsed() <= allowance))
            {
                Some(solutions) => {
                    let _ = self.misses.try_update(Relaxed, Relaxed, |misses| {
                        (misses < MOST_MISSES).then_some(0)
                    });
                    // The caller may have stopped waiting while a shader compiled.
                    let _ = reply.send(solutions);
                }
                None => drop(self.misses.fetch_add(1, Relaxed)),
            }
        }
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
