//! Makes cases on which one wrong step changes the answer. Most random boards forgive one.

pub(super) mod boards;
mod small;
pub(super) mod standard;

use std::sync::OnceLock;

use boards::Pattern;

use super::case::Case;
use crate::generate::{Filter, Puzzle, SeededRandom};
use crate::parallel::Pool;
use crate::puzzle::{Batch, Board, DEFAULT_DEPTH, MAX_DEPTH, Moves, Solution, tile};
use crate::solver::{Request, Solver};

/// What a board demands of a program.
#[derive(Clone, Copy)]
pub(super) enum Demand {
    /// It needs every move, and only one line will do: a program that can do too little fails.
    ForcedLine,
    /// It needs every move.
    EveryMove,
    /// One more move would double its answer: a program that can do too much fails.
    NearMiss,
}

/// Makes the cases of one depth and seed.
pub(super) struct CaseMaker {
    pub depth: u8,
    pub pool: Pool,
    seed: u64,
    solver: Solver,
    small: OnceLock<Vec<Case>>,
}

impl CaseMaker {
    pub fn new(depth: u8, seed: u64) -> Self {
        Self {
            depth,
            pool: Pool::new(None),
            seed,
            solver: Solver::on_this_thread(),
            small: OnceLock::new(),
        }
    }

    pub fn random(&self, stream: u64) -> SeededRandom {
        SeededRandom::new(self.seed, stream)
    }

    /// The moves beyond the usual five. Deeper puzzles need more tiles, and cost far more.
    pub fn extra_moves(&self) -> usize {
        self.depth.saturating_sub(DEFAULT_DEPTH).into()
    }

    /// A dense pattern that suits five moves, grown to suit this depth.
    fn dense(&self, size: usize, kinds: usize) -> Pattern {
        let extra = self.extra_moves();
        Pattern::Filled(size + extra / 4, 0.9, kinds + extra / 2)
    }

    pub fn cases(&self, boards: impl IntoIterator<Item = Board>) -> Vec<Case> {
        self.cases_at(self.depth, boards, Filter::default())
    }

    /// The boards that pass `filter`, solved for `depth` moves.
    pub fn cases_at(
        &self,
        depth: u8,
        boards: impl IntoIterator<Item = Board>,
        filter: Filter,
    ) -> Vec<Case> {
        let batch = Batch::from_iter(boards);
        let puzzles = filter.solve(&self.solver, &batch, Request::new(depth).lines(true));
        let puzzles = puzzles.expect("the depth was checked, and the CPU never fails");
        let case = |(index, solved): Puzzle| Case {
            board: batch.view().board(index),
            depth,
            solution: Solution {
                rank: tile::rank_within(solved.answer()),
                moves: solved.moves().moves().fold(Moves::default(), Moves::then),
            },
        };
        puzzles.into_iter().map(case).collect()
    }

    /// For each request, draws so many boards of its pattern, and keeps those that make its demand.
    /// Calls with the same `stream` draw the same random numbers.
    pub fn select(&self, stream: u64, requests: &[(Pattern, Demand, usize)]) -> Vec<Vec<Case>> {
        let select = |&index: &usize| {
            let (pattern, demand, tries) = requests[index];
            let mut random = self.random(stream << 32 | index as u64);
            let boards = (0..tries).map(|_| pattern.draw(&mut random));
            let needing = |moves: u8, unique| {
                let filter = Filter::default().needs_moves(moves.into()).unique(unique);
                self.cases_at(moves, boards, filter)
            };
            match demand {
                Demand::ForcedLine => needing(self.depth, true),
                Demand::EveryMove => needing(self.depth, false),
                Demand::NearMiss => {
                    let deeper = needing((self.depth + 1).min(MAX_DEPTH), false);
                    self.cases(deeper.into_iter().map(|case| case.board))
                }
            }
        };
        self.pool.map(&Vec::from_iter(0..requests.len()), select)
    }

    /// A few thousand small cases, the simplest first. They are made when first needed.
    pub fn small_cases(&self) -> &[Case] {
        self.small.get_or_init(|| small::cases(self))
    }

    /// The simplest of the small cases that is `wanted`.
    pub fn simplest(&self, wanted: &(dyn Fn(&Case) -> bool + Sync)) -> Option<&Case> {
        let test = |case| wanted(case).then_some(case);
        self.pool.find_first(self.small_cases(), test)
    }
}
