//! The output formats of `solve`, a file each. Rows are made on the workers, a chunk at a time.

mod csv;
mod jsonl;
mod plain;

use clap::ValueEnum;
use tilemax::Moves;
use tilemax::input::{Chunk, Record};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    /// An answer a line
    Text,
    /// A JSON object a line
    Jsonl,
    /// The same fields, under a header
    Csv,
}

/// What is printed about a good board.
#[derive(Clone, Copy)]
struct Answered {
    size: usize,
    answer: u64,
    /// If the best line was asked for.
    moves: Option<Moves>,
}

pub struct RowWriter {
    pub format: OutputFormat,
    pub depth: u8,
    pub has_moves: bool,
    pub has_errors: bool,
    pub for_terminal: bool,
}

impl RowWriter {
    pub fn header(&self) -> Option<String> {
        (self.format == OutputFormat::Csv).then(|| csv::header(self))
    }

    /// `results` has the answer and any line of each good board.
    pub fn rows(
        &self,
        chunk: &Chunk,
        results: impl Iterator<Item = (u64, Option<Moves>)>,
    ) -> Vec<u8> {
        let results = chunk.boards().sizes().zip(results);
        let mut answered = results.map(|(size, (answer, moves))| Answered {
            size,
            answer,
            moves,
        });
        let row = |record| {
            (
                record,
                Record::error(&record)
                    .is_none()
                    .then(|| answered.next())
                    .flatten(),
            )
        };
        let (rows, source) = (chunk.records().map(row), chunk.source().name());
        let mut out = Vec::with_capacity(8 * rows.len());
        match self.format {
            OutputFormat::Text => {
                rows.for_each(|(_, answered)| plain::write_row(&mut out, answered))
            }
            OutputFormat::Jsonl => jsonl::write_rows(&mut out, self.depth, source, rows),
            OutputFormat::Csv => csv::write_rows(&mut out, self, source, rows),
        }
        out
    }
}
