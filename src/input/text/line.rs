//! Splits a line of text into cells, and tells a row of tiles from prose.

use std::ops::Range;

use crate::input::decode::is_space;
use crate::input::error::{Fault, Place};
use crate::input::number::Value;
use crate::input::stated_answers;

#[derive(Clone, Copy)]
pub(in crate::input) struct Line<'a> {
    pub number: u64,
    /// Characters of the line before `text`, when a very long one comes in pieces.
    pub skipped: u64,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn place(&self, offset: usize) -> Place {
        let (before, after) = self.text.split_at(offset);
        Place::new(self.number, self.skipped, before, after)
    }

    pub fn fault(&self, cell: &Cell, cause: impl Into<String>) -> Fault {
        self.place(cell.span.start).fault(cause)
    }

    pub fn word(&self, cell: &Cell) -> &str {
        &self.text[cell.span.clone()]
    }
}

#[derive(Clone, Debug)]
pub(in crate::input) struct Cell {
    pub span: Range<usize>,
    pub value: Value,
}

impl Cell {
    /// A spreadsheet's empty cell, whose value is 0.
    pub fn is_blank(&self) -> bool {
        self.span.is_empty()
    }
}

/// Ways of writing rows that cannot be told from one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::input) struct Dialect {
    /// Each tab ends a cell, which may be blank. Otherwise tabs are spaces.
    pub tabbed: bool,
    /// Every line, rows included, is a code comment.
    pub commented: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Kind {
    Blank,
    /// A comment, or a rule under a table's row. It may stand inside a board.
    Aside,
    Prose,
    /// Numbers, perhaps with a typo. Any remark after them starts at this offset.
    Row {
        remark: usize,
    },
}

/// Fills `cells` and says what the line is. Where a row is due, there is no prose.
pub(in crate::input) fn classify(
    text: &str,
    dialect: Dialect,
    row_is_due: bool,
    cells: &mut Vec<Cell>,
) -> Kind {
    let body = body(text, dialect);
    split(text, body.clone(), dialect, cells);
    if cells.is_empty() || is_table_rule(&text[body.clone()]) {
        return if text.chars().all(is_space) {
            Kind::Blank
        } else {
            Kind::Aside
        };
    }
    let Some(numbers) = cells.iter().position(|cell| cell.value == Value::Word) else {
        let is_list_label = cells.len() == 1 && text[cells[0].span.clone()].ends_with('.');
        return if is_list_label && !row_is_due {
            Kind::Prose
        } else {
            Kind::Row { remark: body.end }
        };
    };
    let remark = cells[numbers].span.start;
    let states_answer = || !stated_answers::read(&text[remark..]).values.is_empty();
    if (numbers > 1 || numbers == 1 && row_is_due) && states_answer() {
        cells.truncate(numbers);
        Kind::Row { remark }
    } else if row_is_due || looks_like_tiles(text, cells) && !states_answer() {
        Kind::Row { remark: body.end }
    } else {
        Kind::Prose
    }
}

/// The line without its comment, its comment marks, or brackets around a whole row.
fn body(text: &str, dialect: Dialect) -> Range<usize> {
    if text
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b' ')
    {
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
    let hash = body
        .trim_start_matches(is_space)
        .starts_with('#')
        .then_some(0)
        .or(body.find(" # "));
    let start = text.len() - body.len();
    body = &body[..[hash, body.find("//"), body.find("*/")]
        .into_iter()
        .flatten()
        .min()
        .unwrap_or(body.len())];
    let trimmed = body.trim_matches(is_space).trim_end_matches(',');
    match trimmed
        .strip_prefix('[')
        .and_then(|row| row.strip_suffix(']'))
    {
        Some(row) if row.trim().contains([',', ' ']) => {
            let start = start + body.len() - body.trim_start_matches(is_space).len() + 1;
            start..start + row.len()
        }
        _ => start..start + body.len(),
    }
}

fn is_table_rule(body: &str) -> bool {
    body.contains("--")
        && body.contains(['|', '+'])
        && body.chars().all(|letter| "|+-: ".contains(letter))
}

fn split(text: &str, body: Range<usize>, dialect: Dialect, cells: &mut Vec<Cell>) {
    cells.clear();
    let row = &text[body.clone()];
    let delimiter = [';', ',', '\t']
        .into_iter()
        .find(|&delimiter| (delimiter != '\t' || dialect.tabbed) && row.contains(delimiter));
    let Some(delimiter) = delimiter else {
        return split_words(text, body, cells);
    };
    let mut start = body.start;
    for field in row.split(delimiter) {
        let is_padding = |letter| is_space(letter) || letter == '"';
        let (word, offset) = (
            field.trim_matches(is_padding),
            field.len() - field.trim_start_matches(is_padding).len(),
        );
        let span = start + offset..start + offset + word.len();
        if word.is_empty() {
            cells.push(Cell {
                span,
                value: Value::Whole(0),
            });
        } else if delimiter == ';'
            || word.contains(|letter: char| letter.is_alphabetic() || letter == '>')
        {
            split_words(text, span, cells);
        } else {
            // `2 1,024 4` must not pass for four numbers.
            cells.push(Cell {
                span,
                value: Value::parse(word.as_bytes()),
            });
        }
        start += field.len() + 1;
    }
}

pub(in crate::input) fn split_words(text: &str, span: Range<usize>, cells: &mut Vec<Cell>) {
    let mut start = span.start;
    for piece in text[span].split_inclusive(is_separator) {
        let word = piece.strip_suffix(is_separator).unwrap_or(piece);
        if !word.is_empty() {
            cells.push(Cell {
                span: start..start + word.len(),
                value: Value::parse(word.as_bytes()),
            });
        }
        start += piece.len();
    }
}

fn is_separator(letter: char) -> bool {
    letter == ' ' || !letter.is_ascii_digit() && (letter == '|' || is_space(letter))
}

/// Whether a line with a word in it is more likely a row with a typo than a title.
fn looks_like_tiles(text: &str, cells: &[Cell]) -> bool {
    let filled = || cells.iter().filter(|cell| !cell.is_blank());
    let words = || filled().map(|cell| &text[cell.span.clone()]);
    if let [width, "x" | "X" | "×" | "*" | "by", height] = words().collect::<Vec<_>>()[..]
        && width == height
    {
        return false;
    }
    let tiles = filled().filter(|cell| cell.value.rank().is_some()).count();
    let passes_for_digits = |word: &str| {
        word.chars()
            .all(|letter| letter.is_numeric() || "OolI ".contains(letter))
    };
    tiles >= 2 && 2 * tiles > filled().count()
        || text.contains(char::is_numeric) && words().all(passes_for_digits)
}
