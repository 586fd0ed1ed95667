//! The records that are wanted, out of those of all the sources.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::input::Options;

/// Sources are parsed in order, so each finds here how many records came before it.
pub(super) struct Window {
    skip: u64,
    take: Option<u64>,
    /// The records of the sources that have ended.
    passed: AtomicU64,
    is_over: AtomicBool,
}

impl Window {
    pub fn new(&Options { skip, take, .. }: &Options) -> Self {
        Self {
            skip,
            take,
            passed: AtomicU64::new(0),
            is_over: AtomicBool::new(false),
        }
    }

    /// The places, from 0, of the wanted records of the current source.
    pub fn in_source(&self) -> Range<u64> {
        let end = self.skip.saturating_add(self.take.unwrap_or(u64::MAX));
        let passed = self.passed.load(Relaxed);
        self.skip.saturating_sub(passed)..end.saturating_sub(passed)
    }

    /// Notes that the current source has had so many `records`, and returns the share of the wanted
    /// ones that has now been read, if their number is known.
    pub fn advance(&self, records: u64, has_ended: bool) -> Option<f64> {
        let read = self.passed.load(Relaxed) + records;
        self.is_over.store(records >= self.in_source().end, Relaxed);
        if has_ended {
            self.passed.store(read, Relaxed);
        }
        let share = |take: u64| read.saturating_sub(self.skip) as f64 / take.max(1) as f64;
        self.take.map(|take| share(take).min(1.0))
    }

    /// Whether the last wanted record has been read.
    pub fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }
}
