use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum, value_parser};
use serde_json::json;

use crate::args::Depth;
use crate::destination::{print, save_case};
use crate::failure::{Outcome, Status};
use crate::hunt::child::{Program, Reply};
use crate::hunt::investigate::{Finding, Investigation};
use crate::hunt::probes::{self, Pool};
use crate::hunt::{Forge, departure, verdict};
use crate::progress;
use crate::rows::{escape_controls, line_or_dash};
use crate::terminal::{counted, printable};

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
        let runs = AtomicU64::new(0);
        let share = || runs.load(Relaxed) as f64 / self.runs.unwrap_or(RUNS) as f64;
        let finding = progress::watch(
            || Some((counted(runs.load(Relaxed), "run"), Some(share()))),
            || self.hunt(&runs),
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
        let replay = self.replay(
            &finding,
            saved.as_ref().and_then(|saved| saved.as_deref().ok()),
        );
        print(match self.format {
            Format::Text => self.text(&finding, runs, &replay),
            Format::Json => self.json(&finding, runs, &replay),
        })?;
        saved.transpose().map(|_| Status::Different)
    }

    fn hunt(&self, runs: &AtomicU64) -> Outcome<Option<Finding>> {
        let program = Program {
            command: self.command.clone(),
            time_limit: self.time_limit,
        };
        let forge = Forge::new(self.depth.depth, self.seed);
        let (pool, mut passed) = (Pool::new(&forge), Vec::new());
        let (probes, start) = (probes::all(&forge, &pool), Instant::now());
        for (_, case) in probes {
            let reply = program.run(&case.board)?;
            let runs = runs.fetch_add(1, Relaxed) + 1;
            if reply != Reply::Number(case.answer()) {
                return Investigation {
                    program: &program,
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

    /// A shell command that runs the program on the failing board.
    fn replay(&self, finding: &Finding, saved: Option<&Path>) -> String {
        let quote = |word: &std::ffi::OsStr| {
            shlex::try_quote(&word.to_string_lossy())
                .unwrap_or_default()
                .into_owned()
        };
        let command = self
            .command
            .iter()
            .map(|word| quote(word))
            .collect::<Vec<_>>()
            .join(" ");
        match saved {
            Some(path) => format!("{command} < {}", quote(path.as_os_str())),
            None => format!(
                "printf '{}' | {command}",
                finding.case.board.to_string().escape_default()
            ),
        }
    }

    fn text(
        &self,
        Finding {
            case,
            reply,
            consistent_with,
        }: &Finding,
        runs: u64,
        replay: &str,
    ) -> String {
        let (kind, got) = match reply {
            Reply::Number(got) => ("Wrong answer", format!("got {got}")),
            Reply::Unreadable(output) => (
                "Unreadable output",
                format!("got {:?}, which is not one number", shortened(output)),
            ),
            Reply::Flood => ("Unreadable output", "got more than 64 KiB".into()),
            Reply::Crash { status, .. } => ("Crash", format!("got {status}")),
            Reply::Timeout => ("Time-out", format!("got nothing in {:?}", self.time_limit)),
        };
        let mut text = format!(
            "{kind} after {}: expected {}, {got}\n",
            counted(runs, "run"),
            case.answer()
        );
        let width = case.board.largest().to_string().len();
        for row in case.board.to_rows() {
            text += &format!(
                " {}\n",
                row.iter()
                    .map(|tile| format!(" {tile:>width$}"))
                    .collect::<String>()
            );
        }
        text.extend(
            consistent_with
                .iter()
                .map(|&mistake| verdict(mistake, case)),
        );
        match reply {
            Reply::Number(_) if consistent_with.is_empty() => {
                text += "No known mistake fits this program's answers.\n"
            }
            Reply::Crash { stderr, .. } => {
                let lines: Vec<_> = stderr.lines().collect();
                text.extend(
                    lines[lines.len().saturating_sub(5)..]
                        .iter()
                        .map(|line| format!("stderr: {}\n", printable(&shortened(line)))),
                );
            }
            _ => {}
        }
        text + &format!(
            "Best line: {}\nReplay: {}\n",
            line_or_dash(case.solution.moves()),
            printable(replay)
        )
    }

    fn json(
        &self,
        Finding {
            case,
            reply,
            consistent_with,
        }: &Finding,
        runs: u64,
        replay: &str,
    ) -> String {
        let (verdict, got, details) = match reply {
            Reply::Number(got) => ("wrong-answer", Some(got), json!({})),
            Reply::Unreadable(output) => (
                "wrong-answer",
                None,
                json!({ "unreadable": true, "output": shortened(output) }),
            ),
            Reply::Flood => (
                "wrong-answer",
                None,
                json!({ "unreadable": true, "output": null }),
            ),
            Reply::Crash { status, stderr } => (
                "crash",
                None,
                json!({ "status": status.to_string(), "stderr": stderr }),
            ),
            Reply::Timeout => ("timeout", None, json!({})),
        };
        let mut report = details;
        let common = json!({
            "verdict": verdict, "runs": runs, "seed": self.seed, "replay": replay,
            "board": case.board.to_rows(), "expected": case.answer(), "got": got,
            "moves": case.solution.moves().to_string(),
            "consistent_with": consistent_with.iter().map(|mistake| mistake.name()).collect::<Vec<_>>(),
            "departure": consistent_with.first().and_then(|&mistake| departure(mistake, case)),
        });
        common
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(name, value)| report[name] = value.clone());
        escape_controls(&report.to_string()) + "\n"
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

fn shortened(text: &str) -> String {
    text.chars().take(200).collect()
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
