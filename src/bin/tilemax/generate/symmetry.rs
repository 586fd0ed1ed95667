//! The eight rotations and reflections of a board.

use tilemax::Board;

use super::board_of;

/// For each symmetry, the cell that each cell comes from. The first is the identity.
fn permutations(size: usize) -> impl Iterator<Item = impl Iterator<Item = usize>> {
    (0..8).map(move |symmetry| {
        let mirror = move |index: usize, bit: u8| {
            if symmetry & bit == 0 {
                index
            } else {
                size - 1 - index
            }
        };
        let steps = if symmetry & 4 == 0 {
            (size, 1)
        } else {
            (1, size)
        };
        (0..size).flat_map(move |row| {
            (0..size).map(move |column| mirror(row, 1) * steps.0 + mirror(column, 2) * steps.1)
        })
    })
}

pub fn images(board: &Board) -> impl Iterator<Item = Board> + use<> {
    let (size, tiles): (_, Vec<_>) = (board.size(), board.tiles().collect());
    permutations(size)
        .map(move |cells| board_of(size, &cells.map(|cell| tiles[cell]).collect::<Vec<_>>()))
}

/// Bytes that two boards share exactly if one is an image of the other.
pub fn canonical(board: &Board) -> Vec<u8> {
    let exponents: Vec<_> = board
        .tiles()
        .map(|tile| tile.trailing_zeros() as u8)
        .collect();
    permutations(board.size())
        .map(|cells| cells.map(|cell| exponents[cell]).collect())
        .min()
        .unwrap_or_default()
}
