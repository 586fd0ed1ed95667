//! Hands work to the threads that talk to the GPU. Whatever a driver does to them (an error, a
//! panic, a hang) reaches the rest of the program only as a [`SolveError`].

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

use super::feeder::{FEEDERS, GpuSettings, Order, Shared};
use crate::error::SolveError;
use crate::gpu::{Adapter, Kernel};
use crate::progress::Meter;
use crate::puzzle::{Batch, Boards, Goal, Query, Solution};

/// The name of every thread that calls into a GPU driver while solving. A panic on one is caught
/// and reported as a [`SolveError`], so a panic hook may keep quiet about it.
pub const GPU_THREAD_NAME: &str = "tilemax-gpu";
/// How often a waiting caller looks at the GPU's health.
const TICK: Duration = Duration::from_millis(20);

pub(super) struct Feeders {
    shared: Arc<Shared>,
    /// Has no capacity, so that an order is only ever taken by an idle feeder.
    orders: Option<Sender<Order>>,
    /// Disconnects when the last feeder has let go of the device.
    gone: Receiver<()>,
    /// The callers that are waiting in `try_solve`.
    waiting: AtomicUsize,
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
                goal: Goal::Answer,
            },
        )?;
        Ok(feeders)
    }

    /// For a GPU that helps the CPU. It comes up in the background.
    pub fn helping(kernel: Kernel, settings: GpuSettings) -> Self {
        Self::start(kernel, settings, None)
    }

    fn start(kernel: Kernel, settings: GpuSettings, alone: Option<Arc<Meter>>) -> Self {
        let shared = Arc::new(Shared::new(kernel, settings, alone));
        let ((orders, queue), (present, gone)) = (bounded(0), bounded(0));
        for index in 0..FEEDERS {
            let (own, queue, present) = (Arc::clone(&shared), queue.clone(), present.clone());
            let feed = move || {
                own.run(index, &queue);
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
            waiting: AtomicUsize::new(0),
        }
    }

    pub fn kernel(&self) -> Kernel {
        self.shared.kernel
    }

    pub fn adapter(&self) -> Option<&Adapter> {
        self.shared.adapter()
    }

    /// Whether the GPU is up, well, and fast enough to be given work.
    pub fn is_useful(&self) -> bool {
        self.shared.health.check().is_ok() && self.adapter().is_some() && !self.shared.is_too_slow()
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
        self.waiting.fetch_add(1, Relaxed);
        let solutions = result.recv_timeout(allowance).ok();
        self.waiting.fetch_sub(1, Relaxed);
        solutions
    }

    /// The callers that are waiting for the GPU, and one more if it could take another.
    pub fn demand(&self) -> usize {
        self.waiting.load(Relaxed) + self.shared.idle.load(Relaxed).min(1)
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
