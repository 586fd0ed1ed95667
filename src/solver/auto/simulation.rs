//! A CPU and a GPU of set speeds, on a clock that moves only when every worker waits for it.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, Weak};
use std::time::Duration;

use super::processors::Processors;
use super::{Auto, Schedule};
use crate::control::Context;
use crate::gpu::native::throughput::Throughput;
use crate::parallel::{Pool, lock};
use crate::puzzle::{Batch, Boards, Goal, Query, Solution};
use crate::simd::VectorLevel;

/// Boards a second, on all cores. A board is one cell, and its solution is its own rank.
const CPU_SPEED: f64 = 20_000.0;
const DEPTH: u8 = 5;
const START_UP_SECONDS: f64 = 0.5;
/// What each batch takes beyond its work.
const LATENCY_SECONDS: f64 = 0.001;

/// Calls to one solver, which some workers share among them, each on a core of its own.
#[derive(Clone, Copy, Debug)]
pub struct Job {
    pub calls: usize,
    /// What each would take the whole CPU.
    pub seconds: f64,
    pub workers: usize,
    /// The time to read a board, over the CPU's time to solve it.
    pub reading: f64,
}

impl Job {
    pub fn of(calls: usize, seconds: f64) -> Self {
        Self {
            calls,
            seconds,
            workers: 1,
            reading: 0.0,
        }
    }
}

#[derive(Default)]
pub struct Simulation {
    pub gpu_speed: f64,
    /// The CPU's time that each board costs when it is offered, in boards.
    pub overhead: f64,
    /// The seconds in which the GPU gets nothing done.
    pub stall: Range<f64>,
    pub cores: f64,
    pub state: Mutex<Timeline>,
    pub ticked: Condvar,
}

#[derive(Default)]
pub struct Timeline {
    pub now: f64,
    pub started_at: Option<f64>,
    /// When each offer was made.
    pub offers: Vec<f64>,
    /// When a quarter of the boards were solved.
    pub quarter_at: f64,
    to_quarter: usize,
    workers: usize,
    /// When each waiting worker goes on, and the number of its wait.
    sleepers: Vec<(f64, u64)>,
    waits: u64,
    /// The tasks that the GPU has not begun. Dropping one withdraws it.
    waiting: Vec<Weak<Task>>,
    /// The time of the last batch, and its boards if it is still running.
    batch: (Range<f64>, usize),
    throughput: Throughput,
}

pub struct Task {
    solutions: Vec<Solution>,
    ends_at: Mutex<f64>,
}

fn solutions_of(boards: Boards<'_>) -> Vec<Solution> {
    let solution = |&rank| Solution {
        rank,
        ..Solution::default()
    };
    boards.all_ranks().iter().map(solution).collect()
}

impl Simulation {
    pub fn with_gpu(times_the_cpu: f64) -> Self {
        Self {
            gpu_speed: times_the_cpu * CPU_SPEED,
            ..Self::default()
        }
    }

    /// Checks every solution too.
    pub fn run(mut self, job: Job) -> Timeline {
        let (pool, meter, cancel) = (
            &Pool::new(Some(NonZeroUsize::MIN)),
            &Default::default(),
            &Default::default(),
        );
        let context = Context {
            level: VectorLevel::Portable,
            pool,
            meter,
            cancel,
        };
        (self.cores, self.state.get_mut().unwrap().workers) = (job.workers as f64, job.workers);
        let mut schedule = Schedule::new(false);
        schedule.estimate = |_, _| Duration::from_secs_f64(1.0 / (40.0 * CPU_SPEED));
        let auto = Auto {
            processors: self,
            schedule: schedule.into(),
            backlog: AtomicUsize::new(0),
        };
        let ranks = (0..(job.seconds * CPU_SPEED) as usize).map(|board| (board % 31) as u8);
        let (batch, begun) = (Batch::from_ranks(1, ranks.collect()), AtomicUsize::new(0));
        lock(&auto.processors.state).to_quarter = job.calls * batch.len() / 4;
        let work = |worker: usize| {
            // From here on only one worker runs at a time, so every run is the same.
            auto.processors.spend(worker as f64);
            let mut is_right = true;
            while let calls = begun.fetch_add(1, Relaxed)
                && calls < job.calls
            {
                auto.processors.spend(job.reading * batch.len() as f64);
                auto.expect_work(
                    (job.calls - calls) as f64 / (calls + 1) as f64 * f64::from(job.workers > 1),
                );
                is_right &= auto.solve(
                    context,
                    batch.view(),
                    Query::new(DEPTH, Goal::Answer),
                    |best| best,
                ) == solutions_of(batch.view());
            }
            let state = &mut *lock(&auto.processors.state);
            state.workers -= 1;
            auto.processors.tick(state);
            assert!(is_right);
        };
        std::thread::scope(|scope| {
            (0..job.workers).for_each(|worker| drop(scope.spawn(move || work(worker))))
        });
        assert_eq!(
            context.meter.read().boards,
            (job.calls * batch.len()) as u64
        );
        auto.processors.state.into_inner().unwrap()
    }

