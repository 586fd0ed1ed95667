//! Times each contender on a workload. Each takes turns with the baseline, the CPU on all threads,
//! on the very same boards, and every answer is compared with the baseline's.

use std::time::Duration;

use web_time::Instant;

use super::contender::{Contender, Lineup};
use super::error::BenchError;
use super::load;
use super::ratio::Ratio;
use super::report::{Crossover, GpuDetail, LeftOut, Row, SweepPoint, WorkloadSummary};
use super::workload::Workload;
use crate::puzzle::{Batch, DEFAULT_DEPTH};
use crate::solver::Backend;

type Timed<T> = Result<T, BenchError>;

/// A row is left out if one board would take it this many samples' time.
const MOST_SAMPLES_A_BOARD: f64 = 5.0;
/// How long the cores are watched after each round of samples.
const LOAD_CHECK: Duration = Duration::from_millis(40);

#[derive(Clone, Copy)]
pub(super) struct Effort {
    sample: Duration,
    repeats: usize,
}

impl Effort {
    pub const QUICK: Self = Self {
        sample: Duration::from_millis(40),
        repeats: 5,
    };
    pub const FULL: Self = Self {
        sample: Duration::from_millis(300),
        repeats: 9,
    };
}

/// One row, while it is being timed.
struct Timing<'a> {
    contender: &'a Contender,
    batch: Batch,
    seconds: Vec<f64>,
    baseline_seconds: Vec<f64>,
}

pub(super) async fn measure(
    workload: &Workload,
    lineup: &mut Lineup<'_>,
    effort: Effort,
    sweeps: bool,
) -> Timed<(WorkloadSummary, Vec<Row>)> {
    let contenders = lineup.contenders(workload.depth)?;
    let baseline = contenders
        .iter()
        .rfind(|contender| contender.backend == Backend::Cpu);
    let timer = Timer {
        workload,
        baseline: baseline.expect("the CPU always runs"),
        effort,
    };
    let (mut timings, mut left_out) = (Vec::new(), Vec::new());
    for (index, contender) in contenders.iter().enumerate() {
        if !contender.prunes() && workload.depth > DEFAULT_DEPTH {
            // Each further move makes four times as many lines.
            let (batch, seconds) = timer
                .warm_up(&lineup.contenders(DEFAULT_DEPTH)?[index])
                .await?;
            let growth = 4f64.powi(i32::from(workload.depth - DEFAULT_DEPTH));
            let seconds_per_board = growth * seconds / batch.len() as f64;
            if seconds_per_board > MOST_SAMPLES_A_BOARD * effort.sample.as_secs_f64() {
                left_out.push(LeftOut {
                    backend: contender.backend.name().into(),
                    kernel: contender.kernel.map(|kernel| kernel.name().into()),
                    seconds_per_board,
                });
                continue;
            }
        }
        timings.push(Timing {
            contender,
            batch: timer.warm_up(contender).await?.0,
            seconds: Vec::new(),
            baseline_seconds: Vec::new(),
        });
    }

    // Rows take turns, so that a slow spell of the machine falls on all of them.
    let mut shares = Vec::new();
    for _ in 0..effort.repeats {
        for timing in &mut timings {
            let (own, baseline) = timer
                .pair(timing.contender, &timing.batch, effort.sample / 2)
                .await?;
            timing.seconds.push(own);
            timing.baseline_seconds.extend(baseline);
        }
        shares.push(load::share_of_cores(timer.baseline.threads, LOAD_CHECK));
    }
    let summary = WorkloadSummary {
        name: workload.name.clone(),
        stresses: workload.stresses.clone(),
        depth: workload.depth,
        boards: workload.boards.len(),
        share_of_cores: shares
            .into_iter()
            .sum::<Option<f64>>()
            .map(|sum| sum / effort.repeats as f64),
        left_out,
    };
    let mut rows = Vec::new();
    for timing in timings {
        let contender = timing.contender;
        let mut row = timer.row(timing).await?;
        if sweeps {
            row.sweep = timer.sweep(contender, row.boards).await?;
        }
        rows.push(row);
    }
    Ok((summary, rows))
}

