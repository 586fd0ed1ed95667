//! What to try about bad input, in the terms of whichever front end is speaking.

use std::fmt;

use super::cause::{ArrayCause, Cause, Container, Doubt, TableCause};
use crate::input::Format;

/// Something to try about an [`InputError`](super::InputError). It displays with the names of a
/// [`Reader`](crate::input::Reader)'s settings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// Read the cells as exponents.
    Exponents,
    /// Write an empty cell as 0.
    WriteZero,
    /// Label the number, if it is an answer.
    LabelAnswer,
    /// Say whether each row is a board, or a row of one.
    FlatOrGrid,
    /// Name the field or the columns that hold the board.
    Board,
    /// Name a format that has no sizes, if the first number is a cell.
    NoSizes,
    /// Name the size of a flat board.
    Size,
    /// Name the format of an array that has one axis.
    ArrayFormat,
    /// Name the file's encoding.
    Encoding,
    /// Name UTF-16 as the encoding, if the file is text at all.
    Utf16,
    /// Save the boards in another kind of file.
    Convert(Container),
    /// Say which of two readings is meant.
    Settle(Doubt),
}

/// A setting of a [`Reader`](crate::input::Reader).
#[derive(Clone, Copy)]
pub(crate) enum Setting {
    Format(Format),
    Size,
    Board,
    Exponents(bool),
    Encoding,
}

/// How a front end tells its user to change a setting: `{verb} {name}`.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub verb: &'static str,
    pub name: fn(Setting) -> String,
}

impl Terms {
    pub(super) const LIBRARY: Self = Self {
        verb: "use",
        name: |setting| match setting {
            Setting::Format(format) => format!("Format::{format:?}"),
            Setting::Size => "Reader::size".into(),
            Setting::Board => "Reader::board".into(),
            Setting::Exponents(are) => format!("Reader::exponents({are})"),
            Setting::Encoding => "Reader::encoding".into(),
        },
    };
}

impl Cause {
    pub(super) fn remedy(&self) -> Option<Advice> {
        Some(match self {
            Self::NotText { container } => Advice::Convert(container.clone()),
            Self::Ambiguous { cause } => Advice::Settle(cause.clone()),
            Self::NulByte => Advice::Utf16,
            Self::Undecodable => Advice::Encoding,
            Self::NoBoardField { .. } | Self::SeveralBoards { .. } => Advice::Board,
            Self::Table {
                cause: TableCause::NotCells { .. },
            } => Advice::Board,
            Self::NotARow { cause, .. } => return cause.remedy(),
            Self::Array { cause } if *cause == ArrayCause::OneAxis => Advice::ArrayFormat,
            Self::Table { cause }
            | Self::Array {
                cause: ArrayCause::Width { cause, .. },
            } if matches!(cause, TableCause::NotSquare { .. }) => Advice::Size,
            _ => return None,
        })
    }

    pub(crate) fn with_remedy(&self, terms: Terms) -> String {
        match self.remedy() {
            Some(remedy) => format!("{self}: {}", remedy.in_terms(terms)),
            None => self.to_string(),
        }
    }
}

impl Advice {
    pub(crate) fn in_terms(&self, Terms { verb, name }: Terms) -> String {
        let format = |format| name(Setting::Format(format));
        let [flat, grid, judge] = [Format::Flat, Format::Grid, Format::Judge].map(format);
        let [hex, bitboard] = [Format::Hex, Format::Bitboard].map(format);
        let [size, board, encoding] = [Setting::Size, Setting::Board, Setting::Encoding].map(name);
        let [exponents, tiles] = [true, false].map(|are| name(Setting::Exponents(are)));
        match self {
            Self::Exponents => format!("if the cells are exponents, {verb} {exponents}"),
            Self::Board => {
                format!("{verb} {board} with the board's field, or its columns as FIRST:LAST")
            }
            Self::WriteZero | Self::Settle(Doubt::Dashes) => "write an empty cell as 0".into(),
            Self::LabelAnswer => "if it is an answer, label it, as in `answer: 16`".into(),
            Self::FlatOrGrid => format!(
                "{verb} {flat} if each row is a board (with {size} if other columns follow), or {grid} if not"
            ),
            Self::NoSizes => format!(
                "the first number was taken for a board's size: \
                 if it is a cell, {verb} {flat} or {grid}"
            ),
            Self::Size => {
                format!("if there are other columns, {verb} the board's {size}, or {board}")
            }
            Self::ArrayFormat => format!(
                "{verb} {flat} if it is one board, or bitboard or hex if each number is one"
            ),
            Self::Encoding => {
                format!("{verb} the file's {encoding}, such as windows-1252 or cp949")
            }
            Self::Utf16 => format!(
                "this is not text, or it is UTF-16 with no byte-order mark, \
                 which needs {encoding} utf-16le or utf-16be"
            ),

            Self::Convert(Container::Zip) => {
                "unpack it, or save the boards with numpy.save or as CSV".into()
            }
            Self::Convert(Container::OldWorkbook) => "save it as CSV".into(),
            Self::Convert(Container::Parquet) => {
                "give its column of boards to the Python package, or save it as CSV".into()
            }
            Self::Convert(Container::Hdf5 | Container::Pickle) => {
                "save the boards with numpy.save".into()
            }
            Self::Convert(Container::Zstandard | Container::Xz | Container::Bzip2) => {
                "unpack it, or use gzip".into()
            }

            Self::Settle(Doubt::SizeOrCell) => format!("{verb} {grid} or {judge}"),
            Self::Settle(Doubt::BlanksOrGaps) => {
                format!("write empty cells as 0, or {verb} {grid} to read them all as cells")
            }
            Self::Settle(Doubt::FlatOrGrid) => {
                format!("{verb} {flat} (with {size} if other columns follow) or {grid}")
            }
            Self::Settle(Doubt::OneFlatBoard) => {
                format!("{verb} {flat}, or {judge} if it starts with a size")
            }
            Self::Settle(Doubt::HexBoard) => format!(
                "{verb} {hex} if the first digit is the top left cell, or {bitboard} if the last is"
            ),
            Self::Settle(Doubt::DigitRows) => format!(
                "put spaces between the cells, or {verb} {judge} or numbers if each line is one number"
            ),
            Self::Settle(Doubt::Drawing) => "put only spaces or commas between them".into(),
            Self::Settle(Doubt::PandasHeader) => format!(
                "save with header=False and index=False, \
                 or {verb} {flat} if each line is a board, or {grid} if these are cells"
            ),
            Self::Settle(Doubt::Exponents) => format!(
                "{verb} {exponents}, or {tiles} if 1 is a tile; turn one-hot planes into exponents first"
            ),
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.in_terms(Terms::LIBRARY))
    }
}
