//! For any POSIX shell.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::stress_command;
use crate::cli::stress::Program;
use crate::diagnose::{Case, Reply, joined};
use crate::escape::terminal_text;

pub fn replay(program: &Program, case: &Case, reply: &Reply, saved: Option<&Path>) -> String {
    let (board, depth, habits) = (case.board(), case.depth(), &program.habits);
    // Only tilemax can set up a scratch folder, or stop a program at a limit.
    let is_direct = !program.needs_folder() && !matches!(reply, Reply::Timeout | Reply::Flood);
    let (words, input) = match is_direct {
        true => (program.command.clone(), habits.input(board)),
        false => (stress_command(program, depth, "-"), board.to_string()),
    };
    let mut set_up = String::new();
    let word = |(index, word): (usize, &OsString)| match word.as_encoded_bytes() {
        // `$(...)` drops final line feeds, unless something follows them.
        bytes @ [.., b'\n'] => {
            set_up += &format!("word{index}=$({}); ", printf(&[bytes, b"."].concat()));
            format!("\"${{word{index}%.}}\"")
        }
        _ => quoted(word),
    };
    let command = joined(words.iter().enumerate().map(word), " ");
    match saved {
        Some(path) if !is_direct => format!("{set_up}{command} < {}", quoted(path)),
        // The program had a pipe, and one that maps or seeks its input acts otherwise on a file.
        Some(path) if !habits.count_first => format!("{set_up}cat < {} | {command}", quoted(path)),
        _ => format!("{set_up}{} | {command}", printf(input.as_bytes())),
    }
}

pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    let plain = word.to_str().filter(|text| terminal_text(text) == *text);
    match plain.and_then(|text| shlex::try_quote(text).ok()) {
        Some(quoted) => quoted.into_owned(),
        None => format!("\"$({})\"", printf(word.as_encoded_bytes())),
    }
}

fn printf(bytes: &[u8]) -> String {
    let escaped = |&byte: &u8| match byte {
        b'\n' => "\\n".into(),
        _ if byte.is_ascii_alphanumeric() || b" ./_,=".contains(&byte) => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    };
    format!("printf '{}'", String::from_iter(bytes.iter().map(escaped)))
}
