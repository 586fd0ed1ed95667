//! The CPU back end: a pruned search with one node in each byte lane of a vector.
//!
//! Read it from the bottom up: `slide`, `survey` and `finish` are the kernels, `queue` repacks
//! their survivors, `pass` walks the tree, and `search` runs the passes. `docs/search.md` has the
//! proofs.

mod block;
mod cell;
mod deep;
mod finish;
mod group;
mod load;
mod openings;
mod pass;
#[cfg(feature = "internals")]
pub(crate) mod probe;
mod queue;
mod search;
mod shuffle;
mod slide;
mod survey;
mod unroll;

use std::sync::Arc;
use std::time::Duration;

use crate::progress::Meter;
use crate::puzzle::{Boards, Query, Solution};
use crate::threads::Threads;
use crate::vector::{VectorLevel, vectorized};
use search::Search;

/// Work that is expected to end sooner stays on the calling thread.
const WORTH_SHARING: Duration = Duration::from_millis(8);
/// Boards vary in cost, so each thread gets several tasks.
const TASKS_PER_THREAD: usize = 8;

#[derive(Debug)]
pub(crate) struct Cpu {
    pub level: VectorLevel,
    pub threads: Threads,
    pub meter: Arc<Meter>,
}

impl Cpu {
    pub fn solve(&self, boards: Boards<'_>, query: Query) -> Vec<Solution> {
        if let Some(size) = boards.common_size() {
            return self.solve_size(size, boards.all_ranks(), query);
        }
        let mut solutions = vec![Solution::default(); boards.len()];
        for (size, indices) in boards.grouped(|size| size) {
            let ranks: Vec<_> = indices.iter().map(|&index| boards.ranks(index)).collect();
            for (index, solution) in
                indices
                    .into_iter()
                    .zip(self.solve_size(size, &ranks.concat(), query))
            {
                solutions[index] = solution;
            }
        }
        solutions
    }

    /// `ranks` is boards of `size`, one after another.
    fn solve_size(&self, size: usize, ranks: &[u8], query: Query) -> Vec<Solution> {
        let area = size * size;
        if deep::is_deep(size, query.depth) {
            return self
                .threads
                .map(&Vec::from_iter(ranks.chunks(area)), |ranks| {
                    let solution = self.solve_deep(size, ranks, query);
                    self.meter.add_boards(1);
                    solution
                });
        }
        let solve = |ranks: &&[u8]| {
            let solutions = self.search(size, ranks, query);
            self.meter.add_boards(solutions.len());
            solutions
        };
        let boards = ranks.len() / area;
        if rough_cost(size, query.depth).mul_f32(boards as f32) < WORTH_SHARING
            || self.threads.count() == 1
        {
            return solve(&ranks);
        }
        let task = boards.div_ceil(self.threads.count() * TASKS_PER_THREAD);
        self.threads
            .map(&Vec::from_iter(ranks.chunks(task * area)), solve)
            .concat()
    }

    fn search(&self, size: usize, ranks: &[u8], query: Query) -> Vec<Solution> {
        vectorized!(self.level, simd => Search::new(simd, size, query).solve(ranks))
    }
}

/// The time for one board, within a factor of a few. Small boards run out of merges, so their
/// trees grow slowly.
pub(crate) fn rough_cost(size: usize, depth: u8) -> Duration {
    let growth = (size as f32 / 3.0).min(2.6);
    Duration::from_nanos(10)
        .mul_f32((size * size) as f32 * growth.max(1.0).powi(i32::from(depth) - 5))
}
