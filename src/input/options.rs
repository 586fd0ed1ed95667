//! How to read, and the limits on what is read.

use crate::names::named_enum;

/// The most characters in a number.
pub(super) const LONGEST_NUMBER: usize = 100;
/// The most bytes in a line that holds anything but numbers.
pub(super) const LONGEST_PROSE: usize = 64 << 10;
/// The most bytes in one board's JSON, with all its other fields.
pub(super) const LONGEST_RECORD: usize = 1 << 20;
/// The most levels of brackets in a JSON field.
pub(super) const DEEPEST_NESTING: usize = 64;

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
    ];

    /// `auto`, `judge`, `counted`, `numbers`, `grid` or `json`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Judge => "judge",
            Self::Counted => "counted",
            Self::Numbers => "numbers",
            Self::Grid => "grid",
            Self::Json => "json",
        }
    }
}

named_enum!(Format);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub format: Format,
    pub strict: bool,
    pub keep_going: bool,
}
