//! Splits a line of text into cells.

use std::ops::Range;

use super::number::{Value, is_formula_error};
use crate::puzzle::Notation;

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub span: Range<usize>,
    pub value: Value,
}

impl Cell {
    fn new(text: &str, span: Range<usize>) -> Self {
        let value = match &text.as_bytes()[span.clone()] {
            [] => Value::Whole(0),
            word => Value::parse(word),
        };
        Self { span, value }
    }

    /// A spreadsheet's empty cell, whose value is 0.
    pub fn is_blank(&self) -> bool {
        self.span.is_empty()
    }
}

/// Ways of writing rows that cannot be told from one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Dialect {
    pub notation: Notation,
    /// Each tab ends a cell, which may be blank. Otherwise tabs are spaces.
    pub tabbed: bool,
    /// Every line, rows included, is a code comment.
    pub commented: bool,
    /// A field is one cell, even if it holds spaces, or a delimiter within quotes.
    pub has_text_columns: bool,
}

/// White space, and the invisible characters that come with pasted text.
pub(super) fn is_space(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(
            letter,
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\x1a'
        )
}

/// Fills `cells`, and returns the part of `text` that they cover.
pub(super) fn split(text: &str, dialect: Dialect, cells: &mut Vec<Cell>) -> Range<usize> {
    cells.clear();
    let body = body(text, dialect);
    let row = &text[body.clone()];
    let is_table_rule = row.contains("--")
        && row.contains(['|', '+'])
        && row.chars().all(|letter| "|+-: ".contains(letter));
    let is_pasted = || {
        let is_one_word = |field: &str| !field.trim().contains(' ');
        dialect.tabbed && (dialect.has_text_columns || row.split('\t').all(is_one_word))
    };
    let is_delimiter = |&letter: &char| row.contains(letter) && (letter != '\t' || is_pasted());
    match [';', ',', '|', '\t'].into_iter().find(is_delimiter) {
        _ if is_table_rule => {}
        Some('|') => {
            let row = row.trim_matches(is_space);
            let row = row.strip_prefix('|').unwrap_or(row);
            split_fields(
                text,
                row.strip_suffix('|').unwrap_or(row),
                '|',
                dialect,
                cells,
            );
        }
        Some(delimiter) => split_fields(text, row, delimiter, dialect, cells),
        None => split_words(text, row, cells),
    }
    body
}

/// The line without its comment, its comment marks, or brackets around a whole row.
fn body(text: &str, dialect: Dialect) -> Range<usize> {
    if !text.bytes().any(|byte| b"#/*>[".contains(&byte)) {
        return 0..text.len();
    }
    let mut body = text;
    if dialect.commented {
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
    span_of(
        row.filter(|row| row.trim().contains([',', ' ']))
            .unwrap_or(body),
        text,
    )
}

fn split_fields(text: &str, row: &str, delimiter: char, dialect: Dialect, cells: &mut Vec<Cell>) {
    let mut is_quoted = false;
    for field in row.split(|letter| {
        is_quoted ^= dialect.has_text_columns && letter == '"';
        letter == delimiter && !is_quoted
    }) {
        let word = field.trim_matches(|letter| is_space(letter) || letter == '"');
        // `2 1,024 4` must not pass for four numbers.
        let may_be_several = delimiter != ','
            || word.contains(|letter: char| letter.is_alphabetic() || letter == '>');
        if may_be_several && !word.is_empty() && !dialect.has_text_columns {
            split_words(text, word, cells);
        } else {
            cells.push(Cell::new(text, span_of(word, text)));
        }
    }
}

/// Adds the words of `part`, which lies within `text`.
pub(super) fn split_words(text: &str, part: &str, cells: &mut Vec<Cell>) {
    let words = part.split(is_space).filter(|word| !word.is_empty());
    cells.extend(words.map(|word| Cell::new(text, span_of(word, text))));
}

fn span_of(part: &str, text: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// Whether `cells` count up from `first`, as the numbers of a table's columns do.
pub(super) fn count_from(first: u64, cells: &[Cell]) -> bool {
    let is_next =
        |(number, cell): (u64, &Cell)| !cell.is_blank() && cell.value == Value::Whole(number);
    cells.len() > 1 && (first..).zip(cells).all(is_next)
}
