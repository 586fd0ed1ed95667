//! Finds where a table's rows and fields end.

use std::ops::Range;

use csv_core::ReadFieldResult;
use memchr::{memchr2, memchr3};

use crate::input::formats::line_starts;
use crate::input::options::LONGEST_RECORD;

#[derive(Clone, Copy)]
pub(in crate::input) struct Row<'a> {
    /// Without its line end.
    pub text: &'a [u8],
    /// With it.
    pub length: usize,
    /// The line ends within its quotes.
    pub inner_lines: u64,
    /// It opens a quote that is never closed. It is then taken to be one line.
    pub has_open_quote: bool,
}

pub(in crate::input) struct RowSplitter {
    delimiter: u8,
    reader: Box<csv_core::Reader>,
    /// Where each field of the last row ends. Only the first `width` count.
    ends: Vec<usize>,
    width: usize,
}

impl RowSplitter {
    pub fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            reader: Box::new(csv_core::ReaderBuilder::new().delimiter(delimiter).build()),
            ends: Vec::new(),
            width: 0,
        }
    }

    /// The number of fields in the last row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Where a field is in the last row, with its quotes.
    #[inline]
    pub fn span(&self, column: usize) -> Range<usize> {
        column.checked_sub(1).map_or(0, |last| self.ends[last] + 1)..self.ends[column]
    }

    /// The first row of `bytes`, unless more bytes must come first. It sees at most the longest
    /// record, so its result never depends on the cuts.
    pub fn split<'a>(&mut self, all: &'a [u8], is_last: bool) -> Option<Row<'a>> {
        let bytes = &all[..all.len().min(LONGEST_RECORD)];
        let is_last = is_last && bytes.len() == all.len();
        let or_end = |found: Option<usize>| found.or(is_last.then_some(bytes.len()));
        let mut end = or_end(memchr3(b'\n', b'\r', b'"', bytes))?;
        let (mut has_open_quote, mut inner_lines) = (false, 0);
        if bytes.get(end) != Some(&b'"') {
            self.split_plain(&bytes[..end]);
        } else {
            end = or_end(memchr2(b'\n', b'\r', bytes))?;
            match self.split_quoted(bytes, is_last) {
                None if !is_last && bytes.len() < LONGEST_RECORD => return None,
                Some(row) if row == end => {}
                Some(row) if self.has_closed_quotes(bytes) => {
                    (end, inner_lines) = (row, line_starts(&bytes[..row]).count() as u64);
                }
                _ => {
                    self.split_plain(&bytes[..end]);
                    has_open_quote = true;
                }
            }
        }
        if self.delimiter == b' ' {
            self.ends.truncate(self.width);
            self.ends.retain(|&end| end > 0 && bytes[end - 1] != b' ');
            self.width = self.ends.len();
        }
        let ending = match bytes[end..] {
            [b'\r'] if !is_last => return None,
            [b'\r', b'\n', ..] => 2,
            [_, ..] => 1,
            [] => 0,
        };
        Some(Row {
            text: &bytes[..end],
            length: end + ending,
            inner_lines,
            has_open_quote,
        })
    }

    /// Most rows have no quote, and this loop has no branch to mispredict at each short field.
    fn split_plain(&mut self, row: &[u8]) {
        if self.ends.len() <= row.len() {
            self.ends.resize(row.len() + 1, 0);
        }
        let (ends, mut count) = (&mut self.ends[..], 0);
        for (at, &byte) in row.iter().enumerate() {
            ends[count] = at;
            count += usize::from(byte == self.delimiter);
        }
        (ends[count], self.width) = (row.len(), count + 1);
    }

    /// Where the first row ends, if it does.
    fn split_quoted(&mut self, bytes: &[u8], is_last: bool) -> Option<usize> {
        let (mut at, mut unused) = (0, [0; 256]);
        self.reader.reset();
        self.ends.clear();
        loop {
            let rest = match &bytes[at..] {
                [] => is_last.then_some(&b"\n"[..])?,
                rest => rest,
            };
            let (outcome, read, _) = self.reader.read_field(rest, &mut unused);
            at += read;
            match outcome {
                ReadFieldResult::Field { record_end } => {
                    self.ends.push(at - 1);
                    if record_end {
                        self.width = self.ends.len();
                        return Some(at - 1);
                    }
                }
                _ if at > bytes.len() => return None,
                _ => {}
            }
        }
    }

    /// csv-core lets any later quote close a stray one, which would swallow the rows between them.
    fn has_closed_quotes(&self, row: &[u8]) -> bool {
        let mut fields = (0..self.width).map(|column| &row[self.span(column)]);
        fields.all(|field| memchr2(b'\n', b'\r', field).is_none() || inside_quotes(field).is_some())
    }
}

impl Clone for RowSplitter {
    /// A clone of csv-core's reader lacks some of its tables.
    fn clone(&self) -> Self {
        Self::new(self.delimiter)
    }
}

/// What is between the quotes of a field, if it has them and every other quote is doubled.
#[inline]
pub(in crate::input) fn inside_quotes(field: &[u8]) -> Option<&[u8]> {
    let text = field
        .trim_ascii()
        .strip_prefix(b"\"")?
        .strip_suffix(b"\"")?;
    first_lone_quote(text).is_none().then_some(text)
}

/// The first run of an odd number of quotes. An even run neither opens a field nor closes one.
fn first_lone_quote(text: &[u8]) -> Option<Range<usize>> {
    let mut end = 0;
    loop {
        let start = end + memchr::memchr(b'"', &text[end..])?;
        end = start + text[start..].iter().take_while(|&&it| it == b'"').count();
        if (end - start) % 2 == 1 {
            return Some(start..end);
        }
    }
}

/// The first line of `window` that seems to start a row: the next quote after it opens a field.
pub(super) fn find_row(window: &[u8], delimiter: u8) -> Option<usize> {
    let is_edge = |at: usize| {
        window
            .get(at)
            .is_some_and(|it| [delimiter, b'\n', b'\r'].contains(it))
    };
    line_starts(window).find(|&line| {
        let opens =
            |quote: Range<usize>| is_edge(line + quote.start - 1) && !is_edge(line + quote.end);
        first_lone_quote(&window[line..]).is_none_or(opens)
    })
}
