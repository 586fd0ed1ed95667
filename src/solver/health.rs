//! Whether the GPU can still be trusted with work.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use crate::crew::lock;
use crate::error::SolveError;

pub(crate) type Warn = Arc<dyn Fn(&SolveError) + Send + Sync>;

pub(super) struct Health {
    /// The first failure. There is no way back from it.
    failure: OnceLock<SolveError>,
    warn: Option<Warn>,
    /// For each thread that is inside the driver, when it must next give a sign of life.
    deadlines: Mutex<Vec<Option<Instant>>>,
}

impl Health {
    pub fn new(threads: usize, warn: Option<Warn>) -> Self {
        Self {
            failure: OnceLock::new(),
            warn,
            deadlines: Mutex::new(vec![None; threads]),
        }
    }

    /// Sets how long `thread` may now stay silent, or `None` for as long as it likes.
    pub fn expect_within(&self, thread: usize, patience: Option<Duration>) {
        lock(&self.deadlines)[thread] = patience.map(|patience| Instant::now() + patience);
    }

    pub fn fail(&self, error: SolveError) {
        self.failure.get_or_init(|| {
            // Having no GPU is no news.
            if let Some(warn) = self
                .warn
                .as_ref()
                .filter(|_| error != SolveError::NoAdapter)
            {
                warn(&error);
            }
            error
        });
    }

    /// A driver call cannot be interrupted, so it is the callers who notice a hang.
    pub fn check(&self) -> Result<(), SolveError> {
        if self.is_hung() {
            self.fail(SolveError::device("it stopped responding"));
        }
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    pub fn is_hung(&self) -> bool {
        let now = Instant::now();
        lock(&self.deadlines)
            .iter()
            .flatten()
            .any(|&deadline| deadline < now)
    }
}
