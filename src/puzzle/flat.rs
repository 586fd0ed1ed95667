//! Batches from flat slices of numbers, as arrays and other languages hold them.

use std::fmt::Display;

use super::{Batch, BoardError, MAX_SIZE, Notation};
use crate::simd::VectorLevel;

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
    ) -> Result<Self, BoardError> {
        from_cells(size, tiles, Notation::Tiles)
    }

    /// As [`Batch::from_tiles`], but a cell `k` stands for the tile `2^k`, and 0 for none.
    pub fn from_exponents<T: Copy + TryInto<u32> + Display>(
        size: usize,
        exponents: &[T],
    ) -> Result<Self, BoardError> {
        from_cells(size, exponents, Notation::Exponents)
    }
}

fn from_cells<T: Copy + TryInto<u32> + Display>(
    size: usize,
    cells: &[T],
    notation: Notation,
) -> Result<Batch, BoardError> {
    if !(1..=MAX_SIZE).contains(&size) {
        return Err(BoardError::Size { rows: size });
    }
    let area = size * size;
    if !cells.len().is_multiple_of(area) {
        return Err(BoardError::Length {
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
        Some(index) => Err(BoardError::Cell {
            board: index / area + 1,
            row: index % area / size + 1,
            column: index % size + 1,
            value: cells[index].to_string(),
            expected: notation.describe(),
        }),
    }
}
