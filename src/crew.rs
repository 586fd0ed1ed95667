//! Worker threads that are hired as the work turns out to need them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

/// Runs `work` on the calling thread, and returns when every worker has.
///
/// A worker calls the function that it is given whenever it sees more work waiting. That starts
/// more workers, up to `wanted()` in all, so a small job never starts a thread.
pub(crate) fn run(wanted: impl Fn() -> usize + Sync, work: impl Fn(&dyn Fn()) + Sync) {
    let crew = Crew {
        wanted: &wanted,
        work: &work,
        hired: AtomicUsize::new(1),
    };
    thread::scope(|scope| crew.join(scope));
}

struct Crew<'a> {
    wanted: &'a (dyn Fn() -> usize + Sync),
    work: &'a (dyn Fn(&dyn Fn()) + Sync),
    hired: AtomicUsize,
}

impl Crew<'_> {
    fn join<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        (self.work)(&|| {
            let wanted = (self.wanted)();
            for _ in self.hired.fetch_max(wanted, Relaxed)..wanted {
                // If the system refuses a thread, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, || self.join(scope));
            }
        });
    }
}

/// Locks `mutex` even if a worker panicked with it: that panic reaches the caller anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
