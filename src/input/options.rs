//! How to read, and the limits on what is read.

use std::str::FromStr;
use std::sync::Arc;

use crate::names::{ParseError, Unparsed, named_enum};
use crate::puzzle::Notation;

/// What a folder is searched for, with or without a further `.gz`.
pub const EXTENSIONS: [&str; 8] = ["in", "txt", "csv", "tsv", "json", "jsonl", "ndjson", "npy"];
/// The most characters in a number.
pub const LONGEST_NUMBER: usize = 100;
/// The most bytes in a line that holds anything but numbers.
pub const LONGEST_LINE: usize = 64 << 10;
/// The most bytes in a table's row or a JSON object.
pub const LONGEST_RECORD: usize = 1 << 20;
/// The bytes from which a source's shape is told. They hold enough of a line to show that it is too long.
pub(super) const HEAD_BYTES: usize = 2 * LONGEST_LINE;
/// The most levels of brackets in a JSON field.
pub const DEEPEST_NESTING: usize = 64;

/// The shape of an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Told from the start of each source. If two shapes fit, that is an error.
    #[default]
    Auto,
    /// For each board, its size and then its rows.
    Judge,
    /// The number of boards, and then judge format.
    Counted,
    /// Judge format with line breaks anywhere, even within a row.
    Numbers,
    /// Rows with no size line.
    Grid,
    /// JSON, JSON Lines or a Python literal.
    Json,
    /// A board in each row of a table, a JSON list or an array. A table whose header shows the
    /// board, such as `score,c0,c1,...` or `id,board`, is told by itself.
    Flat,
    /// A 4×4 board as 16 hex digits, each an exponent. The first is the top left cell.
    Hex,
    /// As [`Format::Hex`], but the last digit is the top left cell, as 2048 engines pack a `u64`.
    Bitboard,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Judge,
        Self::Counted,
        Self::Numbers,
        Self::Grid,
        Self::Json,
        Self::Flat,
        Self::Hex,
        Self::Bitboard,
    ];

    /// `auto`, `judge`, `counted`, `numbers`, `grid`, `json`, `flat`, `hex` or `bitboard`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Judge => "judge",
            Self::Counted => "counted",
            Self::Numbers => "numbers",
            Self::Grid => "grid",
            Self::Json => "json",
            Self::Flat => "flat",
            Self::Hex => "hex",
            Self::Bitboard => "bitboard",
        }
    }
}

named_enum!(Format);

/// A text encoding. It parses from a label such as `windows-1252`, `cp949` or `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = ParseError;

    fn from_str(label: &str) -> Result<Self, ParseError> {
        // The web's list of labels lacks the names by which Windows and Python know these.
        let listed = match &*label.to_ascii_lowercase() {
            "cp949" => "euc-kr",
            "cp932" => "shift_jis",
            "latin-1" => "latin1",
            _ => label,
        };
        encoding_rs::Encoding::for_label_no_replacement(listed.as_bytes())
            .map(Self)
            .ok_or_else(|| ParseError(Box::new(Unparsed::Encoding(label.into()))))
    }
}

/// How much of each record is wanted. Each takes in those before it, and takes longer to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Keep {
    /// Its board and its depth. The rest may be left out.
    Boards,
    /// Its stated answer and line, and its `id` as far as that can be decoded.
    Claims,
    /// An `id` that cannot be decoded is an error.
    #[default]
    Ids,
    /// Its whole text, all of which must decode.
    Fields,
}

/// What a [`Reader`](super::Reader) has been told.
#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub format: Format,
    pub strict: bool,
    pub keep_going: bool,
    /// The size of flat boards, if there are other columns.
    pub size: Option<usize>,
    /// The field or the columns that hold the board.
    pub board: Option<Arc<str>>,
    pub notation: Notation,
    pub is_notation_named: bool,
    /// A lone square of cells is a grid, though each of its rows could be a board.
    pub wants_one_board: bool,
    pub encoding: Option<Encoding>,
    pub keep: Keep,
    pub is_prompt: bool,
    pub skip: u64,
    pub take: Option<u64>,
}

impl Options {
    /// Whether a lone square of this many rows may as well be that many flat boards.
    pub fn doubts_square(&self, rows: usize) -> bool {
        self.format == Format::Auto && !self.wants_one_board && [9, 16, 25].contains(&rows)
    }
}
