//! Errors, warnings and notes, on stderr.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::escape::terminal_text;
use crate::input::{InputError, Setting, Terms};

/// The reader's settings, as the command's flags.
pub const FLAGS: Terms = Terms {
    verb: "pass",
    name: |setting| match setting {
        Setting::Format(format) => format!("--input-format {format}"),
        Setting::Size => "--size".into(),
        Setting::Board => "--board".into(),
        Setting::Exponents(true) => "--exponents".into(),
        Setting::Exponents(false) => "--no-exponents".into(),
        Setting::Encoding => "--encoding".into(),
    },
};

pub fn error(message: impl Display) {
    labelled("error", AnsiColor::Red, message);
}

pub fn warning(message: impl Display) {
    labelled("warning", AnsiColor::Yellow, message);
}

pub fn note(message: impl Display) {
    labelled("note", AnsiColor::Cyan, message);
}

pub fn log(level: log::Level, message: impl Display) {
    labelled(&level.as_str().to_lowercase(), AnsiColor::Blue, message);
}

/// The error, its line, and a mark under the place.
pub fn input_error(fault: &InputError) {
    error(fault.message(FLAGS));
    if let (Some(line), Some((before, after))) = (fault.line(), fault.excerpt()) {
        let shown = |text: &str| terminal_text(&text.replace('\t', " ")).into_owned();
        let (line, before, after) = (line.to_string(), shown(before), shown(after));
        let (margin, indent) = (" ".repeat(line.len()), " ".repeat(before.width()));
        say(format_args!(
            "  {line} | {before}{after}\n  {margin} | {indent}^"
        ));
    }
    for hint in fault.hints() {
        note(hint.in_terms(FLAGS));
    }
}

fn labelled(label: &str, colour: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    say(format_args!(
        "{style}{label}:{style:#} {}",
        terminal_text(&message.to_string())
    ));
}

/// Writes a line to stderr, clear of any progress bar.
fn say(message: impl Display) {
    let line = format!("{message}\n");
    // There is nowhere left to report a failure of stderr.
    let _ = crate::cli::progress::suspend(|| anstream::stderr().write_all(line.as_bytes()));
}
