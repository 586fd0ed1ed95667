//! Running work on threads.
//!
//! [`Pool`] is the way for anything that only computes. [`workers`] is for a stream, whose threads
//! also block: on a pipe, on each other and on the GPU.

mod in_order;
mod pool;
pub(crate) mod workers;

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use in_order::InOrder;
pub(crate) use pool::Pool;

/// The cores that this process may use, or 1 if that cannot be told.
pub(crate) fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Locks `mutex` even if a thread panicked while holding it: that panic reaches the caller anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
