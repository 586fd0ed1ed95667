//! Some boards of an array, as the package hands them over.

use std::ops::Range;

use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::errors::{BadCell, InDoubt, KEYWORDS};
use crate::input::cause::{Cause, Doubt};
use crate::puzzle::{Notation, NumberKind, NumberType};
use crate::{Batch, Depth, VectorLevel};

#[derive(FromPyObject)]
pub(super) struct Portion {
    /// The array's own memory: board after board, and row after row.
    cells: Py<PyArray1<u8>>,
    /// NumPy's letter for the type.
    kind: char,
    cell_bytes: usize,
    is_big_endian: bool,
    pub size: usize,
    pub count: usize,
    exponents: Option<bool>,
    /// One for each board, or one for all. A negative one is no limit.
    depths: PyBackedBytes,
}

/// A portion whose memory is borrowed.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub portion: &'a Portion,
    bytes: &'a [u8],
}

impl Portion {
    /// Runs `work` with the interpreter left free.
    pub fn read<T: Send>(
        &self,
        python: Python<'_>,
        work: impl FnOnce(Cells<'_>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let array = self.cells.bind(python).try_readonly()?;
        let (portion, bytes) = (self, array.as_slice()?);
        python.detach(|| work(Cells { portion, bytes }))
    }

    /// The depths of these `boards`, or one for them all.
    pub fn depths(&self, boards: Range<usize>) -> Vec<Depth> {
        let depth = |&byte: &u8| {
            if byte.cast_signed() < 0 {
                Depth::Unlimited
            } else {
                byte.into()
            }
        };
        let own = self.depths.get(boards).filter(|_| self.depths.len() > 1);
        own.unwrap_or(&self.depths).iter().map(depth).collect()
    }

    /// The greatest depth, unless some board has no limit.
    pub fn deepest(&self) -> Option<u8> {
        self.depths
            .iter()
            .copied()
            .max()
            .filter(|byte| byte.cast_signed() >= 0)
    }
}

impl Cells<'_> {
    pub fn batch(self, boards: Range<usize>) -> PyResult<Batch> {
        let &Portion {
            kind,
            cell_bytes,
            is_big_endian,
            size,
            exponents,
            ..
        } = self.portion;
        let kind = match kind {
            'u' => NumberKind::Unsigned,
            'i' => NumberKind::Signed,
            _ => NumberKind::Float,
        };
        let notation = if exponents == Some(true) {
            Notation::Exponents
        } else {
            Notation::Tiles
        };
        let (numbers, area) = (
            NumberType {
                kind,
                bytes: cell_bytes,
                is_big_endian,
            },
            size * size,
        );
        let bytes = &self.bytes[boards.start * area * cell_bytes..boards.end * area * cell_bytes];
        let ranks = numbers.ranks(VectorLevel::best(), notation, bytes);
        if let Some(cell) = memchr::memchr(Notation::INVALID, &ranks) {
            return Err(BadCell::new_err((
                boards.start * area + cell,
                notation.describe(),
            )));
        }
        let batch = Batch::from_ranks(size, ranks);
        if let (None, Some(board)) = (exponents, batch.view().first_like_exponents()) {
            let cause = Cause::from(Doubt::Exponents).with_remedy(KEYWORDS);
            return Err(InDoubt::new_err((boards.start + board, cause)));
        }
        Ok(batch)
    }

    pub fn whole_batch(self) -> PyResult<Batch> {
        self.batch(0..self.portion.count)
    }
}
