//! A solved set as `tilemax solve --moves --format csv` writes it.

use wasm_bindgen::prelude::*;

use super::failure::Outcome;
use super::set::BoardSet;
use crate::input::{Id, spreadsheet_text};

#[wasm_bindgen]
impl BoardSet {
    pub fn csv(&self) -> Outcome<Vec<u8>> {
        let depth = self
            .depth
            .map_or("unlimited".into(), |depth| depth.to_string());
        // A column that is a slice of one value, or of none, is written or left out.
        let extra = usize::from(self.depth.is_none());
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        let names = ["source", "index", "size", "depth", "answer", "moves"];
        writer.serialize((names, &["shortest"][..extra], "id"))?;
        for (board, size) in self.boards.sizes().enumerate() {
            let ((source, index), (answer, moves, is_shortest)) =
                (self.place(board), self.solution(board));
            let id = match self.ids.get(&board) {
                Some(Id::Number(number)) => number.into(),
                Some(Id::Text(text)) => spreadsheet_text(text),
                None => "".into(),
            };
            let columns = (spreadsheet_text(source), index, size, &depth, answer, moves);
            writer.serialize((columns, &[is_shortest][..extra], id))?;
        }
        writer.flush()?;
        drop(writer);
        Ok(bytes)
    }
}
