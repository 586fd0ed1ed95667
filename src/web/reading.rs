//! Files and typed text into a set.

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

#[wasm_bindgen]
impl BoardSet {
    /// Adds the boards of one source. `reading` is a `Reading`.
    pub fn read(&mut self, name: &str, bytes: Vec<u8>, reading: &str) -> Outcome<()> {
        let reading: Reading = serde_json::from_str(reading)?;
        let mut reader = Reader::new([Source::from_bytes(name, bytes)])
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
        if let Some(encoding) = reading.encoding {
            reader = reader.encoding(encoding.parse()?);
        }
        reader.for_each(|chunk| self.add(chunk))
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
