//! Is this line a row or a title? Every format that may have prose in it asks here.
//!
//! In doubt a line is a row, since a wrong row is an error but a wrong title is a lost board.

use super::cells::{self, Cell, Splitter, is_space};
use super::drawing::Outline;
use crate::input::Value;
use crate::input::answers::Statement;
use crate::input::number::{is_empty_mark, is_formula_error};
use crate::puzzle::Notation;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::input) enum Kind {
    #[default]
    Blank,
    /// A comment, or a rule under a table's row. It may stand inside a board.
    Comment,
    /// A plain line, such as `-----`, which may part boards or the rows of one.
    Rule,
    /// `- - -`: once it is a rule, but twice running it is an empty board.
    Dashes,
    /// A title, a header, a stated answer or any other prose.
    Title,
    /// A row that is drawn in a way that no format reads, such as `|___2|___2|`.
    Drawing,
    /// Data, perhaps with a typo.
    Row,
}

/// Where a line stands, which decides how much it must look like data to be taken for a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::input) enum Context {
    BetweenBoards,
    /// Inside a board, where there is no prose.
    RowIsDue,
    /// Inside a board that has had an error, and so may end early.
    InBadBoard,
    BetweenJsonRecords,
    AmongHexBoards,
}

#[derive(Clone, Default)]
pub(in crate::input) struct Classifier {
    pub splitter: Splitter,
    pub notation: Notation,
    /// Those of the last line.
    pub cells: Vec<Cell>,
    /// Where in the last line a comment or a stated answer follows its cells.
    pub remark: usize,
    /// That of the last title, if no row has followed it and it could be drawn.
    outline: Option<Outline>,
}

impl Classifier {
    pub fn new(splitter: Splitter, notation: Notation) -> Self {
        Self {
            splitter,
            notation,
            ..Self::default()
        }
    }

    /// Splits a line into `cells`, and says what it is.
    pub fn classify(&mut self, text: &str, context: Context) -> Kind {
        self.remark = self.splitter.split(text, &mut self.cells);
        let kind = match context {
            _ if self.cells.is_empty() && text.chars().all(is_space) => Kind::Blank,
            _ if self.cells.is_empty() => Kind::Comment,
            Context::AmongHexBoards => self.among_hex_boards(text),
            _ => self.among_rows(text, context == Context::RowIsDue),
        };
        if kind != Kind::Title {
            return kind;
        }
        let is_drawn = match context {
            Context::BetweenBoards | Context::BetweenJsonRecords => self.continues_drawing(text),
            Context::RowIsDue | Context::InBadBoard | Context::AmongHexBoards => false,
        };
        match is_drawn {
            true => Kind::Drawing,
            false => row_if(context == Context::BetweenJsonRecords && is_broken_json(text)),
        }
    }

    /// Splits a piece of a very long line, in which only spaces may part the cells.
    pub fn split_piece(&mut self, text: &str) {
        self.cells.clear();
        cells::split_words(text, text, &mut self.cells);
    }

    /// Tells that a board has come since the last title, so that the next is no part of its drawing.
    pub fn end_drawing(&mut self) {
        self.outline = None;
    }

    fn among_rows(&mut self, text: &str, row_is_due: bool) -> Kind {
        if is_rule(text) {
            return Kind::Rule;
        }
        let Some(numbers) = self.cells.iter().position(Cell::is_word) else {
            let is_list_label = matches!(&self.cells[..], [only] if only.word(text).ends_with('.'));
            return row_if(row_is_due || !is_list_label);
        };
        let remark = self.cells[numbers].span.start;
        let states_answer = !Statement::read(&text[remark..]).values.is_empty();
        let is_dashes = self.cells.len() > 1 && text.chars().all(|mark| "-*_ ".contains(mark));
        if states_answer && (numbers > 1 || numbers == 1 && row_is_due) {
            self.cells.truncate(numbers);
            self.remark = remark;
            Kind::Row
        } else if row_is_due {
            Kind::Row
        } else if is_dashes && self.is_marked(text) {
            Kind::Dashes
        } else if is_dashes || self.is_dimensions(text) {
            Kind::Title
        } else {
            let fewest_tiles = if states_answer { 4 } else { 2 };
            row_if(self.is_marked(text) || self.is_mostly_tiles(text, fewest_tiles))
        }
    }

