//! The results. Under serde they are what `bench --json` writes.
//!
//! A field that the first release did not write is optional or has a default, so that its reports
//! still open.

use std::fmt;

use super::ratio::Ratio;
use crate::gpu::Adapter;

/// The results of a benchmark.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Report {
    /// [`Report::FORMAT_VERSION`], as it was when the report was made.
    pub format_version: u32,
    /// The version that was measured.
    pub tilemax_version: String,
    /// When the run began, in RFC 3339 form and UTC.
    pub date: Option<String>,
    /// What it ran on.
    pub(crate) machine: Machine,
    /// What was timed.
    pub(crate) workloads: Vec<WorkloadSummary>,
    /// A row for each back end on each workload.
    pub results: Vec<Row>,
}

/// The hardware of a [`Report`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub(crate) struct Machine {
    /// The CPU's name.
    pub cpu: String,
    /// The name of the vector instructions used.
    pub vector_level: String,
    /// The threads of the baseline, which every ratio is to.
    pub threads: usize,
    /// The operating system.
    pub os: String,
    /// The CPU's architecture.
    pub arch: String,
    /// The adapter of the GPU rows.
    pub adapter: Option<AdapterSummary>,
}

/// An [`Adapter`], as a report keeps it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub(crate) struct AdapterSummary {
    /// The name that the driver gives it.
    pub name: String,
    /// Its kind, such as `discrete`.
    pub kind: String,
    /// Whether it runs on the CPU, so that its figures say nothing about any GPU.
    pub software: bool,
    /// The graphics API.
    pub api: String,
    /// The driver's name and version.
    pub driver: String,
}

/// A workload, and how its timing went.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub(crate) struct WorkloadSummary {
    /// The name by which rows refer to it.
    pub name: String,
    /// What it is a test of.
    pub stresses: String,
    /// The most moves in a line.
    pub depth: u8,
    /// The boards that it has.
    pub boards: usize,
    /// The share of its cores, from 0 to 1, that the benchmark could get between samples.
    pub share_of_cores: Option<f64>,
    /// The rows that would have taken too long.
    #[cfg_attr(feature = "serde", serde(default))]
    pub left_out: Vec<LeftOut>,
}

/// A row that would have taken too long.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub(crate) struct LeftOut {
    /// The back end's name.
    pub backend: String,
    /// The kernel's name, on the GPU.
    pub kernel: Option<String>,
    /// Estimated from five moves.
    pub seconds_per_board: f64,
}

/// One back end on one workload.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Row {
    /// The workload's name.
    pub workload: String,
    /// The back end's name.
    pub backend: String,
    /// The kernel's name, on the GPU.
    pub kernel: Option<String>,
    /// The CPU threads that it had.
    pub threads: usize,
    /// Whether it skips lines, or tries every one.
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
    #[cfg_attr(feature = "serde", serde(default))]
    pub baseline_seconds: Vec<f64>,
    /// Against those. The reference and the baseline itself have none.
    pub speed_up: Option<Ratio>,
    /// Where the time goes, on the GPU.
    pub(crate) gpu: Option<GpuDetail>,
    /// Its speed on ever larger batches, if a [sweep](super::Benchmark::sweep) was asked for.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) sweep: Vec<SweepPoint>,
}

/// A row's speed when it is given only so many boards at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub(crate) struct SweepPoint {
    /// The workload's first boards: a power of four.
    pub boards: usize,
    /// At the median of three samples.
    pub boards_per_second: f64,
}

/// A GPU row's [phases](crate::GpuPhases), and what follows from them. Each is timed by itself. In
/// the row they overlap, so they do not add up to its time.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub(crate) struct GpuDetail {
    /// Opening the device.
    pub start_up_seconds: f64,
    /// Compiling the shaders.
    pub compile_seconds: f64,
    /// The CPU's time, summed over threads, before the upload and after the readback.
    pub host_seconds: Option<f64>,
    /// Copying the boards to the device.
    pub upload_seconds: f64,
    /// The dispatches.
    pub kernel_seconds: f64,
    /// Whether that is by the device's clock, and not by the host's.
    pub kernel_timed_by_device: bool,
    /// Copying the results back.
    pub readback_seconds: f64,
    /// `None` if it is slower than all CPU threads even on a large batch.
    pub overtakes_cpu: Option<Crossover>,
    /// For `tree`: the slides that a board took.
    pub nodes_per_board: Option<f64>,
    /// For `tree`: the share of lanes that had work, in groups of 32 that had any.
    pub busy_lanes: Option<f64>,
}

/// The number of boards from which a GPU is ahead.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub(crate) struct Crossover {
    /// Measured, with the device open and the shader compiled.
    pub warm_boards: usize,
    /// Worked out from the rates, the start-up and the compile.
    pub cold_boards: u64,
}

impl Report {
    /// Goes up only if a field is removed or changes its meaning.
    pub const FORMAT_VERSION: u32 = 1;

    /// The rows of `workload`, in the order in which they ran.
    pub(crate) fn rows_of(&self, workload: &WorkloadSummary) -> impl Iterator<Item = &Row> + Clone {
        self.results
            .iter()
            .filter(|row| row.workload == workload.name)
    }
}

impl Row {
    /// How many times as fast a board this row is as `earlier`, from another run. It is `None`
    /// unless each has boards, and two or more times above zero.
    pub fn speed_up_since(&self, earlier: &Self) -> Option<Ratio> {
        let seconds_a_board = |row: &Self| {
            let times = Vec::from_iter(row.seconds.iter().map(|time| time / row.boards as f64));
            let are_valid = times.iter().all(|&time| time > 0.0 && time.is_finite());
            (times.len() > 1 && are_valid).then_some(times)
        };
        let (before, now) = (seconds_a_board(earlier)?, seconds_a_board(self)?);
        Some(Ratio::of_runs(&before, &now))
    }
}

/// One line, which says so if the adapter is not a GPU.
impl fmt::Display for AdapterSummary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.software {
            "software adapter, not a GPU".into()
        } else {
            format!("{} GPU", self.kind)
        };
        write!(out, "{}: {kind}; {}", self.name, self.api)?;
        match self.driver.as_str() {
            "" => Ok(()),
            driver => write!(out, ", {driver}"),
        }
    }
}

impl From<&Adapter> for AdapterSummary {
    fn from(adapter: &Adapter) -> Self {
        Self {
            name: adapter.name.clone(),
            kind: adapter.kind.to_string(),
            software: adapter.is_software(),
            api: adapter.api.clone(),
            driver: adapter.driver.clone(),
        }
    }
}

#[test]
#[cfg(feature = "serde")]
fn an_adapter_with_no_driver_name_ends_with_its_api() {
    let json =
        r#"{"name": "M2", "kind": "integrated", "software": false, "api": "metal", "driver": ""}"#;
    let summary: AdapterSummary = serde_json::from_str(json).unwrap();
    assert_eq!(summary.to_string(), "M2: integrated GPU; metal");
}
