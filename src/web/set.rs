//! The boards that the page was given, and their solutions.

use std::collections::{BTreeMap, BTreeSet};

use wasm_bindgen::prelude::*;

use crate::input::Id;
use crate::{Batch, Direction, Solution, unlimited};

#[wasm_bindgen]
#[derive(Default)]
pub struct BoardSet {
    pub(super) boards: Batch,
    /// Each source's first board, and its name.
    pub(super) sources: Vec<(usize, String)>,
    pub(super) ids: BTreeMap<usize, Id>,
    /// The depths that JSON records state for themselves.
    pub(super) stated_depths: BTreeSet<u64>,
    /// `None` is unlimited.
    pub(super) depth: Option<u8>,
    /// One of these has a solution for each board, as `depth` says.
    pub(super) bounded: Vec<Solution>,
    pub(super) unlimited: Vec<unlimited::Solution>,
}

#[wasm_bindgen]
impl BoardSet {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }
}

impl BoardSet {
    /// The name of a board's source, and its number there, from 1.
    pub(super) fn place(&self, board: usize) -> (&str, usize) {
        let source = self.sources.partition_point(|&(first, _)| first <= board) - 1;
        let (first, name) = &self.sources[source];
        (name, board - first + 1)
    }

    pub(super) fn answers(&self) -> impl Iterator<Item = u64> {
        let bounded = self.bounded.iter().map(Solution::answer);
        bounded.chain(self.unlimited.iter().map(unlimited::Solution::answer))
    }

    /// A board's answer, its line, and whether that is the best line.
    pub(super) fn solution(&self, board: usize) -> (u64, String, bool) {
        if let Some(best) = self.unlimited.get(board) {
            let letters = best.moves().iter().copied().map(Direction::letter);
            return (best.answer(), letters.collect(), best.is_shortest());
        }
        let best = self.bounded[board];
        (best.answer(), best.moves().to_string(), true)
    }
}
