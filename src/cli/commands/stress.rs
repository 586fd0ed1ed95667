//! `tilemax stress`: finds a board on which someone's program fails.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use clap::Args;

use crate::cli::args::{DepthFlag, ReportFormat, ThreadsFlag};
use crate::cli::destination::{print, save_case};
use crate::cli::failure::{Outcome, Status};
use crate::cli::progress;
use crate::cli::stress::{
    Build, DEFAULT_SECONDS, Habits, Hint, Program, Report, UndefinedBehaviour, build,
};
use crate::cli::text::counted;
use crate::diagnose::{Case, Stress, StressOutcome};
use crate::input::{Reader, Source};
use crate::parallel::cores;

#[derive(Args)]
pub struct StressCommand {
    /// The solution's source, in C, C++, Java, JavaScript, Python or Rust
    #[arg(
        value_name = "FILE",
        required_unless_present = "command",
        conflicts_with = "command"
    )]
    source: Option<PathBuf>,
    #[command(flatten)]
    habits: Habits,
    /// Try these boards first, such as a --save folder
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    /// The same seed tries the same boards
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many boards to try [default: 500, or as many as fit in 40 seconds]
    #[arg(long, value_name = "R")]
    runs: Option<NonZeroU64>,
    /// The time allowed for one board
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_SECONDS, value_parser = seconds)]
    time_limit: Duration,
    /// Write the failing case to this folder, as a .in and a .out file
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// The report's format
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
    #[command(flatten)]
    depth: DepthFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// Or a command that reads one board and prints one number
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl StressCommand {
    pub fn run(self) -> Outcome {
        let built = match &self.source {
            Some(source) => build(source)?,
            None => Build::from(self.command.clone()),
        };
        let program = Program {
            command: built.command.clone(),
            environment: &[],
            source: self.source.clone(),
            habits: self.habits.clone(),
            time_limit: self.time_limit,
        };
        let outcome = self.search(&program)?;
        let finding = outcome.finding();
        let saved = self.save.as_deref().zip(finding);
        let saved = saved
            .map(|(folder, finding)| save(folder, finding.case()))
            .transpose();
        let hint = finding.map_or(Ok(None), |finding| Hint::find(&program, finding))?;
        let working = Hint::applied(hint.as_ref(), &program);
        let undefined = match built.sanitized.clone() {
            Some(command) => UndefinedBehaviour::find(working, command, finding)?,
            None => None,
        };
        let report = Report {
            outcome: &outcome,
            program: &program,
            seed: self.seed,
            hint,
            undefined,
            // The failure is reported even if it could not be saved.
            saved: saved.as_ref().ok().cloned().flatten(),
        };
        print(match self.format {
            ReportFormat::Text => report.text(),
            ReportFormat::Json => report.json(),
        })?;
        saved.map(|_| finding.map_or(Status::Done, |_| Status::Different))
    }

    fn search(&self, program: &Program) -> Outcome<StressOutcome> {
        let source = |path: &PathBuf| match path == "-" {
            true => Source::stdin(),
            false => Source::from_path(path),
        };
        let mut stress = Stress::new(self.depth.depth)?
            .seed(self.seed)
            .patience(program.patience())
            .threads(self.threads.get().unwrap_or_else(cores))
            .first(
                Reader::new(self.cases.iter().map(source))
                    .for_one_board()
                    .exponents(false)
                    .read_batch()?,
            );
        if let Some(runs) = self.runs {
            stress = stress.runs(runs);
        }
        let planned = self.runs.map_or(Stress::USUAL_RUNS, u64::from);
        let runs = AtomicU64::new(0);
        let status = || {
            let runs = runs.load(Relaxed);
            let share = (runs as f64 / planned as f64).min(1.0);
            Some((counted(runs, "run"), Some(share)))
        };
        progress::watch(status, || {
            stress.run(|board| {
                runs.fetch_add(1, Relaxed);
                program.run(board)
            })
        })
    }
}

/// Saves `case` under a name that replaces no earlier one.
fn save(folder: &Path, case: &Case) -> Outcome<PathBuf> {
    let exists = |stem: &str, extension| folder.join(stem).with_extension(extension).exists();
    let mut stems = (1..u32::MAX).map(|number| format!("stress-{number}"));
    let stem = stems.find(|stem| !exists(stem, "in") && !exists(stem, "out"));
    save_case(
        folder,
        &stem.unwrap_or_default(),
        case.board(),
        case.solution().answer(),
    )
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse().map(Duration::try_from_secs_f64) {
        Ok(Ok(time)) if !time.is_zero() => Ok(time),
        _ => Err("expected a positive number of seconds"),
    }
}
