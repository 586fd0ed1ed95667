//! A benchmark's settings, and its run over some workloads.

use std::env::consts::{ARCH, OS};
use std::num::NonZeroUsize;
use std::time::{Duration, UNIX_EPOCH};

use super::error::BenchError;
use super::measure::Timer;
use super::report::{AdapterSummary, Machine, Report};
use super::runner::{Config, Runner, Solvers};
use super::workload::Workload;
use crate::gpu::{Adapter, Kernel};
use crate::parallel::cores;
use crate::simd::VectorLevel;
use crate::solver::{Backend, Solver};

/// Times the reference, the CPU on one thread and on all. Given an adapter, it also times both
/// kernels, and [`Backend::Auto`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Benchmark {
    threads: Option<NonZeroUsize>,
    level: Option<VectorLevel>,
    adapter: Option<Adapter>,
    cpu_name: Option<String>,
    is_quick: bool,
    sweeps: bool,
}

impl Benchmark {
    /// A full-length benchmark of the CPU alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// The CPU threads that every row is compared with: one for each core unless set.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// The vector instructions to use: [`VectorLevel::best`] unless set.
    pub fn vector_level(mut self, level: VectorLevel) -> Self {
        self.level = Some(level);
        self
    }

    /// Adds a row for each kernel on `adapter`, and one for it and the CPU together.
    pub fn adapter(mut self, adapter: Adapter) -> Self {
        self.adapter = Some(adapter);
        self
    }

    /// What the report calls the CPU: its architecture unless set.
    pub fn cpu_name(mut self, name: impl Into<String>) -> Self {
        self.cpu_name = Some(name.into());
        self
    }

    /// Takes fewer and shorter samples.
    pub fn quick(self, is_quick: bool) -> Self {
        Self { is_quick, ..self }
    }

    /// Also times each row on batches of 1, 4, 16 and so on, up to the one that it is timed on.
    pub fn sweep(self, sweeps: bool) -> Self {
        Self { sweeps, ..self }
    }

    /// Times each of `workloads`, which should differ in name. It takes one only when it is done
    /// with the last.
    pub fn run(&self, workloads: impl IntoIterator<Item = Workload>) -> Result<Report, BenchError> {
        let mut builder = Solver::builder().vector_level(self.chosen_level());
        if let Some(adapter) = &self.adapter {
            builder = builder.adapter(adapter.number.to_string());
        }
        let (mut report, configs) = (self.blank_report(), self.configs());
        let solvers = Solvers::new(&builder, &configs)?;
        for workload in workloads {
            pollster::block_on(self.add_to(&mut report, &workload, &configs, &solvers))?;
        }
        Ok(report)
    }

    /// The reference, the CPU on one thread and on all, then each kernel, then both processors.
    pub(crate) fn configs(&self) -> Vec<Config> {
        let (one, all) = (NonZeroUsize::MIN, self.chosen_threads());
        let mut configs = vec![
            Config::new(Backend::Reference, None, one),
            Config::new(Backend::Cpu, None, one),
            Config::new(Backend::Cpu, None, all),
        ];
        configs.dedup();
        if self.adapter.is_some() {
            let on_gpu = |&kernel| Config::new(Backend::Gpu, Some(kernel), all);
            configs.extend(Kernel::ALL.iter().map(on_gpu));
            configs.push(Config::new(Backend::Auto, None, all));
        }
        configs
    }

    /// Times one workload. If that fails, `report` stays as it was.
    pub(crate) async fn add_to(
        &self,
        report: &mut Report,
        workload: &Workload,
        configs: &[Config],
        runner: &impl Runner,
    ) -> Result<(), BenchError> {
        if workload.boards.is_empty() {
            return Err(BenchError::NoBoards(workload.name.clone()));
        }
        let timer = Timer {
            runner,
            workload,
            baseline: Config::new(Backend::Cpu, None, self.chosen_threads()),
            sample: Duration::from_millis(if self.is_quick { 40 } else { 300 }),
            rounds: if self.is_quick { 5 } else { 9 },
            sweeps: self.sweeps,
        };
        let (summary, rows) = timer.measure(configs).await?;
        report.workloads.push(summary);
        report.results.extend(rows);
        Ok(())
    }

    pub(crate) fn blank_report(&self) -> Report {
        let now = UNIX_EPOCH + web_time::UNIX_EPOCH.elapsed().unwrap_or_default();
        Report {
            format_version: Report::FORMAT_VERSION,
            tilemax_version: env!("CARGO_PKG_VERSION").into(),
            date: Some(humantime::format_rfc3339_seconds(now).to_string()),
            machine: Machine {
                cpu: self.cpu_name.as_deref().unwrap_or(ARCH).into(),
                vector_level: self.chosen_level().name().into(),
                threads: self.chosen_threads().get(),
                os: OS.into(),
                arch: ARCH.into(),
                adapter: self.adapter.as_ref().map(AdapterSummary::from),
            },
            workloads: Vec::new(),
            results: Vec::new(),
        }
    }

    fn chosen_level(&self) -> VectorLevel {
        self.level.unwrap_or_else(VectorLevel::best)
    }

    fn chosen_threads(&self) -> NonZeroUsize {
        self.threads.unwrap_or_else(cores)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Batch, SolveError};

    struct WrongReference;

    impl Runner for WrongReference {
        async fn answers(&self, on: Config, _: &Batch, _: u8) -> Result<Vec<u64>, SolveError> {
            Ok(vec![if on.prunes() { 8 } else { 4 }])
        }
    }

    #[test]
    fn a_row_with_a_wrong_answer_stops_the_run() {
        let workload = Workload::new("pairs", 2, Batch::from_tiles(2, &[2; 4]).unwrap());
        let benchmark = Benchmark::new().quick(true);
        let (mut report, configs) = (benchmark.blank_report(), benchmark.configs());
        let run = benchmark.add_to(&mut report, &workload, &configs, &WrongReference);
        assert_eq!(
            pollster::block_on(run).unwrap_err().to_string(),
            "pairs: board 1: reference gives 4, but the CPU gave 8"
        );
    }
}
