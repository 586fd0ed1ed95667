use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use clap::Args;
use clap::builder::PossibleValuesParser;
use tilemax::{Adapter, SolveError};

use crate::args::{self, Depth, Grammar, Threads, Vector};
use crate::bench::report::Report;
use crate::bench::{self, Effort, Lineup, NAMED, Workload, chart, comparison, table};
use crate::destination::{Destination, print};
use crate::failure::{Failure, Outcome, Status};
use crate::rows::escape_controls;
use crate::{progress, terminal};

#[derive(Args)]
pub struct Bench {
    /// Your own boards, a workload for each path, at --depth [default: the named workloads]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only this named workload; may be repeated
    #[arg(long, value_name = "NAME", conflicts_with_all = ["paths", "depth"], value_parser = PossibleValuesParser::new(NAMED.iter().map(|named| named.name)))]
    workload: Vec<String>,
    /// Fewer workloads and shorter samples
    #[arg(long)]
    quick: bool,
    /// Write the results and the raw timings to this file
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Draw the results in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Use the GPU adapter whose name contains this
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,
    /// Exit 3, before any timing, unless the adapter is a real GPU
    #[arg(long)]
    require_hardware: bool,
    /// Time nothing, and compare two files that --json wrote
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], exclusive = true)]
    compare: Vec<PathBuf>,
    #[command(flatten)]
    depth: Depth,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    vector: Vector,
    #[command(flatten)]
    grammar: Grammar,
}

impl Bench {
    pub fn run(self) -> Outcome {
        if let [old, new] = &self.compare[..] {
            let text = comparison::text(&comparison::read(old)?, &comparison::read(new)?);
            let unrelated = || Failure::Usage("the reports have no row in common".into());
            return print(text.ok_or_else(unrelated)?).map(|()| Status::Done);
        }
        let open = |path: &Option<PathBuf>| {
            path.as_deref()
                .map(|path| Destination::open(Some(path)))
                .transpose()
        };
        let (json, svg) = (open(&self.json)?, open(&self.svg)?);
        let is_stdout_taken = [&self.json, &self.svg]
            .into_iter()
            .flatten()
            .any(|path| path == "-");
        let report = self.measure()?;
        bench::busy_warning(&report)
            .into_iter()
            .for_each(terminal::warning);

        let text = || {
            escape_controls(&serde_json::to_string(&report).expect("the report is plain data"))
                + "\n"
        };
        json.map(|file| file.write_whole(text())).transpose()?;
        svg.map(|file| file.write_whole(chart::svg(&report)))
            .transpose()?;
        if !is_stdout_taken {
            print(table::text(&report))?;
        }
        Ok(Status::Done)
    }

    fn measure(&self) -> Outcome<Report> {
        let (own, adapter) = (self.own_workloads()?, self.adapter()?);
        let threads = self
            .threads
            .get()
            .or(std::thread::available_parallelism().ok())
            .unwrap_or(NonZeroUsize::MIN);
        let mut report = Report::new(threads.get(), self.vector.get(), adapter.as_ref());
        let mut lineup = Lineup::new(
            threads,
            self.vector.get(),
            adapter.map(|adapter| adapter.name),
        );
        let effort = if self.quick {
            Effort::QUICK
        } else {
            Effort::FULL
        };

        let is_wanted = |name: &str, is_quick| {
            if self.workload.is_empty() {
                is_quick || !self.quick
            } else {
                self.workload.iter().any(|wanted| wanted == name)
            }
        };
        let named = NAMED
            .iter()
            .filter(|named| self.paths.is_empty() && is_wanted(named.name, named.is_quick));
        let (count, done) = (own.len() + named.clone().count(), AtomicUsize::new(0));
        let glance = || {
            let done = done.load(Relaxed);
            Some((
                format!("{done} of {count} workloads timed"),
                Some(done as f64 / count as f64),
            ))
        };
        progress::watch(glance, || {
            for workload in own
                .into_iter()
                .chain(named.map(|named| named.make(self.quick)))
            {
                let (summary, rows) = bench::measure(&workload, &mut lineup, effort)?;
                report.workloads.push(summary);
                report.results.extend(rows);
                done.fetch_add(1, Relaxed);
            }
            Ok(report)
        })
    }

    fn own_workloads(&self) -> Outcome<Vec<Workload>> {
        let mut paths = self.paths.clone();
        let mut seen = std::collections::HashSet::new();
        paths.retain(|path| seen.insert(path.clone()));
        let read = |path: PathBuf| {
            let (name, stresses) = (path.display().to_string(), "your own boards".into());
            Ok(Workload {
                name,
                stresses,
                depth: self.depth.depth,
                boards: self.grammar.reader(&[path]).read_batch()?,
            })
        };
        paths.into_iter().map(read).collect()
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
