//! Splits a line of text into cells.

use std::ops::Range;

use crate::input::Value;
use crate::input::number::{ends_thousands, is_formula_error};

#[derive(Clone, Debug)]
pub(in crate::input) struct Cell {
    /// Where it is in its line.
    pub span: Range<usize>,
    pub value: Value,
}

impl Cell {
    /// `word` lies within `text`.
    fn new(word: &str, text: &str) -> Self {
        let (start, length) = (offset_in(text, word), word.len());
        let value = match length {
            0 => Value::Whole(0),
            _ => Value::parse(word.as_bytes()),
        };
        let span = start..start + length;
        Self { span, value }
    }

    pub fn word<'a>(&self, line: &'a str) -> &'a str {
        &line[self.span.clone()]
    }

    /// A spreadsheet's empty cell, whose value is 0.
    pub fn is_blank(&self) -> bool {
        self.span.is_empty()
    }

    pub fn is_written_zero(&self) -> bool {
        !self.is_blank() && self.value == Value::Whole(0)
    }

    /// Whether it is anything but a number.
    pub fn is_word(&self) -> bool {
        self.value == Value::Word
    }
}

/// The choices in splitting a line that cannot be made from that line alone.
#[derive(Clone, Copy, Default)]
pub(in crate::input) struct Splitter {
    /// Each tab ends a cell, which may be blank. Otherwise tabs are spaces.
    pub tabs_end_cells: bool,
    /// Every line, rows included, is a code comment.
    pub strips_comment_marks: bool,
}

impl Splitter {
    /// Fills `cells`, and returns the offset in `text` of whatever follows them.
    pub fn split(self, text: &str, cells: &mut Vec<Cell>) -> usize {
        cells.clear();
        let row = self.body(text);
        let is_table_rule = row.contains("--")
            && row.contains(['|', '+'])
            && row.chars().all(|letter| "|+-: ".contains(letter));
        let is_pasted = || {
            let is_one_word = |field: &str| !field.trim().contains(' ');
            self.tabs_end_cells && row.split('\t').all(is_one_word)
        };
        let is_delimiter = |&letter: &char| {
            breaks(row, letter).next().is_some() && (letter != '\t' || is_pasted())
        };
        match [';', ',', '|', '\t'].into_iter().find(is_delimiter) {
            _ if is_table_rule => {}
            Some('|') => {
                let row = row.trim_matches(is_space);
                let row = row.strip_prefix('|').unwrap_or(row);
                split_fields(text, row.strip_suffix('|').unwrap_or(row), '|', cells);
            }
            Some(delimiter) => split_fields(text, row, delimiter, cells),
            None => split_words(text, row, cells),
        }
        offset_in(text, row) + row.len()
    }

    /// The line without its comment, its comment marks, or brackets around a whole row.
    fn body(self, mut body: &str) -> &str {
        if !body.bytes().any(|byte| b"#/*>[".contains(&byte)) {
            return body;
        }
        if self.strips_comment_marks {
            body = body.trim_start_matches(|letter| is_space(letter) || "#/*>".contains(letter));
        }
        if let Some(rest) = body.trim_start_matches(is_space).strip_prefix("/*") {
            body = rest.trim_start_matches('*');
        }
        // A `#` in mid-line needs spaces around it: `#N/A` is a broken cell, not a comment.
        let start = body.trim_start_matches(is_space);
        let first = start.split([' ', '\t', ',', ';']).next().unwrap_or(start);
        let hash = (start.starts_with('#') && !is_formula_error(first)).then_some(0);
        let marks = [hash, body.find(" # "), body.find("//"), body.find("*/")];
        body = &body[..marks.into_iter().flatten().min().unwrap_or(body.len())];
        let list = body.trim_matches(is_space).trim_end_matches(',');
        let row = list.strip_prefix('[').and_then(|row| row.strip_suffix(']'));
        row.filter(|row| row.trim().contains([',', ' ']))
            .unwrap_or(body)
    }
}

/// Where `delimiter` parts the cells of `row`. The comma of `1,024` does not.
fn breaks(row: &str, delimiter: char) -> impl Iterator<Item = usize> {
    let places = row.match_indices(delimiter).map(|(at, _)| at);
    places.filter(move |at| delimiter != ',' || !ends_thousands(&row[at + 1..]))
}

fn split_fields(text: &str, row: &str, delimiter: char, cells: &mut Vec<Cell>) {
    let mut start = 0;
    for end in breaks(row, delimiter).chain([row.len()]) {
        let field = &row[std::mem::replace(&mut start, end + 1)..end];
        let word = field.trim_matches(|letter| is_space(letter) || letter == '"');
        let may_be_several = delimiter != ','
            || word.contains(|letter: char| letter.is_alphabetic() || letter == '>');
        if may_be_several && !word.is_empty() {
            split_words(text, word, cells);
        } else {
            cells.push(Cell::new(word, text));
        }
    }
}

/// Adds the words of `part`, which lies within `text`.
pub(super) fn split_words(text: &str, part: &str, cells: &mut Vec<Cell>) {
    let words = part.split(is_space).filter(|word| !word.is_empty());
    cells.extend(words.map(|word| Cell::new(word, text)));
}

fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// White space, and the invisible characters that come with pasted text.
pub(in crate::input) fn is_space(letter: char) -> bool {
    letter.is_whitespace()
        || ['\u{feff}', '\u{2060}', '\x1a'].contains(&letter)
        || matches!(letter, '\u{200b}'..='\u{200f}')
}

/// From the first of `cells` that is not blank to the last. It is `0..0` if all are blank.
pub(in crate::input) fn filled_range(cells: &[Cell]) -> Range<usize> {
    let is_filled = |cell: &Cell| !cell.is_blank();
    let last = cells.iter().rposition(is_filled);
    cells.iter().position(is_filled).unwrap_or(0)..last.map_or(0, |last| last + 1)
}

/// Whether `cells` count up from 0, as the numbers of a table's columns do.
pub(in crate::input) fn count_from_zero(cells: &[Cell]) -> bool {
    let is_next =
        |(number, cell): (u64, &Cell)| !cell.is_blank() && cell.value == Value::Whole(number);
    cells.len() > 1 && (0..).zip(cells).all(is_next)
}
