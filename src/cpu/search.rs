//! The vector search over boards of one size: its memory, and the two questions that it answers.

use fearless_simd::prelude::*;

use super::block::{BIAS, Block};
use super::group::{Group, Table, VECTORS};
use super::pass::{Level, Pass};
use super::survey::MOST_MOVES_WEIGHED;
use crate::puzzle::{Moves, Query, Solution, tile};

pub(super) struct Search<S: Simd> {
    simd: S,
    size: usize,
    query: Query,
    roots: Vec<Block<S>>,
    levels: Vec<Level<S>>,
    group: Group<S>,
}

impl<S: Simd> Search<S> {
    #[inline(always)]
    pub fn new(simd: S, size: usize, query: Query) -> Self {
        let group = Group::new(simd, query.goal);
        Self {
            simd,
            size,
            query,
            roots: Vec::new(),
            levels: Vec::new(),
            group,
        }
    }

    /// Solves each of `boards`, which lie one after another.
    #[inline(always)]
    pub fn solve(&mut self, boards: &[u8]) -> Vec<Solution> {
        let (lanes, area) = (S::u8s::LEN, self.size * self.size);
        let mut solutions = Vec::with_capacity(boards.len() / area);
        for boards in boards.chunks(VECTORS * lanes * area) {
            self.load(boards);
            let ceilings = self.ceilings(boards);
            for (moves, tries) in self.query.passes() {
                let mut searching = [S::u8s::splat(self.simd, 1); VECTORS];
                for _ in 0..tries {
                    for (vector, searching) in searching.iter_mut().enumerate() {
                        let beyond = self.group.targets[vector].simd_gt(ceilings[vector]);
                        *searching = beyond.select(S::u8s::splat(self.simd, 0), *searching);
                    }
                    self.pass(moves, searching);
                    searching = self.group.arrived;
                    for (target, arrived) in self.group.targets.iter_mut().zip(searching) {
                        *target += arrived;
                    }
                }
            }
            solutions.extend(
                self.group.lines[..boards.len() / area]
                    .iter()
                    .enumerate()
                    .map(|(owner, &moves)| Solution {
                        rank: self.group.targets[owner / lanes][owner % lanes] - 1 - BIAS,
                        moves,
                    }),
            );
        }
        solutions
    }

    /// The first of a few `boards` that reaches `target` in the query's depth, and its line.
    /// None of them may reach it in two moves fewer.
    #[inline(always)]
    pub fn first_to_reach(&mut self, boards: &[u8], target: u8) -> Option<(usize, Moves)> {
        self.load(boards);
        self.group.targets = [S::u8s::splat(self.simd, BIAS + target); VECTORS];
        self.pass(self.query.depth, [S::u8s::splat(self.simd, 1); VECTORS]);
        let mut arrivals = self.group.arrived.iter().flat_map(SimdBase::as_slice);
        arrivals
            .position(|&arrived| arrived != 0)
            .map(|owner| (owner, self.group.lines[owner]))
    }

    /// Makes `boards` the group, each aiming for twice its largest tile.
    #[inline(always)]
    fn load(&mut self, boards: &[u8]) {
        let (lanes, area) = (S::u8s::LEN, self.size * self.size);
        self.roots.truncate(boards.len().div_ceil(lanes * area));
        for (vector, boards) in boards.chunks(lanes * area).enumerate() {
            if vector == self.roots.len() {
                self.roots.push(Block::new(self.simd, self.size));
            }
            let largest = self.roots[vector].load(self.simd, boards, (vector * lanes) as u8);
            self.group.targets[vector] = largest + 1;
        }
        self.group.lines.fill(Moves::default());
    }

    /// Stands in for the mass bound at depths where the survey does not weigh a starting board.
    #[inline(always)]
    fn ceilings(&self, boards: &[u8]) -> Table<S> {
        let mut ceilings = [S::u8s::splat(self.simd, u8::MAX); VECTORS];
        if self.query.depth > MOST_MOVES_WEIGHED {
            for (ceiling, board) in ceilings
                .iter_mut()
                .flat_map(SimdBase::as_mut_slice)
                .zip(boards.chunks(self.size * self.size))
            {
                *ceiling = BIAS + tile::ceiling(board);
            }
        }
        ceilings
    }

    #[inline(always)]
    fn pass(&mut self, moves: u8, searching: Table<S>) {
        let slides = usize::from(moves) - 1;
        while self.levels.len() < slides {
            self.levels.push(Level::new(self.simd, self.size));
        }
        self.group.start_pass(self.simd, searching);
        let mut pass = Pass {
            simd: self.simd,
            size: self.size,
            moves,
            group: &mut self.group,
        };
        pass.run(&self.roots, &mut self.levels[..slides]);
    }
}
