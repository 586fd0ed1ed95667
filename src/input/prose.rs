//! Tells a row of cells from prose. In doubt a line is a row, since a wrong row is an error and
//! wrong prose is a lost board.

use super::cells::{self, Cell, Dialect, is_space};
use super::number::{Value, is_empty_mark, is_formula_error};
use super::stated_answers;
use crate::puzzle::Notation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// A comment, or a rule under a table's row. It may stand inside a board.
    Aside,
    /// A plain line, such as `-----`, which may part boards or the rows of one.
    Rule,
    Prose,
    /// `- - -`: once it is a rule, but twice running it is an empty board.
    Dashes,
    /// Numbers, perhaps with a typo. Any remark after them starts at this offset.
    Row {
        remark: usize,
    },
}

/// Fills `cells` and says what the line is. Where a row is due, there is no prose.
pub(super) fn classify(
    text: &str,
    dialect: Dialect,
    row_is_due: bool,
    cells: &mut Vec<Cell>,
) -> Kind {
    let whole_row = Kind::Row {
        remark: cells::split(text, dialect, cells).end,
    };
    if cells.is_empty() {
        return if text.chars().all(is_space) {
            Kind::Blank
        } else {
            Kind::Aside
        };
    }
    if is_rule(text) {
        return Kind::Rule;
    }
    let Some(numbers) = cells.iter().position(|cell| cell.value == Value::Word) else {
        let is_list_label = cells.len() == 1 && text[cells[0].span.clone()].ends_with('.');
        return if is_list_label && !row_is_due {
            Kind::Prose
        } else {
            whole_row
        };
    };
    let remark = cells[numbers].span.start;
    let states_answer = !stated_answers::read(&text[remark..]).values.is_empty();
    if states_answer && (numbers > 1 || numbers == 1 && row_is_due) {
        cells.truncate(numbers);
        Kind::Row { remark }
    } else if row_is_due {
        whole_row
    } else if cells.len() > 1 && text.chars().all(|letter| "-*_ ".contains(letter)) {
        if is_marked(text, cells) {
            Kind::Dashes
        } else {
            Kind::Prose
        }
    } else if is_dimensions(text, cells) {
        Kind::Prose
    } else if is_marked(text, cells)
        || is_mostly_tiles(
            text,
            cells,
            dialect.notation,
            if states_answer { 4 } else { 2 },
        )
    {
        whole_row
    } else {
        Kind::Prose
    }
}

fn words<'a>(text: &'a str, cells: &'a [Cell]) -> impl Iterator<Item = &'a str> {
    let filled = cells.iter().filter(|cell| !cell.is_blank());
    filled.map(|cell| &text[cell.span.clone()])
}

fn is_rule(text: &str) -> bool {
    // The range is Unicode's box-drawing characters.
    let is_stroke =
        |letter| is_space(letter) || matches!(letter, '-' | '=' | '+' | '|' | '─'..='╿');
    text.chars().all(is_stroke)
        && ["--", "==", "──", "━━", "══"]
            .iter()
            .any(|run| text.contains(run))
}

/// `4 x 4`
fn is_dimensions(text: &str, cells: &[Cell]) -> bool {
    let words = Vec::from_iter(words(text, cells));
    matches!(words[..], [width, "x" | "X" | "×" | "*" | "by", height] if width == height && !is_empty_mark(width))
}

/// Whether every word is a number, a mark for an empty cell, or a number mistyped with a letter.
pub(super) fn is_marked(text: &str, cells: &[Cell]) -> bool {
    let passes_for_digits = |word: &str| {
        word.chars()
            .all(|letter| letter.is_numeric() || "OolI ".contains(letter))
    };
    let is_cell = |word: &str| {
        is_empty_mark(word)
            || is_formula_error(word)
            || Value::parse(word.as_bytes()) != Value::Word
    };
    cells.len() > 1 && words(text, cells).all(is_cell)
        || text.contains(char::is_numeric) && words(text, cells).all(passes_for_digits)
}

/// Whether `fewest` words or more are tiles, and outnumber the others.
pub(super) fn is_mostly_tiles(
    text: &str,
    cells: &[Cell],
    notation: Notation,
    fewest: usize,
) -> bool {
    let is_tile = |word: &&str| Value::parse(word.as_bytes()).rank(notation).is_some();
    let holds_most = |words: Vec<&str>, fewest: usize| {
        let tiles = words.iter().copied().filter(is_tile).count();
        tiles >= fewest && 2 * tiles > words.len()
    };
    // Any punctuation may part the cells. But a title such as `Case 2 (4 × 4)` has numbers too.
    let is_title = |letter: char| letter.is_alphabetic() || "(×\u{fffd}".contains(letter);
    let is_punctuation = |letter: char| !letter.is_alphanumeric() && letter != '.';
    let bare = words(text, cells).flat_map(|word| word.split(is_punctuation));
    let bare = bare.filter(|word| !word.is_empty()).collect();
    holds_most(words(text, cells).collect(), fewest)
        || holds_most(
            bare,
            if text.contains(is_title) {
                4
            } else {
                fewest.max(3)
            },
        )
}
