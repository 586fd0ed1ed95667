//! Words what `stress` found, as text or as JSON.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::crash;
use super::habits::Habit;
use super::hint::Hint;
use super::program::{OUTPUT_CAP, Program};
use super::replay::{quoted, replay};
use super::sanitizer::UndefinedBehaviour;
use crate::Board;
use crate::cli::text::counted;
use crate::diagnose::{Area, Case, Finding, Mistake, Reply, Stress, StressOutcome, joined};
use crate::escape::{terminal_json, terminal_text};

const JUDGE_TIME: Duration = Duration::from_secs(1);
/// How much of a line of the program's own is quoted.
const LINE_CHARACTERS: usize = 200;

pub struct Report<'a> {
    pub outcome: &'a StressOutcome,
    /// The case on which the program failed, and its reply. With no finding, that is a memory error.
    pub failure: Option<(Case, Reply)>,
    pub program: &'a Program,
    pub seed: u64,
    pub hint: Option<Hint>,
    pub undefined: Option<UndefinedBehaviour>,
    /// The file that holds the failing board, if it was saved.
    pub saved: Option<PathBuf>,
}

impl Report<'_> {
    pub fn text(&self) -> String {
        let Some((case, reply)) = &self.failure else {
            return self.pass_text();
        };
        let text = match (self.outcome.finding(), &self.undefined) {
            (None, Some(found)) => self.memory_error_text(found),
            (finding, _) => String::from_iter(finding.map(|finding| self.finding_text(finding))),
        };
        let replay = replay(self.program, case, reply, self.saved.as_deref());
        format!("{text}Replay: {replay}\n")
    }

    fn pass_text(&self) -> String {
        let (runs, slowest) = (counted(self.outcome.runs(), "run"), self.outcome.slowest());
        let mut text = format!("Passed {runs}: no difference found.");
        if self.outcome.is_cut_short() {
            let usual = Stress::USUAL_RUNS;
            text +=
                &format!(" Time ran out before all the usual boards: --runs {usual} tries them.");
        }
        let against = match slowest > JUDGE_TIME {
            true => "over the judge's 1 s (it gives some languages more)",
            false => "within the judge's 1 s",
        };
        let seconds = slowest.as_secs_f64();
        let warning = self.warning();
        format!("{text}\nThe slowest run took {seconds:.2} s, {against}.\n{warning}")
    }

    fn warning(&self) -> String {
        let warning = |found: &UndefinedBehaviour| {
            let size = found.board.size();
            format!(
                "Warning: undefined behaviour, which may fail on the judge. On a {size}×{size} board: {found}"
            )
        };
        String::from_iter(self.undefined.iter().map(warning))
    }

    fn memory_error_text(&self, found: &UndefinedBehaviour) -> String {
        let (runs, board) = (
            counted(self.outcome.runs(), "run"),
            picture(&found.board, 2),
        );
        format!(
            "Memory error: {found}It happens on this board:\n{board}No answer was wrong in {runs}, but on the judge it may crash or print another.\n"
        )
    }

    fn finding_text(&self, finding: &Finding) -> String {
        let (case, mistakes) = (finding.case(), finding.mistakes());
        let mut text = self.headline(finding) + &picture(case.board(), 2);
        text.extend(mistakes.iter().map(|&mistake| mistake_text(mistake, case)));
        if let Reply::Crash { stderr, .. } = finding.reply() {
            for line in crash::cause(stderr) {
                text += &format!("stderr: {}\n", shown(line));
            }
        }
        if let Some(hint) = &self.hint {
            text += &format!("{hint}\n");
        } else if mistakes.is_empty() && matches!(finding.reply(), Reply::Number(_)) {
            let advice = match finding.area() {
                Some(Area::Slide) => "Look at the slide, not the search:",
                Some(Area::Search) => "Look at the search, or the state that it keeps:",
                Some(Area::Score) => "Look at how the maximum is read:",
                None => "Its replies point to no one part:",
            };
            text += &match finding.clues().join(";\n  ") {
                clues if clues.is_empty() => "No known mistake fits.\n".into(),
                clues => format!("No known mistake fits. {advice}\n  {clues}.\n"),
            };
        }
        text += &self.warning();
        let line = match case.solution().moves() {
            moves if !moves.is_empty() => moves.to_string(),
            _ => format!("- (no move: the board already holds {})", case.answer()),
        };
        format!("{text}Best line: {line}\n")
    }

    fn headline(&self, finding: &Finding) -> String {
        let kind = match finding.reply() {
            Reply::Number(_) => "Wrong answer",
            Reply::Unreadable(_) | Reply::Flood => "Unreadable output",
            Reply::Crash { .. } => "Crash",
            Reply::Timeout => "Time-out",
        };
        let got = match finding.reply() {
            Reply::Number(got) => got.to_string(),
            Reply::Unreadable(text) => format!("{:?}, which is not one number", shortened(text)),
            Reply::Flood => format!("more than {} KiB", OUTPUT_CAP >> 10),
            Reply::Crash { status, .. } => status.clone(),
            Reply::Timeout => format!("nothing in {:?}", self.program.time_limit),
        };
        let (runs, expected) = (counted(self.outcome.runs(), "run"), finding.case().answer());
        format!("{kind} after {runs}: expected {expected}, got {got}\n")
    }

    pub fn json(&self) -> String {
        let mut report = json!({
            "verdict": "pass",
            "runs": self.outcome.runs(),
            "seed": self.seed,
            "slowest_seconds": self.outcome.slowest().as_secs_f64(),
            "hint": self.hint.as_ref().and_then(Hint::flag),
            "output_after_answer": matches!(self.hint, Some(Hint::OutputAfterAnswer)),
            "undefined_behaviour": self.undefined.as_ref().map(|found| json!({
                "what": found.what,
                "line": found.line.as_ref().map(|(number, _)| number),
                "board": found.board.to_rows(),
            })),
            "area": null,
            "clues": [],
        });
        let Some((case, reply)) = &self.failure else {
            report["out_of_time"] = json!(self.outcome.is_cut_short());
            return terminal_json(&report.to_string()).into_owned() + "\n";
        };
        let finding = self.outcome.finding();
        let mistakes = finding.map_or(&[][..], Finding::mistakes);
        report["verdict"] = json!("wrong-answer");
        report["board"] = json!(case.board().to_rows());
        report["expected"] = json!(case.answer());
        report["got"] = json!(null);
        report["moves"] = json!(case.solved().moves());
        report["consistent_with"] = mistakes.iter().map(|mistake| mistake.name()).collect();
        report["departure"] = json!(mistakes.first().and_then(|first| first.departure(case)));
        report["replay"] = json!(replay(self.program, case, reply, self.saved.as_deref()));
        // Replies to boards that the program could not read say nothing about its search.
        if let Some(finding) = finding
            && (self.hint.is_none() || finding.searched_depth().is_some())
        {
            report["area"] = json!(finding.area().map(Area::name));
            report["clues"] = json!(finding.clues());
        }
        match reply {
            Reply::Number(got) => report["got"] = json!(got),
            Reply::Unreadable(output) => report["output"] = json!(shortened(output)),
            Reply::Flood => report["output"] = json!(null),
            Reply::Crash { status, stderr } => {
                report["verdict"] = json!("crash");
                report["status"] = json!(status);
                report["stderr"] = json!(stderr);
            }
            Reply::Timeout => report["verdict"] = json!("timeout"),
        }
        if matches!(reply, Reply::Unreadable(_) | Reply::Flood) {
            report["unreadable"] = json!(true);
        }
        if finding.is_none() {
            report["verdict"] = json!("memory-error");
        }
        terminal_json(&report.to_string()).into_owned() + "\n"
    }
}

