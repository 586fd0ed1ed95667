//! Files and typed text into a set.

use js_sys::Function;
use wasm_bindgen::prelude::*;

use super::error::PageError;
use super::failure::Outcome;
use super::set::BoardSet;
use crate::generate::{Family, Generator};
use crate::input::{Chunk, Keep, Reader, Source};

/// With these, a set stays within the 4 GiB that WebAssembly can address.
const MOST_BOARDS: usize = 5_000_000;
const MOST_CELLS: usize = 1 << 29;

#[derive(serde::Deserialize)]
struct Reading {
    format: String,
    size: Option<usize>,
    board: Option<String>,
    exponents: Option<bool>,
    encoding: Option<String>,
}

/// `reading` is a `Reading`.
fn reader(source: Source, reading: &str) -> Outcome<Reader> {
    let reading: Reading = serde_json::from_str(reading)?;
    let mut reader = Reader::new([source])
        .format(reading.format.parse()?)
        .keep(Keep::Fields);
    reader = reading.size.into_iter().fold(reader, Reader::size);
    reader = reading
        .board
        .as_deref()
        .into_iter()
        .fold(reader, Reader::board);
    reader = reading
        .exponents
        .into_iter()
        .fold(reader, Reader::exponents);
    let encoding = reading.encoding.map(|name| name.parse()).transpose()?;
    Ok(encoding.into_iter().fold(reader, Reader::encoding))
}

/// The tiles of the board in `text`, if it has just one, and no depth of its own.
#[wasm_bindgen(js_name = onlyBoard)]
pub fn only_board(text: String, reading: &str) -> Option<Vec<f64>> {
    let (mut set, source) = (BoardSet::new(), Source::from_bytes("", text.into_bytes()));
    reader(source, reading)
        .ok()?
        .for_each(|chunk| set.add(chunk))
        .ok()?;
    let has_depth = set
        .chunks
        .iter()
        .flat_map(Chunk::stated_depths)
        .next()
        .is_some();
    let board = set
        .boards
        .iter()
        .next()
        .filter(|_| set.count() == 1 && !has_depth)?;
    Some(board.tiles().map(|tile| tile as f64).collect())
}

#[wasm_bindgen]
impl BoardSet {
    /// Adds the boards of one source. `progress` is called with the set's count of boards.
    pub fn read(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        reading: &str,
        progress: &Function,
    ) -> Outcome<()> {
        reader(Source::from_bytes(name, bytes), reading)?.for_each(|chunk| {
            self.add(chunk)?;
            drop(progress.call1(&JsValue::NULL, &self.count().into()));
            Ok(())
        })
    }

    pub fn count(&self) -> usize {
        self.boards.len()
    }

    /// Adds the boards of `tilemax gen` with that count and seed.
    pub fn generate(&mut self, name: &str, count: usize, seed: u32) -> Outcome<()> {
        let generator = Generator::new(Family::Dense).seed(seed.into());
        self.add(Chunk::of_boards(name, generator.boards(count)?))
    }
}

impl BoardSet {
    fn add(&mut self, chunk: Chunk) -> Outcome<()> {
        let first = self.boards.len();
        self.boards.append(chunk.boards().view());
        self.text_bytes += chunk
            .records()
            .map(|record| record.text().len())
            .sum::<usize>();
        self.chunks.push(chunk);
        self.firsts.push(first);
        if self.boards.len() > MOST_BOARDS
            || self.boards.view().cells().max(self.text_bytes) > MOST_CELLS
        {
            let (boards, cells) = (MOST_BOARDS, MOST_CELLS);
            return Err(PageError::TooManyBoards { boards, cells }.into());
        }
        Ok(())
    }
}
