//! The CPU back end: a pruned search with one node in each byte lane of a vector.
//!
//! Read it from the bottom up: `slide`, `mass_bound` and `last_two_moves` are the kernels, `queue`
//! repacks their survivors, `pass` walks the tree, and `search` runs the passes. This file spreads
//! boards over threads. `docs/search.md` has the proofs.

mod block;
mod cell;
mod deep;
mod group;
mod last_two_moves;
mod load;
mod mass_bound;
mod openings;
mod pass;
mod play;
mod queue;
mod search;
mod shuffle;
mod slide;
mod unroll;

use std::time::Duration;

use crate::context::Context;
use crate::puzzle::{Boards, PIECE_CELLS, Query, Solution};
pub(crate) use play::play;
use search::search;
use unroll::kernel_size;

/// Work that is expected to end sooner stays on the calling thread.
const WORTH_SHARING: Duration = Duration::from_millis(8);
/// Boards vary in cost, so each thread gets several tasks.
const TASKS_PER_THREAD: usize = 8;

pub(crate) fn solve(context: Context<'_>, mut boards: Boards<'_>, query: Query) -> Vec<Solution> {
    // A chunk of a stream is about one piece, and has a thread of its own already.
    if boards.cells() <= PIECE_CELLS + PIECE_CELLS / 2 {
        return solve_piece(context, boards, query);
    }
    let pieces = Vec::from_iter(std::iter::from_fn(|| boards.take_piece(PIECE_CELLS)));
    context
        .pool
        .map(&pieces, |&piece| solve_piece(context, piece, query))
        .concat()
}

fn solve_piece(context: Context<'_>, boards: Boards<'_>, query: Query) -> Vec<Solution> {
    if let Some(size) = boards
        .common_size()
        .filter(|&size| kernel_size(size) == size)
    {
        return solve_size(context, size, boards.all_ranks(), query);
    }
    let mut solutions = vec![Solution::default(); boards.len()];
    for (size, indices) in boards.grouped(kernel_size) {
        let solved = solve_size(context, size, &boards.padded_ranks(&indices, size), query);
        for (index, solution) in indices.into_iter().zip(solved) {
            solutions[index] = solution;
        }
    }
    solutions
}

/// `ranks` is boards of `size`, one after another.
fn solve_size(context: Context<'_>, size: usize, ranks: &[u8], query: Query) -> Vec<Solution> {
    let (area, pool) = (size * size, context.pool);
    if deep::is_deep(size, query.depth) {
        return pool.map(&Vec::from_iter(ranks.chunks(area)), |ranks| {
            let solution = deep::solve(context, size, ranks, query);
            context.count_solved(1);
            solution
        });
    }
    let solve = |ranks: &&[u8]| {
        let solutions = search(context, size, ranks, query);
        context.count_solved(solutions.len());
        solutions
    };
    let boards = ranks.len() / area;
    if rough_cost(size, query.depth).mul_f32(boards as f32) < WORTH_SHARING || pool.count() == 1 {
        return solve(&ranks);
    }
    let task = boards.div_ceil(pool.count() * TASKS_PER_THREAD);
    pool.map(&Vec::from_iter(ranks.chunks(task * area)), solve)
        .concat()
}

/// The time for one board, within a factor of a few. Small boards run out of merges, so their
/// trees grow slowly.
pub(crate) fn rough_cost(size: usize, depth: u8) -> Duration {
    let growth = (size as f32 / 3.0).min(2.6);
    Duration::from_nanos(10)
        .mul_f32((size * size) as f32 * growth.max(1.0).powi(i32::from(depth) - 5))
}
