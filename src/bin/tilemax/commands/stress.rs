use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use clap::{Args, ValueEnum};
use serde_json::json;
use tilemax::diagnose::{Stress, StressOutcome};

use crate::args::DepthFlag;
use crate::destination::{print, save_case};
use crate::failure::{Outcome, Status};
use crate::progress;
use crate::stress::{FailureReport, Program};
use crate::text::counted;

#[derive(Args)]
pub struct StressCommand {
    /// The same seed tries the same boards
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many boards to try [default: 500, or as many as fit in 40 seconds]
    #[arg(long, value_name = "R")]
    runs: Option<NonZeroU64>,
    /// The time allowed for one board
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    /// Write the failing case to this folder, as a .in and a .out file
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// The report's format
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
    #[command(flatten)]
    depth: DepthFlag,
    /// The solution: a program that reads one board and prints one number
    #[arg(required = true, last = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, ValueEnum)]
enum ReportFormat {
    Text,
    Json,
}

impl StressCommand {
    pub fn run(self) -> Outcome {
        let program = Program {
            command: self.command.clone(),
            time_limit: self.time_limit,
        };
        let outcome = self.search(&program)?;
        let runs = outcome.runs();
        let Some(finding) = outcome.finding() else {
            let cut = if self.runs.is_none() && runs < Stress::USUAL_RUNS {
                format!(
                    " Time ran out; --runs {} tries all the usual boards.",
                    Stress::USUAL_RUNS
                )
            } else {
                String::new()
            };
            return match self.format {
                ReportFormat::Text => print(format!(
                    "Passed {}: no difference found.{cut}\n",
                    counted(runs, "run")
                )),
                ReportFormat::Json => print(format!(
                    "{}\n",
                    json!({ "verdict": "pass", "runs": runs, "seed": self.seed })
                )),
            }
            .map(|()| Status::Done);
        };
        let case = finding.case();
        let saved = self.save.as_deref().map(|folder| {
            save_case(
                folder,
                &free_stem(folder),
                case.board(),
                case.solution().answer(),
            )
        });
        // The finding is reported even if it could not be saved.
        let report = FailureReport {
            finding,
            program: &program,
            runs,
            seed: self.seed,
            saved: saved.as_ref().and_then(|saved| saved.as_deref().ok()),
        };
        print(match self.format {
            ReportFormat::Text => report.text(),
            ReportFormat::Json => report.json(),
        })?;
        saved.transpose().map(|_| Status::Different)
    }

    fn search(&self, program: &Program) -> Outcome<StressOutcome> {
        let mut stress = Stress::new(self.depth.depth)?.seed(self.seed);
        if let Some(runs) = self.runs {
            stress = stress.runs(runs);
        }
        let (runs, planned) = (
            AtomicU64::new(0),
            self.runs.map_or(Stress::USUAL_RUNS, u64::from),
        );
        let glance = || {
            let runs = runs.load(Relaxed);
            Some((
                counted(runs, "run"),
                Some((runs as f64 / planned as f64).min(1.0)),
            ))
        };
        progress::watch(glance, || {
            stress.run(|board| {
                runs.fetch_add(1, Relaxed);
                program.run(board)
            })
        })
    }
}

/// A name that replaces no earlier case.
fn free_stem(folder: &Path) -> String {
    let is_free = |stem: &String| {
        ["in", "out"]
            .iter()
            .all(|extension| !folder.join(stem).with_extension(extension).exists())
    };
    (1..u32::MAX)
        .map(|number| format!("stress-{number}"))
        .find(is_free)
        .unwrap_or_default()
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|seconds| !seconds.is_zero())
        .ok_or("expected a positive number of seconds")
}
