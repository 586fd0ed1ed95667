//! Times each contender on a workload, and checks every answer that it gives while being timed.

use std::time::{Duration, Instant};

use tilemax::{Backend, Batch};

use super::contender::Contender;
use super::report::{Crossover, GpuDetail, Row};
use super::workload::Workload;
use crate::failure::{Failure, Outcome};

#[derive(Clone, Copy)]
pub struct Effort {
    sample: Duration,
    repeats: usize,
}

impl Effort {
    pub const QUICK: Self = Self {
        sample: Duration::from_millis(60),
        repeats: 3,
    };
    pub const FULL: Self = Self {
        sample: Duration::from_millis(400),
        repeats: 9,
    };
}

struct Track<'a> {
    workload: &'a Workload,
    expected: &'a [u64],
}

pub fn measure(workload: &Workload, contenders: &[Contender], effort: Effort) -> Outcome<Vec<Row>> {
    let cpu = contenders
        .iter()
        .rposition(|contender| contender.backend == Backend::Cpu)
        .expect("the CPU always runs");
    let track = Track {
        workload,
        expected: &contenders[cpu].solver.answers(&workload.boards)?,
    };
    let batches = contenders
        .iter()
        .map(|contender| track.warm_up(contender, effort))
        .collect::<Outcome<Vec<_>>>()?;
    // Rows take turns, so that a slow spell of the machine falls on all of them.
    let mut samples = vec![Vec::new(); contenders.len()];
    for _ in 0..effort.repeats {
        for ((contender, batch), samples) in contenders.iter().zip(&batches).zip(&mut samples) {
            samples.push(track.sample(contender, batch, effort.sample / 2)?);
        }
    }
    let mut rows: Vec<_> = contenders
        .iter()
        .zip(&batches)
        .zip(samples)
        .map(|((contender, batch), seconds)| row(workload, contender, batch.len(), seconds))
        .collect();
    for (index, (contender, batch)) in contenders.iter().zip(&batches).enumerate() {
        let Some(phases) = contender.solver.time_gpu_phases(batch).transpose()? else {
            continue;
        };
        let saved = 1.0 / rows[cpu].boards_per_second - 1.0 / rows[index].boards_per_second;
        let warm = (saved > 0.0)
            .then(|| track.crossover(contender, &contenders[cpu], batch.len(), effort))
            .transpose()?;
        let cold_boards = ((phases.start_up + phases.compile).as_secs_f64() / saved).ceil() as u64;
        rows[index].gpu = Some(GpuDetail {
            start_up_seconds: phases.start_up.as_secs_f64(),
            compile_seconds: phases.compile.as_secs_f64(),
            upload_seconds: phases.upload.as_secs_f64(),
            kernel_seconds: phases.kernel.as_secs_f64(),
            kernel_timed_by_device: phases.timestamps,
            readback_seconds: phases.readback.as_secs_f64(),
            overtakes_cpu: warm.map(|warm_boards| Crossover {
                warm_boards,
                cold_boards: cold_boards.max(warm_boards as u64),
            }),
        });
    }
    Ok(rows)
}

fn row(workload: &Workload, contender: &Contender, boards: usize, seconds: Vec<f64>) -> Row {
    let mut sorted = seconds.clone();
    sorted.sort_by(f64::total_cmp);
    let median = sorted[sorted.len() / 2];
    Row {
        workload: workload.name.clone(),
        backend: contender.backend.name(),
        kernel: contender.kernel.map(|kernel| kernel.name()),
        threads: contender.solver.threads(),
        prunes: contender.prunes(),
        boards,
        boards_per_second: boards as f64 / median,
        spread: (sorted[sorted.len() - 1] - sorted[0]) / 2.0 / median,
        seconds,
        gpu: None,
    }
}

impl Track<'_> {
    fn first(&self, count: usize) -> Batch {
        self.workload.boards.iter().take(count).collect()
    }

    /// Grows a batch until it takes a sample's time. Rows differ a millionfold in speed, so one
    /// size cannot serve all.
    fn warm_up(&self, contender: &Contender, effort: Effort) -> Outcome<Batch> {
        let mut batch = self.first(1);
        if contender.kernel.is_some() {
            // The first run compiles.
            self.sample(contender, &batch, Duration::ZERO)?;
        }
        loop {
            let shortfall =
                effort.sample.as_secs_f64() / self.sample(contender, &batch, Duration::ZERO)?;
            if shortfall < 1.5 || batch.len() == self.expected.len() {
                return Ok(batch);
            }
            batch = self.first((batch.len() as f64 * shortfall.min(16.0)).ceil() as usize);
        }
    }

    /// The mean seconds for `batch`, over as many runs as fill `least`.
    fn sample(&self, contender: &Contender, batch: &Batch, least: Duration) -> Outcome<f64> {
        let (mut total, mut runs) = (Duration::ZERO, 0);
        while runs == 0 || total < least {
            let start = Instant::now();
            let answers = contender.solver.answers(batch)?;
            (total, runs) = (total + start.elapsed(), runs + 1);
            if let Some(board) = answers
                .iter()
                .zip(self.expected)
                .position(|(got, expected)| got != expected)
            {
                let who = contender
                    .kernel
                    .map_or(contender.backend.name(), |kernel| kernel.name());
                let (name, got, expected) =
                    (&self.workload.name, answers[board], self.expected[board]);
                return Err(Failure::Broken(format!(
                    "{name}: board {}: {who} gives {got}, but the CPU gave {expected}",
                    board + 1
                )));
            }
        }
        Ok(total.as_secs_f64() / f64::from(runs))
    }

    /// Halves the batch for as long as the GPU stays ahead.
    fn crossover(
        &self,
        gpu: &Contender,
        cpu: &Contender,
        mut boards: usize,
        effort: Effort,
    ) -> Outcome<usize> {
        while boards > 1 {
            let (half, least) = (self.first(boards / 2), effort.sample / 8);
            if self.sample(gpu, &half, least)? > self.sample(cpu, &half, least)? {
                break;
            }
            boards /= 2;
        }
        Ok(boards)
    }
}

#[cfg(test)]
mod tests {
    use tilemax::{Board, Solver};

    use super::*;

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
            solver: Solver::builder().depth(depth).build().unwrap(),
        };
        let outcome = measure(
            &workload,
            &[contender(Backend::Reference, 1), contender(Backend::Cpu, 2)],
            Effort::QUICK,
        );
        assert!(
            matches!(outcome, Err(Failure::Broken(message)) if message == "pairs: board 1: reference gives 4, but the CPU gave 8")
        );
    }
}
