//! The vector search over boards of one size: its memory, and the two questions that it answers.

use fearless_simd::prelude::*;

use super::dive::dive;
use super::group::{Group, VECTORS};
use super::lanes::{BIAS, from_ranks, into_lanes};
use super::mass_bound::MOST_MOVES_WEIGHED;
use super::pass::{Pass, Ply};
use super::queue::Block;
use crate::control::{CancelToken, Context};
use crate::puzzle::{Goal, Moves, Query, Solution, tile};
use crate::simd::{lane_numbers, vectorized};

/// Solves each of `boards`, which lie one after another.
pub(super) fn search(
    context: Context<'_>,
    size: usize,
    boards: &[u8],
    query: Query,
) -> Vec<Solution> {
    vectorized!(context.level, simd => Search::new(simd, size, query, context.cancel).solve(boards))
}

/// The first of `boards` that reaches the rank `target` in the query's depth, and its line.
/// None may hold it already, and if lines are wanted, none may reach it in fewer moves.
pub(crate) fn first_to_reach(
    context: Context<'_>,
    size: usize,
    boards: &[u8],
    query: Query,
    target: u8,
) -> Option<(usize, Moves)> {
    vectorized!(context.level, simd => Search::new(simd, size, query, context.cancel).first_to_reach(boards, target))
}

struct Search<'a, S: Simd> {
    simd: S,
    cancel: &'a CancelToken,
    size: usize,
    depth: u8,
    roots: Vec<Block<S>>,
    plies: Vec<Ply<S>>,
    group: Group,
    /// For the dives.
    scratch: [Vec<S::u8s>; 2],
}

impl<'a, S: Simd> Search<'a, S> {
    #[inline(always)]
    fn new(simd: S, size: usize, query: Query, cancel: &'a CancelToken) -> Self {
        Self {
            simd,
            cancel,
            size,
            depth: query.depth,
            roots: Vec::new(),
            plies: Vec::new(),
            group: Group::new(query.goal),
            scratch: Default::default(),
        }
    }

    #[inline(always)]
    fn solve(&mut self, boards: &[u8]) -> Vec<Solution> {
        let area = self.size * self.size;
        let mut solutions = Vec::with_capacity(boards.len() / area);
        for boards in boards.chunks(VECTORS * S::u8s::LEN * area) {
            self.load(boards, None);
            // This deep, the mass bound passes every starting board, so stop at the board's sum.
            if self.depth > MOST_MOVES_WEIGHED {
                for (owner, board) in boards.chunks(area).enumerate() {
                    self.group.limit(owner, BIAS + tile::ceiling(board));
                }
            }
            // An answer takes one pass, whose targets rise as it goes. A shortest line takes a
            // pass of each length, since one more move can at most double the answer.
            let shortest = match self.group.goal {
                Goal::Answer => self.depth.max(1),
                Goal::BestLine => 1,
            };
            for moves in shortest..=self.depth {
                self.pass(moves);
            }
            solutions.extend((0..boards.len() / area).map(|owner| {
                let (tile, moves) = self.group.best(owner);
                Solution {
                    rank: tile - BIAS,
                    moves,
                }
            }));
        }
        solutions
    }

    #[inline(always)]
    fn first_to_reach(&mut self, boards: &[u8], target: u8) -> Option<(usize, Moves)> {
        let (area, group) = (self.size * self.size, VECTORS * S::u8s::LEN);
        for (number, boards) in boards.chunks(group * area).enumerate() {
            let mut owners = 0..boards.len() / area;
            self.load(boards, Some(target - 1));
            owners
                .clone()
                .for_each(|owner| self.group.limit(owner, BIAS + target));
            self.pass(self.depth);
            if let Some(owner) = owners.find(|&owner| self.group.best(owner).0 == BIAS + target) {
                return Some((number * group + owner, self.group.best(owner).1));
            }
        }
        None
    }

    /// Makes `boards` the group. Each must beat its largest tile, and any `known` rank.
    #[inline(always)]
    fn load(&mut self, boards: &[u8], known: Option<u8>) {
        let (simd, lanes, area) = (self.simd, S::u8s::LEN, self.size * self.size);
        self.roots.truncate(boards.len().div_ceil(lanes * area));
        for (vector, boards) in boards.chunks(lanes * area).enumerate() {
            if vector == self.roots.len() {
                self.roots.push(Block::new(simd, self.size));
            }
            let root = &mut self.roots[vector];
            root.len = boards.len() / area;
            root.tags.owner = lane_numbers(simd) + (vector * lanes) as u8;
            into_lanes(simd, boards, &mut root.cells);
            let best = from_ranks(simd, &mut root.cells).max(match (known, self.group.goal) {
                (None, Goal::Answer) => {
                    dive(simd, self.size, self.depth, &root.cells, &mut self.scratch)
                }
                _ => S::u8s::splat(simd, BIAS + known.unwrap_or(0)),
            });
            self.group
                .reset(vector * lanes, &best.as_slice()[..root.len]);
        }
    }

    #[inline(never)]
    fn pass(&mut self, moves: u8) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let queues = usize::from(moves) - 1;
                while self.plies.len() < queues {
                    self.plies.push(Ply::new(self.simd, self.size));
                }
                let mut pass = Pass {
                    simd: self.simd,
                    size: self.size,
                    moves,
                    group: &mut self.group,
                    cancel: self.cancel,
                };
                pass.run(&self.roots, &mut self.plies[..queues]);
                self.group.end_pass(self.roots.len() * S::u8s::LEN);
            },
        );
    }
}
