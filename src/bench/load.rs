//! Finds out whether the cores are this program's alone. Samples do not show that: on a steady
//! quarter of a core, they agree as well as on a whole one.

use std::time::Duration;

use web_time::Instant;

use crate::parallel::cores;

/// A thread that reads the clock in a loop, and sees a longer gap, was not running.
const GAP: Duration = Duration::from_micros(200);

/// The share of `duration` for which `threads` busy threads get to run, from 0 to 1. A browser
/// blurs its clock too much to tell.
pub(super) fn share_of_cores(threads: usize, duration: Duration) -> Option<f64> {
    if cfg!(target_family = "wasm") {
        return None;
    }
    let spin = || {
        let start = Instant::now();
        let (mut last, mut running) = (start, Duration::ZERO);
        while last - start < duration {
            let step = last.elapsed();
            last += step;
            running += if step < GAP { step } else { Duration::ZERO };
        }
        running.div_duration_f64(last - start)
    };
    // More threads than cores would only crowd each other.
    let threads = threads.min(cores().get());
    std::thread::scope(|scope| {
        let others = Vec::from_iter((1..threads).map(|_| scope.spawn(spin)));
        let own = spin();
        let others = others.into_iter().filter_map(|other| other.join().ok());
        Some((own + others.sum::<f64>()) / threads as f64)
    })
}
