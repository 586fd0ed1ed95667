//! A benchmark's settings, and its run over some workloads.

use std::num::NonZeroUsize;
use std::time::UNIX_EPOCH;

use super::contender::{Entrant, Lineup};
use super::error::BenchError;
use super::measure::{Effort, measure};
use super::report::{AdapterSummary, Machine, Report};
use super::workload::Workload;
use crate::gpu::Adapter;
use crate::parallel::cores;
use crate::simd::VectorLevel;
use crate::solver::Solver;

/// Times the reference, the CPU on one thread and on all, and both kernels if given an adapter.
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
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self {
            threads: Some(threads),
            ..self
        }
    }

    /// The vector instructions to use: [`VectorLevel::best`] unless set.
    pub fn vector_level(self, level: VectorLevel) -> Self {
        Self {
            level: Some(level),
            ..self
        }
    }

    /// Adds a row for each kernel on `adapter`.
    pub fn adapter(self, adapter: Adapter) -> Self {
        Self {
            adapter: Some(adapter),
            ..self
        }
    }

    /// What the report calls the CPU: its architecture unless set.
    pub fn cpu_name(self, name: impl Into<String>) -> Self {
        Self {
            cpu_name: Some(name.into()),
            ..self
        }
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
        let recruit = |entrant: Entrant, depth| {
            let mut builder = Solver::builder()
                .depth(depth)
                .backend(entrant.backend)
                .threads(entrant.threads)
                .vector_level(self.chosen_level());
            if let (Some(kernel), Some(adapter)) = (entrant.kernel, &self.adapter) {
                builder = builder.kernel(kernel).adapter(&adapter.name);
            }
            Ok(Box::new(builder.build()?) as _)
        };
        let mut lineup = Lineup::new(self.chosen_threads(), self.adapter.is_some(), &recruit);
        let mut report = self.blank_report();
        for workload in workloads {
            pollster::block_on(self.add_to(&mut report, &workload, &mut lineup))?;
        }
        Ok(report)
    }

    pub(crate) async fn add_to(
        &self,
        report: &mut Report,
        workload: &Workload,
        lineup: &mut Lineup<'_>,
    ) -> Result<(), BenchError> {
        if workload.boards.is_empty() {
            return Err(BenchError::NoBoards(workload.name.clone()));
        }
        let effort = if self.is_quick {
            Effort::QUICK
        } else {
            Effort::FULL
        };
        let (summary, rows) = measure(workload, lineup, effort, self.sweeps).await?;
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
                cpu: self
                    .cpu_name
                    .as_deref()
                    .unwrap_or(std::env::consts::ARCH)
                    .into(),
                vector_level: self.chosen_level().name().into(),
                threads: self.chosen_threads().get(),
                os: std::env::consts::OS.into(),
                arch: std::env::consts::ARCH.into(),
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
