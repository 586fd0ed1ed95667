//! Reading boards.

#[path = "../common/mod.rs"]
mod common;
mod datasets;
mod errors;
mod forms;
mod fuzz;
mod headers;
mod large;
mod near_misses;
mod tables;
mod two_readings;

use tilemax::input::{Chunk, Format, InputError, Reader, Source};
use tilemax::{Board, Solver, VectorLevel};

/// The random boards hold the tile 1, so the cells are said to be tiles.
fn reader(text: impl AsRef<[u8]>) -> Reader {
    default_reader(text).exponents(false)
}

fn default_reader(text: impl AsRef<[u8]>) -> Reader {
    Reader::new([Source::from_bytes("in", text.as_ref())])
}

fn chunks(reader: Reader) -> Result<Vec<Chunk>, InputError> {
    let mut chunks = Vec::new();
    reader.for_each(|chunk| {
        chunks.push(chunk);
        Ok::<_, InputError>(())
    })?;
    Ok(chunks)
}

fn levels() -> impl Iterator<Item = VectorLevel> {
    VectorLevel::ALL
        .iter()
        .copied()
        .filter(|level| level.is_available())
}

/// Judge text, read with the vector instructions of `level`.
fn chunks_at(level: VectorLevel, text: &[u8]) -> Result<Vec<Chunk>, InputError> {
    stream_at(level, reader(text).format(Format::Judge))
}

fn stream_at(level: VectorLevel, reader: Reader) -> Result<Vec<Chunk>, InputError> {
    let solver = Solver::builder()
        .vector_level(level)
        .threads(std::num::NonZeroUsize::MIN)
        .build()
        .unwrap();
    let mut chunks = Vec::new();
    let keep = |chunk| {
        chunks.push(chunk);
        Ok(())
    };
    solver.stream(reader, Ok, keep).map(|()| chunks)
}

fn boards_of(chunks: &[Chunk]) -> Vec<Board> {
    chunks
        .iter()
        .flat_map(|chunk| chunk.boards().iter())
        .collect()
}

fn read(text: impl AsRef<[u8]>) -> Result<Vec<Board>, InputError> {
    all(reader(text))
}

fn all(reader: Reader) -> Result<Vec<Board>, InputError> {
    Ok(reader.read_batch()?.iter().collect())
}

/// Each record's board, or `None` for a bad one.
fn places(text: impl AsRef<[u8]>) -> Vec<Option<Board>> {
    let chunks = chunks(reader(text).keep_going(true)).unwrap();
    chunks
        .iter()
        .flat_map(Chunk::records)
        .map(|record| record.board())
        .collect()
}

fn rows_of(board: &Board, separator: &str) -> String {
    let row = |row: Vec<u64>| {
        row.iter()
            .map(u64::to_string)
            .collect::<Vec<_>>()
            .join(separator)
            + "\n"
    };
    board.to_rows().into_iter().map(row).collect()
}

fn flat_row(board: &Board, separator: &str) -> String {
    Vec::from_iter(board.tiles().map(|tile| tile.to_string())).join(separator) + "\n"
}