    fn write<T>(
        &self,
        context: Context<'_>,
        solutions: &[Solution],
        places: &mut [T],
        convert: impl Fn(Solution) -> T,
    ) {
        places
            .iter_mut()
            .zip(solutions)
            .for_each(|(place, &best)| *place = convert(best));
        context.count_solved(solutions.len());
        let state = &mut *lock(&self.state);
        if state.to_quarter > 0 {
            (state.quarter_at, state.to_quarter) =
                (state.now, state.to_quarter.saturating_sub(solutions.len()));
        }
    }

    /// Keeps the calling worker for as long as its core would take to solve `boards`.
    fn spend(&self, boards: f64) {
        let mut state = lock(&self.state);
        let own = (state.now + boards * self.cores / CPU_SPEED, state.waits);
        state.waits += 1;
        state.sleepers.push(own);
        self.tick(&mut state);
        drop(
            self.ticked
                .wait_while(state, |state| state.sleepers.contains(&own)),
        );
    }

    /// If every worker waits, moves the clock on to the first that is due.
    fn tick(&self, state: &mut Timeline) {
        if state.sleepers.len() == state.workers && state.workers > 0 {
            state.sleepers.sort_by(|a, b| b.0.total_cmp(&a.0));
            let (due, _) = state.sleepers.pop().unwrap();
            self.run_gpu(state, due);
            state.now = due;
            self.ticked.notify_all();
        }
    }

    /// Whenever it is free, the GPU takes all that waits as one batch.
    fn run_gpu(&self, state: &mut Timeline, until: f64) {
        while let (Range { start, end }, boards) = state.batch
            && end <= until
        {
            state.throughput.record(DEPTH, boards, start..end);
            state.batch.1 = 0;
            let tasks = Vec::from_iter(state.waiting.drain(..).filter_map(|task| task.upgrade()));
            if tasks.is_empty() {
                return;
            }
            let (start, boards) = (
                end.max(state.now),
                tasks.iter().map(|task| task.solutions.len()).sum(),
            );
            let unstalled = if self.stall.contains(&start) {
                self.stall.end
            } else {
                start
            };
            state.batch = (
                start..unstalled + LATENCY_SECONDS + boards as f64 / self.gpu_speed,
                boards,
            );
            tasks
                .iter()
                .for_each(|task| *lock(&task.ends_at) = state.batch.0.end);
        }
    }
}

impl Processors for Simulation {
    type Pending = Arc<Task>;

    fn now(&self) -> Duration {
        Duration::from_secs_f64(lock(&self.state).now)
    }

    fn solve_on_cpu<T: Send>(
        &self,
        context: Context<'_>,
        boards: Boards<'_>,
        _: Query,
        places: &mut [T],
        convert: &(impl Fn(Solution) -> T + Sync),
    ) {
        self.spend(boards.len() as f64);
        self.write(context, &solutions_of(boards), places, convert);
    }

    fn start_gpu(&self) {
        let state = &mut *lock(&self.state);
        state.started_at.get_or_insert(state.now);
    }

    fn is_gpu_gone(&self) -> bool {
        false
    }

    fn gpu_speed(&self, _: u8) -> Option<f64> {
        lock(&self.state).throughput.cells_per_second(DEPTH)
    }

    fn is_gpu_ready(&self, _: Boards<'_>, _: Query) -> bool {
        let state = lock(&self.state);
        state
            .started_at
            .is_some_and(|time| time + START_UP_SECONDS <= state.now)
    }

    fn offer(&self, tasks: &[Boards<'_>], _: Query) -> Vec<Arc<Task>> {
        self.spend(self.overhead * tasks.iter().map(|boards| boards.len() as f64).sum::<f64>());
        let task = |&boards| {
            Arc::new(Task {
                solutions: solutions_of(boards),
                ends_at: f64::INFINITY.into(),
            })
        };
        let (tasks, state) = (
            Vec::from_iter(tasks.iter().map(task)),
            &mut *lock(&self.state),
        );
        state.offers.push(state.now);
        state.waiting.extend(tasks.iter().map(Arc::downgrade));
        tasks
    }

    fn is_solved(&self, pending: &Arc<Task>) -> bool {
        let now = lock(&self.state).now;
        *lock(&pending.ends_at) <= now
    }

    fn read<T: Send>(
        &self,
        context: Context<'_>,
        solved: Arc<Task>,
        places: &mut [T],
        convert: &(impl Fn(Solution) -> T + Sync),
    ) {
        assert!(self.is_solved(&solved));
        self.write(context, &solved.solutions, places, convert);
    }
}
