//! When `auto` starts a GPU, whether it keeps it, and how much work goes into each portion.
//!
//! It only keeps accounts, on its caller's clock, so the web page follows it too. Time counts only
//! while some caller is solving. It is cut into periods, in each of which the GPU helps or rests:
//!
//! ```text
//! the CPU alone  ->  both, for a second  ->  faster: go on, and measure the CPU again now and then
//!                                        ->  slower: rest, four times as long after each loss
//! ```

use std::time::Duration;

use crate::cpu;
use crate::puzzle::{Boards, MAX_DEPTH};

/// A GPU's start-up takes most of a second of one core. It is begun when this much work is done,
/// or is seen to lie ahead.
const REPAYS_START_UP: Duration = Duration::from_secs(2);
/// The same for an adapter that the user named. Merely loading a driver takes a tenth of this.
const REPAYS_LOADING: Duration = Duration::from_millis(400);
/// The work that must be done before it says anything about what lies ahead.
const FIRST_SAMPLE: Duration = Duration::from_millis(20);
/// The plan is made again after each portion, which takes about this long.
const PORTION_SECONDS: f64 = 0.1;
/// The first portion is sized by an estimate, which may be this many times too hopeful.
const WORST_ESTIMATE: f64 = 20.0;
/// The share of a GPU whose speed is unknown.
const FIRST_SHARE: f64 = 1.0 / 16.0;
/// The length of a period in which the GPU helps.
const HELPING: Duration = Duration::from_secs(1);
/// Long enough to measure the CPU alone.
const SHORT_REST: Duration = Duration::from_millis(250);
/// The CPU is measured again after the first win, since the GPU's start-up took some of its time,
/// and then after this many more, since the boards may change.
const WINS_BETWEEN_RESTS: u32 = 8;
/// The rest after this many losses is over four minutes, and grows no more.
const MOST_LOSSES: u32 = 5;

pub(crate) struct Schedule {
    enough_work: Duration,
    /// One thread's time for a board of some size and depth, until there is a measurement.
    pub(super) estimate: fn(usize, u8) -> Duration,
    /// One for each depth, since the speed at one says little about another.
    trials: [Trial; MAX_DEPTH as usize + 1],
}

/// The next portion of some boards.
pub(crate) struct Plan {
    pub cells: usize,
    /// Whether the work repays a GPU's start-up.
    pub starts_gpu: bool,
    /// The part of some work that a free GPU does while this caller does the rest, unless it rests.
    pub gpu_share: Option<f64>,
    /// The cells a second of all the CPU's threads.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub cpu_speed: f64,
    /// How many callers usually share them.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub callers: f64,
}

impl Schedule {
    pub fn new(is_adapter_named: bool) -> Self {
        Self {
            enough_work: match is_adapter_named {
                true => REPAYS_LOADING,
                false => REPAYS_START_UP,
            },
            estimate: cpu::rough_cost,
            trials: Default::default(),
        }
    }

    /// Whether to start a GPU, if the work that waits is `ahead` times what is done. 0 is unknown.
    pub fn repays_start_up(&self, ahead: f64) -> bool {
        let done: Duration = self.trials.iter().map(|trial| trial.total.time).sum();
        done >= FIRST_SAMPLE
            && done.as_secs_f64() * ahead.max(1.0) >= self.enough_work.as_secs_f64()
    }

    /// Whether the GPU is taking work now.
    #[cfg(feature = "gpu")]
    pub fn is_gpu_helping(&self) -> bool {
        self.trials.iter().any(|trial| trial.is_helping)
    }

