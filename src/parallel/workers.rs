//! Threads that all run one function, and start only when the work turns out to need them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, Scope};

/// Runs `work` on the calling thread, and returns when every worker has.
///
/// `work` is given a function to call whenever it sees more work waiting. That starts more
/// workers, up to `wanted()` in all, so a small job never starts a thread.
pub(crate) fn run(wanted: impl Fn() -> usize + Sync, work: impl Fn(&dyn Fn()) + Sync) {
    let workers = Workers {
        wanted: &wanted,
        work: &work,
        started: AtomicUsize::new(1),
    };
    thread::scope(|scope| workers.run_one(scope));
}

struct Workers<'a> {
    wanted: &'a (dyn Fn() -> usize + Sync),
    work: &'a (dyn Fn(&dyn Fn()) + Sync),
    started: AtomicUsize,
}

impl Workers<'_> {
    fn run_one<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        (self.work)(&|| {
            let wanted = (self.wanted)();
            for _ in self.started.fetch_max(wanted, Relaxed)..wanted {
                // If the system refuses a thread, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, || self.run_one(scope));
            }
        });
    }
}
