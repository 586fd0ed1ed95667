//! Some boards of an array, as the package hands them over.

use std::fmt::Display;
use std::ops::Range;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::errors::{BadCell, BadLine, InDoubt, KEYWORDS};
use crate::input::cause::{Cause, Doubt};
use crate::{Batch, BatchError, Depth, Direction, Request};

#[derive(FromPyObject)]
pub(super) struct Portion {
    /// Integers in this machine's byte order, board after board and row after row.
    cells: PyBackedBytes,
    is_signed: bool,
    cell_bytes: usize,
    pub size: usize,
    exponents: Option<bool>,
    /// `None` is no limit.
    pub depth: Option<u8>,
}

impl Portion {
    pub fn len(&self) -> usize {
        self.cells.len() / self.board_bytes()
    }

    pub fn request(&self) -> Request {
        Request::new(self.depth.map_or(Depth::Unlimited, Depth::Limited))
    }

    pub fn batch(&self, boards: Range<usize>) -> PyResult<Batch> {
        let bytes = &self.cells[boards.start * self.board_bytes()..boards.end * self.board_bytes()];
        let batch = match (self.is_signed, self.cell_bytes) {
            (true, 1) => self.batch_of(bytes, i8::from_ne_bytes),
            (false, 1) => self.batch_of(bytes, u8::from_ne_bytes),
            (true, 2) => self.batch_of(bytes, i16::from_ne_bytes),
            (false, 2) => self.batch_of(bytes, u16::from_ne_bytes),
            // At these widths, a negative number is too large for a cell when read as unsigned.
            (_, 4) => self.batch_of(bytes, u32::from_ne_bytes),
            _ => self.batch_of(bytes, u64::from_ne_bytes),
        };
        let batch = batch.map_err(|error| match error {
            BatchError::Cell {
                board,
                row,
                column,
                expected,
                ..
            } => {
                let cell = ((boards.start + board - 1) * self.size + row - 1) * self.size;
                BadCell::new_err((cell + column - 1, expected))
            }
            _ => PyValueError::new_err(error.to_string()),
        })?;
        match batch
            .view()
            .first_like_exponents()
            .filter(|_| self.exponents.is_none())
        {
            Some(board) => {
                let cause = Cause::from(Doubt::Exponents).with_remedy(KEYWORDS);
                Err(InDoubt::new_err((boards.start + board, cause)))
            }
            None => Ok(batch),
        }
    }

    fn batch_of<const BYTES: usize, T: Copy + TryInto<u32> + Display>(
        &self,
        bytes: &[u8],
        number: impl Fn([u8; BYTES]) -> T,
    ) -> Result<Batch, BatchError> {
        let cells = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(number));
        match self.exponents == Some(true) {
            true => Batch::from_exponents(self.size, &cells),
            false => Batch::from_tiles(self.size, &cells),
        }
    }

    fn board_bytes(&self) -> usize {
        self.size * self.size * self.cell_bytes
    }
}

/// The lines of a portion of so many `boards`, from the one at `start`. Each has the same number of
/// UTF-32 letters, padded with zeros.
pub(super) fn lines_of(
    letters: &[u8],
    boards: usize,
    start: usize,
) -> impl Iterator<Item = PyResult<Vec<Direction>>> {
    let letters = letters.as_chunks().0;
    let lines = letters.chunks(letters.len() / boards).enumerate();
    lines.skip(start).map(|(index, own)| {
        let own = own.iter().copied().map(u32::from_ne_bytes);
        let line = String::from_iter(own.filter(|&code| code != 0).filter_map(char::from_u32));
        let refuse = |cause| BadLine::new_err((index, format!("{line:?}: {cause}")));
        Direction::parse_line(&line).map_err(refuse)
    })
}
