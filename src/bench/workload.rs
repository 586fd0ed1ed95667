//! The boards that are timed.

use crate::generate::{Family, Generator};
use crate::puzzle::{Batch, Depth};

/// Boards to time, at one depth.
#[derive(Clone, Debug)]
pub struct Workload {
    pub(super) name: String,
    pub(super) stresses: String,
    pub(super) depth: u8,
    /// Whether the job is to find the boards that need every move and have one solution.
    pub(super) makes_puzzles: bool,
    pub(super) boards: Batch,
}

struct Named {
    name: &'static str,
    stresses: &'static str,
    family: Family,
    size: usize,
    depth: u8,
    count: usize,
    is_quick: bool,
}

/// The one workload that filters its boards.
pub(crate) const PUZZLES: &str = "puzzles-6";

/// There are enough boards to fill a large card.
#[rustfmt::skip]
static NAMED: [Named; 10] = [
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
    Named { name: "deepest-8", family: Family::Dense, size: 8, depth: 16, count: 1 << 12, is_quick: true,
        stresses: "the most moves: a few boards take most of the time" },
    Named { name: PUZZLES, family: Family::Dense, size: 6, depth: 8, count: 1 << 18, is_quick: true,
        stresses: "making puzzles: a best line, and then a search of each detour from it" },
];

impl Workload {
    /// Your own boards.
    pub fn new(name: impl Into<String>, depth: impl Into<Depth>, boards: Batch) -> Self {
        // A run refuses no limit as too deep.
        let depth = depth.into().limit().unwrap_or(u8::MAX);
        Self {
            name: name.into(),
            stresses: "your own boards".into(),
            depth,
            makes_puzzles: false,
            boards,
        }
    }

    /// The names of the standard workloads, or of those that a `quick` run takes.
    pub fn names(quick: bool) -> impl Iterator<Item = &'static str> + Clone {
        NAMED
            .iter()
            .filter(move |named| named.is_quick || !quick)
            .map(|named| named.name)
    }

    /// A standard workload: the boards of a [`Family`] from seed 1, or for a `quick` run the first
    /// sixteenth of them.
    pub fn named(name: &str, quick: bool) -> Option<Self> {
        let named = NAMED.iter().find(|named| named.name == name)?;
        let generator = Generator::new(named.family).sizes(named.size..=named.size);
        let boards = generator.boards(named.count / if quick { 16 } else { 1 });
        Some(Self {
            name: name.into(),
            stresses: named.stresses.into(),
            depth: named.depth,
            makes_puzzles: name == PUZZLES,
            boards: boards.expect("the standard workloads are valid"),
        })
    }

    /// Its first `count` boards, or all if it has fewer.
    pub(super) fn first(&self, count: usize) -> Batch {
        let boards = self.boards.view();
        boards.split_at(count.min(boards.len())).0.to_batch()
    }
}
