//! The boards that are timed.

use tilemax::Batch;

use crate::generate::{Family, Recipe, Span};

/// `tilemax gen` makes the same boards from this seed.
const SEED: u64 = 1;

pub struct Workload {
    pub name: String,
    pub stresses: String,
    pub depth: u8,
    pub boards: Batch,
}

pub struct Named {
    pub name: &'static str,
    stresses: &'static str,
    family: Family,
    size: usize,
    depth: u8,
    count: u64,
    pub is_quick: bool,
}

/// There are enough boards to fill a large card.
#[rustfmt::skip]
pub static NAMED: [Named; 8] = [
    Named { name: "dense-4", family: Family::Dense, size: 4, depth: 5, count: 1 << 22, is_quick: true,
        stresses: "the game's own size: tiny trees, so the overhead for each board" },
    Named { name: "dense-8", family: Family::Dense, size: 8, depth: 5, count: 1 << 20, is_quick: true,
        stresses: "slides and pruning in equal parts" },
    Named { name: "dense-20", family: Family::Dense, size: 20, depth: 5, count: 1 << 18, is_quick: true,
        stresses: "the judge's largest size: long slides, registers and cache" },
    Named { name: "sparse-20", family: Family::Sparse, size: 20, depth: 5, count: 1 << 18, is_quick: false,
        stresses: "half the cells empty: merges across gaps" },
    Named { name: "small-8", family: Family::Small, size: 8, depth: 5, count: 1 << 20, is_quick: true,
        stresses: "tiles 2 to 8: every move merges, so few are idle" },
    Named { name: "deep-4", family: Family::Dense, size: 4, depth: 10, count: 1 << 20, is_quick: true,
        stresses: "depth 10 where pruning removes nearly all of a million lines" },
    Named { name: "deep-8", family: Family::Dense, size: 8, depth: 10, count: 1 << 16, is_quick: false,
        stresses: "depth 10 with large, uneven trees" },
    Named { name: "deep-20", family: Family::Dense, size: 20, depth: 10, count: 1 << 13, is_quick: true,
        stresses: "depth 10 at the judge's largest size: nearly all search" },
];

impl Named {
    /// A quick run takes the first sixteenth of the boards.
    pub fn make(&self, quick: bool) -> Workload {
        let recipe = Recipe::new(self.family, Span::of(self.size, self.size));
        let boards = (0..self.count / if quick { 16 } else { 1 })
            .map(|index| recipe.board(SEED, index))
            .collect();
        Workload {
            name: self.name.into(),
            stresses: self.stresses.into(),
            depth: self.depth,
            boards,
        }
    }
}
