//! A pool of small boards, the fewest tiles first, in which to look for one that shows a mistake.

use std::collections::HashSet;

use rayon::prelude::*;
use tilemax::{Board, DEFAULT_DEPTH, JUDGE_MAX_SIZE, JUDGE_MAX_TILE};

use super::cases::{Case, Draw, Forge, Trait};
use crate::generate::{board_of, tile_count};

const STREAM: u64 = 1;
/// The boards drawn, and the most kept, of each size, number of tiles and trait.
const TRIES: usize = 3000;
const KEPT: usize = 250;

pub struct Pool(Vec<Case>);

impl Pool {
    pub fn new(forge: &Forge) -> Self {
        // Deeper puzzles need more tiles, and cost the models far more.
        let extra = usize::from(forge.depth.saturating_sub(DEFAULT_DEPTH));
        let kept = (KEPT >> extra.min(4)).max(1);
        let mut draws: Vec<_> = (3..=7)
            .flat_map(|tiles| [3, 4].map(|size| Draw::Pieces { size, tiles }))
            .collect();
        // Most mistakes first show on these.
        draws.extend([Draw::Pieces { size: 3, tiles: 5 }; 2]);
        draws.extend([9, 12].map(|tiles| Draw::Pieces {
            size: 4,
            tiles: (tiles + extra / 2).min(16),
        }));
        draws.extend([(4, 3), (5, 4)].map(|(size, kinds)| Draw::Filled {
            size: size + extra / 4,
            density: 0.9,
            kinds: kinds + extra / 2,
        }));
        let orders: Vec<_> = draws
            .iter()
            .flat_map(|&draw| {
                [Trait::Tight, Trait::NearMiss].map(|wanted| (draw, wanted, TRIES >> (extra / 2)))
            })
            .collect();
        let mut cases = forge.cases(plain_boards(forge));
        cases.extend(
            forge
                .sift(STREAM, &orders)
                .into_iter()
                .flat_map(|sifted| sifted.into_iter().take(kept)),
        );
        let mut seen = HashSet::new();
        cases.retain(|case| seen.insert(case.board.clone()));
        cases.sort_by_cached_key(|case| bulk(&case.board));
        Self(cases)
    }

    pub fn cases(&self) -> &[Case] {
        &self.0
    }

    /// The smallest case that is `wanted`.
    pub fn find(&self, wanted: impl Fn(&Case) -> bool + Sync) -> Option<&Case> {
        self.0
            .par_iter()
            .by_exponential_blocks()
            .find_first(|case| wanted(case))
    }
}

/// Orders boards by how hard they are to read.
pub fn bulk(board: &Board) -> (usize, usize, u64) {
    (tile_count(board), board.size(), board.tiles().sum())
}

/// Boards that are not sifted: tiny ones, short puzzles, and those with the largest answers.
fn plain_boards(forge: &Forge) -> Vec<Board> {
    let mut boards: Vec<_> = (1..=JUDGE_MAX_TILE.ilog2())
        .map(|exponent| board_of(1, &[1 << exponent]))
        .collect();
    let two_by_two =
        |digits: u32| [1, 4, 16, 64].map(|place| [0, 2, 4, 8][(digits / place % 4) as usize]);
    boards.extend((1..256).map(|digits| board_of(2, &two_by_two(digits))));
    let mut dice = forge.dice(STREAM);
    for (size, tiles) in [(3, 2), (3, 3), (3, 4), (3, 5), (4, 5), (4, 6)] {
        boards.extend((0..60).map(|_| Draw::Pieces { size, tiles }.board(&mut dice)));
    }
    boards.extend(
        [6, 7, 8, 9, 10, JUDGE_MAX_SIZE]
            .map(|size| board_of(size, &vec![JUDGE_MAX_TILE; size * size])),
    );
    boards
}
