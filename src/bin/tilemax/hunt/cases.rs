//! Sifts random boards for those that tell: where one wrong step changes the answer.
//!
//! Every board here is within the judge's limits.

use rayon::prelude::*;
use tilemax::{Board, JUDGE_MAX_SIZE, JUDGE_MAX_TILE, MAX_DEPTH, Solution};

use crate::generate::{Dice, Filter, Sieve, board_of};

/// A board and what is right for it.
#[derive(Clone)]
pub struct Case {
    pub board: Board,
    pub depth: u8,
    pub solution: Solution,
}

impl Case {
    /// Signed, like what a program may print.
    pub fn answer(&self) -> i64 {
        self.solution.answer() as i64
    }
}

/// What makes a board tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    /// It needs every move, and only one line will do: a program that can do too little fails.
    Forced,
    /// It needs every move.
    Tight,
    /// One more move would double its answer: a program that can do too much fails.
    NearMiss,
}

/// How to draw a board.
#[derive(Clone, Copy)]
pub enum Draw {
    /// This many tiles that sum to a power of two, so that the answer needs every one.
    Pieces { size: usize, tiles: usize },
    /// Cells filled with this chance, from this many kinds of tile.
    Filled {
        size: usize,
        density: f64,
        kinds: usize,
    },
}

pub struct Forge {
    pub depth: u8,
    seed: u64,
    sieve: Sieve,
}

impl Forge {
    pub fn new(depth: u8, seed: u64) -> Self {
        Self {
            depth,
            seed,
            sieve: Sieve::new((depth + 1).min(MAX_DEPTH)),
        }
    }

    pub fn dice(&self, stream: u64) -> Dice {
        Dice::new(self.seed, stream)
    }

    pub fn cases(&self, boards: impl IntoIterator<Item = Board>) -> Vec<Case> {
        self.filtered(boards.into_iter().collect(), Filter::default())
    }

    pub fn case(&self, board: Board) -> Case {
        self.cases([board]).remove(0)
    }

    /// For each order of a draw, a trait and a number of tries, the boards that have the trait.
    /// `stream` must differ between calls for the boards to.
    pub fn sift(&self, stream: u64, orders: &[(Draw, Trait, usize)]) -> Vec<Vec<Case>> {
        let sift = |(index, &(draw, wanted, tries)): (usize, &(Draw, Trait, usize))| {
            let mut dice = self.dice(stream << 32 | index as u64);
            self.having(wanted, (0..tries).map(|_| draw.board(&mut dice)).collect())
        };
        orders.par_iter().enumerate().map(sift).collect()
    }

    fn having(&self, wanted: Trait, boards: Vec<Board>) -> Vec<Case> {
        if wanted != Trait::NearMiss {
            return self.filtered(
                boards,
                Filter {
                    needs_moves: Some(self.depth),
                    unique: wanted == Trait::Forced,
                },
            );
        }
        let deeper = (self.depth + 1).min(MAX_DEPTH);
        let puzzles = self.sieve.sift(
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
        let puzzles = self.sieve.sift(self.depth, boards, filter);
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

impl Draw {
    pub fn board(self, dice: &mut Dice) -> Board {
        match self {
            Self::Pieces { size, tiles: count } => {
                let mut tiles = vec![JUDGE_MAX_TILE];
                while tiles.len() < count {
                    let index = dice.below(tiles.len());
                    if tiles[index] > 2 {
                        tiles[index] /= 2;
                        tiles.push(tiles[index]);
                    }
                }
                let scale = tiles.iter().min().map_or(1, |smallest| smallest / 2);
                tiles.iter_mut().for_each(|tile| *tile /= scale);
                tiles.resize(size * size, 0);
                (1..tiles.len()).for_each(|last| tiles.swap(last, dice.below(last + 1)));
                board_of(size, &tiles)
            }
            Self::Filled {
                size,
                density,
                kinds,
            } => {
                let lowest = dice.between(1, JUDGE_MAX_TILE.ilog2() as usize + 1 - kinds);
                let sure = dice.below(size * size);
                let tile = |cell| {
                    if cell == sure || dice.chance(density) {
                        1 << (lowest + dice.below(kinds))
                    } else {
                        0
                    }
                };
                board_of(size, &(0..size * size).map(tile).collect::<Vec<_>>())
            }
        }
    }
}

/// The same puzzle on a larger board, with its outer rows and columns on the edges. Empty rows
/// and columns change no answer and no best line.
pub fn spread(board: &Board, size: usize) -> Board {
    debug_assert!((board.size()..=JUDGE_MAX_SIZE).contains(&size));
    let (small, mut tiles) = (board.size(), vec![0; size * size]);
    let place = |index: usize| index * (size - 1) / (small - 1).max(1);
    for (cell, tile) in board.tiles().enumerate() {
        tiles[place(cell / small) * size + place(cell % small)] = tile;
    }
    board_of(size, &tiles)
}