    /// Begins a portion of `boards`, of which there are some. `gpu_speed` is in cells a second.
    pub fn begin(
        &mut self,
        now: Duration,
        boards: Boards<'_>,
        depth: u8,
        gpu_speed: Option<f64>,
    ) -> Plan {
        let trial = &mut self.trials[usize::from(depth)];
        trial.advance(now);
        trial.callers += 1;
        let cpu_speed = trial.cpu_speed().unwrap_or_else(|| {
            let size = boards.size(0);
            (size * size) as f64 / (self.estimate)(size, depth).as_secs_f64() / WORST_ESTIMATE
        });
        // Other callers may be reading their boards, and leave this one the whole GPU.
        let callers = trial.cpu_alone.map_or(1.0, Work::callers);
        let share_of = |speed: f64| speed / (speed + cpu_speed / callers);
        let gpu_share = trial
            .wants_gpu()
            .then(|| gpu_speed.map_or(FIRST_SHARE, share_of));
        let cells =
            PORTION_SECONDS * (cpu_speed + gpu_share.and(gpu_speed).unwrap_or(0.0)) / callers;
        let ahead = boards.cells() as f64 / trial.total.cells.max(1) as f64;
        Plan {
            cells: (cells as usize).clamp(1, boards.cells()),
            starts_gpu: self.repays_start_up(ahead),
            gpu_share,
            cpu_speed,
            callers,
        }
    }

    /// Notes whether the GPU took the share that it was offered. While it starts or compiles it
    /// does not, and that time says nothing about its speed.
    pub fn record_offer(&mut self, depth: u8, was_taken: bool) {
        let trial = &mut self.trials[usize::from(depth)];
        if trial.wants_gpu() && was_taken != trial.is_helping {
            (trial.is_helping, trial.period) = (was_taken, Work::default());
        }
    }

    /// Ends a portion, which had `cells`, and in which the GPU `has_helped` or not.
    pub fn end(&mut self, now: Duration, depth: u8, cells: usize, has_helped: bool) {
        let trial = &mut self.trials[usize::from(depth)];
        trial.advance(now);
        trial.callers -= 1;
        trial.total.cells += cells as u64;
        trial.period.cells += cells as u64;
        if has_helped && !trial.is_helping {
            // Another caller has begun a rest meanwhile, in which the CPU must be measured alone.
            trial.period = Work::default();
        } else if trial.is_helping && trial.period.time >= HELPING {
            trial.judge_gpu();
        } else if !trial.is_helping && trial.period.time >= SHORT_REST {
            trial.rest_left = trial.rest_left.saturating_sub(trial.period.time);
            trial.cpu_alone = Some(std::mem::take(&mut trial.period));
        }
    }
}

/// Compares the job's speed at one depth, with the GPU and without it.
#[derive(Default)]
struct Trial {
    callers: u32,
    last_event: Duration,
    total: Work,
    /// The period in progress.
    period: Work,
    /// The last period in which the CPU worked alone.
    cpu_alone: Option<Work>,
    is_helping: bool,
    rest_left: Duration,
    wins: u32,
    losses: u32,
}

#[derive(Clone, Copy, Default)]
struct Work {
    time: Duration,
    /// The same, summed over the callers that were solving.
    caller_time: Duration,
    cells: u64,
}

impl Work {
    /// How many were solving at once, on average.
    fn callers(self) -> f64 {
        self.caller_time.div_duration_f64(self.time)
    }

    fn cells_per_second(self) -> Option<f64> {
        (self.cells > 0 && !self.time.is_zero())
            .then(|| self.cells as f64 / self.time.as_secs_f64())
    }
}

impl Trial {
    fn cpu_speed(&self) -> Option<f64> {
        self.cpu_alone.unwrap_or(self.period).cells_per_second()
    }

    fn wants_gpu(&self) -> bool {
        self.cpu_alone.is_some() && self.rest_left.is_zero()
    }

    fn judge_gpu(&mut self) {
        if std::mem::take(&mut self.period).cells_per_second() > self.cpu_speed() {
            log::debug!("auto: the GPU made the job faster, so it goes on");
            (self.wins, self.losses) = (self.wins + 1, self.losses.saturating_sub(1));
            if self.wins % WINS_BETWEEN_RESTS == 1 {
                self.rest_left = SHORT_REST;
            }
        } else {
            self.losses = MOST_LOSSES.min(self.losses + 1);
            self.rest_left = SHORT_REST * 4u32.pow(self.losses);
            log::info!(
                "auto: the GPU made the job no faster, so it rests for {:?}",
                self.rest_left
            );
        }
        self.is_helping = self.rest_left.is_zero();
    }

    fn advance(&mut self, now: Duration) {
        if self.callers > 0 {
            let step = now.saturating_sub(self.last_event);
            self.total.time += step;
            self.period.time += step;
            self.period.caller_time += step * self.callers;
        }
        self.last_event = now;
    }
}
