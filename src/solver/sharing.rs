//! The `auto` back end: when the GPU starts, and which work it gets.
//!
//! Workers take pieces from one queue. A worker that finds a GPU feeder idle hands its piece
//! over, and does it on the CPU after all if the result is late or never comes. So a slow, hung
//! or lost GPU costs a little time and changes no result.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::feeder::GpuSettings;
use super::feeders::Feeders;
use crate::cpu::Cpu;
use crate::gpu::Kernel;
use crate::puzzle::{Boards, Query, Solution};

/// A GPU's start-up takes most of a second of one core. It is begun when all cores have this
/// much work behind them, or are seen to have it ahead.
const REPAYS_START_UP: Duration = Duration::from_secs(2);
/// The same for an adapter that the user named. Merely loading a driver takes a tenth of this.
const REPAYS_LOADING: Duration = Duration::from_millis(400);
/// The work that must be behind them before it says anything about what is ahead.
const FIRST_GLANCE: Duration = Duration::from_millis(20);
/// The GPU may take this many times what one CPU worker would.
const ALLOWANCE: f64 = 2.0;

pub(super) struct Sharing {
    kernel: Kernel,
    settings: GpuSettings,
    feeders: OnceLock<Feeders>,
    /// Summed over the CPU's workers.
    nanoseconds: AtomicU64,
    cells: AtomicU64,
}

impl Sharing {
    pub fn new(kernel: Kernel, settings: GpuSettings) -> Self {
        let (feeders, nanoseconds, cells) = Default::default();
        Self {
            kernel,
            settings,
            feeders,
            nanoseconds,
            cells,
        }
    }

    /// The GPU, while it is taking work.
    pub fn gpu(&self) -> Option<&Feeders> {
        self.feeders.get().filter(|feeders| feeders.is_useful())
    }

    pub fn solve(&self, cpu: &Cpu, boards: Boards<'_>, query: Query) -> Vec<Solution> {
        if let Some(solutions) = self.try_gpu(boards, query) {
            cpu.meter.add_boards(boards.len());
            return solutions;
        }
        let start = Instant::now();
        let solutions = cpu.solve(boards, query);
        self.nanoseconds
            .fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
        self.cells.fetch_add(boards.cells() as u64, Relaxed);
        solutions
    }

    /// Hears that more work is waiting: `ahead` times what is done, or 0 if nobody knows.
    pub fn foresee(&self, cpu: &Cpu, ahead: f64) {
        let behind = Duration::from_nanos(self.nanoseconds.load(Relaxed))
            .div_f64(cpu.threads.count() as f64);
        if is_worth_starting(behind, ahead, self.settings.adapter.is_some()) {
            self.start();
        }
    }

    fn start(&self) -> &Feeders {
        self.feeders
            .get_or_init(|| Feeders::helping(self.kernel, self.settings.clone()))
    }

    fn try_gpu(&self, boards: Boards<'_>, query: Query) -> Option<Vec<Solution>> {
        #[cfg(feature = "internals")]
        if let Some(rig) = &self.settings.rig {
            return rig
                .is_gpus_turn()
                .then(|| self.start().solve(boards, query).ok())?;
        }
        let feeders = self.feeders.get()?;
        let per_cell =
            self.nanoseconds.load(Relaxed) as f64 / self.cells.load(Relaxed).max(1) as f64;
        feeders.try_solve(
            boards,
            query,
            Duration::from_nanos((ALLOWANCE * per_cell * boards.cells() as f64) as u64),
        )
    }
}

fn is_worth_starting(behind: Duration, ahead: f64, named: bool) -> bool {
    let enough = if named {
        REPAYS_LOADING
    } else {
        REPAYS_START_UP
    };
    behind >= FIRST_GLANCE && behind.as_secs_f64() * ahead.max(1.0) >= enough.as_secs_f64()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_long_work_starts_a_gpu() {
        let milliseconds = Duration::from_millis;
        assert!(!is_worth_starting(milliseconds(1), 1e6, true));
        assert!(!is_worth_starting(milliseconds(100), 5.0, false));
        assert!(is_worth_starting(milliseconds(100), 50.0, false));
        assert!(!is_worth_starting(milliseconds(100), 0.0, true));
        assert!(is_worth_starting(milliseconds(100), 5.0, true));
        assert!(is_worth_starting(milliseconds(2500), 0.0, false));
    }
}
