//! Runs a C or C++ solution under its compiler's sanitizers, to find undefined behaviour that
//! happens to give right answers here.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use super::crash::sanitizer_report;
use super::program::Program;
use crate::Board;
use crate::cli::failure::Outcome;
use crate::diagnose::{Finding, Reply};
use crate::generate::{Family, Generator};
use crate::puzzle::{JUDGE_MAX_SIZE, JUDGE_MAX_TILE};

/// Leaks do no harm on the judge. An abort must show its stack, since libstdc++'s checks end in one.
const OPTIONS: &[(&str, &str)] = &[
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];
const SIZES: [usize; 5] = [1, 2, 3, 4, JUDGE_MAX_SIZE];

/// The first thing that the sanitizers found.
pub struct UndefinedBehaviour {
    pub board: Board,
    pub what: String,
    pub source: PathBuf,
    /// The number and the text of the line, if the report has it.
    pub line: Option<(usize, String)>,
}

impl UndefinedBehaviour {
    /// `command` runs the sanitized build of `program`.
    pub fn find(
        program: Program,
        command: Vec<OsString>,
        finding: Option<&Finding>,
    ) -> Outcome<Option<Self>> {
        let Some(source) = program.source.clone() else {
            return Ok(None);
        };
        let sanitized = Program {
            command,
            environment: OPTIONS,
            ..program
        };
        let failing = finding.map(|finding| finding.case().board().clone());
        for board in failing.into_iter().chain(boards()?) {
            let stderr = match sanitized.run(&board)? {
                Reply::Crash { stderr, .. } => stderr,
                Reply::Timeout => break,
                _ => continue,
            };
            let file = source.file_name().unwrap_or_default().to_string_lossy();
            if let Some((what, number)) = sanitizer_report(&stderr, &file) {
                let text = fs::read(&source).unwrap_or_default();
                let text = String::from_utf8_lossy(&text);
                let line = |number: usize| text.lines().nth(number.checked_sub(1)?);
                let line = number.and_then(|number| Some((number, line(number)?.trim().into())));
                return Ok(Some(Self {
                    board,
                    what,
                    source,
                    line,
                }));
            }
        }
        Ok(None)
    }
}

/// The smallest and the largest sizes, where indices go astray, and the largest answer.
fn boards() -> Outcome<Vec<Board>> {
    let mut boards = Vec::new();
    for size in SIZES {
        for &family in Family::ALL {
            boards.extend(Generator::new(family).sizes(size..=size).boards(1)?.iter());
        }
    }
    boards.retain(|board| board.largest() > 0);
    let full = [[JUDGE_MAX_TILE; JUDGE_MAX_SIZE]; JUDGE_MAX_SIZE];
    boards.push(Board::from_valid_tiles(JUDGE_MAX_SIZE, full.as_flattened()));
    Ok(boards)
}
