//! How much work a submission gets, and how many lanes, from how long the earlier ones took.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use crate::parallel::lock;

/// Windows resets a GPU after about 2 s of work, and Metal may do so sooner.
const SUBMISSION: Duration = Duration::from_millis(50);
/// Where the news of a submission's end is slow to come, one lasts this many times that delay, so
/// that the device works most of the time. Firefox looks for such news only every 100 ms.
const DELAYS_A_SUBMISSION: u32 = 4;
const LONGEST_SUBMISSION: Duration = Duration::from_millis(500);
/// A browser's clock may not tick during a short submission.
const SHORTEST_TICK: Duration = Duration::from_micros(100);
/// Where a device starts, before anything is known of it.
const FEWEST_SLIDES: u32 = 1 << 15;
/// Keeps what a submission adds to a counter within 32 bits.
const MOST_SLIDES: u32 = 1 << 31;
/// Until more lanes make a step slower, each submission has this many times those of the last.
const GROWTH: f64 = 4.0;
/// A device is full once a step takes this many times its least time.
const SLOWDOWN_WHEN_FULL: f64 = 1.5;
/// It then gets this many times the lanes that just fill it. The others hide waits for memory.
const OVERSUBSCRIPTION: f64 = 2.0;

/// No more lanes are added once each step would take this long: 500 to a submission.
const LONGEST_STEP: Duration = Duration::from_micros(100);
/// That does not apply below this many, which any GPU runs at once however slow its steps are.
const FEW_LANES: f64 = 2048.0;

/// What one pipeline has been seen to manage.
pub struct Pace {
    /// How long a submission should take, from sending it to learning that it has ended.
    submission: Duration,
    /// In that time.
    slides: AtomicU32,
    steps: Mutex<Steps>,
}

/// From the submissions that did nothing but search.
#[derive(Default)]
struct Steps {
    /// The least time that a lane has taken for each of its steps.
    latency: Option<f64>,
    /// The most steps that all lanes have taken in a second.
    speed: f64,
    lanes: usize,
}

impl Pace {
    /// `delay` is the time that a submission with no work takes.
    pub fn new(delay: Duration) -> Self {
        Self {
            submission: (DELAYS_A_SUBMISSION * delay).clamp(SUBMISSION, LONGEST_SUBMISSION),
            slides: AtomicU32::new(0),
            steps: Mutex::default(),
        }
    }

    /// The slides to put in the next submission.
    pub fn slides(&self) -> u32 {
        self.slides.load(Relaxed).clamp(FEWEST_SLIDES, MOST_SLIDES)
    }

    /// The lanes that fill the device, or 0 until steps have been timed.
    pub fn lanes(&self) -> usize {
        lock(&self.steps).lanes
    }

    /// Notes that `lanes` made `slides` in a submission that did nothing else.
    ///
    /// By Little's law, a device holds its speed times the latency of a step. Until it is full, speed
    /// grows with the lanes and latency does not.
    pub fn record_steps(&self, lanes: u32, slides: u32, elapsed: Duration) {
        let speed = f64::from(slides) / elapsed.max(SHORTEST_TICK).as_secs_f64();
        let (own, steps) = (f64::from(lanes) / speed, &mut *lock(&self.steps));
        steps.speed = steps.speed.max(speed);
        // The first such submission is short and cold, so one more is timed with the same lanes.
        let Some(least) = steps.latency.replace(own) else {
            return;
        };
        let latency = *steps.latency.insert(least.min(own));
        let times = if own < SLOWDOWN_WHEN_FULL * latency {
            GROWTH
        } else {
            OVERSUBSCRIPTION
        };
        let most = FEW_LANES.max(steps.speed * LONGEST_STEP.as_secs_f64());
        steps.lanes = (times * steps.speed * latency).min(most) as usize;
    }

    /// Notes that a submission made `slides` in `elapsed`. A quick submission may not have filled the
    /// device, so only one that overran can show the device to be slower than was thought.
    pub fn record(&self, slides: u32, elapsed: Duration) {
        let elapsed = elapsed.max(SHORTEST_TICK);
        let seen = (f64::from(slides) * self.submission.div_duration_f64(elapsed)) as u32;
        if elapsed > 2 * self.submission {
            self.slides.store(seen, Relaxed);
        } else {
            self.slides.fetch_max(seen, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(pace: &Pace, lanes: usize, slides: u32, seconds: f64) {
        pace.record(slides, Duration::from_secs_f64(seconds));
        pace.record_steps(lanes as u32, slides, Duration::from_secs_f64(seconds));
    }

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
            let times = times(&Pace::new(Duration::ZERO), speed);
            assert!(times[3] > SUBMISSION.mul_f64(0.9), "{times:?}");
            assert!(times.iter().all(|&time| time < SUBMISSION.mul_f64(1.01)));
        }
    }

    #[test]
    fn it_follows_a_device_that_slows_down_and_recovers() {
        let pace = Pace::new(Duration::ZERO);
        times(&pace, 1e9);
        assert!(times(&pace, 1e8)[1] < SUBMISSION.mul_f64(1.01));
        assert!(times(&pace, 1e9)[2] > SUBMISSION.mul_f64(0.9));
    }

    /// The end of a submission is noticed only at the next tick of a timer, or after a fixed delay.
    #[test]
    fn a_slow_signal_is_not_taken_for_a_slow_device() {
        let at_next_tick = |work: f64| (work / 0.1).floor() * 0.1 + 0.101;
        for signalled in [at_next_tick, |work| work + 0.101] {
            let (pace, width, latency) = (Pace::new(Duration::from_millis(101)), 50_000, 1e-5);
            let busy_shares = [(); 30].map(|()| {
                let (lanes, slides) = (pace.lanes().max(256), pace.slides());
                let work = f64::from(slides) * latency / lanes.min(width) as f64;
                assert!(work < LONGEST_SUBMISSION.as_secs_f64());
                record(&pace, lanes, slides, signalled(work));
                f64::from(slides) * latency / width as f64 / signalled(work)
            });
            assert!(
                busy_shares[15..].iter().all(|&share| share > 0.7),
                "{busy_shares:?}"
            );
        }
    }

    /// A device runs `width` lanes at once, and a step takes each of them `latency`.
    #[test]
    fn lanes_grow_until_they_fill_any_device_and_then_stop() {
        for (width, latency) in [
            (16, 2e-7),
            (2_000, 3e-4),
            (4_000, 3e-5),
            (50_000, 1e-6),
            (270_000, 1e-5),
        ] {
            let pace = Pace::new(Duration::ZERO);
            let lanes = [(); 40].map(|()| {
                let (lanes, slides) = (pace.lanes().max(256), pace.slides());
                let work = f64::from(slides) * latency / lanes.min(width) as f64;
                record(&pace, lanes, slides, 0.0003 + work);
                lanes
            });
            let enough = width..=(5 * width).max(FEW_LANES as usize);
            assert!(
                lanes[8..].iter().all(|lanes| enough.contains(lanes)),
                "{lanes:?}"
            );
        }
    }

    #[test]
    fn a_small_job_does_not_shrink_the_next_submission() {
        let pace = Pace::new(Duration::ZERO);
        times(&pace, 1e9);
        let before = pace.slides();
        pace.record(10, Duration::from_millis(1));
        assert_eq!(pace.slides(), before);
    }
}
