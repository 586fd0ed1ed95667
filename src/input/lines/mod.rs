//! Text a line at a time: cutting it into lines, a line into cells, and telling rows from prose.

mod cells;
mod classify;
mod drawing;

pub(super) use cells::{Cell, Splitter, count_from_zero, filled_range, is_space};
pub(super) use classify::{Classifier, Context, Kind};

use super::options::LONGEST_LINE;
use super::{Cause, Collector, InputError, Place, Position};
use crate::puzzle::Notation;

const UNICODE_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// A line, or a piece of one that is longer than [`LONGEST_LINE`].
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub start: Position,
    pub text: &'a str,
    /// `None` for a piece of a line that goes on.
    pub ending: Option<&'a [u8]>,
}

impl Line<'_> {
    pub fn is_piece(&self) -> bool {
        self.ending.is_none() || self.start.characters > 0
    }

    pub fn place(&self, offset: usize) -> Place {
        let (before, after) = self.text.split_at(offset);
        self.start.place(before, after)
    }

    pub fn error(&self, offset: usize, cause: impl Into<Cause>) -> InputError {
        InputError::new(cause).at(self.place(offset))
    }

    /// Why `cell` stands for no tile.
    pub fn not_a_cell(&self, cell: &Cell, notation: Notation) -> InputError {
        let error = cell.value.not_a_cell(cell.word(self.text), notation);
        error.at(self.place(cell.span.start))
    }
}

/// Visits each whole line, and returns the number of bytes that it is done with. A line that is
/// too long ends the source with an error.
pub(super) fn for_each(
    bytes: &[u8],
    is_last: bool,
    collector: &mut Collector,
    mut visit: impl FnMut(&Line<'_>, &mut Collector),
) -> usize {
    for_each_piece(bytes, is_last, collector, |line, collector| {
        match line.is_piece() {
            true => collector.bad_source(line.error(0, Cause::LineTooLong)),
            false => visit(line, collector),
        }
    })
}

/// As [`for_each`], but a line that is too long is visited in pieces.
pub(super) fn for_each_piece(
    bytes: &[u8],
    is_last: bool,
    collector: &mut Collector,
    mut visit: impl FnMut(&Line<'_>, &mut Collector),
) -> usize {
    let mut rest = bytes;
    while !collector.is_closed
        && let Some((bytes, ending)) = next_piece(&mut rest, is_last)
    {
        let (start, text) = (collector.position, &*String::from_utf8_lossy(bytes));
        let line = Line {
            start,
            text,
            ending,
        };
        if let Some(offset) = text.find('\0') {
            collector.bad_source(line.error(offset, Cause::NulByte));
        } else if line.is_piece() || text.is_ascii() || !text.contains(UNICODE_LINE_ENDS) {
            visit(&line, collector);
        } else {
            let mut part = line;
            for text in text.split(UNICODE_LINE_ENDS) {
                (part.text, part.ending) = (text, Some(&b"\r"[..]));
                visit(&part, collector);
            }
        }
        match ending {
            Some(_) => collector.position.end_line(),
            None => collector.position.characters += text.chars().count() as u64,
        }
    }
    bytes.len() - rest.len()
}

/// Takes a line and its ending, or a piece of a long line, unless more bytes must come first.
fn next_piece<'a>(rest: &mut &'a [u8], is_last: bool) -> Option<(&'a [u8], Option<&'a [u8]>)> {
    let window = &rest[..rest.len().min(LONGEST_LINE + 1)];
    let (length, ending) = match memchr::memchr2(b'\n', b'\r', window) {
        Some(length) if rest[length..].starts_with(b"\r\n") => (length, Some(2)),
        Some(length) if &rest[length..] == b"\r" && !is_last => return None,
        Some(length) => (length, Some(1)),
        None if window.len() > LONGEST_LINE => (last_word(window), None),
        None if is_last && !rest.is_empty() => (rest.len(), Some(0)),
        None => return None,
    };
    let text = rest.split_off(..length)?;
    Some((text, ending.and_then(|length| rest.split_off(..length))))
}

/// Where to cut a long line so that no number or character is split.
fn last_word(window: &[u8]) -> usize {
    let starts_number = |pair: &[u8]| !pair[0].is_ascii_graphic() && pair[1].is_ascii_digit();
    let space = window.windows(2).rposition(starts_number);
    space
        .or_else(|| window.iter().rposition(u8::is_ascii_whitespace))
        .map_or(window.len(), |space| space + 1)
}