struct Timer<'a> {
    workload: &'a Workload,
    baseline: &'a Contender,
    effort: Effort,
}

impl Timer<'_> {
    fn first(&self, count: usize) -> Batch {
        let (mut batch, boards) = (Batch::new(), self.workload.boards.view());
        batch.append(boards.split_at(count.min(boards.len())).0);
        batch
    }

    /// Grows a batch until it takes a sample's time, since rows differ a millionfold in speed. Its
    /// length is a power of two, so that another run is likely to time the same boards.
    async fn warm_up(&self, contender: &Contender) -> Timed<(Batch, f64)> {
        let mut batch = self.first(1);
        loop {
            if contender.kernel.is_some() {
                // Any new board may need a shader to be compiled.
                sample(contender, &batch, Duration::ZERO).await?;
            }
            let seconds = sample(contender, &batch, Duration::ZERO).await?.0;
            let shortfall = self.effort.sample.as_secs_f64() / seconds;
            if shortfall < 2.0 || batch.len() == self.workload.boards.len() {
                return Ok((batch, seconds));
            }
            batch = self.first(batch.len() << shortfall.log2().min(4.0) as u32);
        }
    }

    /// The seconds for `batch` of `contender`, and of the baseline if that is another.
    async fn pair(
        &self,
        contender: &Contender,
        batch: &Batch,
        least: Duration,
    ) -> Timed<(f64, Option<f64>)> {
        let (seconds, answers) = sample(contender, batch, least).await?;
        if std::ptr::eq(contender, self.baseline) {
            return Ok((seconds, None));
        }
        let (baseline_seconds, expected) = sample(self.baseline, batch, least).await?;
        let Some(board) = answers
            .iter()
            .zip(&expected)
            .position(|(got, expected)| got != expected)
        else {
            return Ok((seconds, Some(baseline_seconds)));
        };
        Err(BenchError::WrongAnswer {
            workload: self.workload.name.clone(),
            board: board + 1,
            contender: contender
                .kernel
                .map_or(contender.backend.name(), |kernel| kernel.name()),
            got: answers[board],
            expected: expected[board],
        })
    }

    async fn row(&self, timing: Timing<'_>) -> Timed<Row> {
        let Timing {
            contender,
            batch,
            seconds,
            mut baseline_seconds,
        } = timing;
        // The reference is there to be right, and a ratio to it would only measure its plainness.
        if contender.backend == Backend::Reference {
            baseline_seconds.clear();
        }
        let mut sorted = seconds.clone();
        sorted.sort_by(f64::total_cmp);
        let median = sorted[sorted.len() / 2];
        let speed_up =
            (!baseline_seconds.is_empty()).then(|| Ratio::of_pairs(&baseline_seconds, &seconds));
        let times = speed_up.map_or(1.0, |ratio| ratio.times);
        Ok(Row {
            workload: self.workload.name.clone(),
            backend: contender.backend.name().into(),
            kernel: contender.kernel.map(|kernel| kernel.name().into()),
            threads: contender.threads,
            prunes: contender.prunes(),
            boards: batch.len(),
            boards_per_second: batch.len() as f64 / median,
            spread: (sorted[sorted.len() - 1] - sorted[0]) / 2.0 / median,
            gpu: self
                .gpu_detail(contender, &batch, median * (times - 1.0))
                .await?,
            seconds,
            baseline_seconds,
            speed_up,
            sweep: Vec::new(),
        })
    }

    /// The speed at each power of four up to `most` boards.
    async fn sweep(&self, contender: &Contender, most: usize) -> Timed<Vec<SweepPoint>> {
        let mut points = Vec::new();
        for boards in (0..=most.ilog(4)).map(|power| 4usize.pow(power)) {
            let batch = self.first(boards);
            // This checks the answers, and warms up.
            self.pair(contender, &batch, Duration::ZERO).await?;
            let mut seconds = [0.0; 3];
            for seconds in &mut seconds {
                *seconds = sample(contender, &batch, self.effort.sample / 32).await?.0;
            }
            seconds.sort_by(f64::total_cmp);
            points.push(SweepPoint {
                boards,
                boards_per_second: boards as f64 / seconds[1],
            });
        }
        Ok(points)
    }

    /// `saved_seconds` is how much sooner than the baseline it finishes `batch`.
    async fn gpu_detail(
        &self,
        contender: &Contender,
        batch: &Batch,
        saved_seconds: f64,
    ) -> Timed<Option<GpuDetail>> {
        let Some(phases) = contender.racer.time_gpu_phases(batch).transpose()? else {
            return Ok(None);
        };
        let boards = batch.len() as f64;
        let warm_boards = match saved_seconds > 0.0 {
            true => Some(self.crossover(contender, batch.len()).await?),
            false => None,
        };
        let cold_boards = (phases.start_up + phases.compile).as_secs_f64() / saved_seconds * boards;
        let has_nodes = phases.nodes > 0;
        Ok(Some(GpuDetail {
            start_up_seconds: phases.start_up.as_secs_f64(),
            compile_seconds: phases.compile.as_secs_f64(),
            host_seconds: Some(phases.host.as_secs_f64()),
            upload_seconds: phases.upload.as_secs_f64(),
            kernel_seconds: phases.kernel.as_secs_f64(),
            kernel_timed_by_device: phases.timestamps,
            readback_seconds: phases.readback.as_secs_f64(),
            overtakes_cpu: warm_boards.map(|warm_boards| Crossover {
                warm_boards,
                cold_boards: (cold_boards.ceil() as u64).max(warm_boards as u64),
            }),
            nodes_per_board: has_nodes.then(|| phases.nodes as f64 / boards),
            busy_lanes: has_nodes.then(|| phases.nodes as f64 / phases.lane_steps as f64),
        }))
    }

    /// Halves the batch for as long as the GPU stays ahead.
    async fn crossover(&self, gpu: &Contender, mut boards: usize) -> Timed<usize> {
        while boards > 1 {
            let (own, baseline) = self
                .pair(gpu, &self.first(boards / 2), self.effort.sample / 8)
                .await?;
            if Some(own) > baseline {
                break;
            }
            boards /= 2;
        }
        Ok(boards)
    }
}

