//! The boards that the page was given, and their results as its table, histogram and CSV show them.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::error::PageError;
use super::failure::Outcome;
use crate::input::records::Layout;
use crate::input::{Chunk, Record};
use crate::output::records::{Misfit, Plan, Purpose, RecordWriter};
use crate::output::{Columns, Style, Syntax};
use crate::puzzle::Notation;
use crate::solver::Row;
use crate::{Batch, Results, Solved, Summary};

#[wasm_bindgen]
#[derive(Default)]
pub struct BoardSet {
    pub(super) boards: Batch,
    /// Their records, none of which is bad, and the place of each chunk's first board.
    pub(super) chunks: Vec<Chunk>,
    pub(super) firsts: Vec<usize>,
    pub(super) text_bytes: usize,
    /// No board has an error in them.
    pub(super) results: Option<Results>,
    pub(super) is_unlimited: bool,
}

#[wasm_bindgen]
impl BoardSet {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Up to `count` of `Row`, after the first `skip` boards that have `answer`, or any.
    pub fn rows(&self, answer: Option<f64>, skip: usize, count: usize) -> String {
        let is_wanted = |own: u64| answer.is_none_or(|answer| answer == own as f64);
        let wanted = self
            .solved()
            .filter(|(_, solved)| is_wanted(solved.answer()));
        let describe = |(board, solved): (usize, Solved)| {
            let record = self.record(board);
            json!({
                "position": board,
                "source": record.source().name(),
                "index": record.index(),
                "id": record.id(),
                "tiles": Vec::from_iter(self.boards.view().board(board).tiles()),
                "depth": solved.depth().limit(),
                "answer": solved.answer(),
                "moves": solved.line().map(ToString::to_string),
                "isShortest": solved.is_shortest(),
            })
        };
        Value::from_iter(wanted.skip(skip).take(count).map(describe)).to_string()
    }

    /// What `tilemax solve --moves --format csv` writes.
    pub fn csv(&self) -> Vec<u8> {
        let (syntax, columns) = (Syntax::CSV, self.columns());
        let style = Style {
            syntax,
            for_terminal: false,
            prefix: String::new(),
        };
        let mut out = style.header(|out| columns.put_row(out, None));
        for (_, rows) in self.by_chunk() {
            out.extend(style.rows(rows, |out, row| columns.put_row(out, Some(&row))));
        }
        out
    }

    /// What `tilemax solve --moves --append` writes, with the prefix `best_` if a name is taken.
    pub fn records(&self) -> Outcome<Vec<u8>> {
        let mut prefix = String::new();
        loop {
            match self.appended(prefix.clone()) {
                Err(Misfit::NameTaken(_)) => prefix += "best_",
                outcome => return outcome.map_err(|_| PageError::UnlikeRecords.into()),
            }
        }
    }
}

impl BoardSet {
    pub(super) fn record(&self, board: usize) -> Record<'_> {
        let at = self.firsts.partition_point(|&first| first <= board) - 1;
        let (first, chunk) = (self.firsts[at], &self.chunks[at]);
        chunk
            .records()
            .nth(board - first)
            .expect("each board has a record")
    }

    /// How a file of [`BoardSet::records`] is named, if the boards came as records.
    pub(super) fn records_ending(&self) -> Option<&'static str> {
        match &self.chunks.first()?.layout {
            Layout::Json => Some("jsonl"),
            Layout::Table(table) if table.delimiter == b'\t' => Some("tsv"),
            Layout::Table(_) => Some("csv"),
            Layout::Boards | Layout::Unknown => None,
        }
    }

    fn appended(&self, prefix: String) -> Result<Vec<u8>, Misfit> {
        let (purpose, notation, columns) = (Purpose::Append, Notation::Tiles, self.columns());
        let plan = Plan {
            purpose,
            syntax: None,
            for_terminal: false,
            prefix,
            notation,
        };
        let first = self.record(0);
        let writer = RecordWriter::new(plan, first.layout(), (Some(first), false), |out| {
            columns.put_result(out, None)
        })?;
        let mut out = writer.header.clone();
        for (chunk, rows) in self.by_chunk() {
            writer.check_layout(&chunk.layout)?;
            out.extend(writer.append(
                rows,
                |row| row.record,
                |out, row| columns.put_result(out, Some(&row)),
            )?);
        }
        Ok(out)
    }

    fn columns(&self) -> Columns {
        Columns {
            moves: true,
            each_move: false,
            shortest: self.is_unlimited,
            error: None,
        }
    }

    fn by_chunk(&self) -> impl Iterator<Item = (&Chunk, impl Iterator<Item = Row<'_>>)> {
        let chunks = self.chunks.iter().zip(&self.firsts);
        chunks
            .filter_map(|(chunk, &first)| Some((chunk, self.results.as_ref()?.rows(chunk, first))))
    }

    /// Each answer, in rising order, and how many boards have it.
    pub(super) fn histogram(&self) -> Vec<(u64, u64)> {
        let mut summary = Summary::default();
        for (size, (_, solved)) in self.boards.sizes().zip(self.solved()) {
            summary.add(size, &solved);
        }
        summary.answers().collect()
    }

    fn solved(&self) -> impl Iterator<Item = (usize, Solved)> {
        self.results
            .iter()
            .flat_map(Results::iter)
            .flatten()
            .enumerate()
    }
}
