//! Small boards, the fewest tiles first, in which to look for one that shows a mistake.

use std::collections::HashSet;

use super::case::Case;
use super::case_maker::{CaseMaker, Demand, Pattern};
use crate::parallel::Pool;
use crate::puzzle::{Board, DEFAULT_DEPTH, JUDGE_MAX_SIZE, JUDGE_MAX_TILE};

const STREAM: u64 = 1;
/// The boards drawn, and the most kept, of each size, number of tiles and demand.
const TRIES: usize = 3000;
const KEPT: usize = 250;

pub(super) struct SmallCases<'a> {
    cases: Vec<Case>,
    pool: &'a Pool,
}

impl<'a> SmallCases<'a> {
    pub fn new(maker: &'a CaseMaker) -> Self {
        // Deeper puzzles need more tiles, and cost the models far more.
        let extra = usize::from(maker.depth.saturating_sub(DEFAULT_DEPTH));
        let kept = (KEPT >> extra.min(4)).max(1);
        let mut patterns: Vec<_> = (3..=7)
            .flat_map(|tiles| [3, 4].map(|size| Pattern::Pieces { size, tiles }))
            .collect();
        // Most mistakes first show on these.
        patterns.extend([Pattern::Pieces { size: 3, tiles: 5 }; 2]);
        patterns.extend([9, 12].map(|tiles| Pattern::Pieces {
            size: 4,
            tiles: (tiles + extra / 2).min(16),
        }));
        patterns.extend([(4, 3), (5, 4)].map(|(size, kinds)| Pattern::Filled {
            size: size + extra / 4,
            density: 0.9,
            kinds: kinds + extra / 2,
        }));
        let requests: Vec<_> = patterns
            .iter()
            .flat_map(|&pattern| {
                [Demand::Tight, Demand::NearMiss]
                    .map(|wanted| (pattern, wanted, TRIES >> (extra / 2)))
            })
            .collect();
        let mut cases = maker.cases(plain_boards(maker));
        cases.extend(
            maker
                .select(STREAM, &requests)
                .into_iter()
                .flat_map(|selected| selected.into_iter().take(kept)),
        );
        let mut seen = HashSet::new();
        cases.retain(|case| seen.insert(case.board.clone()));
        cases.sort_by_key(|case| complexity(&case.board));
        Self {
            cases,
            pool: &maker.pool,
        }
    }

    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The smallest case that is `wanted`.
    pub fn find(&self, wanted: &(dyn Fn(&Case) -> bool + Sync)) -> Option<&Case> {
        self.pool
            .find_first(&self.cases, |case| wanted(case).then_some(case))
    }
}

/// Orders boards by how hard they are to read.
pub(super) fn complexity(board: &Board) -> (usize, usize, u64) {
    (board.tile_count(), board.size(), board.tiles().sum())
}

/// Boards that are taken as they come: tiny ones, short puzzles, and those with the largest answers.
fn plain_boards(maker: &CaseMaker) -> Vec<Board> {
    let mut boards: Vec<_> = (1..=JUDGE_MAX_TILE.ilog2())
        .map(|exponent| Board::from_valid_tiles(1, &[1 << exponent]))
        .collect();
    let pair = |exponent: u32| Board::from_valid_tiles(2, &[1 << exponent, 1 << exponent, 0, 0]);
    boards.extend((1..=JUDGE_MAX_TILE.ilog2()).flat_map(|exponent| pair(exponent).symmetries()));
    let two_by_two =
        |digits: u32| [1, 4, 16, 64].map(|place| [0, 2, 4, 8][(digits / place % 4) as usize]);
    boards.extend((1..256).map(|digits| Board::from_valid_tiles(2, &two_by_two(digits))));
    let mut random = maker.random(STREAM);
    for (size, tiles) in [(3, 2), (3, 3), (3, 4), (3, 5), (4, 5), (4, 6)] {
        boards.extend((0..60).map(|_| Pattern::Pieces { size, tiles }.board(&mut random)));
    }
    boards.extend(
        [6, 7, 8, 9, 10, JUDGE_MAX_SIZE]
            .map(|size| Board::from_valid_tiles(size, &vec![JUDGE_MAX_TILE; size * size])),
    );
    boards
}
