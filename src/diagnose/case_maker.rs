//! Makes random boards, and keeps those on which one wrong step changes the answer.
//!
//! Every board here is within the judge's limits.

use super::case::Case;
use crate::generate::{Filter, SeededRandom, Selector};
use crate::parallel::Pool;
use crate::puzzle::{Board, JUDGE_MAX_TILE, MAX_DEPTH};

/// What a board demands of a program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    /// It needs every move, and only one line will do: a program that can do too little fails.
    Forced,
    /// It needs every move.
    Tight,
    /// One more move would double its answer: a program that can do too much fails.
    NearMiss,
}

/// How to draw a board.
#[derive(Clone, Copy)]
pub(super) enum Pattern {
    /// This many tiles that sum to a power of two, so that the answer needs every one.
    Pieces { size: usize, tiles: usize },
    /// Cells filled with this chance, from this many kinds of tile.
    Filled {
        size: usize,
        density: f64,
        kinds: usize,
    },
}

pub(super) struct CaseMaker {
    pub depth: u8,
    pub pool: Pool,
    pub seed: u64,
    selector: Selector,
}

impl CaseMaker {
    pub fn new(depth: u8, seed: u64) -> Self {
        Self {
            depth,
            pool: Pool::new(None),
            seed,
            selector: Selector::new((depth + 1).min(MAX_DEPTH)),
        }
    }

    pub fn random(&self, stream: u64) -> SeededRandom {
        SeededRandom::new(self.seed, stream)
    }

    pub fn cases(&self, boards: impl IntoIterator<Item = Board>) -> Vec<Case> {
        self.filtered(boards.into_iter().collect(), Filter::default())
    }

    pub fn case(&self, board: Board) -> Case {
        self.cases([board]).remove(0)
    }

    /// For each request, the boards of its pattern that make its demand, out of so many tries.
    /// Calls with the same `stream` draw the same random numbers.
    pub fn select(&self, stream: u64, requests: &[(Pattern, Demand, usize)]) -> Vec<Vec<Case>> {
        let select = |&index: &usize| {
            let (pattern, wanted, tries) = requests[index];
            let mut random = self.random(stream << 32 | index as u64);
            self.having(
                wanted,
                (0..tries).map(|_| pattern.board(&mut random)).collect(),
            )
        };
        self.pool.map(&Vec::from_iter(0..requests.len()), select)
    }

    fn having(&self, wanted: Demand, boards: Vec<Board>) -> Vec<Case> {
        if wanted != Demand::NearMiss {
            return self.filtered(
                boards,
                Filter {
                    needs_moves: Some(self.depth),
                    unique: wanted == Demand::Forced,
                },
            );
        }
        let deeper = (self.depth + 1).min(MAX_DEPTH);
        let puzzles = self.selector.select(
            deeper,
            boards,
            Filter {
                needs_moves: Some(deeper),
                unique: false,
            },
        );
        self.cases(puzzles.into_iter().map(|(board, _)| board))
    }

    fn filtered(&self, boards: Vec<Board>, filter: Filter) -> Vec<Case> {
        let puzzles = self.selector.select(self.depth, boards, filter);
        puzzles
            .into_iter()
            .map(|(board, solution)| Case {
                board,
                depth: self.depth,
                solution,
            })
            .collect()
    }
}

impl Pattern {
    pub fn board(self, random: &mut SeededRandom) -> Board {
        match self {
            Self::Pieces { size, tiles: count } => {
                let mut tiles = vec![JUDGE_MAX_TILE];
                while tiles.len() < count {
                    let index = random.below(tiles.len());
                    if tiles[index] > 2 {
                        tiles[index] /= 2;
                        tiles.push(tiles[index]);
                    }
                }
                let scale = tiles.iter().min().map_or(1, |smallest| smallest / 2);
                tiles.iter_mut().for_each(|tile| *tile /= scale);
                tiles.resize(size * size, 0);
                (1..tiles.len()).for_each(|last| tiles.swap(last, random.below(last + 1)));
                Board::from_valid_tiles(size, &tiles)
            }
            Self::Filled {
                size,
                density,
                kinds,
            } => {
                let lowest = random.between(1, JUDGE_MAX_TILE.ilog2() as usize + 1 - kinds);
                let sure = random.below(size * size);
                let tile = |cell| {
                    if cell == sure || random.chance(density) {
                        1 << (lowest + random.below(kinds))
                    } else {
                        0
                    }
                };
                Board::from_valid_tiles(size, &(0..size * size).map(tile).collect::<Vec<_>>())
            }
        }
    }
}

/// The same puzzle on a larger board, with its outer rows and columns on the edges. Empty rows
/// and columns change no answer and no best line.
pub(super) fn spread(board: &Board, size: usize) -> Board {
    debug_assert!(board.size() <= size);
    let (small, mut tiles) = (board.size(), vec![0; size * size]);
    let place = |index: usize| index * (size - 1) / (small - 1).max(1);
    for (cell, tile) in board.tiles().enumerate() {
        tiles[place(cell / small) * size + place(cell % small)] = tile;
    }
    Board::from_valid_tiles(size, &tiles)
}

/// The same puzzle with the largest tiles that the judge allows.
pub(super) fn scaled_up(board: &Board) -> Board {
    let scale = (JUDGE_MAX_TILE / board.largest().max(1)).max(1);
    Board::from_valid_tiles(
        board.size(),
        &Vec::from_iter(board.tiles().map(|tile| tile * scale)),
    )
}
