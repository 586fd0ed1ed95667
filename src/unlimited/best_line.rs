//! The best line to an answer that is known, however long that line is.
//!
//! Each length is tried in turn. A breadth-first walk plays all but the last few moves, and drops
//! repeated positions. The vector search plays the rest, which the mass bound cuts short.

use super::explorer::Explorer;
use super::position::Position;
use crate::control::Context;
use crate::cpu;
use crate::puzzle::{Goal, Line, Query};

/// The positions that the vector search is given at a time, which are padded to one size.
const GROUP: usize = 1024;

/// The moves that are left to the vector search. More of them prove longer lines in the same memory.
/// On a large board they would only cost time, since its line is out of reach anyway.
fn endgame(size: usize) -> usize {
    if size <= 12 { 13 } else { 9 }
}

/// `board` cannot reach `rank` in fewer than `fewest` moves, which is 1 or more. It is `None` if the
/// walk outgrows `memory` bytes.
pub(super) fn best_line(
    context: Context<'_>,
    explorer: &mut Explorer,
    board: (usize, &[u8]),
    rank: u8,
    fewest: usize,
    memory: usize,
) -> Option<Line> {
    explorer.start(board);
    let (mut openings, mut played) = (0..1, 0);
    (fewest..)
        .map_while(|length| {
            while played + endgame(board.0) < length {
                (openings, played) = (
                    explorer.widen(openings.clone(), memory, context.cancel)?,
                    played + 1,
                );
            }
            let query = Query::new((length - played) as u8, Goal::BestLine);
            Some(openings.clone().step_by(GROUP).find_map(|first| {
                let nodes = first..openings.end.min(first + GROUP as u32);
                let positions = nodes.map(|node| explorer.position(node));
                let size = cpu::kernel_size(positions.clone().map(Position::size).max()?);
                let mut ranks = vec![0; positions.len() * size * size];
                for (position, square) in positions.zip(ranks.chunks_mut(size * size)) {
                    position.copy_to(square, size);
                }
                let (index, rest) = cpu::first_to_reach(context, size, &ranks, query, rank)?;
                Some(
                    explorer
                        .line_to(first + index as u32)
                        .into_iter()
                        .chain(rest.iter())
                        .collect(),
                )
            }))
        })
        .flatten()
        .next()
}
