use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum, value_parser};
use serde_json::json;

use crate::args::Depth;
use crate::destination::{print, save_case};
use crate::failure::{Outcome, Status};
use crate::hunt::Forge;
use crate::hunt::child::{Program, Reply};
use crate::hunt::investigate::{Finding, Investigation};
use crate::hunt::probes::{self, Pool};
use crate::hunt::report::Report;
use crate::progress;
use crate::terminal::counted;

/// The default budget: this many runs, or as many as start within this time.
const RUNS: u64 = 500;
const TIME: Duration = Duration::from_secs(40);

#[derive(Args)]
pub struct Stress {
    /// The same seed tries the same boards
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many boards to try [default: 500, or as many as fit in 40 seconds]
    #[arg(long, value_name = "R", value_parser = value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// The time allowed for one board
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    /// Write the failing case to this folder, as a .in and a .out file
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// The report's format
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    depth: Depth,
    /// The solution: a program that reads one board and prints one number
    #[arg(required = true, last = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Stress {
    pub fn run(self) -> Outcome {
        let program = Program {
            command: self.command.clone(),
            time_limit: self.time_limit,
        };
        let runs = AtomicU64::new(0);
        let share = || runs.load(Relaxed) as f64 / self.runs.unwrap_or(RUNS) as f64;
        let finding = progress::watch(
            || Some((counted(runs.load(Relaxed), "run"), Some(share()))),
            || self.hunt(&program, &runs),
        )?;
        let runs = runs.into_inner();
        let Some(finding) = finding else {
            let cut = if self.runs.is_none() && runs < RUNS {
                format!(" Time ran out; --runs {RUNS} tries all the usual boards.")
            } else {
                String::new()
            };
            return match self.format {
                Format::Text => print(format!(
                    "Passed {}: no difference found.{cut}\n",
                    counted(runs, "run")
                )),
                Format::Json => print(format!(
                    "{}\n",
                    json!({ "verdict": "pass", "runs": runs, "seed": self.seed })
                )),
            }
            .map(|()| Status::Done);
        };
        let case = &finding.case;
        let saved = self.save.as_deref().map(|folder| {
            save_case(
                folder,
                &free_stem(folder),
                &case.board,
                case.solution.answer(),
            )
        });
        // The finding is reported even if it could not be saved.
        let report = Report {
            finding: &finding,
            program: &program,
            runs,
            seed: self.seed,
            saved: saved.as_ref().and_then(|saved| saved.as_deref().ok()),
        };
        print(match self.format {
            Format::Text => report.text(),
            Format::Json => report.json(),
        })?;
        saved.transpose().map(|_| Status::Different)
    }

    fn hunt(&self, program: &Program, runs: &AtomicU64) -> Outcome<Option<Finding>> {
        let forge = Forge::new(self.depth.depth, self.seed);
        let (pool, mut passed) = (Pool::new(&forge), Vec::new());
        let (probes, start) = (probes::all(&forge, &pool), Instant::now());
        for (_, case) in probes {
            let reply = program.run(&case.board)?;
            let runs = runs.fetch_add(1, Relaxed) + 1;
            if reply != Reply::Number(case.answer()) {
                return Investigation {
                    program,
                    forge: &forge,
                    pool: &pool,
                    passed: &passed,
                }
                .run(case, reply)
                .map(Some);
            } else if self
                .runs
                .map_or(runs == RUNS || start.elapsed() > TIME, |wanted| {
                    runs == wanted
                })
            {
                break;
            } else if runs <= RUNS {
                passed.push(case);
            }
        }
        Ok(None)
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