/// The mean seconds for `batch`, over as many runs as fill `least`, and its answers.
async fn sample(contender: &Contender, batch: &Batch, least: Duration) -> Timed<(f64, Vec<u64>)> {
    let start = Instant::now();
    let (answers, mut runs) = (contender.racer.answers(batch).await?, 1);
    while start.elapsed() < least {
        std::hint::black_box(contender.racer.answers(batch).await?);
        runs += 1;
    }
    Ok((start.elapsed().as_secs_f64() / f64::from(runs), answers))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Solver};

    #[test]
    fn a_row_with_a_wrong_answer_stops_the_run() {
        let boards = Batch::from_iter([Board::from_rows([[2, 2], [2, 2]]).unwrap()]);
        let workload = Workload {
            name: "pairs".into(),
            stresses: String::new(),
            depth: 2,
            boards,
        };
        let contender = |backend, depth| Contender {
            backend,
            kernel: None,
            threads: 1,
            racer: Box::new(Solver::builder().depth(depth).build().unwrap()),
        };
        let timer = Timer {
            workload: &workload,
            baseline: &contender(Backend::Cpu, 2),
            effort: Effort::QUICK,
        };
        let outcome = pollster::block_on(timer.pair(
            &contender(Backend::Reference, 1),
            &workload.boards,
            Duration::ZERO,
        ));
        assert_eq!(
            outcome.unwrap_err().to_string(),
            "pairs: board 1: reference gives 4, but the CPU gave 8"
        );
    }
}
