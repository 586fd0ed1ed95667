//! What can be wrong with an input: each cause, its data and its English sentence.
//!
//! A cause names no setting of the reader. That is left to [`Advice`](super::Advice).
//!
//! Rows, columns and boards count from 1. Data may be added to a variant that has some, so a
//! pattern needs `..`.

use std::{fmt, io};

use crate::error::SolveError;
use crate::input::number::abridged;
use crate::input::options::{
    DEEPEST_NESTING, EXTENSIONS, LONGEST_LINE, LONGEST_NUMBER, LONGEST_RECORD,
};
use crate::puzzle::tile::LARGEST_GAME_EXPONENT;
use crate::puzzle::{JUDGE_MAX_SIZE, JUDGE_MAX_TILE, MAX_SIZE, MAX_TILE};

/// Defines enums from rows of `Variant { data } => "sentence", name = value;`. The sentence is
/// both the variant's `Display` and its documentation, so the two cannot drift apart.
macro_rules! sentences {
    ($($(#[$doc:meta])* enum $name:ident {$(
        $variant:ident $({ $($field:ident: $type:ty),+ })?
            => $sentence:literal $(, $argument:ident = $value:expr)*;
    )+})+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "a variant's sentence says what its fields are")]
        pub enum $name {
            $(
                #[doc = $sentence]
                $(#[doc = concat!("(", stringify!($($field),+), ")")] #[non_exhaustive])?
                $variant $({ $($field: $type),+ })?,
            )+
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {$(
                    Self::$variant $({ $($field),+ })?
                        => write!(formatter, $sentence $(, $argument = $value)*),
                )+}
            }
        }
    )+};
}

