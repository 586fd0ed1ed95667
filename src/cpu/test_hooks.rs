//! Lets tests see whole boards after the vector slide, which the search never gives out.

use super::block::Block;
use super::cell::{self, BIAS, EMPTY};
use super::load::into_lanes;
use super::slide::slide;
use super::unroll::kernel_size;
use crate::puzzle::{Batch, Board};
use crate::simd::{VectorLevel, vectorized};

/// Each of up to 16 boards of one size after a move along its rows, unless that size is padded.
pub(crate) fn slide_rows(
    level: VectorLevel,
    boards: &[Board],
    reversed: bool,
) -> Option<Vec<Board>> {
    let (size, batch) = (boards[0].size(), Batch::from_iter(boards));
    if kernel_size(size) != size {
        return None;
    }
    let rank = |cell: u8| {
        if cell == EMPTY { 0 } else { cell - BIAS }
    };
    vectorized!(level, simd => {
        let mut cells = Block::new(simd, size).cells;
        into_lanes(simd, batch.view().all_ranks(), &mut cells);
        cell::from_ranks(simd, &mut cells);
        let mut slid = cells.clone();
        slide(simd, size, reversed, &cells, &mut slid);
        let ranks = |lane: usize| slid.iter().map(|cell| rank(cell[lane])).collect::<Vec<_>>();
        Some((0..boards.len()).map(|lane| Board::from_ranks(size, ranks(lane))).collect())
    })
}
