//! The eight rotations and reflections of a board.

use super::Board;

impl Board {
    /// The first is the board itself.
    pub(crate) fn symmetries(&self) -> impl Iterator<Item = Self> + use<> {
        let board = self.clone();
        (0..8).map(move |symmetry| board.transformed(symmetry))
    }

    /// Bytes that two boards share exactly if one is a symmetry of the other.
    pub(crate) fn canonical_form(&self) -> Vec<u8> {
        let least = (0..8)
            .map(|symmetry| self.transformed(symmetry))
            .min_by(|a, b| a.ranks().cmp(b.ranks()));
        least.map_or_else(Vec::new, |board| board.ranks().to_vec())
    }

    /// Bits 0 and 1 of `symmetry` reverse the rows and the columns, and bit 2 swaps the two.
    fn transformed(&self, symmetry: u8) -> Self {
        let size = self.size();
        let mirror = |index, bit: u8| {
            if symmetry & bit == 0 {
                index
            } else {
                size - 1 - index
            }
        };
        let (row_step, column_step) = if symmetry & 4 == 0 {
            (size, 1)
        } else {
            (1, size)
        };
        let mut ranks = Vec::with_capacity(size * size);
        for row in 0..size {
            let sources =
                (0..size).map(|column| mirror(row, 1) * row_step + mirror(column, 2) * column_step);
            ranks.extend(sources.map(|source| self.ranks()[source]));
        }
        Self::from_ranks(size, ranks)
    }
}
