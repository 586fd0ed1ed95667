//! `tilemax stress`: finds a board on which someone's program fails.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use clap::Args;

use crate::Batch;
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
        let given = self.given()?;
        let outcome = self.search(&program, given.clone())?;
        let finding = outcome.finding();
        let hint = finding.map_or(Ok(None), |finding| Hint::find(&program, finding))?;
        let working = Hint::applied(hint.as_ref(), &program);
        let undefined = UndefinedBehaviour::find(&working, &built, finding, &given)?;
        let failure = match (finding, &undefined) {
            (Some(finding), _) => Some((finding.case().clone(), finding.reply().clone())),
            (None, Some(found)) if found.is_memory_error => {
                let case = Case::new(found.board.clone(), self.depth.depth)?;
                Some((case, program.run(&found.board)?))
            }
            _ => None,
        };
        let status = failure.as_ref().map_or(Status::Done, |_| Status::Different);
        let saved = self.save.as_deref().zip(failure.as_ref());
        let saved = saved
            .map(|(folder, (case, _))| save(folder, case))
            .transpose();
        let report = Report {
            outcome: &outcome,
            failure,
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
        saved.map(|_| status)
    }

    /// The boards of `--cases`.
    fn given(&self) -> Outcome<Batch> {
        let source = |path: &PathBuf| match path == "-" {
            true => Source::stdin(),
            false => Source::from_path(path),
        };
        let reader = Reader::new(self.cases.iter().map(source)).for_one_board();
        Ok(reader.exponents(false).read_batch()?)
    }

    fn search(&self, program: &Program, given: Batch) -> Outcome<StressOutcome> {
        let mut stress = Stress::new(self.depth.depth)?
            .seed(self.seed)
            .patience(program.patience())
            .threads(self.threads.get().unwrap_or_else(cores))
            .first(given);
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
