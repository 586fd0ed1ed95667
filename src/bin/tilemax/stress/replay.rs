//! A command for any POSIX shell that runs the program on a board again.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use tilemax::DEFAULT_DEPTH;
use tilemax::diagnose::Case;
use tilemax::input::terminal_text;

use super::program::Program;

/// `saved` is a file that holds the board.
pub fn replay(program: &Program, case: &Case, saved: Option<&Path>) -> String {
    let (mut words, mut input) = (program.command.clone(), program.habits.input(case.board()));
    if program.is_built || program.habits.input_file.is_some() {
        // The scratch folder is gone, so only tilemax can set it up again.
        let depth =
            Some(format!(" --depth {}", case.depth())).filter(|_| case.depth() != DEFAULT_DEPTH);
        let start = format!(
            "tilemax stress --runs 1 --cases -{}",
            depth.unwrap_or_default()
        );
        let target = match &program.source {
            Some(source) => vec![source.into()],
            None => [vec!["--".into()], words].concat(),
        };
        words = [
            start.split(' ').map(OsString::from).collect(),
            program.habits.flags(),
            target,
        ]
        .concat();
        input = case.board().to_string();
    }
    let mut set_up = String::new();
    let word = |(index, word): (usize, &OsString)| match word.as_encoded_bytes() {
        // `$(...)` drops final line feeds, unless something follows them.
        bytes @ [.., b'\n'] => {
            set_up += &format!("word{index}=$({}); ", printf(&[bytes, b"."].concat()));
            format!("\"${{word{index}%.}}\"")
        }
        _ => quoted(word),
    };
    let command = Vec::from_iter(words.iter().enumerate().map(word)).join(" ");
    match saved.filter(|_| !program.habits.count_first) {
        Some(path) => format!("{set_up}{command} < {}", quoted(path)),
        None => format!("{set_up}{} | {command}", printf(input.as_bytes())),
    }
}

/// One word of a command, with no control code in it.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let plain = word
        .as_ref()
        .to_str()
        .filter(|text| terminal_text(text) == *text);
    match plain.and_then(|text| shlex::try_quote(text).ok()) {
        Some(quoted) => quoted.into_owned(),
        None => format!("\"$({})\"", printf(word.as_ref().as_encoded_bytes())),
    }
}

fn printf(bytes: &[u8]) -> String {
    let spelt = |&byte: &u8| match byte {
        b'\n' => "\\n".into(),
        _ if byte.is_ascii_alphanumeric() || b" ./_,=".contains(&byte) => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    };
    format!("printf '{}'", String::from_iter(bytes.iter().map(spelt)))
}
