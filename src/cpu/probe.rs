//! Lets tests see whole boards after the vector slide, which the search never gives out.

use super::block::Block;
use super::cell::{self, EMPTY, TARGET};
use super::load::into_lanes;
use super::slide::slide;
use crate::puzzle::{Batch, Board, tile};
use crate::vector::{VectorLevel, vectorized};

/// Each of up to 16 boards of one size after a move along its rows.
pub(crate) fn slide_rows(level: VectorLevel, boards: &[Board], reversed: bool) -> Vec<Board> {
    let (size, batch) = (boards[0].size(), Batch::from_iter(boards));
    // Any target above every tile will do.
    let target = tile::MAX_RANK + 1;
    let rank = |cell: u8| {
        if cell == EMPTY {
            0
        } else {
            cell + target - TARGET
        }
    };
    vectorized!(level, simd => {
        let mut cells = Block::new(simd, size).cells;
        into_lanes(simd, batch.view().all_ranks(), &mut cells);
        cell::aim(simd, &mut cells, target);
        let mut slid = cells.clone();
        slide(simd, size, reversed, &cells, &mut slid);
        let ranks = |lane: usize| slid.iter().map(|cell| rank(cell[lane])).collect::<Vec<_>>();
        (0..boards.len()).map(|lane| Board::from_ranks(size, ranks(lane))).collect()
    })
}
