//! The speed of the device while it has work, uploads and waits included.

use std::time::Instant;

/// Sums over the batches so far, in which each counts twice as much as the one before.
#[derive(Default)]
pub(super) struct Throughput {
    cells: f64,
    seconds: f64,
    last_end: Option<Instant>,
}

impl Throughput {
    /// Two feeders' batches overlap, and the time that they share counts once.
    pub fn record(&mut self, cells: usize, start: Instant, end: Instant) {
        let start = self
            .last_end
            .replace(end)
            .map_or(start, |last_end| start.max(last_end));
        self.cells = self.cells / 2.0 + cells as f64;
        self.seconds = self.seconds / 2.0 + end.duration_since(start).as_secs_f64();
    }

    pub fn cells_per_second(&self) -> Option<f64> {
        (self.seconds > 0.0).then(|| self.cells / self.seconds)
    }
}
