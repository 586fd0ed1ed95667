//! A solved set, as the page's table and histogram show it.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::set::BoardSet;

#[wasm_bindgen]
impl BoardSet {
    /// Up to `count` of `Row`, after the first `skip` boards that have `answer`, or any.
    pub fn rows(&self, answer: Option<f64>, skip: usize, count: usize) -> String {
        let is_wanted = |own: u64| answer.is_none_or(|answer| answer == own as f64);
        let wanted = self
            .answers()
            .enumerate()
            .filter(|&(_, own)| is_wanted(own));
        let rows = wanted
            .skip(skip)
            .take(count)
            .map(|(board, _)| self.row(board));
        Value::from_iter(rows).to_string()
    }
}

impl BoardSet {
    /// Each answer, in rising order, and how many boards have it.
    pub(super) fn histogram(&self) -> Vec<(u64, usize)> {
        let mut counts = BTreeMap::new();
        for answer in self.answers() {
            *counts.entry(answer).or_default() += 1;
        }
        counts.into_iter().collect()
    }

    fn row(&self, board: usize) -> Value {
        let ((source, index), (answer, moves, is_shortest)) =
            (self.place(board), self.solution(board));
        json!({
            "position": board,
            "source": source,
            "index": index,
            "id": self.ids.get(&board).map(ToString::to_string),
            "tiles": Vec::from_iter(self.boards.view().board(board).tiles()),
            "depth": self.depth,
            "answer": answer,
            "moves": moves,
            "isShortest": is_shortest,
        })
    }
}
