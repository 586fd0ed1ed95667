//! Boards written as lines of numbers, with prose between them.

mod boards;
mod draft;
mod grid;
mod judge;
mod line;
mod strict;

use boards::Assembler;
pub(super) use boards::Layout;
pub(super) use grid::Blanks;
pub(super) use line::{Cell, Dialect, Kind, Line, classify};

use super::decode;
use super::options::LONGEST_PROSE;
use super::output::Output;

/// Cuts bytes into lines.
pub(super) struct Text {
    boards: Assembler,
    /// The number of the line that comes next.
    line: u64,
    /// The characters of a very long line that have been read.
    skipped: u64,
}

impl Text {
    pub fn new(layout: Layout, dialect: Dialect) -> Self {
        Self {
            boards: Assembler::new(layout, dialect),
            line: 1,
            skipped: 0,
        }
    }

    /// Passes over `lines` lines that the fast path has read. It refuses if judge text could not
    /// start here.
    pub fn skip_clean_boards(&mut self, lines: u64, last_size: usize) -> bool {
        let can = self.skipped == 0 && self.boards.skip_clean_boards(last_size);
        self.line += if can { lines } else { 0 };
        can
    }

    /// Reads what it can, and returns the number of bytes that it is done with.
    pub fn feed(&mut self, bytes: &[u8], is_last: bool, output: &mut Output) -> usize {
        let mut rest = bytes;
        while !rest.is_empty() && !output.is_closed {
            let window = &rest[..rest.len().min(LONGEST_PROSE + 1)];
            let (length, ending) = match memchr::memchr2(b'\n', b'\r', window) {
                Some(length) if rest[length..].starts_with(b"\r\n") => (length, Some(2)),
                Some(length) if &rest[length..] == b"\r" && !is_last => break,
                Some(length) => (length, Some(1)),
                None if window.len() > LONGEST_PROSE => (last_word(window), None),
                None if is_last => (rest.len(), Some(0)),
                None => break,
            };
            let end = length + ending.unwrap_or(0);
            self.piece(&rest[..length], ending.map(|_| &rest[length..end]), output);
            rest = &rest[end..];
        }
        if is_last {
            self.boards.finish(output);
        }
        bytes.len() - rest.len()
    }

    /// A line and its ending, or with no ending, a piece of one that goes on.
    fn piece(&mut self, bytes: &[u8], ending: Option<&[u8]>, output: &mut Output) {
        let text = decode::text(bytes);
        let line = Line {
            number: self.line,
            skipped: self.skipped,
            text: &text,
        };
        if let Some(offset) = text.find('\0') {
            return output.bad_source(
                line.place(offset)
                    .fault("found a NUL byte: this is not a text file"),
            );
        }
        match ending {
            Some(ending) if self.skipped == 0 && text.is_ascii() => {
                self.boards.line(&line, ending, output)
            }
            Some(ending) if self.skipped == 0 => {
                for text in text.split(UNICODE_LINE_ENDS) {
                    self.boards.line(
                        &Line { text, ..line },
                        if text.len() < line.text.len() {
                            b"\r"
                        } else {
                            ending
                        },
                        output,
                    );
                }
            }
            _ => self.boards.long_line(&line, ending.is_some(), output),
        }
        (self.line, self.skipped) = match ending {
            Some(_) => (self.line + 1, 0),
            None => (self.line, self.skipped + text.chars().count() as u64),
        };
    }
}

pub(super) const UNICODE_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// Where to cut a long line so that no number or character is split.
fn last_word(window: &[u8]) -> usize {
    let starts_number = |pair: &[u8]| !pair[0].is_ascii_graphic() && pair[1].is_ascii_digit();
    match window
        .windows(2)
        .rposition(starts_number)
        .or_else(|| window.iter().rposition(u8::is_ascii_whitespace))
    {
        Some(space) => space + 1,
        None => window.len(),
    }
}
