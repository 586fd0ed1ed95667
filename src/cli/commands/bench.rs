use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args};
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::is_same_file;

use super::devices::cpu_name;
use crate::bench::{Benchmark, Report, Workload};
use crate::cli::args::{self, DepthFlag, ThreadsFlag, VectorFlag};
use crate::cli::destination::{Destination, print};
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::reading::FormatFlags;
use crate::cli::{messages, progress};
use crate::escape::terminal_json;
use crate::{Adapter, SolveError};

/// Enough for a report of thousands of workloads.
const MOST_REPORT_MIB: u64 = 64;

#[derive(Args)]
#[command(mut_args = only_if_it_applies)]
pub struct Bench {
    /// Your own boards, a workload for each path, at --depth [default: the named workloads]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only this named workload; may be repeated
    #[arg(long, value_name = "NAME", conflicts_with_all = ["paths", "depth"], value_parser = PossibleValuesParser::new(Workload::names(false)))]
    workload: Vec<String>,
    /// Fewer workloads and shorter samples
    #[arg(long)]
    quick: bool,
    /// Also time each back end on batches of 1, 4, 16 and more boards, to show where the GPU overtakes
    #[arg(long)]
    sweep: bool,
    /// Write the results and the raw timings to this file
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Draw the results in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Use the GPU adapter with this number, or with this in its name
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,
    /// Exit 3, before any timing, unless the adapter is a real GPU
    #[arg(long)]
    require_hardware: bool,
    /// Print every row, and where the GPU's time goes
    #[arg(long)]
    details: bool,
    /// Time nothing, and print or draw a file that --json wrote
    #[arg(long, value_name = "FILE")]
    show: Option<PathBuf>,
    /// Time nothing, and compare two files that --json wrote
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"])]
    compare: Vec<PathBuf>,
    #[command(flatten)]
    depth: DepthFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    vector: VectorFlag,
    #[command(flatten)]
    format: FormatFlags,
}

/// clap's own `exclusive` would also refuse `--verbose`, which any command takes.
fn only_if_it_applies(argument: Arg) -> Arg {
    match argument.get_id().as_str() {
        "compare" => argument,
        "show" | "svg" | "details" => argument.conflicts_with("compare"),
        _ => argument.conflicts_with_all(["compare", "show"]),
    }
}

impl Bench {
    pub fn run(self) -> Outcome {
        if let [old, new] = &self.compare[..] {
            let old = read_report(old)?;
            let text = read_report(new)?.to_table_since(&old);
            let unrelated = || Failure::Usage("the reports have no row in common".into());
            return print(text.ok_or_else(unrelated)?).map(|()| Status::Done);
        }
        // The files are opened first, so that a bad path does not cost a whole run.
        let outputs = [self.json.as_deref(), self.svg.as_deref()];
        let open = |path: Option<_>| path.map(|path| Destination::open(Some(path))).transpose();
        let (json, svg) = (open(outputs[0])?, open(outputs[1])?);
        let report = match &self.show {
            Some(path)
                if self
                    .svg
                    .as_ref()
                    .is_some_and(|svg| is_same_file(svg, path).unwrap_or(false)) =>
            {
                return Err(Failure::Usage(
                    "--svg would replace the report itself".into(),
                ));
            }
            Some(path) => read_report(path)?,
            None => self.measure(self.own_workloads(&outputs)?)?,
        };
        if let Some(warning) = report.busy_warning() {
            messages::warning(warning);
        }
        if let Some(file) = json {
            let text = serde_json::to_string(&report).expect("the report is plain data");
            file.write_whole(terminal_json(&text).into_owned() + "\n")?;
        }
        if let Some(file) = svg {
            file.write_whole(report.to_svg())?;
        }
        if !outputs.contains(&Some(Path::new("-"))) {
            print(match self.details {
                true => report.to_detailed_table(),
                false => report.to_table(),
            })?;
        }
        Ok(Status::Done)
    }

