//! Reading boards.

#[path = "../common/mod.rs"]
mod common;
mod errors;
mod forms;
mod fuzz;
mod large;

use tilemax::Board;
use tilemax::input::{Chunk, InputError, Reader, Source};

fn reader(text: impl AsRef<[u8]>) -> Reader {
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

fn read(text: impl AsRef<[u8]>) -> Result<Vec<Board>, InputError> {
    Ok(reader(text).read_batch()?.iter().collect())
}

/// Each record's board, or `None` for a bad one.
fn places(text: impl AsRef<[u8]>) -> Vec<Option<Board>> {
    let mut places = Vec::new();
    for chunk in chunks(reader(text).keep_going(true)).unwrap() {
        let mut boards = chunk.boards().iter();
        places.extend(
            chunk
                .records()
                .map(|record| record.error().is_none().then(|| boards.next().unwrap())),
        );
    }
    places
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
