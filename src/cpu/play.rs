//! Makes moves on many boards, with the search's slide.

use fearless_simd::prelude::*;

use super::lanes::{from_lanes, from_ranks, into_lanes, to_ranks, transpose};
use super::slide::slide;
use super::unroll::kernel_size;
use crate::puzzle::{Batch, Boards, Direction, Line};
use crate::simd::{VectorLevel, vectorized};

/// There is one of `lines` for each board, or one for all.
pub(crate) fn play(level: VectorLevel, boards: Boards<'_>, lines: &[Line]) -> Batch {
    let line_of = |index: usize| &lines[index.min(lines.len() - 1)];
    let mut mixed = None;
    for (size, indices) in boards.grouped(kernel_size) {
        let mut ranks = boards.padded_ranks(&indices, size).into_owned();
        let own = Vec::from_iter(
            indices
                .iter()
                .take(lines.len())
                .map(|&index| line_of(index)),
        );
        vectorized!(level, simd => play_size(simd, size, &mut ranks, &own));
        if boards.common_size() == Some(size) {
            return Batch::from_ranks(size, ranks);
        }
        let played = mixed.get_or_insert_with(|| boards.to_batch());
        for (&index, padded) in indices.iter().zip(ranks.chunks_exact(size * size)) {
            // The last move along each axis decides on which side of a padded board its tiles lie.
            let last = |axis| {
                line_of(index)
                    .moves()
                    .rfind(|step| step.is_horizontal() == axis)
            };
            let [is_low, is_right] = [false, true].map(|axis| last(axis).is_some_and(is_reversed));
            let own = boards.size(index);
            let corner = (size - own) * (usize::from(is_low) * size + usize::from(is_right));
            for (row, padded) in played
                .ranks_mut(index)
                .chunks_exact_mut(own)
                .zip(padded[corner..].chunks(size))
            {
                row.copy_from_slice(&padded[..own]);
            }
        }
    }
    mixed.unwrap_or_default()
}

fn is_reversed(direction: Direction) -> bool {
    matches!(direction, Direction::Down | Direction::Right)
}

#[inline(always)]
fn play_size<S: Simd>(simd: S, size: usize, ranks: &mut [u8], lines: &[&Line]) {
    const NO_MOVE: u8 = 4;
    let mut cells = vec![S::u8s::splat(simd, 0); size * size];
    let mut slid = cells.clone();
    for (vector, boards) in ranks.chunks_mut(S::u8s::LEN * size * size).enumerate() {
        let own = lines.chunks(S::u8s::LEN).nth(vector).unwrap_or(lines);
        into_lanes(simd, boards, &mut cells);
        from_ranks(simd, &mut cells);
        let mut is_upright = true;
        for step in 0..own.iter().map(|line| line.len()).max().unwrap_or(0) {
            let direction_in = |line: &Line| {
                if step < line.len() {
                    line.at(step) as u8
                } else {
                    NO_MOVE
                }
            };
            let mut moves = S::u8s::splat(simd, direction_in(own[0]));
            for (lane, line) in moves.as_mut_slice().iter_mut().zip(own) {
                *lane = direction_in(line);
            }
            // Each direction that some lane takes is slid in all of them, and kept in those.
            for direction in Direction::ALL {
                let is_taken = moves.simd_eq(direction as u8);
                if !is_taken.any_true() {
                    continue;
                } else if std::mem::replace(&mut is_upright, direction.is_horizontal())
                    != is_upright
                {
                    transpose(size, &mut cells);
                }
                slide(simd, size, is_reversed(direction), &cells, &mut slid);
                for (cell, &slid) in cells.iter_mut().zip(&slid) {
                    *cell = is_taken.select(slid, *cell);
                }
            }
        }
        if !is_upright {
            transpose(size, &mut cells);
        }
        to_ranks(simd, &mut cells);
        from_lanes(simd, &cells, boards);
    }
}
