//! The vector search over boards of one size: its memory, and the two questions that it answers.

use fearless_simd::prelude::*;

use super::block::Block;
use super::cell;
use super::group::{GROUP, Group, Owners};
use super::load::into_lanes;
use super::pass::{Level, Pass};
use super::shuffle::lane_numbers;
use super::survey::MOST_MOVES_WEIGHED;
use crate::puzzle::{Moves, Query, Solution, tile};

pub(super) struct Search<S: Simd> {
    simd: S,
    size: usize,
    query: Query,
    roots: Vec<Block<S>>,
    /// The rank that each root is trying to reach.
    targets: [u8; GROUP],
    levels: Vec<Level<S>>,
    group: Group,
}

impl<S: Simd> Search<S> {
    #[inline(always)]
    pub fn new(simd: S, size: usize, query: Query) -> Self {
        Self {
            simd,
            size,
            query,
            roots: Vec::new(),
            targets: [0; GROUP],
            levels: Vec::new(),
            group: Group::new(query.goal),
        }
    }

    /// Solves each of `boards`, which lie one after another.
    #[inline(always)]
    pub fn solve(&mut self, boards: &[u8]) -> Vec<Solution> {
        let area = self.size * self.size;
        let mut solutions = Vec::with_capacity(boards.len() / area);
        for boards in boards.chunks(GROUP * area) {
            let count = boards.len() / area;
            self.load(boards, 0);
            // These stand in for the mass bound where the survey does not weigh a starting board.
            let is_deep = self.query.depth > MOST_MOVES_WEIGHED;
            let ceilings: Vec<_> = boards
                .chunks(area)
                .take_while(|_| is_deep)
                .map(tile::ceiling)
                .collect();
            for (moves, tries) in self.query.passes() {
                let mut searching = Owners::first(count);
                for _ in 0..tries {
                    for (owner, (ceiling, target)) in ceilings.iter().zip(&self.targets).enumerate()
                    {
                        if target > ceiling {
                            searching.set(owner, false);
                        }
                    }
                    searching = self.pass(moves, searching);
                    self.raise_targets(searching);
                }
            }
            let found = self.targets[..count].iter().zip(&self.group.lines);
            solutions.extend(found.map(|(target, &moves)| Solution {
                rank: target - 1,
                moves,
            }));
        }
        solutions
    }

    /// The first of a few `boards` that reaches `target` in the query's depth, and its line.
    /// None of them may reach it in two moves fewer.
    #[inline(always)]
    pub fn first_to_reach(&mut self, boards: &[u8], target: u8) -> Option<(usize, Moves)> {
        let count = boards.len() / (self.size * self.size);
        self.load(boards, target);
        let arrived = self.pass(self.query.depth, Owners::first(count));
        let owner = (0..count).find(|&owner| arrived.contains(owner))?;
        Some((owner, self.group.lines[owner]))
    }

    /// Makes `boards` the roots, each aiming for twice its largest tile, or for `least_target`.
    #[inline(always)]
    fn load(&mut self, boards: &[u8], least_target: u8) {
        let (simd, lanes, area) = (self.simd, S::u8s::LEN, self.size * self.size);
        self.roots.truncate(boards.len().div_ceil(lanes * area));
        for (vector, boards) in boards.chunks(lanes * area).enumerate() {
            if vector == self.roots.len() {
                self.roots.push(Block::new(simd, self.size));
            }
            let root = &mut self.roots[vector];
            root.tags.owner = lane_numbers(simd) + (vector * lanes) as u8;
            into_lanes(simd, boards, &mut root.cells);
            let targets = cell::aim(simd, &mut root.cells, least_target);
            targets.store_slice(&mut self.targets[vector * lanes..][..lanes]);
        }
        self.group.lines.fill(Moves::default());
    }

    /// Doubles the target of each of these boards.
    #[inline(always)]
    fn raise_targets(&mut self, owners: Owners) {
        let (simd, lanes) = (self.simd, S::u8s::LEN);
        for (first, root) in (0..).step_by(lanes).zip(&mut self.roots) {
            let step = owners
                .lanes(simd, first)
                .select(S::u8s::splat(simd, 1), S::u8s::splat(simd, 0));
            let targets = &mut self.targets[first..][..lanes];
            (S::u8s::from_slice(simd, targets) + step).store_slice(targets);
            cell::aim_higher::<S>(&mut root.cells, step);
        }
    }

    /// The boards, among those `searching`, that reach their target in so many `moves`.
    #[inline(always)]
    fn pass(&mut self, moves: u8, searching: Owners) -> Owners {
        let slides = usize::from(moves) - 1;
        while self.levels.len() < slides {
            self.levels.push(Level::new(self.simd, self.size));
        }
        self.group.start_pass();
        let mut pass = Pass {
            simd: self.simd,
            size: self.size,
            moves,
            group: &mut self.group,
        };
        pass.run(&self.roots, searching, &mut self.levels[..slides]);
        self.group.arrived
    }
}
