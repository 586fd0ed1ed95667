//! Runs a C or C++ solution under its compiler's sanitizers, to find undefined behaviour that
//! happens to give right answers here.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use super::crash::{is_memory_error, sanitizer_report};
use super::program::Program;
use super::source::Build;
use crate::cli::failure::Outcome;
use crate::diagnose::{Finding, Reply};
use crate::generate::{Family, Generator};
use crate::puzzle::{JUDGE_MAX_SIZE, JUDGE_MAX_TILE};
use crate::{Batch, Board};

/// Leaks do no harm on the judge. An abort must show its stack, since libstdc++'s checks end in one.
const OPTIONS: &[(&str, &str)] = &[
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];
const SIZES: [usize; 5] = [1, 2, 3, 4, JUDGE_MAX_SIZE];
/// The most of the user's own boards that are tried.
const MOST_GIVEN: usize = 100;

/// The first thing that the sanitizers found.
pub struct UndefinedBehaviour {
    pub board: Board,
    pub what: String,
    /// It is a read or a write outside an object.
    pub is_memory_error: bool,
    pub source: PathBuf,
    /// The number and the text of the line, if the report has it.
    pub line: Option<(usize, String)>,
}

impl UndefinedBehaviour {
    /// Tries the failing board, those that were `given`, and a few more. If the program has not
    /// failed, a memory error is sought behind any lesser finding.
    pub fn find(
        program: &Program,
        build: &Build,
        finding: Option<&Finding>,
        given: &Batch,
    ) -> Outcome<Option<Self>> {
        if build.sanitized.is_none() {
            return Ok(None);
        }
        let failing = finding.map(|finding| finding.case().board().clone());
        let given = given.iter().take(MOST_GIVEN);
        let boards = Vec::from_iter(failing.into_iter().chain(given).chain(boards()?));
        let first = Self::first(program, build.sanitized.clone(), &boards)?;
        if finding.is_some() || first.as_ref().is_none_or(|first| first.is_memory_error) {
            return Ok(first);
        }
        let second = Self::first(program, build.with_address_checks(), &boards)?;
        Ok(second.filter(|second| second.is_memory_error).or(first))
    }

    /// `command` runs a sanitized build of `program`.
    fn first(
        program: &Program,
        command: Option<Vec<OsString>>,
        boards: &[Board],
    ) -> Outcome<Option<Self>> {
        let (Some(source), Some(command)) = (program.source.clone(), command) else {
            return Ok(None);
        };
        let sanitized = Program {
            command,
            environment: OPTIONS,
            ..program.clone()
        };
        for board in boards {
            let stderr = match sanitized.run(board)? {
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
                    board: board.clone(),
                    what,
                    is_memory_error: is_memory_error(&stderr),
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
