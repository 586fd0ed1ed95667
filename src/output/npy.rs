//! NumPy's arrays: as Python takes them, and as `.npy` files.

use std::borrow::Borrow;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};

use npyz::{DType, Field, WriteOptions, WriterBuilder};

use super::{Columns, each_move};
use crate::puzzle::Batch;
use crate::solver::{Results, Solved, Values};

/// The results of some boards, as the bytes of an array for each field.
#[derive(Default)]
pub struct Arrays {
    /// A little-endian `u64` for each board.
    pub answers: Vec<u8>,
    /// If first moves are valued: four of those for each board, with 0 for none.
    pub each_move: Vec<u8>,
    /// If there are lines: each board's own, and then that of each first move if those are valued.
    /// All have the same number of letters, padded with zeros.
    pub moves: Vec<u8>,
    /// If there are lines: a `bool` for each board.
    pub shortest: Vec<u8>,
}

impl Arrays {
    /// `results` must be settled.
    pub fn of_results(results: &Results, values_moves: bool) -> Self {
        let Values::Answers(_, answers) = &results.values else {
            return Self::new(results.iter().flatten(), values_moves);
        };
        let bytes = |numbers: &[u64]| {
            Vec::from_iter(numbers.iter().map(|number| number.to_le_bytes())).into_flattened()
        };
        Self {
            answers: bytes(answers),
            each_move: bytes(results.move_values().as_flattened()),
            ..Self::default()
        }
    }

    pub fn new(
        results: impl Iterator<Item = impl Borrow<Solved>> + Clone,
        values_moves: bool,
    ) -> Self {
        let length = |solved: &Solved| solved.line().map_or(0, |line| line.len());
        let longest = |solved: &Solved| {
            let firsts = each_move(solved).into_iter().flatten();
            firsts.map(length).fold(length(solved), usize::max)
        };
        let lengths = results.clone().map(|solved| longest(solved.borrow()));
        let (width, mut arrays) = (lengths.fold(1, usize::max), Self::default());
        for solved in results {
            let solved = solved.borrow();
            let firsts = &each_move(solved)[..4 * usize::from(values_moves)];
            arrays.answers.extend(solved.answer().to_le_bytes());
            for first in firsts {
                let value = first.map_or(0, Solved::answer);
                arrays.each_move.extend(value.to_le_bytes());
            }
            if solved.line().is_some() {
                arrays.shortest.push(solved.has_best_lines().into());
                for result in [Some(solved)].iter().chain(firsts) {
                    let end = arrays.moves.len() + width;
                    if let Some(line) = result.and_then(Solved::line) {
                        arrays.moves.extend(line.letters());
                    }
                    arrays.moves.resize(end, 0);
                }
            }
        }
        arrays
    }
}

/// Holds results in a nameless file until the last, since a header must give their number and the
/// length of the longest line.
pub struct Spool {
    file: File,
    columns: Columns,
    /// For each [`Arrays`] in the file, the length of each of its fields.
    pieces: Vec<[usize; 4]>,
}

impl Spool {
    pub fn new(columns: Columns) -> io::Result<Self> {
        Ok(Self {
            file: tempfile::tempfile()?,
            columns,
            pieces: Vec::new(),
        })
    }

    pub fn add(&mut self, arrays: Arrays) -> io::Result<()> {
        let fields = [
            arrays.answers,
            arrays.each_move,
            arrays.moves,
            arrays.shortest,
        ];
        let lengths = fields.each_ref().map(Vec::len);
        self.pieces.extend((lengths[0] > 0).then_some(lengths));
        fields
            .iter()
            .try_for_each(|bytes| self.file.write_all(bytes))
    }

    /// Writes an array of answers or, if there is more to each board, of records.
    pub fn write_file(mut self, out: impl Write) -> io::Result<()> {
        let (mut out, columns) = (BufWriter::with_capacity(1 << 16, out), self.columns);
        let count = [self.pieces.iter().map(|piece| piece[0] as u64 / 8).sum()];
        self.file.rewind()?;
        if !columns.moves && !columns.each_move {
            out.write_all(&header(plain("<u8"), &count))?;
            io::copy(&mut self.file, &mut out)?;
            return out.flush();
        }
        let lines = if columns.each_move { 5 } else { 1 };
        let width = |[answers, _, moves, _]: [usize; 4]| moves / (answers / 8) / lines;
        let widest = self.pieces.iter().copied().map(width).fold(1, usize::max);
        out.write_all(&header(record_type(columns, widest), &count))?;
        for piece in self.pieces {
            let mut fields = piece.map(|length| vec![0; length]);
            for field in &mut fields {
                self.file.read_exact(field)?;
            }
            let boards = piece[0] / 8;
            let shares = piece.map(|length| length / boards);
            for board in 0..boards {
                let [answer, values, moves, shortest] =
                    std::array::from_fn(|at| &fields[at][board * shares[at]..][..shares[at]]);
                let mut lines = moves.chunks(width(piece).max(1));
                out.write_all(answer)?;
                write_strings(&mut out, lines.next(), widest)?;
                out.write_all(if columns.shortest { shortest } else { &[] })?;
                out.write_all(values)?;
                write_strings(&mut out, lines, widest)?;
            }
        }
        out.flush()
    }
}

fn record_type(columns: Columns, letters: usize) -> DType {
    let (number, line) = (|| plain("<u8"), || plain(&format!("<U{letters}")));
    let four = |item| DType::Array(4, Box::new(item));
    let fields = [
        (true, "answer", number()),
        (columns.moves, "moves", line()),
        (columns.shortest, "shortest", plain("|b1")),
        (columns.each_move, "each_move", four(number())),
        (
            columns.each_move && columns.moves,
            "each_line",
            four(line()),
        ),
    ];
    let field = |(is_there, name, dtype): (bool, &str, _)| {
        let name = name.into();
        is_there.then_some(Field { name, dtype })
    };
    DType::Record(fields.into_iter().filter_map(field).collect())
}

/// NumPy keeps a string as a row of 32-bit letters.
fn write_strings<'a>(
    out: &mut impl Write,
    strings: impl IntoIterator<Item = &'a [u8]>,
    letters: usize,
) -> io::Result<()> {
    for string in strings {
        for place in 0..letters {
            out.write_all(&[string.get(place).copied().unwrap_or(0), 0, 0, 0])?;
        }
    }
    Ok(())
}

/// What precedes `count` boards of `size` from [`boards`].
pub fn boards_header(count: u64, size: usize) -> Vec<u8> {
    header(plain("<u4"), &[count, size as u64, size as u64])
}

pub fn boards(boards: &Batch) -> Vec<u8> {
    Vec::from_iter(boards.tiles().map(|tile| (tile as u32).to_le_bytes())).into_flattened()
}

fn plain(name: &str) -> DType {
    DType::Plain(name.parse().expect("NumPy knows this type"))
}

fn header(dtype: DType, shape: &[u64]) -> Vec<u8> {
    let mut header = Vec::new();
    let options = WriteOptions::new_header_only().dtype(dtype).shape(shape);
    options
        .writer(&mut header)
        .write_header_only()
        .expect("a vector takes any write");
    header
}
