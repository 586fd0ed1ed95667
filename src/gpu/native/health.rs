//! Whether the GPU can still be trusted with work.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::watchdog::{GpuThread, Watchdog};
use crate::error::SolveError;
use crate::gpu::settings::Warn;
use crate::parallel::lock;

pub(super) struct Health {
    /// The first failure. There is no way back from it.
    failure: OnceLock<SolveError>,
    warn: Option<Warn>,
    watchdog: Mutex<Watchdog>,
}

impl Health {
    pub fn new(patience: Duration, warn: Option<Warn>) -> Self {
        Self {
            failure: OnceLock::new(),
            warn,
            watchdog: Mutex::new(Watchdog::new(patience, Instant::now())),
        }
    }

    /// A sign of life from `thread`. While it is in the driver, another must follow soon.
    pub fn hear(&self, thread: GpuThread, is_in_driver: bool) {
        lock(&self.watchdog).hear(thread, is_in_driver);
    }

    pub fn fail(&self, error: SolveError) {
        log::info!("the GPU takes no more work: {error}");
        // Having no GPU is no news.
        if self.failure.set(error.clone()).is_ok()
            && error != SolveError::NoAdapter
            && let Some(warn) = &self.warn
        {
            // The job must go on even if the caller's function panics.
            drop(catch_unwind(AssertUnwindSafe(|| warn(&error))));
        }
    }

    pub fn check(&self) -> Result<(), SolveError> {
        if self.is_hung() {
            self.fail(SolveError::device("it stopped responding"));
        }
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    pub fn is_hung(&self) -> bool {
        let mut watchdog = lock(&self.watchdog);
        watchdog.is_hung(Instant::now())
    }
}
