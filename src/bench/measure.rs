//! Times each config on a workload. Each takes turns with the baseline, the CPU on all threads, on
//! the very same boards, and every answer is compared with the baseline's.

use std::time::Duration;

use web_time::Instant;

use super::error::BenchError;
use super::ratio::Ratio;
use super::report::{Crossover, GpuDetail, LeftOut, Row, SweepPoint, WorkloadSummary};
use super::runner::{Config, Runner};
use super::workload::Workload;
use crate::gpu::{Kernel, MOST_EXPANDED};
use crate::parallel::cores;
use crate::puzzle::{Batch, DEFAULT_DEPTH};
use crate::solver::Backend;

type Result<T> = std::result::Result<T, BenchError>;

/// A row is left out if one board would take it this many samples' time.
const MOST_SAMPLES_A_BOARD: f64 = 5.0;
/// The least and the most time that `auto` is given to bring in its GPU.
const JOINING: [Duration; 2] = [Duration::from_millis(400), Duration::from_millis(1200)];
/// A GPU's batch grows until its boards take this many times as long as its round trips do.
const TIMES_THE_OVERHEAD: f64 = 8.0;

pub(super) struct Timer<'a, R> {
    pub runner: &'a R,
    pub workload: &'a Workload,
    pub baseline: Config,
    /// About how long a sample takes.
    pub sample: Duration,
    /// The samples of each row.
    pub rounds: usize,
    pub sweeps: bool,
}

/// One row, while it is being timed.
struct Samples {
    config: Config,
    batch: Batch,
    seconds: Vec<f64>,
    baseline_seconds: Vec<f64>,
}

