//! Boards made to order. A seed gives the same boards on every platform and thread count.

mod dice;
mod filter;
mod recipe;
pub mod symmetry;

pub use dice::Dice;
pub use filter::{Filter, Sieve};
pub use recipe::{Family, Recipe, Span};

use tilemax::Board;

/// The board with these tiles, row by row. They must be tiles that a board can hold.
pub fn board_of(size: usize, tiles: &[u64]) -> Board {
    Board::from_rows(tiles.chunks(size)).expect("generated boards are valid")
}

pub fn tile_count(board: &Board) -> usize {
    board.tiles().filter(|&tile| tile != 0).count()
}