sentences! {
    /// What is wrong with an input. A `word` is the input's own text, and a `message` comes from
    /// the system or a decompressor. A nested `cause` that has no page of its own can only be displayed.
    enum Cause {
        // A source as a whole.
        Io { message: String } => "{message}";
        Gzip { message: String } => "the gzip data is truncated or corrupt: {message}";
        NotText { container: Container } => "this is {container}";
        Changed => "the file changed while it was being read";
        NulByte => "found a NUL byte";
        AlreadyRead => "this reader has been read already";
        EmptyFolder => "no boards: the folder has no .{known} file", known = EXTENSIONS.join(", .");
        NoBoards => "no boards found";
        NotOneBoard { found: usize } => "expected one board, but there are {found}";
        LineTooLong =>
            "this line is longer than {most} KiB, which only the numbers of judge format may be",
            most = LONGEST_LINE >> 10;

        // One word.
        NumberTooLong => "a number is longer than {LONGEST_NUMBER} characters";
        NotANumber { word: String } => "{word:?} is not a number";
        Thousands { word: String } => "{word:?} has a thousands separator: write only its digits";
        NotATile { word: String } =>
            "{word} is not a tile: a tile is 0 or a power of two up to {MAX_TILE}";
        NotAnExponent { word: String } =>
            "{word} is not an exponent from 0 to {most}", most = MAX_TILE.ilog2();
        NotASize { word: String } => "{word} is not a board size: a size is from 1 to {MAX_SIZE}";
        NotHex { word: String } => "{word:?} is not 16 hex digits, leading zeros included";
        Missing { expected: Expected } => "expected {expected}";

        // Rows of text.
        RowLength { row: usize, size: usize, found: usize } =>
            "row {row} should have {size} tiles, but has {found}";
        RowTooLong { found: usize } => "a row has at most {MAX_SIZE} tiles, but this has {found}";
        NotARow { row: usize, size: usize, cause: Box<Cause> } =>
            "expected row {row} of {size}, but {cause}";
        SizeForRow { row: usize, size: usize } =>
            "row {row} should have {size} tiles, but has 1: the board may be cut short";
        RowForSize { found: usize } => "expected a board's size, but found a row of {found}";
        ExtraRow { size: usize } => "size {size} needs {size} rows, but this is one more";
        CutShort { size: usize, found: usize } =>
            "the board is cut short: size {size} needs {area} tiles, but it has {found}",
            area = size * size;
        UnevenGrid { size: usize } => "blank lines split this grid of {size} rows unevenly: \
            is a row missing, or a blank line stray?";
        LoneNumber => "a lone number among grids may be a size or a board";
        WrongCount { stated: u64, found: u64 } =>
            "this counts {stated} boards, but the input has {found}";

        // A table's row or a JSON object.
        NoBoardField { name: String, fields: Vec<String> } =>
            "there is no {name:?} among the fields {seen}", seen = listed(fields);
        SeveralBoards { fields: Vec<String> } =>
            "the board may be in more than one place among the fields {seen}", seen = listed(fields);
        Undecodable => "this text is not UTF-8";
        RecordTooLong => "this record is longer than {most} MiB", most = LONGEST_RECORD >> 20;

        // The causes of one format, and doubt between formats.
        Strict { cause: StrictCause } => "{cause}";
        Json { cause: JsonCause } => "{cause}";
        Table { cause: TableCause } => "{cause}";
        Array { cause: ArrayCause } => "{cause}";
        Ambiguous { cause: Doubt } => "{cause}";

        // A file of answers.
        TooFewAnswers { board: u64 } => "the answers end before board {board}";
        TooManyAnswers { boards: u64 } => "there are more answers than the {boards} boards";

        // A record that was read, but cannot be solved or used.
        Unsolved { cause: SolveError } => "{cause}";
        Refused { message: String } => "{message}";
    }

    /// A kind of file that tilemax does not open.
    enum Container {
        Zip => "a zip archive, a .npz or a workbook";
        OldWorkbook => "an old workbook";
        Parquet => "a Parquet file";
        Hdf5 => "an HDF5 file";
        Pickle => "a Python pickle";
        Zstandard => "a Zstandard archive";
        Xz => "an xz archive";
        Bzip2 => "a bzip2 archive";
    }

    /// What should have come next.
    enum Expected {
        Count => "the number of boards";
        Record => "a board: a list of rows, or an object";
        Board => "a board: a list of rows, or of all its cells";
        End => "the end of the field";
        Depth => "a depth: a whole number, or \"unlimited\"";
        Row => "a row: a list of tiles";
        Tile => "a tile";
        Number => "a number";
        WholeNumber => "a whole number";
        Object => "an object";
        FieldName => "a field's name";
        Colon => "':'";
        Value => "a value";
    }

    /// Text that can be read in two ways, which would give different boards.
    enum Doubt {
        SizeOrCell => "this may be a grid's first row or start with a board's size";
        BlanksOrGaps => "blank cells here may be empty cells of a board or gaps between boards";
        FlatOrGrid => "each row here may be a whole board or one row of a larger one";
        OneFlatBoard => "this line may be a whole board";
        HexBoard => "this may be a board in hex digits";
        DigitRows => "these lines may be rows with a digit for each cell";
        Drawing => "this may be a row of a board, with marks around its cells";
        Dashes => "these lines may be a board";
        PandasHeader => "this may be the header that pandas writes";
        Exponents => "this board holds a 1 and nothing above {LARGEST_GAME_EXPONENT}, \
            so its cells may be exponents or a one-hot plane";
    }

    /// How text departs from the judge's exact format and limits.
    enum StrictCause {
        ExtraSpace => "the judge's format does not allow an extra space";
        LeadingZero => "the judge's format does not allow a leading zero";
        Character => "the judge's format does not allow a character other than a digit or a space";
        BlankLine => "the judge's format does not allow a blank line";
        NoLineFeed => "the judge's format does not allow a last line with no line feed";
        CarriageReturn => "the judge's format does not allow a carriage return";
        SharedLine => "the judge's format has the size, and each row, on a line of its own";
        Size => "the judge allows sizes from 1 to {JUDGE_MAX_SIZE}";
        Tile => "the judge allows tiles from 2 to {JUDGE_MAX_TILE}";
        NoTile => "the judge requires at least one tile";
    }

    /// What is wrong with JSON, or with a literal of Python or C.
    enum JsonCause {
        Unexpected { expected: Expected, found: char } => "expected {expected}, but found {found:?}";
        UnendedString => "this string does not end on its line";
        CutShort => "the JSON is cut short";
        Nesting => "brackets are nested more than {DEEPEST_NESTING} deep";
        AfterText => "JSON cannot follow boards in text: put it in a file of its own";
        RowCount { rows: usize } => "a board has 1 to {MAX_SIZE} rows, but this has {rows}";
        NotSquare { rows: usize, row: usize, found: usize } =>
            "the board is not square: it has {rows} rows, but the length of row {row} is {found}";
        WrongSize { stated: u64, rows: usize } =>
            "the size is given as {stated}, but the board has {rows} rows";
        TilePosition => "this tile's position is not where it stands among the cells";
        TileValue => "a tile's object needs one \"value\"";
    }

    /// What is wrong with a table that has a board in each row.
    enum TableCause {
        CellCount => "a board has 1 to {most} cells", most = MAX_SIZE * MAX_SIZE;
        TooFewCells { size: usize, found: usize } =>
            "size {size} needs {area} cells, but this has {found}", area = size * size;
        NotSquare { cells: usize } => "{cells} cells are no square";
        LateStart => "the first board is too far from the start of the file";
        RowWidth { usual: usize, found: usize } =>
            "the table has {usual} columns, but this row has {found}";
        OpenQuote => "this quote is never closed";
        BlankLine => "this may be an empty board or a gap: write a 0 in it, or delete it";
        BlankCell => "this cell is blank, in a table that writes an empty cell as 0";
        HeaderOrBoard =>
            "this line may be a header or a board: delete it, or put a header of names first";
        SecondHeader => "this is the header of another table: give each table a file of its own";
        NotCells { column: usize } => "column {column} holds no cells, and nothing shows which do";
        RowsOrColumns => "the header's first numbers may count rows or columns: \
            name the cells r0c0, r0c1 and so on, or c0, c1 and so on";
    }

    /// What is wrong with a NumPy `.npy` file.
    enum ArrayCause {
        NotBuilt => "this is a .npy file, and tilemax was built without its `npy` feature";
        HeaderCutShort => "the .npy header is cut short";
        HeaderNotPlain => "the .npy header is not that of a plain array of numbers";
        HeaderCorrupt { message: String } => "the .npy header is corrupt: {message}";
        Type { dtype: String } =>
            "the array holds {dtype}: save it as integers, or floats of up to 64 bits";
        PackedType { dtype: String } => "packed boards are uint64, but the array holds {dtype}";
        NoFields => "an array has no field to name as the board";
        OneAxis => "this array has one axis";
        Shape { shape: Vec<u64> } =>
            "the shape is {shape:?}, but boards are (..., N, N) or (B, N²), with N up to {MAX_SIZE}";
        PackedShape { shape: Vec<u64> } => "packed boards have one axis, but the shape is {shape:?}";
        Width { shape: Vec<u64>, cause: TableCause } => "the shape is {shape:?}, and {cause}";
        Cell { row: usize, column: usize, cause: Box<Cause> } =>
            "row {row}, column {column}: {cause}";
        CutShort { stated: u64, found: u64 } =>
            "the array is cut short: its shape has {stated} boards, but the file has {found}";
        TrailingBytes => "more follows the array: save each array to a file of its own";
        FortranStream => "an array in Fortran order cannot be streamed: \
            name an uncompressed file, or save numpy.ascontiguousarray(boards)";
    }
}