impl<R: Runner> Timer<'_, R> {
    pub async fn measure(&self, configs: &[Config]) -> Result<(WorkloadSummary, Vec<Row>)> {
        let depth = self.workload.depth;
        let (mut timed, mut left_out) = (Vec::new(), Vec::new());
        for &config in configs {
            if config.kernel == Some(Kernel::Sequences) && depth > MOST_EXPANDED {
                continue;
            }
            match self.too_slow(config).await? {
                Some(estimate) => left_out.push(estimate),
                None => timed.push(Samples {
                    config,
                    batch: self.warm_up(config, depth).await?.0,
                    seconds: Vec::new(),
                    baseline_seconds: Vec::new(),
                }),
            }
        }

        // Rows take turns, so that a busy moment of the machine falls on all of them.
        let mut shares = Vec::new();
        for _ in 0..self.rounds {
            for row in &mut timed {
                let (own, baseline) = self.pair(row.config, &row.batch, self.sample / 2).await?;
                row.seconds.push(own);
                // A ratio to the reference would only measure its plainness.
                if row.config.backend != Backend::Reference {
                    row.baseline_seconds.extend(baseline);
                }
            }
            shares.push(share_of_cores(self.baseline.threads.get()));
        }
        let total_share: Option<f64> = shares.into_iter().sum();
        let summary = WorkloadSummary {
            name: self.workload.name.clone(),
            stresses: self.workload.stresses.clone(),
            depth,
            boards: self.workload.boards.len(),
            share_of_cores: total_share.map(|total| total / self.rounds as f64),
            left_out,
        };
        let mut rows = Vec::new();
        for samples in timed {
            rows.push(self.row(samples).await?);
        }
        Ok((summary, rows))
    }

    /// Estimates a row that tries every line from five moves, since more could take hours.
    async fn too_slow(&self, config: Config) -> Result<Option<LeftOut>> {
        let further_moves = self.workload.depth.saturating_sub(DEFAULT_DEPTH);
        if config.prunes() || further_moves == 0 {
            return Ok(None);
        }
        let (batch, seconds) = self.warm_up(config, DEFAULT_DEPTH).await?;
        let seconds_per_board = 4f64.powi(further_moves.into()) * seconds / batch.len() as f64;
        let is_too_slow = seconds_per_board > MOST_SAMPLES_A_BOARD * self.sample.as_secs_f64();
        Ok(is_too_slow.then(|| LeftOut {
            backend: config.backend.to_string(),
            kernel: config.kernel.map(|kernel| kernel.to_string()),
            seconds_per_board,
        }))
    }

    /// Grows a batch until its boards take a sample's time, since rows differ a millionfold in speed.
    /// Its length is a power of two, so that another run is likely to time the same boards.
    async fn warm_up(&self, config: Config, depth: u8) -> Result<(Batch, f64)> {
        let round_trips = match config.kernel {
            // With every line of a deep board to play, even one board is work and not overhead.
            Some(_) if !config.prunes() && depth > DEFAULT_DEPTH => 0.0,
            // A lone board fails the filter at once. A batch goes on, with a search for each move.
            Some(_) if self.workload.makes_puzzles => 1.0 + f64::from(depth),
            Some(_) => 1.0,
            None => 0.0,
        };
        let (mut batch, mut overhead) = (self.workload.first(1), None);
        loop {
            // On a GPU, any new board may need a shader to be compiled.
            let mut seconds = f64::INFINITY;
            for _ in 0..1 + usize::from(config.kernel.is_some()) {
                let start = Instant::now();
                self.solve(config, &batch, depth).await?;
                seconds = seconds.min(start.elapsed().as_secs_f64());
            }
            let overhead = *overhead.get_or_insert(round_trips * seconds);
            let doublings = doublings(self.sample.as_secs_f64(), overhead, seconds);
            if doublings == 0 || batch.len() == self.workload.boards.len() {
                self.let_gpu_join(config, &batch).await?;
                return Ok((batch, seconds));
            }
            batch = self.workload.first(batch.len() << doublings);
        }
    }

    /// `auto` measures the CPU alone at first. It may also have found that the GPU does not help.
    async fn let_gpu_join(&self, config: Config, batch: &Batch) -> Result<()> {
        let start = Instant::now();
        while config.backend == Backend::Auto
            && start.elapsed() < JOINING[usize::from(!self.runner.uses_gpu(config))]
        {
            self.solve(config, batch, self.workload.depth).await?;
        }
        Ok(())
    }

    async fn solve(&self, on: Config, batch: &Batch, depth: u8) -> Result<Vec<u64>> {
        Ok(match self.workload.makes_puzzles {
            true => self.runner.puzzles(on, batch, depth),
            false => self.runner.answers(on, batch, depth).await,
        }?)
    }

    /// The mean seconds for `batch`, over as many runs as fill `least`, and its answers.
    async fn time(&self, on: Config, batch: &Batch, least: Duration) -> Result<(f64, Vec<u64>)> {
        let solve = || self.solve(on, batch, self.workload.depth);
        let start = Instant::now();
        let (answers, mut runs) = (solve().await?, 1);
        while start.elapsed() < least {
            std::hint::black_box(solve().await?);
            runs += 1;
        }
        Ok((start.elapsed().as_secs_f64() / f64::from(runs), answers))
    }

    /// The seconds for `batch` on a config, and on the baseline if that is another.
    async fn pair(&self, on: Config, batch: &Batch, least: Duration) -> Result<(f64, Option<f64>)> {
        let (seconds, answers) = self.time(on, batch, least).await?;
        if on == self.baseline {
            return Ok((seconds, None));
        }
        let (baseline_seconds, expected) = self.time(self.baseline, batch, least).await?;
        match (0..batch.len()).find(|&board| answers[board] != expected[board]) {
            None => Ok((seconds, Some(baseline_seconds))),
            Some(board) => Err(BenchError::WrongAnswer {
                workload: self.workload.name.clone(),
                board: board + 1,
                contender: on.kernel.map_or(on.backend.name(), Kernel::name),
                got: answers[board],
                expected: expected[board],
            }),
        }
    }

    async fn row(&self, samples: Samples) -> Result<Row> {
        let (config, batch) = (samples.config, &samples.batch);
        let [least, median, most] = least_median_most(samples.seconds.clone());
        let speed_up = (!samples.baseline_seconds.is_empty())
            .then(|| Ratio::of_pairs(&samples.baseline_seconds, &samples.seconds));
        let saved_seconds = speed_up.map_or(0.0, |ratio| median * (ratio.times - 1.0));
        Ok(Row {
            workload: self.workload.name.clone(),
            backend: config.backend.to_string(),
            kernel: config.kernel.map(|kernel| kernel.to_string()),
            threads: config.threads.get(),
            prunes: config.prunes(),
            boards: batch.len(),
            boards_per_second: batch.len() as f64 / median,
            spread: (most - least) / 2.0 / median,
            seconds: samples.seconds,
            baseline_seconds: samples.baseline_seconds,
            speed_up,
            gpu: self.gpu_detail(config, batch, saved_seconds).await?,
            sweep: match self.sweeps {
                true => self.sweep(config, batch.len()).await?,
                false => Vec::new(),
            },
        })
    }

    /// The speed at each power of four up to `most` boards.
    async fn sweep(&self, config: Config, most: usize) -> Result<Vec<SweepPoint>> {
        let mut points = Vec::new();
        for boards in (0..=most.ilog(4)).map(|power| 4usize.pow(power)) {
            let batch = self.workload.first(boards);
            // This checks the answers, and warms up.
            self.pair(config, &batch, Duration::ZERO).await?;
            let mut seconds = Vec::new();
            for _ in 0..3 {
                seconds.push(self.time(config, &batch, self.sample / 32).await?.0);
            }
            let [_, median, _] = least_median_most(seconds);
            points.push(SweepPoint {
                boards,
                boards_per_second: boards as f64 / median,
            });
        }
        Ok(points)
    }

    /// `saved` is how many seconds sooner than the baseline it finishes `batch`.
    async fn gpu_detail(&self, on: Config, batch: &Batch, saved: f64) -> Result<Option<GpuDetail>> {
        let phases = || self.runner.gpu_phases(on, batch, self.workload.depth);
        let phases = (!self.workload.makes_puzzles).then(phases).flatten();
        let Some(phases) = phases.transpose()? else {
            return Ok(None);
        };
        let (boards, has_nodes) = (batch.len() as f64, phases.nodes > 0);
        let mut overtakes_cpu = None;
        if saved > 0.0 {
            let warm_boards = self.fewest_boards_ahead(on, batch.len()).await?;
            let to_repay = (phases.start_up + phases.compile).as_secs_f64() / saved * boards;
            overtakes_cpu = Some(Crossover {
                warm_boards,
                cold_boards: (to_repay.ceil() as u64).max(warm_boards as u64),
            });
        }
        Ok(Some(GpuDetail {
            start_up_seconds: phases.start_up.as_secs_f64(),
            compile_seconds: phases.compile.as_secs_f64(),
            host_seconds: Some(phases.host.as_secs_f64()),
            upload_seconds: phases.upload.as_secs_f64(),
            kernel_seconds: phases.kernel.as_secs_f64(),
            kernel_timed_by_device: phases.timestamps,
            readback_seconds: phases.readback.as_secs_f64(),
            overtakes_cpu,
            nodes_per_board: has_nodes.then(|| phases.nodes as f64 / boards),
            busy_lanes: has_nodes.then(|| phases.nodes as f64 / phases.lane_steps as f64),
        }))
    }

    /// Halves the batch for as long as the GPU stays ahead.
    async fn fewest_boards_ahead(&self, gpu: Config, mut boards: usize) -> Result<usize> {
        while boards > 1 {
            let half = self.workload.first(boards / 2);
            let (own, baseline) = self.pair(gpu, &half, self.sample / 8).await?;
            if Some(own) > baseline {
                break;
            }
            boards /= 2;
        }
        Ok(boards)
    }
}

