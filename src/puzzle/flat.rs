//! Batches from flat slices of numbers, as arrays and other languages hold them.

use std::fmt::Display;

use super::{Batch, MAX_SIZE, Notation};
use crate::simd::VectorLevel;

/// Why a slice of numbers is not a [`Batch`]. Boards, rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The size is 0, or more than [`MAX_SIZE`].
    #[error("a board has 1 to {MAX_SIZE} rows, not {size}")]
    #[non_exhaustive]
    Size {
        /// The size given.
        size: usize,
    },
    /// The cells do not make whole boards.
    #[error("{cells} cells are not a whole number of {size}×{size} boards")]
    #[non_exhaustive]
    Length {
        /// The length of the slice.
        cells: usize,
        /// The size given.
        size: usize,
    },
    /// A number stands for no cell.
    #[error("board {board}, row {row}, column {column}: {value} is not {expected}")]
    #[non_exhaustive]
    Cell {
        /// The board's number in the slice.
        board: usize,
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: usize,
        /// What it held.
        value: String,
        /// What it may hold, in words.
        expected: String,
    },
}

impl Batch {
    /// Boards of one `size` from their tiles, of any integer type: board after board, and row
    /// after row. 0 is an empty cell.
    ///
    /// ```
    /// use tilemax::{Batch, Solver};
    ///
    /// let batch = Batch::from_tiles(2, &[2, 2, 4, 0, 64, 0, 0, 0])?;
    /// assert_eq!(Solver::new().answers(&batch)?, [8, 64]);
    /// assert_eq!(batch, Batch::from_exponents(2, &[1u8, 1, 2, 0, 6, 0, 0, 0])?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_tiles<T: Copy + TryInto<u32> + Display>(
        size: usize,
        tiles: &[T],
    ) -> Result<Self, BatchError> {
        from_cells(size, tiles, Notation::Tiles)
    }

    /// As [`Batch::from_tiles`], but a cell `k` stands for the tile `2^k`, and 0 for none.
    pub fn from_exponents<T: Copy + TryInto<u32> + Display>(
        size: usize,
        exponents: &[T],
    ) -> Result<Self, BatchError> {
        from_cells(size, exponents, Notation::Exponents)
    }
}

fn from_cells<T: Copy + TryInto<u32> + Display>(
    size: usize,
    cells: &[T],
    notation: Notation,
) -> Result<Batch, BatchError> {
    if !(1..=MAX_SIZE).contains(&size) {
        return Err(BatchError::Size { size });
    }
    let area = size * size;
    if !cells.len().is_multiple_of(area) {
        return Err(BatchError::Length {
            cells: cells.len(),
            size,
        });
    }
    let mut batch = Batch::new();
    let ranks = batch.push_blank(size, cells.len() / area);
    let numbers = cells
        .iter()
        .map(|&cell| cell.try_into().unwrap_or(u32::MAX));
    notation.fill(VectorLevel::best(), ranks, numbers);
    match memchr::memchr(Notation::INVALID, ranks) {
        None => Ok(batch),
        Some(index) => Err(BatchError::Cell {
            board: index / area + 1,
            row: index % area / size + 1,
            column: index % size + 1,
            value: cells[index].to_string(),
            expected: notation.describe(),
        }),
    }
}
