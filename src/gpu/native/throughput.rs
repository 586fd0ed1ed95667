//! The speed of the device while it has work, uploads and waits included.

use std::ops::Range;

use crate::puzzle::MAX_DEPTH;

/// A batch counts half as much after this many more seconds of work. Counting batches instead would
/// let a few short ones, which are mostly latency, hide a long one.
const HALF_LIFE: f64 = 0.1;

#[derive(Default)]
pub(crate) struct Throughput {
    /// For each depth, the cells and the seconds of its batches.
    sums: [(f64, f64); MAX_DEPTH as usize + 1],
    last_end: f64,
}

impl Throughput {
    /// Two feeders' batches overlap, and the seconds that they share count once.
    pub fn record(&mut self, depth: u8, batch_cells: usize, time: Range<f64>) {
        let own = (time.end - time.start.max(self.last_end)).max(0.0);
        self.last_end = self.last_end.max(time.end);
        let ((cells, seconds), kept) = (
            &mut self.sums[usize::from(depth)],
            (-own / HALF_LIFE).exp2(),
        );
        (*cells, *seconds) = (*cells * kept + batch_cells as f64, *seconds * kept + own);
    }

    pub fn cells_per_second(&self, depth: u8) -> Option<f64> {
        let (cells, seconds) = self.sums[usize::from(depth)];
        (seconds > 0.0).then(|| cells / seconds)
    }
}