/// How many times to double a batch that took `seconds`, of which any batch takes `overhead`.
fn doublings(sample: f64, overhead: f64, seconds: f64) -> u32 {
    let wanted = sample.max(TIMES_THE_OVERHEAD * overhead).min(sample + 2.0);
    (wanted / (seconds - overhead).max(0.0)).log2().min(4.0) as u32
}

fn least_median_most(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [0, values.len() / 2, values.len() - 1].map(|index| values[index])
}

/// The share of the time for which `threads` busy threads get to run, from 0 to 1. Samples do not
/// show that: on a steady quarter of a core, they agree as well as on a whole one.
fn share_of_cores(threads: usize) -> Option<f64> {
    const WATCH: Duration = Duration::from_millis(40);
    /// A thread that reads the clock in a loop, and sees a longer gap, was not running.
    const GAP: Duration = Duration::from_micros(200);

    // A browser blurs its clock too much to tell.
    if cfg!(target_family = "wasm") {
        return None;
    }
    let spin = || {
        let start = Instant::now();
        let (mut last, mut running) = (start, Duration::ZERO);
        while last - start < WATCH {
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

#[test]
fn a_slow_round_trip_does_not_pass_for_a_slow_device() {
    for overhead in [0.0, 0.001, 0.023, 0.1] {
        let (seconds, mut boards) = (|boards: u32| overhead + f64::from(boards) / 52_000.0, 1);
        while let more @ 1.. = doublings(0.04, seconds(1), seconds(boards)) {
            boards <<= more;
        }
        let speed = f64::from(boards) / seconds(boards);
        assert!(
            speed > 0.8 * 52_000.0 && seconds(boards) < 1.0,
            "{overhead}: {speed}"
        );
    }
}
