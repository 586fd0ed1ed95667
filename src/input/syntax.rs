//! How a source is written, and so where it can be cut and how a slice is read.

use super::cells::Dialect;
use super::chunk::Chunk;
use super::dataset::columns::Columns;
use super::dataset::flat::{self, Flat};
use super::dataset::hex::{Hex, Packing};
#[cfg(feature = "npy")]
use super::dataset::npy_header::Array;
use super::fast_path::{FastPath, are_cells};
use super::grammar::{Found, Grammar, Guess};
use super::json::{self, Json};
use super::line::Lines;
use super::options::{Format, Options};
use super::output::Output;
use super::source::Source;
use super::text::{Layout, Text};
use crate::puzzle::MAX_SIZE;

#[derive(Clone)]
pub(super) enum Syntax {
    Text(Layout, Dialect),
    Json(Options),
    Flat(Columns),
    Hex(Packing),
    #[cfg(feature = "npy")]
    Npy(Array),
}

impl Syntax {
    /// The format that this is, of those that can be detected in text.
    pub fn detected(&self) -> Format {
        match self {
            Self::Text(Layout::Counted, _) => Format::Counted,
            Self::Text(Layout::Numbers, _) => Format::Numbers,
            Self::Text(Layout::Grid(_), _) => Format::Grid,
            Self::Json(_) => Format::Json,
            _ => Format::Judge,
        }
    }

    pub fn grammar(&self) -> Box<dyn Grammar> {
        match self.clone() {
            Self::Text(layout, dialect) => Box::new(Lines::new(Text::new(layout, dialect))),
            Self::Json(options) => Box::new(Json::new(options)),
            Self::Flat(columns) => Box::new(Lines::new(Flat::new(columns))),
            Self::Hex(packing) => Box::new(Lines::new(Hex {
                packing,
                cells: Vec::new(),
            })),
            #[cfg(feature = "npy")]
            Self::Npy(array) => Box::new(array),
        }
    }

    /// The bytes that hold about `cells` cells. An array is cut after exactly these.
    pub fn slice_bytes(&self, cells: usize) -> usize {
        match self {
            #[cfg(feature = "npy")]
            Self::Npy(array) => array.bytes_for(cells),
            // A cell takes at least a digit and a separator.
            _ => 2 * cells,
        }
    }

    /// The first place in `window` from which a slice can probably be read by itself.
    pub fn find_cut(&self, window: &[u8]) -> Option<usize> {
        let mut starts = memchr::memchr_iter(b'\n', window).map(|end| end + 1);
        match self {
            Self::Text(Layout::Grid(_), _) | Self::Flat(_) | Self::Hex(_) => starts.next(),
            Self::Text(..) => starts.find(|&start| starts_judge_board(&window[start..])),
            Self::Json(_) => {
                starts.find(|&start| matches!(window[start..], [b'{', ..] | [b'[', b'[', ..]))
            }
            #[cfg(feature = "npy")]
            Self::Npy(_) => Some(0),
        }
    }

    /// What `bytes` hold, if they start and end at cuts.
    pub fn guess(&self, bytes: &[u8], source: &Source, fast: &mut FastPath) -> Option<Guess> {
        let chunk = |boards, lines| (Chunk::new(source.clone(), 0, boards), lines);
        let found = match self {
            Self::Text(Layout::Strict, _) => return None,
            Self::Text(Layout::Grid(_), dialect) => return guess_rows(bytes, *dialect, fast),
            Self::Text(_, dialect) => {
                Some(chunk(fast.judge(bytes, dialect.notation)?, fast.lines()))
            }
            Self::Json(options) => json::lines::read(bytes, options.notation, source),
            Self::Flat(columns) => fast
                .rows(bytes, columns.dialect.notation)
                .and_then(|rows| flat::boards(columns, rows))
                .map(|boards| chunk(boards, fast.lines())),
            Self::Hex(packing) => packing
                .boards(bytes)
                .map(|(boards, lines)| chunk(boards, lines)),
            #[cfg(feature = "npy")]
            Self::Npy(array) => Some(chunk(array.boards(fast.level(), bytes)?, 0)),
        };
        let took_fast_path = found.is_some();
        let (chunk, lines) = found.or_else(|| self.read_apart(bytes, source))?;
        (chunk.len > 0).then_some(Guess {
            found: Found::Boards(chunk),
            bytes: bytes.len(),
            lines,
            took_fast_path,
        })
    }

    /// Records that depend on none before them can be given to a grammar of their own.
    fn read_apart(&self, bytes: &[u8], source: &Source) -> Option<(Chunk, u64)> {
        let count = |needle: &[u8]| memchr::memmem::find_iter(bytes, needle).count();
        let is_json_record = matches!(bytes, [b'{', ..] | [b'[', b'[', b' '..=b'Z', ..]);
        if count(b"\r") != count(b"\r\n") || matches!(self, Self::Json(_)) && !is_json_record {
            return None;
        }
        let mut output = Output::new(source.clone(), false);
        self.grammar().feed(bytes, true, &mut output);
        output.release();
        output
            .failure
            .is_none()
            .then(|| (output.take_chunk(), count(b"\n") as u64))
    }
}

/// The last row is left to the grammar, so that it holds the board that later lines may speak of.
fn guess_rows(bytes: &[u8], dialect: Dialect, fast: &mut FastPath) -> Option<Guess> {
    let length = memchr::memrchr(b'\n', bytes.trim_ascii_end())? + 1;
    fast.rows(&bytes[length..], dialect.notation)?;
    let rows = fast.rows(&bytes[..length], dialect.notation)?;
    (rows.width <= MAX_SIZE && are_cells(&rows.ranks)).then(|| Guess {
        found: Found::Rows(rows),
        bytes: length,
        lines: fast.lines(),
        took_fast_path: true,
    })
}

/// Whether `text` starts with a size, and a row of that width after it.
fn starts_judge_board(text: &[u8]) -> bool {
    let mut lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let size = lines
        .next()
        .and_then(|line| str::from_utf8(line).ok()?.parse().ok());
    let width = |row: &[u8]| {
        row.split(|byte| !byte.is_ascii_digit())
            .filter(|word| !word.is_empty())
            .count()
    };
    size.is_some() && size == lines.find(|line| !line.is_empty()).map(width)
}
