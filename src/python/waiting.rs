//! Work that leaves the interpreter free, and that Ctrl-C ends.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process;
use std::sync::Mutex;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;
use pyo3::exceptions::{PyRuntimeError, PySystemExit};
use pyo3::prelude::*;

use crate::CancelToken;
use crate::parallel::lock;

/// How often signal handlers get to run.
pub(super) const TICK: Duration = Duration::from_millis(20);
/// Cancelled work that takes longer to end, such as a blocked read, is left to end by itself.
const GRACE: Duration = Duration::from_millis(200);

/// A solver's threads that were left so, each after its process.
static ABANDONED: Mutex<Vec<(u32, JoinHandle<()>)>> = Mutex::new(Vec::new());

/// Runs `work` on another thread, since only the calling one can run Python's signal handlers.
pub(super) fn wait_for<T: Send + 'static>(
    python: Python<'_>,
    work: impl FnOnce(&CancelToken) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    wait(python, &CancelToken::new(), work, drop)
}

/// As [`wait_for`], for a solver's work, which is sure to end. Once `exit` is cancelled it raises
/// `SystemExit`, which ends a daemon thread with no traceback.
pub(super) fn wait_unless<T: Send + 'static>(
    python: Python<'_>,
    exit: &CancelToken,
    work: impl FnOnce(&CancelToken) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let abandon = |thread| lock(&ABANDONED).push((process::id(), thread));
    wait(python, exit, work, abandon)
}

/// Such work may be inside a GPU's driver, and some of those crash if the process exits meanwhile.
#[pyfunction]
pub(super) fn wait_for_abandoned(python: Python<'_>) {
    let threads = std::mem::take(&mut *lock(&ABANDONED));
    for (owner, thread) in threads {
        match owner == process::id() {
            true => drop(python.detach(|| thread.join())),
            // A forked child does not have it.
            false => std::mem::forget(thread),
        }
    }
}

fn wait<T: Send + 'static>(
    python: Python<'_>,
    exit: &CancelToken,
    work: impl FnOnce(&CancelToken) -> PyResult<T> + Send + 'static,
    abandon: impl FnOnce(JoinHandle<()>),
) -> PyResult<T> {
    let ((sender, receiver), cancel) = (crossbeam_channel::bounded(1), CancelToken::new());
    let token = cancel.clone();
    let thread = thread::Builder::new().spawn(move || drop(sender.send(work(&token))))?;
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
    if python.detach(move || receiver.recv_timeout(GRACE).is_err()) {
        abandon(thread);
    }
    Err(interruption)
}

/// As [`wait_unless`], for work that will end before anyone misses Ctrl-C. It stays on this thread,
/// since waking another core and coming back can cost a tenth of its time. It must leave the
/// interpreter free by itself.
pub(super) fn run_unless<T>(
    python: Python<'_>,
    exit: &CancelToken,
    work: impl FnOnce(Python<'_>, &CancelToken) -> PyResult<T>,
) -> PyResult<T> {
    let outcome = catch_unwind(AssertUnwindSafe(|| work(python, exit)));
    if exit.is_cancelled() {
        return Err(PySystemExit::new_err(()));
    }
    outcome.unwrap_or_else(|_| Err(panicked()))
}

fn panicked() -> PyErr {
    PyRuntimeError::new_err("tilemax panicked, which is a bug")
}
