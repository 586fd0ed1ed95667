//! How a source lays out its records.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// The source could not be opened, or its format could not be told.
    Unknown,
    /// Boards with no fields, as in judge format or an array.
    Boards,
    Json,
    Table(Arc<Table>),
}

/// What a field means, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Board,
    Id,
    Depth,
    Answer,
    Moves,
}

impl Role {
    #[inline]
    pub fn of(name: &[u8]) -> Option<Self> {
        let roles = [
            ("board", Self::Board),
            ("grid", Self::Board),
            ("cells", Self::Board),
            ("id", Self::Id),
            ("depth", Self::Depth),
            ("answer", Self::Answer),
            ("moves", Self::Moves),
        ];
        let name = name.trim_ascii();
        let fits = |(known, _): &&(&str, _)| name.eq_ignore_ascii_case(known.as_bytes());
        roles.iter().find(fits).map(|&(_, role)| role)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub delimiter: u8,
    pub line_end: &'static str,
    /// As it was written, without its line end.
    pub header: Option<Vec<u8>>,
    /// One for each column. With no header, they are `column_1` and so on.
    pub names: Vec<String>,
    pub board: BoardColumns,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum BoardColumns {
    /// The column of each cell, row by row.
    Cells(Vec<usize>),
    /// One column holds the whole board, as a list.
    List(usize),
}
