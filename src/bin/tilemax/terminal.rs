//! Messages for people. Whatever the input said reaches a terminal only as plain text.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use tilemax::input::{Chunk, InputError};
use unicode_width::UnicodeWidthStr;

/// Control codes, and the marks that reorder the text around them.
pub fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with its control codes spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let spelt = |letter: char| {
        if is_control(letter) {
            letter.escape_default().to_string()
        } else {
            letter.to_string()
        }
    };
    text.chars().map(spelt).collect::<String>().into()
}

/// `1 board`, `2 boards`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

pub fn error(message: impl Display) {
    labelled("error", AnsiColor::Red, message);
}

pub fn warning(message: impl Display) {
    labelled("warning", AnsiColor::Yellow, message);
}

pub fn note(message: impl Display) {
    labelled("note", AnsiColor::Cyan, message);
}

/// The error, its line, and a mark under the place.
pub fn input_error(fault: &InputError) {
    error(fault);
    if let (Some(line), Some((before, after))) = (fault.line(), fault.excerpt()) {
        let shown = |text: &str| printable(&text.replace('\t', " ")).into_owned();
        let (line, before, after) = (line.to_string(), shown(before), shown(after));
        let (margin, indent) = (" ".repeat(line.len()), " ".repeat(before.width()));
        say(format_args!(
            "  {line} | {before}{after}\n  {margin} | {indent}^"
        ));
    }
}

fn labelled(label: &str, colour: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    say(format_args!(
        "{style}{label}:{style:#} {}",
        printable(&message.to_string())
    ));
}

/// Writes a line to stderr, clear of any progress bar.
pub fn say(message: impl Display) {
    let line = format!("{message}\n");
    // There is nowhere left to report a failure of stderr.
    let _ = crate::progress::suspend(|| anstream::stderr().write_all(line.as_bytes()));
}

/// The errors that `--keep-going` let pass in one chunk.
pub struct BadBoards(Vec<InputError>);

impl BadBoards {
    pub fn of(chunk: &Chunk) -> Self {
        let count = chunk.records().len() - chunk.boards().len();
        Self(
            chunk
                .records()
                .filter_map(|record| record.error().cloned())
                .take(count)
                .collect(),
        )
    }

    /// Shows each, and returns their number.
    pub fn report(self) -> usize {
        self.0.iter().for_each(input_error);
        self.0.len()
    }
}
