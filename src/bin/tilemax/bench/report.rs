//! The results, as `--json` writes them. `docs/formats.md` describes the fields.
//!
//! A field that the first release did not write has a default, so that its reports still open.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use tilemax::{Adapter, VectorLevel};

use super::ratio::Ratio;
use crate::machine::{self, AdapterSummary};

/// Goes up only if a field is removed or changes its meaning.
pub const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub format_version: u32,
    pub tilemax_version: String,
    /// When the run began, in RFC 3339 form and UTC.
    #[serde(default)]
    pub date: Option<String>,
    pub machine: Machine,
    pub workloads: Vec<WorkloadSummary>,
    pub results: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
pub struct Machine {
    pub cpu: String,
    pub vector_level: String,
    pub threads: usize,
    pub os: String,
    pub arch: String,
    pub adapter: Option<AdapterSummary>,
}

#[derive(Serialize, Deserialize)]
pub struct WorkloadSummary {
    pub name: String,
    pub stresses: String,
    pub depth: u8,
    pub boards: usize,
    /// The share of its cores that the benchmark could get between samples.
    #[serde(default)]
    pub share_of_cores: Option<f64>,
    #[serde(default)]
    pub left_out: Vec<LeftOut>,
}

/// A row that would have taken too long.
#[derive(Serialize, Deserialize)]
pub struct LeftOut {
    pub backend: String,
    pub kernel: Option<String>,
    /// Estimated from five moves.
    pub seconds_per_board: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Row {
    pub workload: String,
    pub backend: String,
    pub kernel: Option<String>,
    pub threads: usize,
    pub prunes: bool,
    /// The workload's first boards: as many as this row solves in a sample's time.
    pub boards: usize,
    /// At the median.
    pub boards_per_second: f64,
    /// Half the range of the samples, over their median.
    pub spread: f64,
    /// Each sample's time for `boards` boards.
    pub seconds: Vec<f64>,
    /// The time of the CPU, on all threads, for the same boards after each sample.
    #[serde(default)]
    pub baseline_seconds: Vec<f64>,
    /// Against those. The reference and the baseline itself have none.
    #[serde(default)]
    pub speed_up: Option<Ratio>,
    pub gpu: Option<GpuDetail>,
}

#[derive(Serialize, Deserialize)]
pub struct GpuDetail {
    pub start_up_seconds: f64,
    pub compile_seconds: f64,
    pub upload_seconds: f64,
    pub kernel_seconds: f64,
    pub kernel_timed_by_device: bool,
    pub readback_seconds: f64,
    /// `None` if it is slower than all CPU threads even on a large batch.
    pub overtakes_cpu: Option<Crossover>,
    /// For `tree`.
    #[serde(default)]
    pub nodes_per_board: Option<f64>,
    /// For `tree`: the share of lanes that had work, in groups of 32 that had any.
    #[serde(default)]
    pub busy_lanes: Option<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Crossover {
    /// Measured, with the device open and the shader compiled.
    pub warm_boards: usize,
    /// Worked out from the rates, the start-up and the compile.
    pub cold_boards: u64,
}

impl Report {
    pub fn new(threads: usize, level: VectorLevel, adapter: Option<&Adapter>) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            tilemax_version: env!("CARGO_PKG_VERSION").into(),
            date: Some(humantime::format_rfc3339_seconds(SystemTime::now()).to_string()),
            machine: Machine {
                cpu: machine::cpu_name(),
                vector_level: level.name().into(),
                threads,
                os: std::env::consts::OS.into(),
                arch: std::env::consts::ARCH.into(),
                adapter: adapter.map(AdapterSummary::from),
            },
            workloads: Vec::new(),
            results: Vec::new(),
        }
    }

    pub fn rows_of(&self, workload: &WorkloadSummary) -> impl Iterator<Item = &Row> + Clone {
        self.results
            .iter()
            .filter(|row| row.workload == workload.name)
    }
}
