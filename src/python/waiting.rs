//! Work that leaves the interpreter free, and that Ctrl-C ends.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;
use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;
use pyo3::exceptions::{PyRuntimeError, PySystemExit};
use pyo3::prelude::*;

use crate::CancelToken;

/// How often signal handlers get to run.
pub(super) const TICK: Duration = Duration::from_millis(20);
/// Cancelled work that takes longer to end, such as a blocked read, is left to end by itself.
const GRACE: Duration = Duration::from_millis(200);

/// Runs `work` on another thread, since only the calling one can run Python's signal handlers.
pub(super) fn wait_for<T: Send + 'static>(
    python: Python<'_>,
    work: impl FnOnce(&CancelToken) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    wait_unless(python, &CancelToken::new(), work)
}

/// As [`wait_for`], but once `exit` is cancelled it raises `SystemExit`, which ends a daemon thread
/// with no traceback.
pub(super) fn wait_unless<T: Send + 'static>(
    python: Python<'_>,
    exit: &CancelToken,
    work: impl FnOnce(&CancelToken) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let ((sender, receiver), cancel) = (crossbeam_channel::bounded(1), CancelToken::new());
    let token = cancel.clone();
    thread::Builder::new().spawn(move || drop(sender.send(work(&token))))?;
    let interruption = loop {
        match python.detach(|| receiver.recv_timeout(TICK)) {
            _ if exit.is_cancelled() => break PySystemExit::new_err(()),
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(panicked()),
        }
        if let Err(raised) = python.check_signals() {
            break raised;
        }
    };
    cancel.cancel();
    python.detach(|| drop(receiver.recv_timeout(GRACE)));
    Err(interruption)
}

/// As [`wait_unless`], for work that will end before anyone misses Ctrl-C. It stays on this thread,
/// since waking another core and coming back can cost a tenth of its time.
pub(super) fn run_unless<T: Send>(
    python: Python<'_>,
    exit: &CancelToken,
    work: impl FnOnce(&CancelToken) -> PyResult<T> + Send,
) -> PyResult<T> {
    let outcome = python.detach(|| catch_unwind(AssertUnwindSafe(|| work(exit))));
    if exit.is_cancelled() {
        return Err(PySystemExit::new_err(()));
    }
    outcome.unwrap_or_else(|_| Err(panicked()))
}

fn panicked() -> PyErr {
    PyRuntimeError::new_err("tilemax panicked, which is a bug")
}
