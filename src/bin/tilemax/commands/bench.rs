use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;
use tilemax::{Adapter, Backend, SolveError, Solver};

use crate::args::{Depth, Grammar, Threads};
use crate::bench::report::{Described, Report};
use crate::bench::{Effort, Lineup, NAMED, Workload, chart, measure, table};
use crate::destination::{Destination, print};
use crate::failure::{Outcome, Status};
use crate::rows::escape_controls;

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
    #[command(flatten)]
    depth: Depth,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    grammar: Grammar,
}

impl Bench {
    pub fn run(self) -> Outcome {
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
        let show = |text: &str| if is_stdout_taken { Ok(()) } else { print(text) };
        let own = self.own_workloads()?;

        let threads = self
            .threads
            .get()
            .or(std::thread::available_parallelism().ok())
            .unwrap_or(NonZeroUsize::MIN);
        let adapter = self.adapter()?;
        let mut report = Report::new(threads.get(), adapter.as_ref());
        let lineup = Lineup {
            threads,
            adapter: adapter.map(|adapter| adapter.name),
        };
        show(&(report.machine.lines().join("\n") + "\n"))?;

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
        let mut by_depth = BTreeMap::new();
        for workload in own
            .into_iter()
            .chain(named.map(|named| named.make(self.quick)))
        {
            let contenders = match by_depth.entry(workload.depth) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(lineup.contenders(workload.depth)?),
            };
            report.results.extend(measure(
                &workload,
                contenders,
                if self.quick {
                    Effort::QUICK
                } else {
                    Effort::FULL
                },
            )?);
            let Workload {
                name,
                stresses,
                depth,
                boards,
            } = workload;
            let described = Described {
                name,
                stresses,
                depth,
                boards: boards.len(),
            };
            show(&table::section(&report, &described))?;
            report.workloads.push(described);
        }
        show(table::LEGEND)?;

        let text = || {
            escape_controls(&serde_json::to_string(&report).expect("the report is plain data"))
                + "\n"
        };
        json.map(|file| file.write_whole(text())).transpose()?;
        svg.map(|file| file.write_whole(chart::svg(&report)))
            .transpose()?;
        Ok(Status::Done)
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
        let gpu = Solver::builder()
            .backend(Backend::Gpu)
            .adapter(self.adapter.clone().unwrap_or_default());
        match gpu.build() {
            Err(SolveError::NoAdapter) if self.adapter.is_none() => Ok(None),
            solver => Ok(solver?.adapter().cloned()),
        }
    }
}
