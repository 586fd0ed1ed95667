//! Tells what `stress` found.

use std::ffi::OsStr;
use std::path::Path;

use serde_json::json;
use tilemax::diagnose::{Case, Finding, Mistake, Reply};

use super::program::{OUTPUT_CAP, Program};
use crate::text::{counted, escape_controls, line_or_dash, printable};

/// How much of a program's own output is quoted.
const STDERR_LINES: usize = 5;
const LINE_CHARACTERS: usize = 200;

pub struct FailureReport<'a> {
    pub finding: &'a Finding,
    pub program: &'a Program,
    pub runs: u64,
    pub seed: u64,
    /// The file that holds the board, if it was saved.
    pub saved: Option<&'a Path>,
}

impl FailureReport<'_> {
    pub fn text(&self) -> String {
        let (case, reply, consistent_with) = (
            self.finding.case(),
            self.finding.reply(),
            self.finding.mistakes(),
        );
        let mut text = self.headline();
        let width = case.board().largest().to_string().len();
        for row in case.board().to_rows() {
            let tiles: String = row.iter().map(|tile| format!(" {tile:>width$}")).collect();
            text += &format!(" {tiles}\n");
        }
        for &mistake in consistent_with {
            text += &verdict(mistake, case);
        }
        match reply {
            Reply::Number(_) if consistent_with.is_empty() => {
                text += "No known mistake fits this program's answers.\n"
            }
            Reply::Crash { stderr, .. } => {
                for line in stderr
                    .lines()
                    .skip(stderr.lines().count().saturating_sub(STDERR_LINES))
                {
                    text += &format!("stderr: {}\n", printable(&shortened(line)));
                }
            }
            _ => {}
        }
        text += &format!("Best line: {}\n", line_or_dash(case.solution().moves()));
        text + &format!("Replay: {}\n", printable(&self.replay()))
    }

    fn headline(&self) -> String {
        let (kind, got) = match self.finding.reply() {
            Reply::Number(got) => ("Wrong answer", got.to_string()),
            Reply::Unreadable(output) => (
                "Unreadable output",
                format!("{:?}, which is not one number", shortened(output)),
            ),
            Reply::Flood => (
                "Unreadable output",
                format!("more than {} KiB", OUTPUT_CAP >> 10),
            ),
            Reply::Crash { status, .. } => ("Crash", status.clone()),
            Reply::Timeout => (
                "Time-out",
                format!("nothing in {:?}", self.program.time_limit),
            ),
            other => ("Failure", format!("{other:?}")),
        };
        let (runs, expected) = (
            counted(self.runs, "run"),
            self.finding.case().solution().answer(),
        );
        format!("{kind} after {runs}: expected {expected}, got {got}\n")
    }

    pub fn json(&self) -> String {
        let (case, reply, consistent_with) = (
            self.finding.case(),
            self.finding.reply(),
            self.finding.mistakes(),
        );
        let names: Vec<_> = consistent_with
            .iter()
            .map(|mistake| mistake.name())
            .collect();
        let mut report = json!({
            "verdict": "wrong-answer",
            "runs": self.runs,
            "seed": self.seed,
            "board": case.board().to_rows(),
            "expected": case.solution().answer(),
            "got": null,
            "moves": case.solution().moves().to_string(),
            "consistent_with": names,
            "departure": consistent_with.first().and_then(|&mistake| mistake.departure(case)),
            "replay": self.replay(),
        });
        let particulars = match reply {
            Reply::Number(got) => vec![("got", json!(got))],
            Reply::Unreadable(output) => vec![
                ("unreadable", json!(true)),
                ("output", json!(shortened(output))),
            ],
            Reply::Flood => vec![("unreadable", json!(true)), ("output", json!(null))],
            Reply::Crash { status, stderr } => vec![
                ("verdict", json!("crash")),
                ("status", json!(status)),
                ("stderr", json!(stderr)),
            ],
            Reply::Timeout => vec![("verdict", json!("timeout"))],
            _ => Vec::new(),
        };
        for (name, value) in particulars {
            report[name] = value;
        }
        escape_controls(&report.to_string()) + "\n"
    }

    /// A shell command that runs the program on the failing board.
    fn replay(&self) -> String {
        let words: Vec<_> = self.program.command.iter().map(quoted).collect();
        let (command, board) = (words.join(" "), self.finding.case().board().to_string());
        match self.saved {
            Some(path) => format!("{command} < {}", quoted(path)),
            None => format!("printf '{}' | {command}", board.escape_default()),
        }
    }
}

/// What the mistake is, and under that, where it shows on `case`.
pub fn verdict(mistake: Mistake, case: &Case) -> String {
    let shown = mistake
        .departure(case)
        .map(|departure| format!("  {departure}\n"))
        .unwrap_or_default();
    format!(
        "Consistent with {}: {}.\n{shown}",
        mistake.name(),
        mistake.description()
    )
}

fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    shlex::try_quote(&word).unwrap_or_default().into_owned()
}

fn shortened(text: &str) -> String {
    text.chars().take(LINE_CHARACTERS).collect()
}
