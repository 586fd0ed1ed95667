//! One board.

use std::fmt;

use super::{MAX_SIZE, MAX_TILE, tile};

/// A square board of tiles. It displays in judge format, and parses from any format that
/// [`input`](crate::input) reads.
///
/// ```
/// use tilemax::{Board, Direction};
///
/// let board = Board::from_rows([[2, 2, 2], [0, 0, 0], [4, 0, 4]])?;
/// assert_eq!(board.slide(Direction::Right).to_string(), "3\n0 2 4\n0 0 0\n0 0 8\n");
/// # Ok::<(), tilemax::BoardError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: usize,
    /// Row by row.
    ranks: Box<[u8]>,
}

/// Why some numbers are not a [`Board`] or a [`Batch`](crate::Batch). Boards, rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are no rows, or more than [`MAX_SIZE`].
    #[error("a board has 1 to {MAX_SIZE} rows, not {rows}")]
    #[non_exhaustive]
    Size {
        /// The number of rows given.
        rows: usize,
    },
    /// A row's length differs from the number of rows.
    #[error("the board is not square: it has {rows} rows, but row {row} has {cells} cells")]
    #[non_exhaustive]
    NotSquare {
        /// The number of rows given.
        rows: usize,
        /// The first row of another length.
        row: usize,
        /// That row's length.
        cells: usize,
    },
    /// A cell is neither 0 nor a power of two up to [`MAX_TILE`].
    #[error("row {row}, column {column}: {value} is not 0 or a power of two up to {MAX_TILE}")]
    #[non_exhaustive]
    Tile {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: usize,
        /// What it held.
        value: u64,
    },
    /// The cells of a slice do not make whole boards.
    #[error("{cells} cells are not a whole number of {size}×{size} boards")]
    #[non_exhaustive]
    Length {
        /// The length of the slice.
        cells: usize,
        /// The size given.
        size: usize,
    },
    /// A number in a slice stands for no cell.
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

impl Board {
    /// The board with these rows of tiles, where 0 is an empty cell.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl AsRef<[u64]>>,
    ) -> Result<Self, BoardError> {
        let rows: Vec<_> = rows.into_iter().collect();
        let size = rows.len();
        if !(1..=MAX_SIZE).contains(&size) {
            return Err(BoardError::Size { rows: size });
        }
        let mut ranks = Vec::with_capacity(size * size);
        for (row, values) in (1..).zip(rows.iter().map(AsRef::as_ref)) {
            if values.len() != size {
                return Err(BoardError::NotSquare {
                    rows: size,
                    row,
                    cells: values.len(),
                });
            }
            for (column, &value) in (1..).zip(values) {
                ranks.push(tile::rank(value).ok_or(BoardError::Tile { row, column, value })?);
            }
        }
        Ok(Self::from_ranks(size, ranks))
    }

    pub(crate) fn from_ranks(size: usize, ranks: impl Into<Box<[u8]>>) -> Self {
        let ranks = ranks.into();
        debug_assert_eq!(ranks.len(), size * size);
        Self { size, ranks }
    }

    /// The board with these tiles, row by row. They must be tiles that a board can hold.
    pub(crate) fn from_valid_tiles(size: usize, tiles: &[u64]) -> Self {
        Self::from_ranks(
            size,
            Vec::from_iter(tiles.iter().map(|&tile| tile::rank_within(tile))),
        )
    }

    pub(crate) fn tile_count(&self) -> usize {
        self.ranks.iter().filter(|&&rank| rank != 0).count()
    }

    pub(crate) fn ranks(&self) -> &[u8] {
        &self.ranks
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Every cell, row by row, with 0 for an empty one.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = u64> + Clone {
        self.ranks.iter().map(|&rank| tile::value(rank))
    }

    /// The rows, as [`Board::from_rows`] takes them.
    pub fn to_rows(&self) -> Vec<Vec<u64>> {
        self.ranks
            .chunks(self.size)
            .map(|row| row.iter().map(|&rank| tile::value(rank)).collect())
            .collect()
    }

    /// The largest tile, or 0 if there is none.
    pub fn largest(&self) -> u64 {
        self.tiles().max().unwrap_or(0)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{}", self.size)?;
        let mut digits = itoa::Buffer::new();
        for (count, tile) in (1..).zip(self.tiles()) {
            formatter.write_str(digits.format(tile))?;
            formatter.write_str(if count % self.size == 0 { "\n" } else { " " })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Board({:?})", self.to_rows())
    }
}
