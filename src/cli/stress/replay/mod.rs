//! A command for the user's shell that runs the program on a board again.

mod posix;
mod windows;

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::program::{DEFAULT_SECONDS, Program};
use crate::DEFAULT_DEPTH;
use crate::diagnose::{Case, Reply};

/// `saved` is a file that holds the board.
pub fn replay(program: &Program, case: &Case, reply: &Reply, saved: Option<&Path>) -> String {
    match cfg!(windows) {
        true => windows::replay(program, case, saved),
        false => posix::replay(program, case, reply, saved),
    }
}

/// One word of a command, with no control code in it.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    match cfg!(windows) {
        true => windows::quoted(word),
        false => posix::quoted(word),
    }
}

/// The words of a `stress` that tries only the boards of `cases`.
fn stress_command(program: &Program, depth: u8, cases: impl Into<OsString>) -> Vec<OsString> {
    let mut flags = String::new();
    if depth != DEFAULT_DEPTH {
        flags += &format!(" --depth {depth}");
    }
    let seconds = program.time_limit.as_secs_f64().to_string();
    if seconds != DEFAULT_SECONDS {
        flags += &format!(" --time-limit {seconds}");
    }
    // This program may not be on the PATH. Under Python, the first argument is the interpreter.
    let is_own = |path: &OsString| Path::new(path).file_stem() == Some("tilemax".as_ref());
    let own = std::env::args_os().next().filter(is_own);
    let mut words = vec![own.unwrap_or("tilemax".into())];
    words.extend(["stress", "--runs", "1", "--cases"].map(OsString::from));
    words.push(cases.into());
    words.extend(flags.split_whitespace().map(OsString::from));
    words.extend(program.habits.flags());
    match &program.source {
        Some(source) => words.push(source.into()),
        None => words.extend(["--".into()].into_iter().chain(program.command.clone())),
    }
    words
}
