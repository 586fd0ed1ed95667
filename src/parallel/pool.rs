//! A thread pool that starts only when some work is worth it. Nothing else knows rayon.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(Debug)]
pub(crate) struct Pool {
    count: OnceLock<NonZeroUsize>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Pool {
    /// With no `count`, one thread a core. They are counted on first use, since that reads files.
    pub fn new(count: Option<NonZeroUsize>) -> Self {
        Self {
            count: count.map(OnceLock::from).unwrap_or_default(),
            pool: OnceLock::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.count
            .get_or_init(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
            .get()
    }

    /// Work runs on the calling thread when there is one task or one thread, or no pool to be had.
    fn pool_for(&self, tasks: usize) -> Option<&ThreadPool> {
        let start = || {
            ThreadPoolBuilder::new()
                .num_threads(self.count())
                .build()
                .ok()
        };
        if tasks > 1 && self.count() > 1 {
            self.pool.get_or_init(start).as_ref()
        } else {
            None
        }
    }

    pub fn map<T: Sync, R: Send>(&self, tasks: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        match self.pool_for(tasks.len()) {
            Some(pool) => pool.install(|| tasks.par_iter().with_max_len(1).map(&work).collect()),
            None => tasks.iter().map(work).collect(),
        }
    }

    /// The items that pass `test`, in order.
    pub fn filter<T: Copy + Send + Sync>(
        &self,
        items: &[T],
        test: impl Fn(&T) -> bool + Sync,
    ) -> Vec<T> {
        let passed = self.map(items, |item| test(item).then_some(*item));
        passed.into_iter().flatten().collect()
    }

    /// The result of the first task that has one. Tasks start in order, so few run past it.
    pub fn find_first<'a, T: Sync, R: Send>(
        &self,
        tasks: &'a [T],
        work: impl Fn(&'a T) -> Option<R> + Sync,
    ) -> Option<R> {
        let Some(pool) = self.pool_for(tasks.len()) else {
            return tasks.iter().find_map(work);
        };
        let next = AtomicUsize::new(0);
        let search = |_| {
            loop {
                let index = next.fetch_add(1, Relaxed);
                if let Some(found) = work(tasks.get(index)?) {
                    next.store(tasks.len(), Relaxed);
                    return Some((index, found));
                }
            }
        };
        let first = pool.install(|| {
            (0..self.count())
                .into_par_iter()
                .filter_map(search)
                .min_by_key(|found| found.0)
        });
        first.map(|found| found.1)
    }
}
