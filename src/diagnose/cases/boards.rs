//! Draws random boards, and makes boards from others. All are within the judge's limits.

use std::ops::Range;

use crate::generate::SeededRandom;
use crate::puzzle::{Board, Direction, JUDGE_MAX_TILE, tile};

/// How to draw a board. The first number is its size.
#[derive(Clone, Copy)]
pub(crate) enum Pattern {
    /// This many tiles that sum to a power of two, so that the answer needs every one.
    Pieces(usize, usize),
    /// Cells filled with this chance, from this many kinds of tile.
    Filled(usize, f64, usize),
}

impl Pattern {
    pub fn draw(self, random: &mut SeededRandom) -> Board {
        match self {
            Self::Pieces(size, count) => draw_pieces(size, count, random),
            Self::Filled(size, density, kinds) => {
                let lowest = random.between(1, JUDGE_MAX_TILE.ilog2() as usize + 1 - kinds);
                let never_empty = random.below(size * size);
                let tile_at = |cell| match cell == never_empty || random.chance(density) {
                    true => 1 << (lowest + random.below(kinds)),
                    false => 0,
                };
                from_fn(size, tile_at)
            }
        }
    }
}

/// Splits one tile until there are `count`, and scales them so that the smallest is 2.
fn draw_pieces(size: usize, count: usize, random: &mut SeededRandom) -> Board {
    let mut tiles = vec![JUDGE_MAX_TILE];
    while tiles.len() < count {
        let index = random.below(tiles.len());
        if tiles[index] > 2 {
            tiles[index] /= 2;
            tiles.push(tiles[index]);
        }
    }
    let scale = tiles.iter().min().map_or(1, |smallest| smallest / 2);
    tiles.resize(size * size, 0);
    random.shuffle(&mut tiles);
    from_fn(size, |cell| tiles[cell] / scale)
}

/// The board with `tile_at(cell)` in each cell. Cells are numbered, and filled, row by row.
pub(crate) fn from_fn(size: usize, tile_at: impl FnMut(usize) -> u64) -> Board {
    let ranks = (0..size * size).map(tile_at).map(tile::rank_within);
    Board::from_ranks(size, Vec::from_iter(ranks))
}

/// A small tile for each cell, with no two neighbours equal.
pub(crate) fn unlike_neighbours(row: usize, column: usize) -> u64 {
    2 << ((row * 2 + column) % 5)
}

/// The board whose rows or columns, each starting at `wall`, are `lines`.
pub(crate) fn from_lines<const N: usize>(wall: Direction, lines: &[[u64; N]; N]) -> Board {
    let mut rows = [[0; N]; N];
    for (line, step) in (0..N * N).map(|cell| (cell / N, cell % N)) {
        let (row, column) = wall.cell(N, line, step);
        rows[row][column] = lines[line][step];
    }
    Board::from_valid_tiles(N, rows.as_flattened())
}

/// `board` with these cells empty.
pub(crate) fn cleared(board: &Board, cells: Range<usize>) -> Board {
    let mut ranks = board.ranks().to_vec();
    ranks[cells].fill(0);
    Board::from_ranks(board.size(), ranks)
}

/// `board` with each tile changed by `change`.
pub(crate) fn mapped(board: &Board, change: impl Fn(u64) -> u64) -> Board {
    Board::from_valid_tiles(board.size(), &Vec::from_iter(board.tiles().map(change)))
}

/// The same puzzle on a larger board, with its outer rows and columns on the edges. Empty rows
/// and columns change no answer and no best line.
pub(crate) fn spread(board: &Board, size: usize) -> Board {
    debug_assert!(board.size() <= size);
    let (small, mut tiles) = (board.size(), vec![0; size * size]);
    let place = |index: usize| index * (size - 1) / (small - 1).max(1);
    for (cell, tile) in board.tiles().enumerate() {
        tiles[place(cell / small) * size + place(cell % small)] = tile;
    }
    Board::from_valid_tiles(size, &tiles)
}

/// The same puzzle with the largest tiles that the judge allows.
pub(crate) fn scaled_up(board: &Board) -> Board {
    let scale = (JUDGE_MAX_TILE / board.largest().max(1)).max(1);
    mapped(board, |tile| tile * scale)
}

/// Orders boards by how hard they are to read.
pub(crate) fn complexity(board: &Board) -> (usize, usize, u64) {
    (board.tile_count(), board.size(), board.tiles().sum())
}
