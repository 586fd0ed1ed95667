//! Decides whether the GPU helps, by the whole job's speed with it and without it.
//!
//! Time counts only while some caller is solving. It is cut into spells, in each of which the GPU
//! either rests or helps:
//!
//! ```text
//! the CPU alone  ->  both, for a second  ->  faster: go on, and measure the CPU again now and then
//!                                        ->  slower: rest, four times as long after each loss
//! ```

use std::time::Duration;

const HELPING: Duration = Duration::from_secs(1);
/// Long enough to measure the CPU alone.
const SHORT_REST: Duration = Duration::from_millis(250);
/// The CPU is measured again after the first win, since the GPU's start-up took some of its time,
/// and then after this many more, since the boards may change.
const WINS_BETWEEN_RESTS: u32 = 8;
/// The rest after this many losses is over four minutes, and grows no more.
const MOST_LOSSES: u32 = 5;

#[derive(Default)]
pub(super) struct Trial {
    callers: usize,
    last_event: Duration,
    /// The time and the cells of the whole job.
    pub total: Work,
    /// Those of the spell in progress.
    spell: Work,
    /// Those of the last time that the CPU worked alone.
    cpu_alone: Option<Work>,
    is_helping: bool,
    rest_left: Duration,
    wins: u32,
    losses: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub time: Duration,
    pub cells: u64,
}

impl Work {
    fn cells_per_second(self) -> Option<f64> {
        (self.cells > 0 && !self.time.is_zero())
            .then(|| self.cells as f64 / self.time.as_secs_f64())
    }
}

impl Trial {
    /// The speed of all the CPU's threads, once they have finished some work.
    pub fn cpu_speed(&self) -> Option<f64> {
        self.cpu_alone.unwrap_or(self.spell).cells_per_second()
    }

    /// Whether the GPU should be offered work now.
    pub fn wants_gpu(&self) -> bool {
        self.cpu_alone.is_some() && self.rest_left.is_zero()
    }

    pub fn is_helping(&self) -> bool {
        self.is_helping
    }

    pub fn begin_work(&mut self, now: Duration) {
        self.advance(now);
        self.callers += 1;
    }

    /// Hears whether the GPU took what it was offered. While it starts or compiles it does not,
    /// and that time says nothing about its speed.
    pub fn hear_offer(&mut self, was_taken: bool) {
        if self.wants_gpu() && was_taken != self.is_helping {
            (self.is_helping, self.spell) = (was_taken, Work::default());
        }
    }

    pub fn end_work(&mut self, now: Duration, cells: usize) {
        self.advance(now);
        self.callers -= 1;
        self.total.cells += cells as u64;
        self.spell.cells += cells as u64;
        if self.is_helping && self.spell.time >= HELPING {
            self.give_verdict();
        } else if !self.is_helping && self.spell.time >= SHORT_REST {
            self.rest_left = self.rest_left.saturating_sub(self.spell.time);
            self.cpu_alone = Some(std::mem::take(&mut self.spell));
        }
    }

    fn give_verdict(&mut self) {
        if std::mem::take(&mut self.spell).cells_per_second() > self.cpu_speed() {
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
            self.spell.time += step;
        }
        self.last_event = now;
    }
}
