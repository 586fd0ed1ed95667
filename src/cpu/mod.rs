//! The CPU back end: a pruned search with one node in each byte lane of a vector.
//!
//! Read it from the bottom up: `lanes` is the layout, `slide`, `mass_bound` and `two_moves` are the
//! kernels, `queue` repacks their survivors, `pass` walks the tree, and `search` runs the passes.
//! This file spreads boards over threads. `docs/search.md` has the proofs.
//!
//! A kernel is a closure inside a function that has no vector instructions. It borrows its
//! arguments, and they fit in registers: a vector that is copied there is stored in pieces, and
//! loading it whole then stalls, which costs 4×4 boards a twentieth of their time.

mod deep;
mod dive;
mod group;
mod lanes;
mod mass_bound;
mod pass;
mod play;
mod queue;
mod row_scan;
mod search;
mod slide;
mod two_moves;
mod unroll;

use std::time::Duration;

use crate::control::Context;
use crate::puzzle::{Boards, PIECE_CELLS, Query, Solution};
pub(crate) use play::play;
pub(crate) use search::first_to_reach;
use search::search;
pub(crate) use unroll::kernel_size;

/// Work that is expected to end sooner stays on the calling thread.
const WORTH_SHARING: Duration = Duration::from_millis(8);
/// Boards vary in cost, so each thread gets several tasks.
const TASKS_PER_THREAD: usize = 8;
/// Progress is counted after each task, so none should take longer.
const LONGEST_TASK: Duration = Duration::from_millis(100);

pub(crate) fn solve(context: Context<'_>, boards: Boards<'_>, query: Query) -> Vec<Solution> {
    let solve = |&piece: &_| solve_piece(context, piece, query);
    match &pieces(boards)[..] {
        [only] => solve(only),
        pieces => context.pool.map(pieces, solve).concat(),
    }
}

pub(crate) fn answers(context: Context<'_>, boards: Boards<'_>, query: Query) -> Vec<u64> {
    let mut answers = vec![0; boards.len()];
    solve_into(context, boards, query, &mut answers, &|best| best.answer());
    answers
}

/// Each thread writes its own part of `output`. Gathering it on one thread would take a fifth as
/// long as solving 4×4 boards does, mostly in touching new pages.
pub(crate) fn solve_into<T: Send>(
    context: Context<'_>,
    boards: Boards<'_>,
    query: Query,
    mut output: &mut [T],
    convert: &(impl Fn(Solution) -> T + Sync),
) {
    let with_part = |piece: Boards<'_>| output.split_off_mut(..piece.len());
    let pieces = pieces(boards);
    let tasks = pieces.iter().copied().filter_map(with_part).zip(&pieces);
    context.pool.for_each(tasks, |(part, &piece)| {
        for (place, solution) in part.iter_mut().zip(solve_piece(context, piece, query)) {
            *place = convert(solution);
        }
    });
}

fn pieces(mut boards: Boards<'_>) -> Vec<Boards<'_>> {
    // A chunk of a stream is about one piece, and has a thread of its own already.
    if boards.cells() <= PIECE_CELLS + PIECE_CELLS / 2 {
        return vec![boards];
    }
    std::iter::from_fn(|| boards.take_piece(PIECE_CELLS)).collect()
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
        if context.cancel.is_cancelled() {
            return vec![Solution::default(); ranks.len() / area];
        }
        let solutions = search(context, size, ranks, query);
        context.count_solved(solutions.len());
        solutions
    };
    let boards = ranks.len() / area;
    let task = boards_per_task(boards, rough_cost(size, query.depth), || pool.count());
    if task >= boards {
        return solve(&ranks);
    }
    pool.map(&Vec::from_iter(ranks.chunks(task * area)), solve)
        .concat()
}

/// How to cut `boards`, which take `cost` each, into tasks. `threads` is asked only for work that is
/// worth sharing, since counting the cores takes longer than a small board does.
pub(crate) fn boards_per_task(boards: usize, cost: Duration, threads: impl Fn() -> usize) -> usize {
    if cost.mul_f32(boards as f32) < WORTH_SHARING {
        return boards;
    }
    let share = match threads() {
        1 => boards,
        threads => boards.div_ceil(threads * TASKS_PER_THREAD),
    };
    share.min(1 + LONGEST_TASK.div_duration_f32(cost) as usize)
}

/// The time for one board, within a factor of a few. Small boards run out of merges, so their
/// trees grow slowly.
pub(crate) fn rough_cost(size: usize, depth: u8) -> Duration {
    let growth = (size as f32 / 3.0).min(2.6);
    Duration::from_nanos(10)
        .mul_f32((size * size) as f32 * growth.max(1.0).powi(i32::from(depth) - 5))
}
