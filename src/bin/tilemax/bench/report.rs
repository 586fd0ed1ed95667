//! The results, as `--json` writes them. `docs/formats.md` describes the fields.

use serde::Serialize;
use tilemax::{Adapter, VectorLevel};

use crate::machine;
use crate::terminal::counted;

/// Goes up only if a field is removed or changes its meaning.
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Report {
    format_version: u32,
    tilemax_version: &'static str,
    pub machine: Machine,
    pub workloads: Vec<Described>,
    pub results: Vec<Row>,
}

#[derive(Serialize)]
pub struct Machine {
    cpu: String,
    vector_level: &'static str,
    threads: usize,
    os: &'static str,
    arch: &'static str,
    pub adapter: Option<Gpu>,
}

#[derive(Serialize)]
pub struct Gpu {
    name: String,
    kind: String,
    pub software: bool,
    api: String,
    driver: String,
    #[serde(skip)]
    description: String,
}

#[derive(Serialize)]
pub struct Described {
    pub name: String,
    pub stresses: String,
    pub depth: u8,
    pub boards: usize,
}

#[derive(Serialize)]
pub struct Row {
    pub workload: String,
    pub backend: &'static str,
    pub kernel: Option<&'static str>,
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
    pub gpu: Option<GpuDetail>,
}

#[derive(Serialize)]
pub struct GpuDetail {
    pub start_up_seconds: f64,
    pub compile_seconds: f64,
    pub upload_seconds: f64,
    pub kernel_seconds: f64,
    pub kernel_timed_by_device: bool,
    pub readback_seconds: f64,
    /// `None` if it is slower than all CPU threads even on a large batch.
    pub overtakes_cpu: Option<Crossover>,
}

#[derive(Serialize)]
pub struct Crossover {
    /// Measured, with the device open and the shader compiled.
    pub warm_boards: usize,
    /// Worked out from the rates, the start-up and the compile.
    pub cold_boards: u64,
}

impl Report {
    pub fn new(threads: usize, adapter: Option<&Adapter>) -> Self {
        let adapter = adapter.map(|adapter| Gpu {
            name: adapter.name.clone(),
            kind: adapter.kind.to_string(),
            software: adapter.is_software(),
            api: adapter.api.clone(),
            driver: adapter.driver.clone(),
            description: machine::describe(adapter),
        });
        let (os, arch) = (std::env::consts::OS, std::env::consts::ARCH);
        let machine = Machine {
            cpu: machine::cpu_name(),
            vector_level: VectorLevel::best().name(),
            threads,
            os,
            arch,
            adapter,
        };
        Self {
            format_version: FORMAT_VERSION,
            tilemax_version: env!("CARGO_PKG_VERSION"),
            machine,
            workloads: Vec::new(),
            results: Vec::new(),
        }
    }

    pub fn rows_of(&self, workload: &Described) -> impl Iterator<Item = &Row> + Clone {
        self.results
            .iter()
            .filter(|row| row.workload == workload.name)
    }
}

impl Machine {
    /// A line for the CPU and one for the adapter.
    pub fn lines(&self) -> [String; 2] {
        [
            format!(
                "CPU: {}, {}, {}",
                self.cpu,
                self.vector_level,
                counted(self.threads, "thread")
            ),
            format!(
                "GPU: {}",
                self.adapter
                    .as_ref()
                    .map_or("none found", |gpu| &gpu.description)
            ),
        ]
    }
}

impl Row {
    pub fn label(&self, machine: &Machine) -> String {
        let is_software = machine.adapter.as_ref().is_some_and(|gpu| gpu.software);
        match self.kernel {
            Some(kernel) => format!(
                "gpu {kernel}{}",
                if is_software { " (software)" } else { "" }
            ),
            None => format!("{}, {}", self.backend, counted(self.threads, "thread")),
        }
    }
}

/// Three significant digits, with `k`, `M` or `G`.
pub fn rounded(value: f64) -> String {
    let (scale, suffix) = [(1e9, "G"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|unit| value >= unit.0)
        .unwrap_or((1.0, ""));
    let decimals = (2.0 - (value / scale).log10().floor()).clamp(0.0, 8.0) as usize;
    format!("{:.decimals$}{suffix}", value / scale)
}