    fn measure(&self, own: Vec<Workload>) -> Outcome<Report> {
        let mut benchmark = Benchmark::new()
            .cpu_name(cpu_name())
            .vector_level(self.vector.get())
            .quick(self.quick)
            .sweep(self.sweep);
        if let Some(threads) = self.threads.get() {
            benchmark = benchmark.threads(threads);
        }
        if let Some(adapter) = self.adapter()? {
            benchmark = benchmark.adapter(adapter);
        }
        let is_wanted = |name: &&str| {
            self.paths.is_empty()
                && (self.workload.is_empty() || self.workload.iter().any(|wanted| wanted == name))
        };
        let names = Workload::names(self.quick && self.workload.is_empty()).filter(is_wanted);
        let (count, begun) = (own.len() + names.clone().count(), AtomicUsize::new(0));
        let named = names.filter_map(|name| Workload::named(name, self.quick));
        let workloads = own.into_iter().chain(named).inspect(|_| {
            begun.fetch_add(1, Relaxed);
        });
        let status = || {
            let done = begun.load(Relaxed).saturating_sub(1);
            let text = format!("{done} of {count} workloads timed");
            Some((text, Some(done as f64 / count as f64)))
        };
        Ok(progress::watch(status, || benchmark.run(workloads))?)
    }

    fn own_workloads(&self, outputs: &[Option<&Path>]) -> Outcome<Vec<Workload>> {
        let read = |path: &PathBuf| {
            let reader = self.format.reader(std::slice::from_ref(path), outputs)?;
            let name = path.display().to_string();
            Ok(Workload::new(name, self.depth.depth, reader.read_batch()?))
        };
        let mut seen = HashSet::new();
        let distinct = self.paths.iter().filter(|&path| seen.insert(path));
        distinct.map(read).collect()
    }

    /// With no adapter the CPU rows still run, unless one was asked for.
    fn adapter(&self) -> Outcome<Option<Adapter>> {
        match args::adapter_named(self.adapter.as_deref().unwrap_or_default()) {
            Err(SolveError::NoAdapter) if self.adapter.is_none() && !self.require_hardware => {
                Ok(None)
            }
            Ok(adapter) if self.require_hardware && adapter.is_software() => {
                Err(Failure::Broken(format!(
                    "--require-hardware: {} is a software adapter, not a GPU",
                    adapter.name
                )))
            }
            adapter => Ok(Some(adapter?)),
        }
    }
}

/// Reads what `--json` wrote, even if a shell has saved it as UTF-16.
fn read_report(path: &Path) -> Outcome<Report> {
    let refusal = |cause: String| Failure::Usage(format!("{}: {cause}", path.display()));
    let not_a_report = |cause| refusal(format!("not a report of `bench --json`: {cause}"));
    let (mut text, most_bytes) = (Vec::new(), MOST_REPORT_MIB << 20);
    File::open(path)
        .map(|file| DecodeReaderBytesBuilder::new().strip_bom(true).build(file))
        .and_then(|decoded| decoded.take(most_bytes + 1).read_to_end(&mut text))
        .map_err(|error| refusal(error.to_string()))?;
    if text.len() as u64 > most_bytes {
        return Err(not_a_report(format!("it is over {MOST_REPORT_MIB} MiB")));
    }
    let json: serde_json::Value = serde_json::from_slice(&text).unwrap_or_default();
    let version = json["format_version"].as_u64().unwrap_or_default();
    if version > Report::FORMAT_VERSION.into() {
        let cause = format!("format version {version} needs a later tilemax");
        return Err(refusal(cause));
    }
    let report: Report =
        serde_json::from_slice(&text).map_err(|error| not_a_report(error.to_string()))?;
    for (number, row) in (1..).zip(&report.results) {
        if row.speed_up_since(row).is_none() {
            let cause = format!("result {number} needs boards, and two or more times above zero");
            return Err(not_a_report(cause));
        }
    }
    Ok(report)
}