    /// A title or a header has no word that is even half of a board.
    fn among_hex_boards(&self, text: &str) -> Kind {
        let is_like_board = |word: &str| {
            word.starts_with("0x") || word.bytes().filter(u8::is_ascii_hexdigit).count() > 8
        };
        let is_digit = |letter: char| letter.is_ascii_hexdigit() || letter == ' ';
        row_if(self.words(text).any(is_like_board) || text.chars().all(is_digit))
    }

    fn continues_drawing(&mut self, text: &str) -> bool {
        let last = std::mem::replace(&mut self.outline, Outline::of(text, self.notation));
        let is_row = |new: &Outline| new.is_barred() || last.is_some_and(|old| new.is_like(&old));
        self.outline.as_ref().is_some_and(is_row)
    }

    fn words<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let words = self.cells.iter().map(|cell| cell.word(text));
        words.filter(|word| !word.is_empty())
    }

    /// `4 x 4`
    fn is_dimensions(&self, text: &str) -> bool {
        match Vec::from_iter(self.words(text))[..] {
            [width, "x" | "X" | "×" | "*" | "by", height] => {
                width == height && !is_empty_mark(width)
            }
            _ => false,
        }
    }

    /// Whether every word is a number, a mark for an empty cell, or a number mistyped with a letter.
    fn is_marked(&self, text: &str) -> bool {
        let passes_for_digit = |letter: char| letter.is_numeric() || "OolI ".contains(letter);
        let is_cell = |cell: &Cell| {
            !cell.is_word() || is_empty_mark(cell.word(text)) || is_formula_error(cell.word(text))
        };
        self.cells.len() > 1 && self.cells.iter().all(is_cell)
            || text.contains(char::is_numeric)
                && self.words(text).flat_map(str::chars).all(passes_for_digit)
    }

    /// Whether `fewest` words or more are tiles, and outnumber the others.
    fn is_mostly_tiles(&self, text: &str, fewest: usize) -> bool {
        let is_tile = |word: &&&str| Value::parse(word.as_bytes()).rank(self.notation).is_some();
        let holds_most = |words: Vec<&str>, fewest: usize| {
            let tiles = words.iter().filter(is_tile).count();
            tiles >= fewest && 2 * tiles > words.len()
        };
        // Any punctuation may part the cells. But a title such as `Case 2 (4 × 4)` has numbers too.
        let is_punctuation = |letter: char| !letter.is_alphanumeric() && letter != '.';
        let bare = self.words(text).flat_map(|word| word.split(is_punctuation));
        let bare = bare.filter(|word| !word.is_empty()).collect();
        let is_of_title = |letter: char| letter.is_alphabetic() || "(×\u{fffd}".contains(letter);
        let fewest_bare = if text.contains(is_of_title) { 4 } else { 3 };
        holds_most(self.words(text).collect(), fewest) || holds_most(bare, fewest.max(fewest_bare))
    }
}

fn row_if(is_row: bool) -> Kind {
    if is_row { Kind::Row } else { Kind::Title }
}

fn is_rule(text: &str) -> bool {
    // The range is Unicode's box-drawing characters.
    let is_stroke = |mark| is_space(mark) || matches!(mark, '-' | '=' | '+' | '|' | '─'..='╿');
    let runs = ["--", "==", "──", "━━", "══"];
    text.chars().all(is_stroke) && runs.iter().any(|run| text.contains(run))
}

/// Whether `text` has brackets or quotes that only a damaged record would explain.
fn is_broken_json(text: &str) -> bool {
    text.contains(['[', ']', '{', '}', '"', '\0'])
        && text.trim_end() != "\"\"\""
        && !is_declaration(text)
}

/// Whether `line` declares an array whose literal starts on a later line, as `int a[4][4] =` and
/// `int[][] a = new int[][]` do.
fn is_declaration(line: &str) -> bool {
    let code = line.split("//").next().unwrap_or(line).trim_end();
    let ends_name = |last: char| last.is_alphanumeric() || "_]>".contains(last);
    let follows_name = |(at, _)| code[..at].trim_end().ends_with(ends_name);
    let is_open = code.ends_with('=') || code.ends_with(']') && !code.contains(" [");
    is_open && !code.contains(['{', '}', '"', '\0']) && code.match_indices('[').all(follows_name)
}