impl Display for Hint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (missing, all) = match self {
            Self::Depth10 => {
                return f.write_str("It searches ten moves, as for 2048 (Hard): pass --depth 10.");
            }
            Self::OutputAfterAnswer => {
                return f.write_str(
                    "It prints more after its answer, such as its running time, which the judge would reject. To go on, remove that or print it to stderr.",
                );
            }
            Self::Habits { missing, all } => (missing, all),
        };
        let habits = missing.iter().map(|habit| match habit {
            Habit::InputFile(_) => "reads its board from a file",
            Habit::CountFirst => "wants a count first",
            Habit::LastLine => "prints other lines before its answer",
        });
        write!(
            f,
            "It {}, which the judge would reject. ",
            joined(habits, " and ")
        )?;
        let flags = joined(all.flags().iter().map(quoted), " ");
        write!(f, "To test it as it is, pass {flags}")
    }
}

impl Display for UndefinedBehaviour {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let what = shown(&self.what);
        let meaning = match &*what {
            "stack-overflow" => " (a recursion that is too deep)",
            "SEGV" => " (an index or a pointer that is far out of range)",
            _ if what.contains("-buffer-") => " (an index outside an array)",
            _ => "",
        };
        writeln!(f, "{what}{meaning}")?;
        if let Some((number, text)) = &self.line {
            let source = terminal_text(&self.source.to_string_lossy()).into_owned();
            writeln!(f, "  {source}:{number}: {}", shown(text))?;
        }
        Ok(())
    }
}

/// What the mistake is, and under that, where it shows on `case`.
pub fn mistake_text(mistake: Mistake, case: &Case) -> String {
    let (name, description) = (mistake.name(), mistake.description());
    let mut text = format!("Consistent with {name}: {description}.\n");
    if let Some(departure) = mistake.departure(case) {
        text += &format!("  {departure}\n");
    }
    if let Some(board) = mistake.board_at_departure(case) {
        text += &format!("  The board before that move:\n{}", picture(&board, 4));
    }
    text
}

fn picture(board: &Board, indent: usize) -> String {
    let width = board.largest().to_string().len();
    let line = |row: Vec<u64>| {
        let tiles = joined(row.iter().map(|tile| format!("{tile:>width$}")), " ");
        format!("{:indent$}{tiles}\n", "")
    };
    board.to_rows().into_iter().map(line).collect()
}

/// A line of the program's own, as it is printed.
fn shown(line: &str) -> String {
    terminal_text(&shortened(line).replace('\t', " ")).into_owned()
}

fn shortened(text: &str) -> String {
    text.chars().take(LINE_CHARACTERS).collect()
}