macro_rules! into_cause {
    ($($variant:ident($type:ty)),+) => {$(
        impl From<$type> for Cause {
            fn from(cause: $type) -> Self {
                Self::$variant { cause }
            }
        }
    )+};
}

into_cause! {
    Strict(StrictCause), Json(JsonCause), Table(TableCause), Array(ArrayCause), Ambiguous(Doubt)
}

/// The first of some names, in quotes.
pub(crate) fn listed(names: &[String]) -> String {
    const MOST: usize = 40;
    let quoted = names
        .iter()
        .take(MOST)
        .map(|name| format!("{:?}", abridged(name)));
    Vec::from_iter(quoted.chain((names.len() > MOST).then(|| "...".into()))).join(", ")
}

impl Cause {
    /// The cause of a failed read, if that was from gzip data. flate2's own words do not say so.
    pub(in crate::input) fn in_gzip(self, is_gzip: bool) -> Self {
        match self {
            Self::Io { message } if is_gzip => Self::Gzip { message },
            other => other,
        }
    }
}

impl std::error::Error for Cause {}

impl From<io::Error> for Cause {
    /// The system's message, unless the error only carries a cause through [`io::Read`].
    fn from(error: io::Error) -> Self {
        let message = error.to_string();
        error.downcast().unwrap_or(Self::Io { message })
    }
}
