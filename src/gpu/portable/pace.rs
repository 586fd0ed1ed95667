//! How much work a submission gets, from how long the earlier ones took.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

/// Windows resets a GPU after about 2 s of work, and Metal may do so sooner.
const SUBMISSION: Duration = Duration::from_millis(50);
/// Where a device starts, before anything is known of it.
const FEWEST_SLIDES: u32 = 1 << 15;
/// Keeps what a submission adds to a counter within 32 bits.
const MOST_SLIDES: u32 = 1 << 31;

/// The slides that one pipeline has been seen to manage in a submission's time.
#[derive(Default)]
pub struct Pace(AtomicU32);

impl Pace {
    /// The slides that the device makes in `time`.
    pub fn slides_in(&self, time: Duration) -> u32 {
        (f64::from(self.slides()) * time.div_duration_f64(SUBMISSION)) as u32
    }

    /// The slides to put in the next submission.
    pub fn slides(&self) -> u32 {
        self.0.load(Relaxed).clamp(FEWEST_SLIDES, MOST_SLIDES)
    }

    /// Hears that a submission made `slides` in `elapsed`. A quick one may not have filled the
    /// device, so only one that overran can show the device to be slower than was thought.
    pub fn record(&self, slides: u32, elapsed: Duration) {
        // A browser's clock may not tick during a short submission.
        let elapsed = elapsed.max(Duration::from_micros(100));
        let seen = (f64::from(slides) * SUBMISSION.div_duration_f64(elapsed)) as u32;
        if elapsed > 2 * SUBMISSION {
            self.0.store(seen, Relaxed);
        } else {
            self.0.fetch_max(seen, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time of each submission on a device with a fixed cost for each.
    fn times(pace: &Pace, slides_per_second: f64) -> [Duration; 4] {
        [(); 4].map(|()| {
            let slides = pace.slides();
            let elapsed = Duration::from_secs_f64(0.0003 + f64::from(slides) / slides_per_second);
            pace.record(slides, elapsed);
            elapsed
        })
    }

    #[test]
    fn submissions_reach_their_length_on_any_device_and_never_pass_it() {
        for speed in [1e6, 1e8, 1e10] {
            let times = times(&Pace::default(), speed);
            assert!(times[3] > SUBMISSION.mul_f64(0.9), "{times:?}");
            assert!(times.iter().all(|&time| time < SUBMISSION.mul_f64(1.01)));
        }
    }

    #[test]
    fn it_follows_a_device_that_slows_down_and_recovers() {
        let pace = Pace::default();
        times(&pace, 1e9);
        assert!(times(&pace, 1e8)[1] < SUBMISSION.mul_f64(1.01));
        assert!(times(&pace, 1e9)[2] > SUBMISSION.mul_f64(0.9));
    }

    #[test]
    fn a_small_job_does_not_shrink_the_next_submission() {
        let pace = Pace::default();
        times(&pace, 1e9);
        let before = pace.slides();
        pace.record(10, Duration::from_millis(1));
        assert_eq!(pace.slides(), before);
    }
}
